// A logical device, which owns every object that is made on it.

import { handleFrom } from '@weft/driver-core';
import type { Adapter } from './adapters.ts';
import { enabling } from './features.ts';
import type { Instance } from './instance.ts';
import type { Library } from './library.ts';
import { chain, pack, type Fields, type StructName } from './structs.ts';

/** A device that offers this must be made with it. */
const PORTABILITY_SUBSET = 'VK_KHR_portability_subset';

type Kind =
  | 'Buffer'
  | 'CommandPool'
  | 'DescriptorPool'
  | 'DescriptorSetLayout'
  | 'Fence'
  | 'PipelineLayout'
  | 'QueryPool'
  | 'ShaderModule';

/** Handles need not be unique, so an object is known by this. */
export interface Owned {
  readonly handle: bigint;
  readonly destroyer: `vkDestroy${Kind | 'Pipeline'}` | 'vkFreeMemory';
}

export class Gpu {
  readonly vk: Library;
  readonly handle: bigint;
  readonly #objects = new Set<Owned>();

  constructor(
    readonly instance: Instance,
    readonly adapter: Adapter,
    features: ReadonlySet<string>,
  ) {
    const queue = { queueFamilyIndex: adapter.queueFamily, queueCount: 1, pQueuePriorities: Float32Array.of(1) };
    const extensions = adapter.extensions.filter((name) => name === PORTABILITY_SUBSET);
    const info = pack('DeviceCreateInfo', {
      queueCreateInfoCount: 1,
      pQueueCreateInfos: pack('DeviceQueueCreateInfo', queue),
      enabledExtensionCount: extensions.length,
      ppEnabledExtensionNames: extensions,
    });
    this.vk = instance.vk;
    this.handle = handleFrom(this.vk.vkCreateDevice, adapter.handle, chain(info, ...enabling(features)), null);
  }

  create<Made extends Kind>(kind: Made, fields: Fields<`${Made}CreateInfo` & StructName>): Owned {
    const info = pack(`${kind}CreateInfo` as `${Made}CreateInfo` & StructName, fields);
    return this.own(`vkDestroy${kind}`, handleFrom(this.vk[`vkCreate${kind}`], this.handle, info, null));
  }

  own(destroyer: Owned['destroyer'], handle: bigint): Owned {
    const object = { handle, destroyer };
    this.#objects.add(object);
    return object;
  }

  destroy(object: Owned | undefined): void {
    if (object && this.#objects.delete(object)) this.vk[object.destroyer](this.handle, object.handle, null);
  }

  /** The device must be idle, or lost. */
  dispose(): void {
    for (const object of [...this.#objects].reverse()) this.destroy(object);
    this.vk.vkDestroyDevice(this.handle, null);
  }
}
