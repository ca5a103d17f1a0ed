// Runs vulkan-spirv modules in Node, through the system's Vulkan loader.

export { createVulkanDriver, vulkanDriver, type VulkanOptions } from './driver.ts';
export type { VulkanFeature } from './features.ts';
