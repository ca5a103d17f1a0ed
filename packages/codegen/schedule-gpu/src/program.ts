// What every GPU target does with a module before it emits code.
import { buildHostProgram } from '@weft/host-program';
import type { Capabilities, Operation, TargetContext } from '@weft/ir-core';
import { printFunction, type GpuKernel } from '@weft/kernel-ir';
import type { KernelEntry, TargetProgram } from '@weft/module-format';
import type { GpuCapabilities } from './capabilities.ts';
import { scheduleExecutable, type BindingFacts } from './schedule.ts';

/** A thread takes four columns, so fewer gain nothing from a panel. */
const LEAST_COLUMNS = 4;

/** What the flow pipeline must know to make dispatches that suit these schedules. */
export function flowCapabilitiesOf({ maxBindings, panelWidth, hasF64 }: GpuCapabilities): Capabilities {
  return { maxBindings, panelWidth, leastColumns: LEAST_COLUMNS, fusesAttention: true, lacksF64: !hasF64 };
}

interface ProgramKernel {
  /** Best first. */
  readonly variants: readonly GpuKernel[];
  readonly bindings: readonly BindingFacts[];
}

/** The kernels of a module at the end of the flow phase, and all the rest of its program but their code. An item is a workgroup. */
export function scheduleProgram(
  module: Operation,
  gpu: GpuCapabilities,
  { dumpSource }: TargetContext,
): { kernels: ProgramKernel[]; program: Omit<TargetProgram, 'name' | 'code'> } {
  const kernels: ProgramKernel[] = [];
  const entries: KernelEntry[] = [];
  const host = buildHostProgram(module, (executable) => {
    const { name, stages, scalars, workspaces, limits, bindings } = scheduleExecutable(executable, gpu);
    const launches = stages.flatMap(({ template, variants, groups, rounds = [[]] }) => {
      const [kernel, [best]] = [kernels.push({ variants, bindings }) - 1, variants];
      entries.push({ name: best.name, executable: stages.length > 1 ? name : undefined });
      dumpSource?.(`${best.name}.kernel`, `// ${template}\n${printFunction(best)}`);
      return rounds.map((constants) => ({ kernel, items: groups, itemCost: 1, scratch: 0, constants }));
    });
    return { scalars, launches, workspaces, limits };
  });
  return { kernels, program: { kernels: entries, ...host } };
}
