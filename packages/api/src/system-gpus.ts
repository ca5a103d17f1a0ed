// The drivers that call a GPU's system library. For a browser, package.json has bundlers take system-gpus-absent.ts instead.
import { cudaDriver } from '@weft/driver-cuda';
import { vulkanDriver } from '@weft/driver-vulkan';
import type { Driver } from '@weft/runtime';

export const systemGpuDrivers: readonly Driver[] = [cudaDriver, vulkanDriver];
