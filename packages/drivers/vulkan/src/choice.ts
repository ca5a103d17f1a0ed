// Chooses a device for a program, and the build of each kernel that it will run.

import { MOST_PUSHED_WORDS, type GpuEntry } from '@weft/module-format';
import { IncompatibleCodeError, SoftwareDeviceError, type DeviceRequest } from '@weft/runtime';
import type { Adapter } from './adapters.ts';

export interface Kernel {
  readonly name: string;
  /** Best first. */
  readonly builds: readonly GpuEntry[];
}

export interface Choice {
  readonly adapter: Adapter;
  /** One for each kernel. */
  readonly builds: readonly GpuEntry[];
  /** Why better devices were passed over. */
  readonly notes: readonly string[];
}

/** A launch's words start with the count of workgroups, and a zero. */
export const HEADER_WORDS = 2;

const WITHOUT_F64 =
  'compile with --vulkan-f64=false, and with --iree-input-demote-f64-to-f32 too if the program itself has f64';

/** Whether a launch's words are push constants, rather than one more buffer. */
export function pushesWords({ scalarCount }: GpuEntry): boolean {
  return HEADER_WORDS + scalarCount <= MOST_PUSHED_WORDS;
}

export function descriptorCount(build: GpuEntry): number {
  return build.bindings.length + (pushesWords(build) ? 0 : 1);
}

export function choose(adapters: readonly Adapter[], kernels: readonly Kernel[], request: DeviceRequest): Choice {
  const { ordinal, needsHardware } = request;
  const notes: string[] = [];
  for (const adapter of ordinal === undefined ? adapters : [adapters[ordinal]]) {
    const builds = kernels.map(({ builds }) => builds.find((build) => !obstacle(adapter, build)));
    if (!builds.every((build) => build !== undefined)) {
      const { name, builds: refused } = kernels[builds.indexOf(undefined)];
      const reason = obstacle(adapter, refused[refused.length - 1]);
      notes.push(`${adapter.description} cannot run the kernel ${name}, which needs ${reason}`);
    } else if (needsHardware && adapter.isSoftware) {
      throw new SoftwareDeviceError([...notes, `the Vulkan device ${adapter.description} runs in software`].join('; '));
    } else {
      return { adapter, builds, notes };
    }
  }
  throw new IncompatibleCodeError(notes.join('; '));
}

/** What the build needs and the device lacks, if anything. */
function obstacle(adapter: Adapter, build: GpuEntry): string | undefined {
  const missing = build.features.filter((feature) => !adapter.features.some((each) => each === feature));
  if (missing.length > 0) return missing.join(' and ') + (missing.includes('float64') ? `: ${WITHOUT_F64}` : '');
  // Vulkan promises full subgroups of a varying size only then.
  if (build.features.includes('subgroups') && build.threads % adapter.largestSubgroup !== 0)
    return `subgroups that divide ${build.threads} threads`;
  const limits = [
    [build.threads, adapter.mostThreads, 'threads in a workgroup'],
    [build.sharedBytes, adapter.mostSharedBytes, 'bytes of shared memory'],
    [descriptorCount(build), adapter.mostBuffers, 'storage buffers'],
  ] as const;
  const exceeded = limits.find(([needed, most]) => needed > most);
  return exceeded && `${exceeded[0]} ${exceeded[2]}, where the limit is ${exceeded[1]}`;
}
