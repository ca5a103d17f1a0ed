import { buildGpuKernel, type KernelBuilder, type Value } from '@weft/kernel-ir';
import { expect, test } from 'vitest';
import { emitProgram } from './emit-program.ts';

const MACHINE = { subgroupSize: 32, convertsHalves: false };

/** It reads the last of three bindings, and writes the first. */
const mapping = (name: string, body: (b: KernelBuilder, x: Value) => Value) =>
  buildGpuKernel({ name, threads: 64, bindingCount: 3, scalarCount: 1 }, (b, { thread, bindings }) =>
    b.store('f32', bindings[0], thread, body(b, b.load('f32', bindings[2], b.add(thread, 7)))),
  );

test('a kernel takes the bindings that it uses and all its scalars, under a name that C++ allows', () => {
  const { units, entries } = emitProgram([mapping('a.b$é', (_, x) => x)], MACHINE);
  expect(units[0]).toContain('k0_a_b__(u32* binding0, const u32* __restrict__ binding2, u32 scalar0) {');
  expect(entries).toMatchObject([{ entryPoint: 'k0_a_b__', image: 0, threads: 64, scalarCount: 1 }]);
  expect(entries[0].bindings.map(({ position }) => position)).toEqual([0, 2]);
});

test('a very long name keeps only its end', () => {
  const { entries } = emitProgram([mapping(`${'f'.repeat(5000)}_dispatch_7`, (_, x) => x)], MACHINE);
  expect(entries[0].entryPoint).toMatch(/^k0_f{189}_dispatch_7$/);
});

test('a constant in an index stays apart, where it can join the instruction', () => {
  expect(emitProgram([mapping('k', (_, x) => x)], MACHINE).units[0]).toContain('binding2 + (i32)threadIdx.x + 7)');
});

test('a large program is several units, each of which has one copy of the routines that it calls', () => {
  const long = (b: KernelBuilder, x: Value) =>
    Array.from({ length: 4000 }).reduce<Value>((y) => b.mul(y, x), b.apply('exp', x));
  const { units, entries, sourceOf } = emitProgram(
    ['a', 'b', 'c'].map((name) => mapping(name, long)),
    MACHINE,
  );
  expect(entries.map(({ image }) => image)).toEqual([0, 0, 1]);
  expect(units.map((unit) => unit.match(/__device__ f32 exp_f32_/g)?.length)).toEqual([1, 1]);
  expect(sourceOf(2)).toBe(units[1]);
});

test('a kernel whose parameters pass 4 KiB is refused', () => {
  const taking = (scalarCount: number) =>
    buildGpuKernel({ name: 'wide', threads: 64, bindingCount: 1, scalarCount }, (b, { thread, bindings }) =>
      b.store('i32', bindings[0], thread, thread),
    );
  expect(emitProgram([taking(1022)], MACHINE).entries).toMatchObject([{ scalarCount: 1022 }]);
  expect(() => emitProgram([taking(1023)], MACHINE)).toThrow('the kernel wide takes 4100 bytes');
});
