// How many threads a model gets, on any device that runs on the CPU.

import type { DeviceOptions, Workload } from './device.ts';

/** More threads than this rarely pay at batch size 1, and hosts often count slow or shared cores. */
const MOST_DEFAULT_THREADS = 8;

/** The thread count, with a note where it may surprise. `obstacle` is the device's reason to keep to one. */
export function chooseThreads(
  workload: Workload,
  options: DeviceOptions,
  cores: number,
  obstacle?: string,
): { threads: number; notes: string[] } {
  const threads = options.threads ?? Math.min(cores, MOST_DEFAULT_THREADS);
  const isTooSmall = options.threads === undefined && !workload.parallel;
  const reason = isTooSmall ? 'the model is too small to gain from more' : obstacle;
  return threads > 1 && reason ? { threads: 1, notes: [`running on one thread: ${reason}`] } : { threads, notes: [] };
}
