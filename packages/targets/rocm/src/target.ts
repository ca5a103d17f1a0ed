// Schedules each executable for AMD's GPUs, and writes its kernels as HIP.
import { emitProgram } from '@weft/emit-cuda';
import type { Operation, TargetContext } from '@weft/ir-core';
import { LARGE_GPU, scheduleProgram, type GpuCapabilities } from '@weft/schedule-gpu';

const NAME = 'rocm';

export const GPU: GpuCapabilities = { ...LARGE_GPU, name: NAME, maxBindings: 32, hasF64: true };

const HALVES = `static __device__ f32 widen_f16(u16 bits) { return (f32)__builtin_bit_cast(_Float16, bits); }
static __device__ u16 round_f16(f32 x) { return __builtin_bit_cast(u16, (_Float16)x); }`;

/** The translation units, how to launch each kernel, and the rest of the program. */
export function writeSources(module: Operation, context: TargetContext, waveSize: number, gpu = GPU) {
  const { kernels, program } = scheduleProgram(module, gpu, context);
  const { units, entries, sourceOf } = emitProgram(
    kernels.map(({ variants }) => variants[0]),
    { subgroupSize: waveSize, convertsHalves: true, prelude: HALVES },
  );
  program.kernels.forEach(({ name }, at) => context.dumpSource?.(`${name}.hip`, sourceOf(at)));
  return { units, entries, program };
}
