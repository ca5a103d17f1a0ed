// Runs vulkan-spirv modules in Node, through the system's Vulkan loader.

export type { VulkanFeature, VulkanOptions } from './options.ts';
export { createVulkanDriver, vulkanDriver } from './system-driver.ts';
