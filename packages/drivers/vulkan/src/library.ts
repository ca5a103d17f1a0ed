// The system's Vulkan loader, as functions that throw when they fail.

import { loadForGood } from '@weft/driver-core';
import { messageOf, WeftError } from '@weft/module-format';
import { IncompatibleCodeError } from '@weft/runtime';
import type * as Koffi from 'koffi';
import { VK } from './constants.ts';
import { koffi } from './koffi.ts';

/** The result, then the parameters: `r` a VkResult, `v` void, `w` 32 bits, `l` a size or a handle, `p` a pointer. */
export const SIGNATURES = {
  vkEnumerateInstanceVersion: 'r p',
  vkEnumerateInstanceExtensionProperties: 'r ppp',
  vkCreateInstance: 'r ppp',
  vkGetInstanceProcAddr: 'p lp',
  vkEnumeratePhysicalDevices: 'r lpp',
  vkEnumerateDeviceExtensionProperties: 'r lppp',
  vkGetPhysicalDeviceProperties: 'v lp',
  vkGetPhysicalDeviceProperties2: 'v lp',
  vkGetPhysicalDeviceFeatures2: 'v lp',
  vkGetPhysicalDeviceMemoryProperties: 'v lp',
  vkGetPhysicalDeviceQueueFamilyProperties: 'v lpp',
  vkCreateDevice: 'r lppp',
  vkDestroyDevice: 'v lp',
  vkDeviceWaitIdle: 'r l',
  vkGetDeviceQueue: 'v lwwp',
  vkCreateBuffer: 'r lppp',
  vkDestroyBuffer: 'v llp',
  vkGetBufferMemoryRequirements: 'v llp',
  vkAllocateMemory: 'r lppp',
  vkFreeMemory: 'v llp',
  vkBindBufferMemory: 'r llll',
  vkMapMemory: 'r llllwp',
  vkInvalidateMappedMemoryRanges: 'r lwp',
  vkCreateShaderModule: 'r lppp',
  vkDestroyShaderModule: 'v llp',
  vkCreateDescriptorSetLayout: 'r lppp',
  vkDestroyDescriptorSetLayout: 'v llp',
  vkCreatePipelineLayout: 'r lppp',
  vkDestroyPipelineLayout: 'v llp',
  vkCreateComputePipelines: 'r llwppp',
  vkDestroyPipeline: 'v llp',
  vkCreateDescriptorPool: 'r lppp',
  vkDestroyDescriptorPool: 'v llp',
  vkResetDescriptorPool: 'r llw',
  vkAllocateDescriptorSets: 'r lpp',
  vkUpdateDescriptorSets: 'v lwpwp',
  vkCreateCommandPool: 'r lppp',
  vkDestroyCommandPool: 'v llp',
  vkResetCommandPool: 'r llw',
  vkAllocateCommandBuffers: 'r lpp',
  vkBeginCommandBuffer: 'r lp',
  vkEndCommandBuffer: 'r l',
  vkCmdBindPipeline: 'v lwl',
  vkCmdBindDescriptorSets: 'v lwlwwpwp',
  vkCmdPushConstants: 'v llwwwp',
  vkCmdDispatch: 'v lwww',
  vkCmdCopyBuffer: 'v lllwp',
  vkCmdFillBuffer: 'v llllw',
  vkCmdPipelineBarrier: 'v lwwwwpwpwp',
  vkCmdResetQueryPool: 'v llww',
  vkCmdWriteTimestamp: 'v lwlw',
  vkCreateQueryPool: 'r lppp',
  vkDestroyQueryPool: 'v llp',
  vkGetQueryPoolResults: 'r llwwlplw',
  vkCreateFence: 'r lppp',
  vkDestroyFence: 'v llp',
  vkResetFences: 'r lwp',
  vkWaitForFences: 'r lwpwl',
  vkQueueSubmit: 'r lwpl',
} as const;

export type FunctionName = keyof typeof SIGNATURES;
export type Argument = number | bigint | ArrayBufferView | null;

