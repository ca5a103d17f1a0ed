// Runs one kernel on a device with every feature, under the validation layer.
import { halvesValidatingDriver } from '@weft/driver-vulkan/testing';
import { emitKernel, type Profile } from '@weft/emit-spirv';
import { moduleOfLaunch, type GpuProcessor } from '@weft/kernel-tests';
import { encodeGpuCode, tensorBytes } from '@weft/module-format';
import { load } from '@weft/runtime';
import { PROFILE } from '../src/target.ts';

/** Lavapipe keeps f16's subnormals, but doesn't promise to. So kernels don't ask it, and it is taken to have the feature. */
export const FULL_PROFILE: Profile = { ...PROFILE, asksForSubnormals: false };

export function createProcessor(profile: Profile): GpuProcessor {
  return async (launch) => {
    const { bytes, entry } = emitKernel(launch.kernel, profile);
    const code = { features: [], bytes: encodeGpuCode({ kernels: [[{ ...entry, image: 0 }]], images: [bytes] }) };
    const model = await load(moduleOfLaunch('vulkan-spirv', code, launch), {
      drivers: [halvesValidatingDriver],
      poison: true,
    });
    const [output] = await model.run(launch.input).finally(() => model.dispose());
    return tensorBytes(output);
  };
}
