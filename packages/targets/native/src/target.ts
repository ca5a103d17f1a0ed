// Schedules each executable for the chosen processor, and has a C compiler build the kernels into a library.
import { emitKernels } from '@weft/emit-c';
import type { Operation, Target, TargetContext } from '@weft/ir-core';
import type { TargetProgram } from '@weft/module-format';
import { flowCapabilitiesOf, scheduleProgram } from '@weft/schedule-cpu';
import { buildLibrary } from './build-library.ts';
import { BuildCache } from './cache.ts';
import { cpuCapabilities } from './capabilities.ts';
import { cacheFolder } from './flags.ts';
import { runtimeUnit, tableUnit } from './library/sources.ts';
import { toolchainFor } from './toolchain/toolchain.ts';

const NAME = 'llvm-cpu';

async function compile(module: Operation, context: TargetContext): Promise<TargetProgram> {
  const { options, report, dumpSource } = context;
  const toolchain = toolchainFor(options);
  const { machine, kernelFlags, runtimeFlags } = toolchain;
  const { kernels, program } = scheduleProgram(module, cpuCapabilities(machine), context);
  const { units, entries } = emitKernels(kernels, machine);
  const jobs = [
    ...units.map((unit) => ({ ...unit, flags: kernelFlags })),
    ...[runtimeUnit(machine.architecture), tableUnit(entries)].map((unit) => ({ ...unit, flags: runtimeFlags })),
  ];
  for (const { symbol, source } of jobs) {
    const names = kernels.filter((_, position) => entries[position] === symbol).map(({ name }) => name);
    for (const name of names.length > 0 ? names : [symbol]) dumpSource?.(`${name}.c`, source);
  }

  const cache = new BuildCache(options);
  const bytes = await buildLibrary(jobs, toolchain, cache);
  if (cache.fault) {
    const notes = [`--${cacheFolder.name} names another folder, or none`];
    report({ severity: 'warning', message: `compiled kernels can't be cached: ${cache.fault}`, notes });
  }
  return { name: NAME, code: [{ features: toolchain.needs, bytes }], ...program };
}

export const nativeTarget: Target = {
  name: NAME,
  capabilities: (options) => flowCapabilitiesOf(cpuCapabilities(toolchainFor(options).machine)),
  compile,
};
