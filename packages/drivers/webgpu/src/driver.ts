// The driver for the webgpu target: finds a GPU, and builds a model's pipelines on it.

import { messageOf, WeftError } from '@weft/module-format';
import { IncompatibleCodeError, Rank, SoftwareDeviceError, type Driver } from '@weft/runtime';
import { chooseVariant } from '@weft/runtime/internal';
import { decodeKernels } from '@weft/wgsl-format';
import { describeAdapter } from './adapter-info.ts';
import { WebGpuDevice } from './device.ts';
import { usableFeatures } from './features.ts';
import { findGpu } from './find-gpu.ts';

/** Which GPU a driver from `createWebGpuDriver` runs on. */
export interface WebGpuOptions {
  /** Your own device, with the features and limits that you asked for. Disposing of a model leaves it open. */
  readonly device?: GPUDevice;
  /** By default `navigator.gpu`, or in Node that of the package `webgpu`. */
  readonly gpu?: GPU;
  /** By default `high-performance`. */
  readonly powerPreference?: GPUPowerPreference;
}

type AdapterChoice = Omit<WebGpuOptions, 'device'> & { readonly forceFallbackAdapter?: boolean };

const WANTED_FEATURES: readonly GPUFeatureName[] = ['shader-f16', 'subgroups', 'timestamp-query'];
const WANTED_LIMITS = ['maxBufferSize', 'maxStorageBufferBindingSize', 'maxStorageBuffersPerShaderStage'] as const;

/** A driver that runs on the GPU that the options choose. */
export function createWebGpuDriver(options: WebGpuOptions = {}): Driver {
  return {
    name: 'webgpu',
    rank: Rank.webgpu,
    listDevices: async () => [
      describeAdapter(options.device ? options.device.adapterInfo : (await requestAdapter(options)).info),
    ],
    async createDevice({ code, kernels }, { needsHardware }) {
      const sources = decodeKernels(chooseVariant(code, 'WebGPU'));
      if (sources.length !== kernels.length) throw new WeftError('the module is damaged: webgpu lacks some kernels');
      const named = sources.map((variants, at) => ({ name: kernels[at].name, variants }));
      // The user's own device was their choice, even if it is software.
      const gpu = options.device ?? (await requestDevice(await requestAdapter(options), needsHardware));
      try {
        const features = await usableFeatures(gpu, options.gpu, sources);
        const device = new WebGpuDevice(gpu, named, features, !options.device);
        // Browsers' compilers and GPUs' drivers differ in what they take, so the module's next target may do better.
        await device.prepare().catch((cause: unknown) => {
          throw new IncompatibleCodeError(messageOf(cause), { cause });
        });
        return device;
      } catch (error) {
        if (!options.device) gpu.destroy();
        throw error;
      }
    },
  };
}

/** Gives each model a device of its own, with the highest limits that the adapter offers. */
export const webgpuDriver: Driver = createWebGpuDriver();

/** A device with the features and limits that Weft can use, for several models and your own code to share. */
export async function requestWebGpuDevice(
  options: AdapterChoice & { readonly adapter?: GPUAdapter } = {},
): Promise<{ adapter: GPUAdapter; device: GPUDevice }> {
  const adapter = options.adapter ?? (await requestAdapter(options));
  return { adapter, device: await requestDevice(adapter) };
}

async function requestAdapter(choice: AdapterChoice): Promise<GPUAdapter> {
  const { gpu, powerPreference = 'high-performance', forceFallbackAdapter = false } = choice;
  const adapter = await findGpu(gpu).requestAdapter({ powerPreference, forceFallbackAdapter });
  if (adapter) return adapter;
  throw new IncompatibleCodeError(
    "WebGPU found no adapter: there is no GPU that it can use; install or update the GPU's driver (on Linux, that for Vulkan)",
  );
}

async function requestDevice(adapter: GPUAdapter, needsHardware = false): Promise<GPUDevice> {
  const { description, isSoftware } = describeAdapter(adapter.info);
  if (needsHardware && isSoftware) throw new SoftwareDeviceError(`WebGPU has only a GPU in software, ${description}`);
  const requiredFeatures = WANTED_FEATURES.filter((name) => adapter.features.has(name));
  const requiredLimits = Object.fromEntries(WANTED_LIMITS.map((name) => [name, adapter.limits[name]]));
  return adapter.requestDevice({ label: 'weft', requiredFeatures, requiredLimits }).catch((cause: unknown) => {
    throw new IncompatibleCodeError(`WebGPU gave no device: ${messageOf(cause)}`, { cause });
  });
}
