// Lists an instance's physical devices, best first, with all that the driver needs to know of each.

import { textOf } from '@weft/driver-core';
import { GPU_BINDING_ALIGNMENT } from '@weft/module-format';
import { IncompatibleCodeError } from '@weft/runtime';
import { VK } from './constants.ts';
import { featuresOf, queryOf } from './features.ts';
import { extensionsFrom, INSTALL_DRIVER, type Instance } from './instance.ts';
import { LAYOUTS } from './layouts.ts';
import { failedWith, listFrom, type Library } from './library.ts';
import { pack, unpack } from './structs.ts';

/** Best first. */
const KINDS: readonly number[] = [
  VK.PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
  VK.PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
  VK.PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU,
  VK.PHYSICAL_DEVICE_TYPE_OTHER,
  VK.PHYSICAL_DEVICE_TYPE_CPU,
];

export type Adapter = NonNullable<ReturnType<typeof describe>>;

/** At least one. */
export function listAdapters(instance: Instance): Adapter[] {
  const handles = physicalDevices(instance);
  if (handles.length === 0) throw new IncompatibleCodeError(`Vulkan found no device: ${INSTALL_DRIVER}`);
  const adapters = handles.flatMap((handle) => describe(instance, handle) ?? []);
  if (adapters.length > 0) return adapters.sort((a, b) => a.rank - b.rank);
  throw new IncompatibleCodeError("no device has Vulkan 1.1 and a queue for compute: update the GPU's driver");
}

function physicalDevices({ vk, handle }: Instance): bigint[] {
  try {
    return listFrom(vk.vkEnumeratePhysicalDevices, 8, handle).map((item) => item.readBigUInt64LE());
  } catch (error) {
    // That is the loader's answer where there are drivers, but none has a device.
    if (failedWith(error, VK.ERROR_INITIALIZATION_FAILED)) return [];
    throw error;
  }
}

function describe({ vk, version: newest }: Instance, handle: bigint) {
  const struct = pack('PhysicalDeviceProperties', {});
  vk.vkGetPhysicalDeviceProperties(handle, struct);
  const [properties, { others }] = [unpack('PhysicalDeviceProperties', struct), LAYOUTS.PhysicalDeviceProperties];
  const families = listFrom(
    vk.vkGetPhysicalDeviceQueueFamilyProperties,
    LAYOUTS.QueueFamilyProperties.bytes,
    handle,
  ).map((item) => unpack('QueueFamilyProperties', item));
  const queueFamily = families.findIndex(({ queueFlags }) => queueFlags & VK.QUEUE_COMPUTE_BIT);
  if (properties.apiVersion < VK.API_VERSION_1_1 || queueFamily < 0) return undefined;

  const query = queryOf(vk, handle, Math.min(properties.apiVersion, newest));
  const largestBlock = Math.min(
    query('PhysicalDeviceMaintenance3Properties').maxMemoryAllocationSize,
    query('PhysicalDeviceMaintenance4Properties', VK.API_VERSION_1_3).maxBufferSize || Infinity,
  );
  const largestRange = properties['limits.maxStorageBufferRange'];
  return {
    handle,
    description: textOf(struct.subarray(others.deviceName)),
    rank: KINDS.indexOf(properties.deviceType),
    isDiscrete: properties.deviceType === VK.PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
    isSoftware: properties.deviceType === VK.PHYSICAL_DEVICE_TYPE_CPU,
    extensions: extensionsFrom(vk.vkEnumerateDeviceExtensionProperties, handle, null),
    features: featuresOf(query),
    memoryTypes: memoryTypesOf(vk, handle),
    queueFamily,
    timestampBits: families[queueFamily].timestampValidBits,
    nanosecondsPerTick: struct.readFloatLE(others['limits.timestampPeriod']),
    largestSubgroup: query('PhysicalDeviceSubgroupSizeControlProperties', VK.API_VERSION_1_3).maxSubgroupSize,
    mostThreads: Math.min(
      properties['limits.maxComputeWorkGroupInvocations'],
      properties['limits.maxComputeWorkGroupSize[0]'],
    ),
    mostSharedBytes: properties['limits.maxComputeSharedMemorySize'],
    mostBuffers: Math.min(
      properties['limits.maxPerStageDescriptorStorageBuffers'],
      properties['limits.maxDescriptorSetStorageBuffers'],
      properties['limits.maxPerStageResources'],
    ),
    bindingAlignment: Math.max(GPU_BINDING_ALIGNMENT, properties['limits.minStorageBufferOffsetAlignment']),
    // A binding's range is rounded up.
    largestBinding: largestRange - (largestRange % GPU_BINDING_ALIGNMENT),
    largestBlock,
  };
}

function memoryTypesOf(vk: Library, handle: bigint): { flags: number; heapSize: number }[] {
  const struct = pack('PhysicalDeviceMemoryProperties', {});
  vk.vkGetPhysicalDeviceMemoryProperties(handle, struct);
  const { memoryTypes, memoryHeaps } = LAYOUTS.PhysicalDeviceMemoryProperties.others;
  return Array.from({ length: unpack('PhysicalDeviceMemoryProperties', struct).memoryTypeCount }, (_, at) => {
    const { propertyFlags, heapIndex } = unpack('MemoryType', struct, memoryTypes + at * LAYOUTS.MemoryType.bytes);
    const heap = unpack('MemoryHeap', struct, memoryHeaps + heapIndex * LAYOUTS.MemoryHeap.bytes);
    return { flags: propertyFlags, heapSize: heap.size };
  });
}
