// The simulator is worth only what it can find, so it is given kernels with each kind of fault.
import { buildGpuKernel, type Block, type GpuKernel, type GpuParameters, type KernelBuilder } from '@weft/kernel-ir';
import type { Statement } from '@weft/kernel-ir';
import type { GpuCapabilities } from '@weft/schedule-gpu';
import { expect, test } from 'vitest';
import { gpuChecks } from '../schedules/check-gpu-dispatch.ts';
import type { Description } from '../schedules/checks.ts';
import { product } from '../schedules/products.ts';
import { softmax } from '../schedules/reductions.ts';
import { simulatedGpu } from './simulator.ts';

type Body = (b: KernelBuilder, parameters: GpuParameters) => void;

export function testSimulator(gpu: GpuCapabilities): void {
  const checkWith = (tamper: (kernel: GpuKernel) => GpuKernel) => gpuChecks(simulatedGpu(gpu, tamper), 1).check;

  test.each([
    ['a product', product(), { m: 20, k: 70, n: 20 }, 0, /reads .* shared memory, which another thread writes/],
    ['a product', product(), { m: 20, k: 70, n: 20 }, 1, /writes .* shared memory, which another thread reads/],
    ['a softmax', softmax(), { m: 3, n: 100 }, 1, /writes .* shared memory, which another thread reads/],
  ])('%s fails without one of its barriers (%#)', async (_, describe, sizes, barrier, message) => {
    await expect(checkWith((kernel) => withoutBarrier(kernel, barrier))(describe, sizes)).rejects.toThrow(message);
  });

  const copy: Description = (d) => d.map('n', 'i32', [d.input('n', 'i32')], '%y = arith.addi %a, %a : i32');

  test.each<[string, Body]>([
    ['another workgroup writes', (b, { thread, bindings: [, y] }) => b.store('i32', y, thread, thread)],
    ['another thread writes', (b, { group, bindings: [, y] }) => b.store('i32', y, group, group)],
    ['has only 200', (b, { thread, bindings: [x, y] }) => b.store('i32', y, thread, b.load('i32', x, 200))],
    ['is an input', (b, { thread, bindings: [x] }) => b.store('i32', x, thread, thread)],
    [
      'result 0, which nothing has written',
      (b, { thread, bindings: [, y] }) => b.store('i32', y, thread, b.load('i32', y, thread)),
    ],
    [
      'shared memory, which nothing has written',
      (b, { group, thread, bindings: [, y] }) => {
        const memory = b.shared(128);
        b.when(b.eq(group, 0), () => b.store('i32', memory, thread, thread));
        b.store('i32', y, thread, b.load('i32', memory, thread));
      },
    ],
    [
      'another thread writes',
      (b, { thread, bindings: [, y] }) => {
        b.store('i32', y, thread, thread);
        b.barrier('shared');
        b.store('i32', y, b.xor(thread, 1), thread);
      },
    ],
    ['only 127 of 128 threads reach a barrier', (b, { thread }) => b.loop(0, thread, 1, () => b.barrier())],
    ['bytes of shared memory', (b, { thread }) => b.store('i32', b.shared(gpu.sharedBytes), thread, thread)],
  ])('it finds "%s" (%#)', async (message, body) => {
    const replace = ({ name, threads, bindingCount, scalarCount }: GpuKernel) =>
      buildGpuKernel({ name, threads, bindingCount, scalarCount }, body);
    await expect(checkWith(replace)(copy, { n: 200 })).rejects.toThrow(message);
  });
}

/** Barriers are counted in the order of the text. */
function withoutBarrier(kernel: GpuKernel, unwanted: number): GpuKernel {
  let count = 0;
  const strip = (block: Block): Block => ({
    ...block,
    statements: block.statements.flatMap((statement): Statement[] => {
      if (statement.kind === 'barrier') return count++ === unwanted ? [] : [statement];
      return [statement.kind === 'for' ? { ...statement, body: strip(statement.body) } : statement];
    }),
  });
  return { ...kernel, body: strip(kernel.body) };
}
