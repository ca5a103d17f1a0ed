// Schedules each executable for AMD's GPUs, and has its kernels compiled from HIP to code objects.
import { emitProgram, type Machine } from '@weft/emit-cuda';
import type { Operation, Target, TargetContext } from '@weft/ir-core';
import { encodeGpuCode, type TargetProgram } from '@weft/module-format';
import { flowCapabilitiesOf, LARGE_GPU, scheduleProgram, type GpuCapabilities } from '@weft/schedule-gpu';
import { buildCodeObjects, findCompiler } from './toolchain/build-code-objects.ts';
import { chipOf, type Chip } from './toolchain/flags.ts';
import { preludeFor } from './toolchain/prelude.ts';

const NAME = 'rocm';

export const GPU: GpuCapabilities = { ...LARGE_GPU, name: NAME, maxBindings: 32, hasF64: true };

export function machineOf(chip: Chip): Machine {
  return { subgroupSize: chip.subgroupSize, convertsHalves: true, prelude: preludeFor(chip) };
}

/** The translation units, how to launch each kernel, and the rest of the program. */
function writeSources(module: Operation, context: TargetContext, chip: Chip) {
  const { kernels, program } = scheduleProgram(module, GPU, context);
  const { units, entries, sourceOf } = emitProgram(
    kernels.map(({ variants }) => variants[0]),
    machineOf(chip),
  );
  program.kernels.forEach(({ name }, at) => context.dumpSource?.(`${name}.hip`, sourceOf(at)));
  return { units, entries, program };
}

async function compile(module: Operation, context: TargetContext): Promise<TargetProgram> {
  const chip = chipOf(context.options);
  const clang = await findCompiler(context.options, chip);
  const { units, entries, program } = writeSources(module, context, chip);
  const images = await buildCodeObjects(units, clang, chip);
  const bytes = encodeGpuCode({ kernels: entries.map((entry) => [entry]), images });
  return { name: NAME, code: [{ features: [chip.name, `wave${chip.waveSize}`], bytes }], ...program };
}

export const rocmTarget: Target = { name: NAME, device: 'hip', capabilities: () => flowCapabilitiesOf(GPU), compile };

/**
 * Stands in for `rocm` where there is no compiler, as in a browser. It dumps the same source, for gfx942 unless a flag names
 * another chip, and gives no code to run.
 */
export const rocmSourceTarget: Target = {
  ...rocmTarget,
  compile(module, context) {
    return { name: NAME, code: [], ...writeSources(module, context, chipOf(context.options, 'gfx942')).program };
  },
};
