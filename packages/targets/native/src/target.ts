// Schedules each executable for the chosen processor, and has a C compiler build the kernels into a library.
import { emitKernels, type Machine } from '@weft/emit-c';
import type { Operation, Target, TargetContext } from '@weft/ir-core';
import type { TargetProgram } from '@weft/module-format';
import { flowCapabilitiesOf, scheduleProgram } from '@weft/schedule-cpu';
import { buildLibrary } from './build-library.ts';
import { BuildCache } from './cache.ts';
import { cpuCapabilities } from './capabilities.ts';
import { cacheFolder } from './flags.ts';
import { runtimeUnit, tableUnit } from './library/sources.ts';
import { presumedMachine } from './toolchain/presumed-machine.ts';
import { toolchainFor } from './toolchain/toolchain.ts';

const NAME = 'llvm-cpu';

/** The C of each kernel and shared routine, and the C that runs them. */
function writeSources(module: Operation, machine: Machine, context: TargetContext) {
  const { kernels, program } = scheduleProgram(module, cpuCapabilities(machine), context);
  const { units, entries } = emitKernels(kernels, machine);
  const runtimeUnits = [runtimeUnit(machine.architecture), tableUnit(entries)];
  for (const { symbol, source } of [...units, ...runtimeUnits]) {
    const names = kernels.filter((_, position) => entries[position] === symbol).map(({ name }) => name);
    for (const name of names.length > 0 ? names : [symbol]) context.dumpSource?.(`${name}.c`, source);
  }
  return { units, runtimeUnits, program };
}

async function compile(module: Operation, context: TargetContext): Promise<TargetProgram> {
  const { options, report } = context;
  const toolchain = toolchainFor(options);
  const { units, runtimeUnits, program } = writeSources(module, toolchain.machine, context);
  const jobs = [
    ...units.map((unit) => ({ ...unit, flags: toolchain.kernelFlags })),
    ...runtimeUnits.map((unit) => ({ ...unit, flags: toolchain.runtimeFlags })),
  ];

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

/** Stands in for `llvm-cpu` where there is no C compiler, as in a browser. It dumps the same C, and gives no code to run. */
export const nativeSourceTarget: Target = {
  name: NAME,
  capabilities: (options) => flowCapabilitiesOf(cpuCapabilities(presumedMachine(options))),
  compile(module, context) {
    return { name: NAME, code: [], ...writeSources(module, presumedMachine(context.options), context).program };
  },
};
