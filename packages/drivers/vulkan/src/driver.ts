// The driver for the vulkan-spirv target: finds a GPU, and builds a model's pipelines on it.

import { decodeGpuCode, WeftError } from '@weft/module-format';
import { IncompatibleCodeError, Rank, type Driver } from '@weft/runtime';
import { chooseVariant } from '@weft/runtime/internal';
import { listAdapters, type Adapter } from './adapters.ts';
import { choose } from './choice.ts';
import { VulkanDevice } from './device.ts';
import { FEATURES, type VulkanFeature, type VulkanOptions } from './options.ts';
import { Gpu } from './gpu.ts';
import { checkMessages, type Instance } from './instance.ts';
import { VulkanError } from './library.ts';
import { buildPipelines } from './pipelines.ts';

/** Tests may have it take every device to have the `assumed` features. */
export function driverOver(
  instanceOf: (validates: boolean) => Instance,
  options: VulkanOptions,
  assumed: readonly VulkanFeature[] = [],
): Driver {
  const { validate = false, features = FEATURES } = options;
  const unknown = features.find((feature) => !FEATURES.includes(feature));
  if (unknown !== undefined)
    throw new WeftError(`Vulkan has no feature '${unknown}'; there are ${FEATURES.join(', ')}`);
  const restrict = (adapter: Adapter): Adapter => ({
    ...adapter,
    features: [...adapter.features.filter((feature) => features.includes(feature)), ...assumed],
  });

  return {
    name: 'vulkan',
    target: 'vulkan-spirv',
    rank: Rank.vulkan,

    listDevices() {
      try {
        const adapters = listAdapters(instanceOf(validate));
        return adapters.map(({ description, isSoftware }) => ({ description, isSoftware }));
      } catch (error) {
        throw asIncompatibility(error);
      }
    },

    async createDevice({ code, kernels }, request) {
      const stored = decodeGpuCode(chooseVariant(code, 'Vulkan'), kernels.length);
      const names = kernels.map(({ name }) => name);
      const named = stored.kernels.map((builds, at) => ({ name: names[at], builds }));
      let gpu: Gpu | undefined;
      try {
        const instance = instanceOf(validate);
        const { adapter, builds, notes } = choose(listAdapters(instance).map(restrict), named, request);
        gpu = new Gpu(instance, adapter, new Set(builds.flatMap((build) => build.features)));
        const pipelines = await buildPipelines(gpu, names, builds, stored.images);
        checkMessages(instance);
        const software = `the Vulkan device ${adapter.description} runs in software, so a CPU target would be faster`;
        return new VulkanDevice(gpu, pipelines, adapter.isSoftware ? [...notes, software] : notes);
      } catch (error) {
        gpu?.dispose();
        throw asIncompatibility(error);
      }
    },
  };
}

function asIncompatibility(cause: unknown): unknown {
  if (!(cause instanceof VulkanError)) return cause;
  return new IncompatibleCodeError(`Vulkan gave no device: ${cause.message}`, { cause });
}
