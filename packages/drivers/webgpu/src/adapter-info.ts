// Says what an adapter is.

import type { DeviceListing } from '@weft/runtime';

/** Dawn's names for lavapipe, SwiftShader and Windows' renderer. Older browsers have no `isFallbackAdapter` to tell them by. */
const SOFTWARE_ARCHITECTURES = ['software', 'swiftshader', 'warp'];

/** Against fingerprinting, a browser may leave any of the names empty, and an older one gives a device no information at all. */
export function describeAdapter(info: Partial<GPUAdapterInfo> = {}): DeviceListing {
  const { vendor, architecture = '', device, description, isFallbackAdapter } = info;
  // Dawn's description is that of the GPU's driver, and may not name the GPU.
  const name = [vendor, device?.replace(/-$/, '') || architecture].filter(Boolean).join(' ');
  return {
    description: name || description || 'an unnamed GPU',
    isSoftware: isFallbackAdapter === true || SOFTWARE_ARCHITECTURES.includes(architecture),
  };
}
