// Schedules each executable within WebGPU's default limits, and writes its kernels as WGSL.
import type { Operation, Target, TargetContext } from '@weft/ir-core';
import type { TargetProgram } from '@weft/module-format';
import { flowCapabilitiesOf, scheduleProgram, type GpuCapabilities } from '@weft/schedule-gpu';
import { encodeKernels, link, plainLayout, type WgslKernel } from '@weft/wgsl-format';
import { emitKernel } from './emitter/emit-kernel.ts';

const NAME = 'webgpu';

/** The limits are those that every adapter has. The rest follows common practice, and has not been tuned on hardware. */
export const GPU: GpuCapabilities = {
  name: NAME,
  maxBindings: 8,
  maxThreads: 256,
  sharedBytes: 16 << 10,
  hasSubgroups: true,
  hasF64: false,
  clampsAccesses: true,
  busyThreads: 16_384,
  panelWidth: 16,
  tiles: [
    { rows: 64, columns: 64, depth: 32, threadRows: 8, threadColumns: 4 },
    { rows: 32, columns: 32, depth: 32, threadRows: 4, threadColumns: 4 },
    { rows: 64, columns: 16, depth: 32, threadRows: 4, threadColumns: 4 },
    { rows: 16, columns: 64, depth: 32, threadRows: 4, threadColumns: 4 },
  ],
  attentionTile: { rows: 32, columns: 32, depth: 32, threadRows: 4, threadColumns: 4 },
};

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
