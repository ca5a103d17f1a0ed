// Schedules each executable for Apple's GPUs, and writes its kernels as SPIR-V.
import { emitKernel, type Profile } from '@weft/emit-spirv';
import type { Operation, TargetContext } from '@weft/ir-core';
import { COMMON_GPU, scheduleProgram, type GpuCapabilities } from '@weft/schedule-gpu';

const NAME = 'metal-spirv';

/** Metal has 31 buffers, of which the launch's words take one. */
export const GPU: GpuCapabilities = { ...COMMON_GPU, name: NAME, maxBindings: 24, hasF64: false };

/** Metal's conversions keep f16's subnormals unasked. */
const PROFILE: Profile = {
  features: ['subgroups', 'int64', 'float16', 'storage8', 'storage16'],
  pushesWords: false,
  asksForSubnormals: false,
};

export function writeSpirv(module: Operation, context: TargetContext) {
  const { kernels, program } = scheduleProgram(module, GPU, context);
  return { kernels: kernels.map(({ variants }) => emitKernel(variants[0], PROFILE)), program };
}
