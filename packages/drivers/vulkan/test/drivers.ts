// Drivers for the tests and tools that need Vulkan.
import { messageOf } from '@weft/module-format';
import type { Driver } from '@weft/runtime';
import type { TestContext } from 'vitest';
import { listAdapters } from '../src/adapters.ts';
import { driverOver } from '../src/driver.ts';
import { createVulkanDriver } from '../src/system-driver.ts';
import type { VulkanFeature } from '../src/options.ts';
import { layerTakesSettings, sharedInstance } from '../src/instance.ts';
import { loadLibrary } from '../src/library.ts';

export { VK } from '../src/constants.ts';
export { fieldsOf, WatchedVulkan, type Counts, type Pretence } from './watched-vulkan.ts';

/** Any message from the validation layer, whose synchronisation checks are on, fails the call or the disposal. */
export const validatingDriver: Driver = createVulkanDriver({ validate: true });

/** The same, with no optional feature but float64. */
export const plainValidatingDriver: Driver = createVulkanDriver({ validate: true, features: ['float64'] });

/** The same as `validatingDriver`, but taken to have float16. Lavapipe runs such builds, provided that they don't ask it to keep subnormals. */
export const halvesValidatingDriver: Driver = driverOver(sharedInstance, { validate: true }, ['float16']);

/** The optional features of the best device. */
export function vulkanFeatures(): readonly VulkanFeature[] {
  return listAdapters(sharedInstance(true))[0].features;
}

/** Whether the layer is new enough to be told to look for hazards between command buffers. */
export function layerChecksSubmits(): boolean {
  return layerTakesSettings(loadLibrary());
}

/** Why nothing can run on Vulkan under the validation layer here, if that is so. */
export function vulkanObstacle(): string | undefined {
  try {
    vulkanFeatures();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Without a device or the layer a test skips, but in CI it goes on and fails. */
export function skipWithoutVulkan({ skip }: TestContext): void {
  const obstacle = vulkanObstacle();
  if (obstacle !== undefined && process.env.CI !== 'true') skip(obstacle);
}
