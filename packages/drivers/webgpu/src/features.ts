// Finds which optional features kernels may use on a device.

import { IncompatibleCodeError } from '@weft/runtime';
import { link, plainLayout, type KernelVariant, type WgslKernel } from '@weft/wgsl-format';
import { findGpu } from './find-gpu.ts';

/** Links to nothing but the accessor that needs `shader-f16`. */
const HALF_STORE: KernelVariant = {
  features: [],
  source: '',
  scalarCount: 0,
  bindings: [{ position: 0, accessors: ['store16'], holdsHalves: true }],
};

/** Those of the device and of the language. `gpu` is the entry point that the user gave, if any. */
export async function usableFeatures(
  device: GPUDevice,
  gpu: GPU | undefined,
  kernels: readonly WgslKernel[],
): Promise<Set<string>> {
  const features = new Set([...device.features, ...languageFeatures(gpu)]);
  const wantsF16 = kernels.flat().some(({ bindings }) => bindings.some(({ holdsHalves }) => holdsHalves));
  if (wantsF16 && features.has('shader-f16') && !(await compilesHalfStores(device))) features.delete('shader-f16');
  return features;
}

/** A device does not say which entry point it came from. If none can be found, kernels keep to the core language. */
function languageFeatures(gpu: GPU | undefined): Iterable<string> {
  try {
    return findGpu(gpu).wgslLanguageFeatures ?? [];
  } catch (error) {
    if (error instanceof IncompatibleCodeError) return [];
    throw error;
  }
}

/** Firefox offers f16, but cannot cast a word to two of them. A conversion from f32 would be free to flush subnormals. */
async function compilesHalfStores(device: GPUDevice): Promise<boolean> {
  const code = link(HALF_STORE, plainLayout(HALF_STORE), { partBytes: Infinity, hasF16: true });
  device.pushErrorScope('validation');
  device.createShaderModule({ label: 'a trial of f16, which Weft can do without', code });
  return device.popErrorScope().then(
    (error) => error === null,
    () => false,
  );
}
