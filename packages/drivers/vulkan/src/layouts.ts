// Where the fields that the driver uses lie in the structs of vulkan_core.h, on a 64-bit machine. The rest stay zero.

/** Each group gives its fields' offsets. */
export interface Layout {
  readonly bytes: number;
  /** A struct that has one also has `pNext`. */
  readonly sType?: number;
  /** Of 32 bits. */
  readonly words?: Readonly<Record<string, number>>;
  /** Sizes, handles and pointers. */
  readonly longs?: Readonly<Record<string, number>>;
  /** Arrays and floats, which are read by hand. */
  readonly others?: Readonly<Record<string, number>>;
}

// prettier-ignore
export const LAYOUTS = {
  ApplicationInfo: { bytes: 48, sType: 0, words: { apiVersion: 44 }, longs: { pEngineName: 32 } },
  InstanceCreateInfo: { bytes: 64, sType: 1, words: { flags: 16, enabledLayerCount: 32, enabledExtensionCount: 48 },
    longs: { pApplicationInfo: 24, ppEnabledLayerNames: 40, ppEnabledExtensionNames: 56 } },
  ExtensionProperties: { bytes: 260, others: { extensionName: 0 } },
  ValidationFeaturesEXT: { bytes: 48, sType: 1000247000, words: { enabledValidationFeatureCount: 16 },
    longs: { pEnabledValidationFeatures: 24 } },
  LayerSettingsCreateInfoEXT: { bytes: 32, sType: 1000496000, words: { settingCount: 16 }, longs: { pSettings: 24 } },
  LayerSettingEXT: { bytes: 32, words: { type: 16, valueCount: 20 }, longs: { pLayerName: 0, pSettingName: 8, pValues: 24 } },
  DebugUtilsMessengerCreateInfoEXT: { bytes: 48, sType: 1000128004, words: { messageSeverity: 20, messageType: 24 },
    longs: { pfnUserCallback: 32 } },
  DebugUtilsMessengerCallbackDataEXT: { bytes: 96, longs: { pMessageIdName: 24, pMessage: 40 } },

  PhysicalDeviceProperties: { bytes: 824,
    words: { apiVersion: 0, deviceType: 16, 'limits.maxStorageBufferRange': 324,
      'limits.maxPerStageDescriptorStorageBuffers': 372, 'limits.maxPerStageResources': 388,
      'limits.maxDescriptorSetStorageBuffers': 404, 'limits.maxComputeSharedMemorySize': 512,
      'limits.maxComputeWorkGroupInvocations': 528, 'limits.maxComputeWorkGroupSize[0]': 532 },
    longs: { 'limits.minStorageBufferOffsetAlignment': 624 }, others: { deviceName: 20, 'limits.timestampPeriod': 720 } },
  PhysicalDeviceProperties2: { bytes: 840, sType: 1000059001 },
  PhysicalDeviceSubgroupProperties: { bytes: 32, sType: 1000094000, words: { supportedStages: 20, supportedOperations: 24 } },
  PhysicalDeviceSubgroupSizeControlProperties: { bytes: 32, sType: 1000225000, words: { minSubgroupSize: 16, maxSubgroupSize: 20 } },
  PhysicalDeviceMaintenance3Properties: { bytes: 32, sType: 1000168000, longs: { maxMemoryAllocationSize: 24 } },
  PhysicalDeviceMaintenance4Properties: { bytes: 24, sType: 1000413001, longs: { maxBufferSize: 16 } },
  PhysicalDeviceFloatControlsProperties: { bytes: 88, sType: 1000197000,
    words: { denormBehaviorIndependence: 16, roundingModeIndependence: 20, shaderSignedZeroInfNanPreserveFloat16: 24,
      shaderSignedZeroInfNanPreserveFloat64: 32, shaderDenormPreserveFloat16: 36, shaderRoundingModeRTEFloat16: 60 } },
  PhysicalDeviceFeatures2: { bytes: 240, sType: 1000059000, words: { 'features.shaderFloat64': 172, 'features.shaderInt64': 176 } },
  PhysicalDevice8BitStorageFeatures: { bytes: 32, sType: 1000177000, words: { storageBuffer8BitAccess: 16 } },
  PhysicalDevice16BitStorageFeatures: { bytes: 32, sType: 1000083000, words: { storageBuffer16BitAccess: 16 } },
  PhysicalDeviceShaderFloat16Int8Features: { bytes: 24, sType: 1000082000, words: { shaderFloat16: 16 } },
  PhysicalDeviceSubgroupSizeControlFeatures: { bytes: 24, sType: 1000225002, words: { subgroupSizeControl: 16, computeFullSubgroups: 20 } },
  PhysicalDeviceMemoryProperties: { bytes: 520, words: { memoryTypeCount: 0 }, others: { memoryTypes: 4, memoryHeaps: 264 } },
  MemoryType: { bytes: 8, words: { propertyFlags: 0, heapIndex: 4 } },
  MemoryHeap: { bytes: 16, longs: { size: 0 } },
  QueueFamilyProperties: { bytes: 24, words: { queueFlags: 0, timestampValidBits: 8 } },

  DeviceQueueCreateInfo: { bytes: 40, sType: 2, words: { queueFamilyIndex: 20, queueCount: 24 }, longs: { pQueuePriorities: 32 } },
  DeviceCreateInfo: { bytes: 72, sType: 3, words: { queueCreateInfoCount: 20, enabledExtensionCount: 48 },
    longs: { pQueueCreateInfos: 24, ppEnabledExtensionNames: 56 } },
  BufferCreateInfo: { bytes: 56, sType: 12, words: { usage: 32 }, longs: { size: 24 } },
  MemoryRequirements: { bytes: 24, words: { memoryTypeBits: 16 }, longs: { size: 0 } },
  MemoryAllocateInfo: { bytes: 32, sType: 5, words: { memoryTypeIndex: 24 }, longs: { allocationSize: 16 } },
  MappedMemoryRange: { bytes: 40, sType: 6, longs: { memory: 16, size: 32 } },

  ShaderModuleCreateInfo: { bytes: 40, sType: 16, longs: { codeSize: 24, pCode: 32 } },
  DescriptorSetLayoutBinding: { bytes: 24, words: { binding: 0, descriptorType: 4, descriptorCount: 8, stageFlags: 12 } },
  DescriptorSetLayoutCreateInfo: { bytes: 32, sType: 32, words: { bindingCount: 20 }, longs: { pBindings: 24 } },
  PushConstantRange: { bytes: 12, words: { stageFlags: 0, size: 8 } },
  PipelineLayoutCreateInfo: { bytes: 48, sType: 30, words: { setLayoutCount: 20, pushConstantRangeCount: 32 },
    longs: { pSetLayouts: 24, pPushConstantRanges: 40 } },
  PipelineShaderStageCreateInfo: { bytes: 48, sType: 18 },
  ComputePipelineCreateInfo: { bytes: 96, sType: 29, words: { 'stage.sType': 24, 'stage.flags': 40, 'stage.stage': 44 },
    longs: { 'stage.module': 48, 'stage.pName': 56, layout: 72 } },

  DescriptorPoolSize: { bytes: 8, words: { type: 0, descriptorCount: 4 } },
  DescriptorPoolCreateInfo: { bytes: 40, sType: 33, words: { maxSets: 20, poolSizeCount: 24 }, longs: { pPoolSizes: 32 } },
  DescriptorSetAllocateInfo: { bytes: 40, sType: 34, words: { descriptorSetCount: 24 }, longs: { descriptorPool: 16, pSetLayouts: 32 } },
  DescriptorBufferInfo: { bytes: 24, longs: { buffer: 0, offset: 8, range: 16 } },
  WriteDescriptorSet: { bytes: 64, sType: 35, words: { dstBinding: 24, descriptorCount: 32, descriptorType: 36 },
    longs: { dstSet: 16, pBufferInfo: 48 } },

  CommandPoolCreateInfo: { bytes: 24, sType: 39, words: { queueFamilyIndex: 20 } },
  CommandBufferAllocateInfo: { bytes: 32, sType: 40, words: { commandBufferCount: 28 }, longs: { commandPool: 16 } },
  CommandBufferBeginInfo: { bytes: 32, sType: 42, words: { flags: 16 } },
  BufferCopy: { bytes: 24, longs: { srcOffset: 0, dstOffset: 8, size: 16 } },
  MemoryBarrier: { bytes: 24, sType: 46, words: { srcAccessMask: 16, dstAccessMask: 20 } },
  SubmitInfo: { bytes: 72, sType: 4, words: { commandBufferCount: 40 }, longs: { pCommandBuffers: 48 } },
  FenceCreateInfo: { bytes: 24, sType: 8 },
  QueryPoolCreateInfo: { bytes: 32, sType: 11, words: { queryType: 20, queryCount: 24 } },
} as const satisfies Record<string, Layout>;
