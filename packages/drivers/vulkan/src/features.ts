// The optional features that a kernel's build may need, and what each means in Vulkan.

import { VK } from './constants.ts';
import { FEATURES, type VulkanFeature } from './options.ts';
import type { Library } from './library.ts';
import { chain, pack, unpack, type Struct, type StructName, type Unpacked } from './structs.ts';

/** Gives one of a device's structs of features or properties: zeros, if its Vulkan is older than `since`. */
export type Query = <Name extends StructName>(name: Name, since?: number) => Unpacked<Name>;

const { API_VERSION_1_2, API_VERSION_1_3 } = VK;

export function queryOf(vk: Library, device: bigint, version: number): Query {
  return (name, since = 0) => {
    const struct = pack(name, {} as never);
    if (version < since) return unpack(name, struct);
    if (name === 'PhysicalDeviceFeatures2') vk.vkGetPhysicalDeviceFeatures2(device, struct);
    else if (name.endsWith('Features'))
      vk.vkGetPhysicalDeviceFeatures2(device, chain(pack('PhysicalDeviceFeatures2', {}), struct));
    else vk.vkGetPhysicalDeviceProperties2(device, chain(pack('PhysicalDeviceProperties2', {}), struct));
    return unpack(name, struct);
  };
}

export function featuresOf(query: Query): VulkanFeature[] {
  const core = query('PhysicalDeviceFeatures2');
  const floats = query('PhysicalDeviceFloatControlsProperties', API_VERSION_1_2);
  const { supportedStages, supportedOperations } = query('PhysicalDeviceSubgroupProperties');
  const control = query('PhysicalDeviceSubgroupSizeControlFeatures', API_VERSION_1_3);
  const sizes = query('PhysicalDeviceSubgroupSizeControlProperties', API_VERSION_1_3);
  const conditions: Record<VulkanFeature, readonly (number | boolean)[]> = {
    int64: [core['features.shaderInt64']],
    float64: [
      core['features.shaderFloat64'],
      core['features.shaderInt64'],
      floats.shaderSignedZeroInfNanPreserveFloat64,
    ],
    float16: [
      query('PhysicalDeviceShaderFloat16Int8Features', API_VERSION_1_2).shaderFloat16,
      floats.shaderDenormPreserveFloat16,
      floats.shaderRoundingModeRTEFloat16,
      floats.shaderSignedZeroInfNanPreserveFloat16,
      floats.denormBehaviorIndependence !== VK.SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE,
      floats.roundingModeIndependence !== VK.SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE,
    ],
    storage8: [query('PhysicalDevice8BitStorageFeatures', API_VERSION_1_2).storageBuffer8BitAccess],
    storage16: [query('PhysicalDevice16BitStorageFeatures').storageBuffer16BitAccess],
    subgroups: [
      supportedStages & VK.SHADER_STAGE_COMPUTE_BIT,
      supportedOperations & VK.SUBGROUP_FEATURE_BASIC_BIT,
      supportedOperations & VK.SUBGROUP_FEATURE_SHUFFLE_BIT,
      control.subgroupSizeControl,
      control.computeFullSubgroups,
      sizes.minSubgroupSize >= 4,
      sizes.maxSubgroupSize <= 128,
    ],
  };
  return FEATURES.filter((feature) => conditions[feature].every(Boolean));
}

/** The structs that turn features on when a device is made. */
export function enabling(features: ReadonlySet<string>): Struct[] {
  const structs = Object.entries({
    float16: pack('PhysicalDeviceShaderFloat16Int8Features', { shaderFloat16: true }),
    storage8: pack('PhysicalDevice8BitStorageFeatures', { storageBuffer8BitAccess: true }),
    storage16: pack('PhysicalDevice16BitStorageFeatures', { storageBuffer16BitAccess: true }),
    subgroups: pack('PhysicalDeviceSubgroupSizeControlFeatures', {
      subgroupSizeControl: true,
      computeFullSubgroups: true,
    }),
  });
  const core = pack('PhysicalDeviceFeatures2', {
    'features.shaderInt64': features.has('int64') || features.has('float64'),
    'features.shaderFloat64': features.has('float64'),
  });
  return [core, ...structs.flatMap(([feature, struct]) => (features.has(feature) ? [struct] : []))];
}
