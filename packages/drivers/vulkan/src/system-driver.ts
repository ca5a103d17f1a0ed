// The driver over the system's own Vulkan. It is apart from driver.ts so that the package's public types need none of Node's.

import type { Driver } from '@weft/runtime';
import { driverOver } from './driver.ts';
import { sharedInstance } from './instance.ts';
import type { VulkanOptions } from './options.ts';

/** A driver that runs as the options say. */
export function createVulkanDriver(options: VulkanOptions = {}): Driver {
  return driverOver(sharedInstance, options);
}

/** Gives each model a device of its own, on the best GPU that can run it. */
export const vulkanDriver: Driver = /* @__PURE__ */ createVulkanDriver();
