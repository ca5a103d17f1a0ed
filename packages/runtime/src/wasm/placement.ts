// Decides where a model runs, and on how many threads.

import type { DeviceOptions, Workload } from '../device.ts';
import { nodeBuiltin } from '../node.ts';
import { chooseThreads } from '../thread-count.ts';

export interface Placement {
  readonly threads: number;
  readonly inline: boolean;
  readonly notes: readonly string[];
}

/** What the host offers. */
export interface Host {
  readonly cores: number;
  readonly sharedMemory: boolean;
  /** Whether the calling thread may block, as it must to coordinate helpers. */
  readonly mayWait: boolean;
}

/**
 * A model within both limits runs inline. Its calls last about 10 ms at most, so the event loop barely notices them,
 * whereas a worker would add 0.1 ms and a second copy of the arguments to each.
 */
const INLINE_LIMITS = { work: 2 ** 28, bytes: 64 << 20 };

export function currentHost(): Host {
  const os = nodeBuiltin('os');
  if (os) return { cores: os.availableParallelism(), sharedMemory: true, mayWait: true };
  const cores = globalThis.navigator?.hardwareConcurrency ?? 1;
  return { cores, sharedMemory: globalThis.crossOriginIsolated === true, mayWait: false };
}

export function choosePlacement(workload: Workload, options: DeviceOptions, host: Host): Placement {
  const { threads, notes } = chooseThreads(workload, options, host.cores, obstacleToThreads(options, host));
  const isSmall = workload.work <= INLINE_LIMITS.work && workload.bytes <= INLINE_LIMITS.bytes;
  const inline = options.inline ?? (isSmall && (threads === 1 || host.mayWait));
  return { threads, inline, notes };
}

function obstacleToThreads(options: DeviceOptions, host: Host): string | undefined {
  if (!host.sharedMemory) {
    return (
      'the page is not cross-origin isolated; serve it with the headers ' +
      '"Cross-Origin-Opener-Policy: same-origin" and "Cross-Origin-Embedder-Policy: require-corp"'
    );
  }
  return options.inline && !host.mayWait ? 'in a browser, an inline model cannot wait for other threads' : undefined;
}
