// Whether this browser can run the webgpu target, and if not, why.
import { signal } from '@preact/signals';

/** The little of WebGPU that is needed here. */
interface Gpu {
  requestAdapter(): Promise<{ info?: { isFallbackAdapter?: boolean } } | null>;
}

export const gpuSupport = signal<{ readonly obstacle?: string; readonly isSoftware?: boolean }>();

export async function findGpu(): Promise<void> {
  const { gpu } = navigator as { gpu?: Gpu };
  const adapter = await gpu?.requestAdapter().catch(() => null);
  if (adapter) gpuSupport.value = { isSoftware: adapter.info?.isFallbackAdapter };
  else if (gpu) gpuSupport.value = { obstacle: 'This browser has WebGPU, but offers no adapter.' };
  else if (isSecureContext) gpuSupport.value = { obstacle: 'This browser has no WebGPU.' };
  else gpuSupport.value = { obstacle: 'WebGPU needs a page that is served over HTTPS, or from localhost.' };
}
