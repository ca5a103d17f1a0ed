// Reads what this process holds, on Linux, and judges whether that has grown.
import { readdirSync, readFileSync } from 'node:fs';
import { getHeapSpaceStatistics } from 'node:v8';

const [KIB, MIB] = [2 ** 10, 2 ** 20];

/**
 * The growth that passes for noise, and the unit to print. The heap's is a few bytes for each of 100,000 calls. That of the
 * address space is two of the arenas that malloc makes as threads come and go, and far less than one model's.
 */
export const GAUGES = {
  RSS: { allowance: 8 * MIB, unit: MIB },
  heap: { allowance: 400 * KIB, unit: MIB },
  external: { allowance: 256 * KIB, unit: MIB },
  'address space': { allowance: 136 * MIB, unit: MIB },
  threads: { allowance: 0, unit: 1 },
  descriptors: { allowance: 0, unit: 1 },
};

export type Gauge = keyof typeof GAUGES;
export type Sample = Record<Gauge, number>;

export function takeSample(): Sample {
  const { rss, external } = process.memoryUsage();
  // V8 goes on optimising a function that is called once a load for thousands of loads. Its machine code counts in RSS alone.
  const objects = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.startsWith('code'));
  return {
    RSS: rss,
    heap: objects.reduce((sum, space) => sum + space.space_used_size, 0),
    external,
    'address space': Number(/VmSize:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]) * KIB,
    threads: readdirSync('/proc/self/task').length,
    descriptors: readdirSync('/proc/self/fd').length,
  };
}

/** Compares the least of the first third with the least of the last: what is not yet collected comes and goes, but a leak lifts the floor. */
export function trendOf(samples: readonly Sample[], gauge: Gauge): { start: number; growth: number; grows: boolean } {
  const third = Math.ceil(samples.length / 3);
  const [start, end] = [samples.slice(0, third), samples.slice(-third)].map((part) =>
    Math.min(...part.map((sample) => sample[gauge])),
  );
  return { start, growth: end - start, grows: !(end - start <= GAUGES[gauge].allowance) };
}
