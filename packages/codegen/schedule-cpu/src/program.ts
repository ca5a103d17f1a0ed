// What every CPU target does with a module before it emits code.
import { buildHostProgram } from '@weft/host-program';
import { defineOption, UnsupportedError } from '@weft/ir-core';
import type { Capabilities, Operation, Option, TargetContext } from '@weft/ir-core';
import { printFunction, type Kernel } from '@weft/kernel-ir';
import type { TargetProgram } from '@weft/module-format';
import type { CpuCapabilities } from './capabilities.ts';
import { scheduleExecutable } from './schedule.ts';

const winograd = defineOption({
  name: 'winograd',
  kind: 'boolean',
  default: true,
  help: "Use Winograd's method for the convolutions that it speeds up. It about doubles their rounding error.",
});

/** The flags that `scheduleProgram` reads, for a target's plugin to declare. */
export const scheduleOptions: readonly Option[] = [winograd];

/** Past this, a kernel's pointers no longer fit in registers, and fusing more saves little. */
const MAX_BINDINGS = 32;

/** Command tables hold 32-bit addresses. */
const ADDRESSABLE_BYTES = 2 ** 32;

/** What the flow pipeline must know to make dispatches that suit these schedules. */
export function flowCapabilitiesOf({ panelWidth, leastColumns }: CpuCapabilities): Capabilities {
  return { maxBindings: MAX_BINDINGS, panelWidth, leastColumns, fusesAttention: true };
}

/** The kernels of a module at the end of the flow phase, and all the rest of its program but their code. */
export function scheduleProgram(
  module: Operation,
  capabilities: CpuCapabilities,
  { options, dumpSource }: TargetContext,
): { kernels: Kernel[]; program: Omit<TargetProgram, 'name' | 'code'> } {
  const kernels: Kernel[] = [];
  const cpu = { ...capabilities, usesWinograd: capabilities.usesWinograd && options.get(winograd) };
  const host = buildHostProgram(module, (executable) => {
    const { kernel, template, scalars, ...launch } = scheduleExecutable(executable, cpu);
    dumpSource?.(`${kernel.name}.kernel`, `// ${template}\n${printFunction(kernel)}`);
    return { scalars, launches: [{ kernel: kernels.push(kernel) - 1, ...launch }] };
  });
  // A parameter may be needed only while the module loads, so the runtime judges those.
  const held = host.globals.reduce((sum, { size, parameter }) => sum + (parameter === undefined ? size : 0), 0);
  if (held >= ADDRESSABLE_BYTES) {
    const fault = `the weights take ${(held / 2 ** 30).toFixed(1)} GiB, and a model can address only 4`;
    throw new UnsupportedError(fault, undefined, ['use a quantised version of the model, or split it']);
  }
  return { kernels, program: { kernels: kernels.map(({ name }) => ({ name })), ...host } };
}
