// Applies expressions to columns of numbers on a GPU, a row to each thread. A shader is slow to build, so one does many.

import { buildGpuKernel, byteWidth, type GpuKernel, type Literal, type NumberType } from '@weft/kernel-ir';
import { align } from '@weft/module-format';
import { expectResults, toArray, type Check } from './map-lanes.ts';

export interface GpuLaunch {
  /** It reads its first binding, and writes its second. */
  readonly kernel: GpuKernel;
  readonly groups: number;
  readonly input: Uint8Array;
  readonly outputBytes: number;
}

/** Runs a kernel, and gives what it wrote. */
export type GpuProcessor = (launch: GpuLaunch) => Promise<Uint8Array>;

export type Mapping = Pick<Check, 'inputs' | 'body'>;

const THREADS = 64;

export async function mapThreads(processor: GpuProcessor, mappings: readonly Mapping[]): Promise<Literal[][]> {
  const columns: { start: number; bytes: Uint8Array }[] = [];
  const results: { start: number; type: NumberType; count: number }[] = [];
  let [inputBytes, outputBytes] = [0, 0];
  const signature = { name: 'map', threads: THREADS, bindingCount: 2, scalarCount: 0 };
  const kernel = buildGpuKernel(signature, (b, { group, thread, bindings: [input, output] }) => {
    const row = b.add(b.mul(group, THREADS), thread);
    for (const { inputs, body } of mappings) {
      const count = inputs[0].values.length;
      b.when(b.lt(row, count), () => {
        const operands = inputs.map((column) => {
          const [start, { buffer }] = [inputBytes, toArray(column, count)];
          columns.push({ start, bytes: new Uint8Array(buffer) });
          inputBytes += align(buffer.byteLength);
          return b.load(column.type, input, b.add(row, start / byteWidth(column.type)));
        });
        const result = body(b, ...operands);
        const [start, type] = [outputBytes, result.type as NumberType];
        results.push({ start, type, count });
        outputBytes += align(count * byteWidth(type));
        b.store(type, output, b.add(row, start / byteWidth(type)), result);
      });
    }
  });
  const input = new Uint8Array(inputBytes);
  for (const { start, bytes } of columns) input.set(bytes, start);
  const groups = Math.ceil(Math.max(...results.map(({ count }) => count)) / THREADS);
  const output = await processor({ kernel, groups, input, outputBytes });
  return results.map(({ start, type, count }) => {
    const array = toArray({ type, values: [] }, count);
    new Uint8Array(array.buffer).set(output.subarray(start, start + array.byteLength));
    return [...array];
  });
}

export async function expectThreads(processor: GpuProcessor, checks: readonly Check[]): Promise<void> {
  expectResults(checks, await mapThreads(processor, checks));
}