export type Library = {
  readonly [Name in FunctionName]: (
    ...values: Argument[]
  ) => Name extends 'vkGetInstanceProcAddr' ? bigint | null : number;
} & {
  /** `vkWaitForFences`, on one of libuv's threads. */
  readonly waitInBackground: (...values: Argument[]) => Promise<number>;
};

const REASONS: Readonly<Record<number, string>> = {
  [VK.ERROR_OUT_OF_HOST_MEMORY]: 'the host is out of memory',
  [VK.ERROR_OUT_OF_DEVICE_MEMORY]: 'the GPU is out of memory',
  [VK.ERROR_DEVICE_LOST]: 'the GPU was lost',
};

export class VulkanError extends WeftError {
  constructor(
    caller: string,
    readonly result: number,
  ) {
    const name = Object.entries(VK).find(([, value]) => value === result)?.[0];
    const fact = `${caller} gave ${name ? `VK_${name}` : `the error ${result}`}`;
    super(result in REASONS ? `${REASONS[result]} (${fact})` : fact);
  }
}

export function failedWith(error: unknown, ...results: number[]): error is VulkanError {
  return error instanceof VulkanError && results.includes(error.result);
}

export function isOutOfMemory(error: unknown): error is VulkanError {
  return failedWith(error, VK.ERROR_OUT_OF_DEVICE_MEMORY, VK.ERROR_OUT_OF_HOST_MEMORY);
}

export function checked(caller: string, result: number): number {
  if (result < 0) throw new VulkanError(caller, result);
  return result;
}

let library: Library | undefined;

export const loadLibrary = (): Library => (library ??= bind(findLoader()));

function findLoader(): Koffi.LibraryHandle {
  if (koffi().sizeof('void *') !== 8) throw new IncompatibleCodeError('Vulkan needs a 64-bit build of Node');
  const [advice, ...paths] = {
    win32: ["install the GPU's driver, which brings it", 'vulkan-1.dll'],
    darwin: [
      'brew install vulkan-loader molten-vk',
      ...['', '/opt/homebrew/lib/', '/usr/local/lib/'].map((folder) => `${folder}libvulkan.1.dylib`),
    ],
  }[process.platform as string] ?? ['install it (on Debian, apt install libvulkan1)', 'libvulkan.so.1'];
  let cause: unknown;
  for (const path of paths) {
    try {
      return loadForGood(koffi(), path);
    } catch (error) {
      cause ??= error;
    }
  }
  throw new IncompatibleCodeError(`the Vulkan loader, ${paths[0]}, did not load: ${advice}`, { cause });
}

const TYPES: Readonly<Record<string, string>> = { r: 'int32', v: 'void', w: 'uint32', l: 'uint64', p: 'void *' };

function bind(loader: Koffi.LibraryHandle): Library {
  const find = (name: FunctionName) => {
    const [result, , ...parameters] = [...SIGNATURES[name]].map((letter) => TYPES[letter]);
    try {
      return loader.func(name, result, parameters);
    } catch (cause) {
      throw new IncompatibleCodeError(`the Vulkan loader is older than 1.1: ${messageOf(cause)}`, { cause });
    }
  };
  const functions = (Object.keys(SIGNATURES) as FunctionName[]).map((name) => {
    const call = find(name);
    return [name, SIGNATURES[name][0] === 'r' ? (...values: Argument[]) => checked(name, call(...values)) : call];
  });
  const wait = find('vkWaitForFences');
  const waitInBackground = (...values: Argument[]) =>
    new Promise<number>((resolve, reject) => {
      wait.async(...values, (error: unknown, result: number) => (error ? reject(error) : resolve(result)));
    }).then((result) => checked('vkWaitForFences', result));
  return { ...Object.fromEntries(functions), waitInBackground };
}

/** The items, of `bytes` each, that a function lists through its last two parameters. */
export function listFrom(call: (...values: Argument[]) => number, bytes: number, ...values: Argument[]): Buffer[] {
  for (const count = new Uint32Array(1); ;) {
    call(...values, count, null);
    if (count[0] === 0) return [];
    const items = Buffer.alloc(count[0] * bytes);
    if (call(...values, count, items) === VK.INCOMPLETE) continue;
    return Array.from({ length: count[0] }, (_, at) => items.subarray(at * bytes, (at + 1) * bytes));
  }
}
