// Whether this browser can run the webgpu target, and if not, why.
import { signal } from '@preact/signals';

export const gpuObstacle = signal<string>();

export async function findGpu(): Promise<void> {
  const { gpu } = navigator as { gpu?: { requestAdapter(): Promise<object | null> } };
  if (await gpu?.requestAdapter().catch(() => null)) gpuObstacle.value = undefined;
  else if (gpu) gpuObstacle.value = 'This browser has WebGPU, but offers no adapter.';
  else if (isSecureContext) gpuObstacle.value = 'This browser has no WebGPU.';
  else gpuObstacle.value = 'WebGPU needs a page that is served over HTTPS, or from localhost.';
}
