// Schedules each executable within WebGPU's default limits, and writes its kernels as WGSL.
import type { Operation, Target, TargetContext } from '@weft/ir-core';
import type { TargetProgram } from '@weft/module-format';
import { flowCapabilitiesOf, scheduleProgram, type GpuCapabilities } from '@weft/schedule-gpu';
import { encodeKernels, link, plainLayout } from '@weft/wgsl-format';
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

/** What a dump is linked for. */
const PLAINEST = { partBytes: 128 << 20, hasF16: false };

export function compile(module: Operation, context: TargetContext, gpu = GPU): TargetProgram {
  const { kernels, program } = scheduleProgram(module, gpu, context);
  const emitted = kernels.map(({ variants, bindings }) => variants.map((variant) => emitKernel(variant, bindings)));
  emitted.forEach((variants, at) => {
    for (const variant of context.dumpSource ? variants : []) {
      const suffix = variant.features.length > 0 ? '.subgroups' : '';
      context.dumpSource?.(`${program.kernels[at].name}${suffix}.wgsl`, link(variant, plainLayout(variant), PLAINEST));
    }
  });
  return { name: NAME, code: [{ features: [], bytes: encodeKernels(emitted) }], ...program };
}

export const webgpuTarget: Target = { name: NAME, capabilities: () => flowCapabilitiesOf(GPU), compile };
