// Schedules each executable within the limits that Vulkan devices share, and writes its kernels as SPIR-V.
import { emitKernel, FEATURES, type Profile, type SpirvKernel } from '@weft/emit-spirv';
import { defineOption, type Operation, type Options, type Target, type TargetContext } from '@weft/ir-core';
import type { GpuKernel } from '@weft/kernel-ir';
import { encodeGpuCode, type TargetProgram } from '@weft/module-format';
import { COMMON_GPU, flowCapabilitiesOf, scheduleProgram, type GpuCapabilities } from '@weft/schedule-gpu';

const NAME = 'vulkan-spirv';

export const usesF64 = defineOption({
  name: 'vulkan-f64',
  kind: 'boolean',
  default: true,
  help: 'Let vulkan-spirv kernels use f64, which many GPUs lack. Without it, f64 is treated as on webgpu.',
});

/** Vulkan promises only four bindings and 128 threads, but nearly every device has these. The driver checks. */
export function capabilitiesOf(options: Options): GpuCapabilities {
  return { ...COMMON_GPU, name: NAME, maxBindings: 15, hasF64: options.get(usesF64) };
}

export const PROFILE: Profile = { features: FEATURES, pushesWords: true, asksForSubnormals: true };

/** One with all that can help, and if that asks for anything that can be done without, one for any device. */
function buildsOf(variants: readonly GpuKernel[], profile: Profile): SpirvKernel[] {
  const best = emitKernel(variants[0], profile);
  if (best.entry.features.length === 0) return [best];
  const plain = emitKernel(variants[variants.length - 1], { ...profile, features: [] });
  return plain.entry.features.length < best.entry.features.length ? [best, plain] : [best];
}

export function compile(
  module: Operation,
  context: TargetContext,
  gpu = capabilitiesOf(context.options),
  profile = PROFILE,
): TargetProgram {
  const { kernels, program } = scheduleProgram(module, gpu, context);
  const images: Uint8Array[] = [];
  const entries = kernels.map(({ variants }, at) =>
    buildsOf(variants, profile).map(({ bytes, entry, print }, build) => {
      context.dumpSource?.(`${program.kernels[at].name}${build > 0 ? '.plain' : ''}.spvasm`, print());
      return { ...entry, image: images.push(bytes) - 1 };
    }),
  );
  return { name: NAME, code: [{ features: [], bytes: encodeGpuCode({ kernels: entries, images }) }], ...program };
}

export const vulkanTarget: Target = {
  name: NAME,
  device: 'vulkan',
  capabilities: (options) => flowCapabilitiesOf(capabilitiesOf(options)),
  compile,
};
