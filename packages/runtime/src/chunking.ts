// Decides how a dispatch's work items are cut into chunks for threads to claim.

import type { DeviceLimits } from './device.ts';

/** How dispatches are shared out. */
export interface Chunking extends DeviceLimits {
  readonly threads: number;
  /** The fewest multiply-adds that are worth sharing. */
  readonly parallelThreshold: number;
}

/** About 4 µs of work. Below that, moving the data between cores costs more than a second core saves. */
export const PARALLEL_THRESHOLD = 100_000;

/** Several chunks for each thread even out a late start or a busy core. */
const CHUNKS_PER_THREAD = 4;

/** How many items go in the average chunk, given the multiply-adds in one item. */
export function chunkItems(items: number, itemCost: number, chunking: Chunking): number {
  const { threads, parallelThreshold, largestChunk = Infinity } = chunking;
  const cost = Math.max(itemCost, 1);
  const work = items * cost;
  if (work < parallelThreshold) return items;
  const share = threads === 1 ? work : Math.max(work / (threads * CHUNKS_PER_THREAD), parallelThreshold / 4);
  return Math.min(Math.ceil(Math.min(share, largestChunk) / cost), items);
}
