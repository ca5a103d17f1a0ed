// The library's own code, through the driver, on a kernel that records how it was called.
import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { nativeDriver } from '@weft/driver-native';
import { Options } from '@weft/ir-core';
import type { Device, DeviceOptions } from '@weft/runtime';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { buildLibrary } from '../build-library.ts';
import { BuildCache } from '../cache.ts';
import { nativeOptions } from '../flags.ts';
import { skipWithoutCompiler } from '../testing.ts';
import { toolchainFor } from '../toolchain/toolchain.ts';
import { runtimeUnit, tableUnit } from './sources.ts';

beforeEach((context) => skipWithoutCompiler(context));

/** `visit` counts each item's visits, and spoils the count if an earlier round is unfinished or its scratch was touched. */
const KERNELS = `
void visit(char *memory, const unsigned *arguments, int begin, int end, char *scratch, int previous) {
  volatile int *counts = (int *)(memory + arguments[0]), *left = (int *)scratch;
  int round = arguments[1], items = arguments[2];
  int is_sound = begin < end && (previous < 0 || (left[0] == round && left[1] == previous));
  for (int item = begin; item < end; item++) {
    left[0] = round, left[1] = item;
    for (int delay = 0; delay < 200; delay++) is_sound &= counts[items - 1 - item] >= round && left[1] == item;
    counts[item] += is_sound ? 1 : 1000000;
  }
}

/* Each item waits until all have begun, which takes as many threads as there are items. */
void meet(char *memory, const unsigned *arguments, int begin, int end, char *scratch, int previous) {
  _Atomic unsigned *arrived = (_Atomic unsigned *)(memory + arguments[0]);
  for (++*arrived; *arrived < arguments[1];) {}
}

/* Ends only once the file that its binding names is there. */
int access(const char *, int), usleep(unsigned);
void linger(char *memory, const unsigned *arguments, int begin, int end, char *scratch, int previous) {
  while (access(memory + arguments[0], 0)) usleep(1000);
}`;

const [SCRATCH, DATA] = [0, 1024];

const EFFORT = { work: 0, kernels: new Set<number>() };

async function open(options: DeviceOptions): Promise<Device> {
  const flags = new Options(nativeOptions);
  const toolchain = toolchainFor(flags);
  const units = [
    runtimeUnit(toolchain.machine.architecture),
    tableUnit(['visit', 'meet', 'linger']),
    { symbol: 'test', source: KERNELS },
  ];
  const jobs = units.map((unit) => ({ ...unit, flags: toolchain.runtimeFlags }));
  const bytes = new Uint8Array(await buildLibrary(jobs, toolchain, new BuildCache(flags)));
  const workload = { bytes: 0, work: 0, parallel: true };
  const device = await nativeDriver.createDevice(
    { code: [{ features: toolchain.needs, bytes }], kernels: [], workload },
    options,
  );
  onTestFinished(() => device.dispose());
  device.reserve(8 << 20);
  return device;
}

function dispatch(kernel: number, items: number, chunkItems: number, ...scalars: number[]): number[] {
  return [0, 9 + scalars.length, kernel, items, chunkItems, SCRATCH, 64, 1, DATA, ...scalars];
}

function visits(rounds: number, items: number, chunkItems: number): Uint32Array {
  return new Uint32Array(
    Array.from({ length: rounds }, (_, round) => dispatch(0, items, chunkItems, round, items)).flat(),
  );
}

async function words(device: Device, count: number): Promise<number[]> {
  const [bytes] = await device.read([{ address: DATA, size: 4 * count }]);
  return [...new Uint32Array(bytes.buffer)];
}

test.each([1, 2, 3, 7].flatMap((threads) => [true, false].map((inline) => ({ threads, inline }))))(
  'each item runs once, after the dispatch before it, with %o',
  async (options) => {
    const device = await open(options);
    for (const [items, chunkItems] of [
      [1, 1],
      [2, 1],
      [5, 1],
      [13, 13],
      [97, 12],
      [1009, 3],
    ]) {
      device.write(DATA, new Uint8Array(4 * (items + 1)));
      device.replay(visits(100, items, chunkItems), EFFORT);
      expect(await words(device, items + 1)).toEqual([...Array<number>(items).fill(100), 0]);
    }
  },
);

test('every helper takes part, even after it has gone to sleep', async () => {
  const device = await open({ threads: 4 });
  await new Promise((resume) => setTimeout(resume, 20));
  device.replay(new Uint32Array(dispatch(1, 4, 1, 4)), EFFORT);
  expect(await words(device, 1)).toEqual([4]);
});

test('a kernel that was given up on holds up nothing, and the device works again once it has ended', async () => {
  const [device, path] = [await open({ threads: 1 }), join(tmpdir(), `weft-test-${randomUUID()}`)];
  onTestFinished(() => rmSync(path, { force: true }));
  device.write(DATA, Buffer.from(`${path}\0`));
  device.replay(new Uint32Array(dispatch(2, 1, 1)), { work: 1e9, kernels: new Set([2]) }, true);
  const reading = words(device, 1);
  device.abandon?.();
  await expect(reading).rejects.toThrow('a kernel of an aborted call is still running');
  expect(() => device.write(DATA, new Uint8Array(4))).toThrow('still running');
  await expect(words(device, 1)).rejects.toThrow('still running');
  writeFileSync(path, '');
  await vi.waitFor(() => device.write(DATA, new Uint8Array(4)), 30_000);
  device.replay(visits(5, 1, 1), EFFORT);
  expect(await words(device, 1)).toEqual([5]);
});

test('operations take effect in order, though nothing waits between them', async () => {
  const device = await open({ threads: 2, inline: false });
  device.replay(visits(300, 3, 1), EFFORT);
  const first = words(device, 3);
  device.write(DATA, new Uint8Array(12));
  device.replay(visits(200, 3, 1), EFFORT);
  expect(await Promise.all([first, words(device, 3)])).toEqual([
    [300, 300, 300],
    [200, 200, 200],
  ]);
});

test.each([
  ['apart', 4_000_001],
  ['overlapping upwards', 1_000_003],
  ['overlapping downwards', 5],
])('a large copy between ranges that are %s', async (_, target) => {
  const [device, source, size] = [await open({ threads: 3 }), 77, 3_000_017];
  const expected = new Uint8Array(8 << 20).map((_, at) => at % 251);
  device.write(0, expected);
  device.replay(new Uint32Array([1, 5, target, source, size]), EFFORT);
  const [actual] = await device.read([{ address: 0, size: expected.length }]);
  expect(Buffer.compare(actual, expected.copyWithin(target, source, source + size))).toBe(0);
});

test('memory starts as zeros, keeps its contents as it grows, and reaches past 2 GiB', async () => {
  const [device, far] = [await open({ threads: 1 }), 2 ** 31 + 64];
  device.write(DATA, Uint8Array.of(1, 2));
  device.reserve(far + 3);
  device.replay(new Uint32Array([1, 5, far, DATA, 2]), EFFORT);
  expect(await device.read([{ address: far, size: 3 }])).toEqual([Uint8Array.of(1, 2, 0)]);
  expect(() => device.write(far, new Uint8Array(4))).toThrow("outside the device's memory");
  expect(() => device.reserve(2 ** 32)).toThrow('out of memory: 4096 MiB are needed (a model can address 4096)');
});
