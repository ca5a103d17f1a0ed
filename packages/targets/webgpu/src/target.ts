// Schedules each executable within WebGPU's default limits, and writes its kernels as WGSL.
import type { Operation, Target, TargetContext } from '@weft/ir-core';
import type { TargetProgram } from '@weft/module-format';
import { COMMON_GPU, flowCapabilitiesOf, scheduleProgram, type GpuCapabilities } from '@weft/schedule-gpu';
import { encodeKernels, link, plainLayout, type WgslKernel } from '@weft/wgsl-format';
import { emitKernel } from './emitter/emit-kernel.ts';

const NAME = 'webgpu';

/** The limits are those that every adapter has. */
export const GPU: GpuCapabilities = { ...COMMON_GPU, name: NAME, maxBindings: 8, hasF64: false, clampsAccesses: true };

export function compile(module: Operation, context: TargetContext, gpu = GPU): TargetProgram {
  const { kernels, program } = scheduleProgram(module, gpu, context);
  const emitted = kernels.map(({ variants, bindings }) => variants.map((variant) => emitKernel(variant, bindings)));
  const { dumpSource } = context;
  if (dumpSource) emitted.forEach((variants, at) => dump(program.kernels[at].name, variants, dumpSource));
  return { name: NAME, code: [{ features: [], bytes: encodeKernels(emitted) }], ...program };
}

/** Each variant as a whole shader, for tensors that lie in the usual way. */
function dump(name: string, variants: WgslKernel, write: (name: string, text: string) => void): void {
  for (const variant of variants) {
    const stem = variant.features.length > 0 ? `${name}.subgroups` : name;
    const [plain, withF16] = [false, true].map((hasF16) =>
      link(variant, plainLayout(variant), { partBytes: Infinity, hasF16 }),
    );
    write(`${stem}.wgsl`, plain);
    if (withF16 !== plain) write(`${stem}.f16.wgsl`, withF16);
  }
}

export const webgpuTarget: Target = {
  name: NAME,
  aliases: ['webgpu-spirv'],
  device: 'webgpu',
  capabilities: () => flowCapabilitiesOf(GPU),
  compile,
};
