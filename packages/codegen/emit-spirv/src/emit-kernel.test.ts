import { spawnSync } from 'node:child_process';
import { buildGpuKernel, type KernelBuilder, type StorageType, type Value } from '@weft/kernel-ir';
import { expect, test, type TestContext } from 'vitest';
import { emitKernel } from './emit-kernel.ts';
import { FEATURES, type Profile } from './profile.ts';

const FULL: Profile = { features: FEATURES, pushesWords: true, asksForSubnormals: true };
const PLAIN: Profile = { ...FULL, features: [] };

type Body = (b: KernelBuilder, x: Value, scalars: readonly Value[], subgroupSize: Value) => Value;

/** It reads the last of three bindings, and writes the first. */
const mapping = (type: StorageType, body: Body, scalarCount = 0) =>
  buildGpuKernel({ name: 'k', threads: 128, bindingCount: 3, scalarCount }, (b, parameters) => {
    const { thread, bindings, scalars, subgroupSize } = parameters;
    b.store(type, bindings[0], thread, body(b, b.load(type, bindings[2], thread), scalars, subgroupSize));
  });

const square: Body = (b, x) => b.mul(x, x);
const shuffle: Body = (b, x, _, size) => b.exchange(x, b.shrU(size, 1));
const sumOfScalars: Body = (b, x, scalars) => scalars.reduce((sum, scalar) => b.add(sum, scalar), x);

function runTool({ skip }: TestContext, name: string, flags: string[], input: string | Uint8Array): Buffer {
  const { error, status, stdout, stderr } = spawnSync(name, ['--target-env', 'vulkan1.1', ...flags, '-'], { input });
  if (error && process.env.CI !== 'true') skip(`${name}, of SPIRV-Tools, is not on the path`);
  expect(status, String(error ?? stderr)).toBe(0);
  return stdout;
}

test.each([
  ['f32', [], []],
  ['i8', ['storage8'], []],
  ['bf16', ['storage16'], []],
  ['f16', ['float16', 'storage16'], []],
  ['i64', ['int64'], []],
  ['f64', ['float64'], ['float64']],
] as const)('a kernel on %s takes %j where it may, and otherwise %j', (type, best, least) => {
  const kernel = mapping(type, square);
  expect([FULL, PLAIN].map((profile) => emitKernel(kernel, profile).entry.features)).toEqual([best, least]);
});

test('a kernel that only moves f64 asks for nothing but float64', () => {
  const kernel = mapping('f64', (b, x) => b.select(b.lt(b.bitcast(x, 'i64'), 0), x, 0));
  expect(emitKernel(kernel, PLAIN).entry.features).toEqual(['float64']);
});

test('a kernel takes only the bindings that it uses, and says which it writes', () => {
  const { entry, print } = emitKernel(mapping('f32', square), FULL);
  expect(entry.bindings).toEqual([
    { position: 0, isWritten: true },
    { position: 2, isWritten: false },
  ]);
  expect(print().match(/Binding \d+|NonWritable/g)).toEqual(['Binding 0', 'Binding 1', 'NonWritable']);
});

test("the launch's words are a buffer once they outgrow the push constants", () => {
  const [pushed, stored] = [30, 31].map((count) => emitKernel(mapping('i32', sumOfScalars, count), FULL).print());
  expect([pushed, stored].map((text) => [text.includes('PushConstant'), text.includes('Binding 2')])).toEqual([
    [true, false],
    [false, true],
  ]);
});

test('threads that share a buffer across a barrier see it coherently', () => {
  const afterBarrier: Body = (b, x) => (b.barrier('bindings'), x);
  expect(
    [square, afterBarrier].map((body) => emitKernel(mapping('i32', body), FULL).print().includes('Coherent')),
  ).toEqual([false, true]);
});

// Lavapipe's own are exact, so no run would show this.
test("a quotient or a root of f64 takes only f32's estimates from the device", () => {
  const text = emitKernel(
    mapping('f64', (b, x) => b.div(b.apply('sqrt', x), x)),
    FULL,
  ).print();
  const single = /(%\d+) = OpTypeFloat 32/.exec(text)?.[1];
  const estimates = [...text.matchAll(/OpFDiv (%\d+)|OpExtInst (%\d+) %\d+ \w*Sqrt/g)];
  expect(estimates.map(([, divided, rooted]) => divided ?? rooted)).toEqual([single, single]);
});

test('every feature is valid SPIR-V for Vulkan, and its text assembles to the same words', (context) => {
  const kernels = [
    ...(['i8', 'f16'] as const).map((type) => mapping(type, square)),
    mapping('i64', (b, x) => b.apply('rem', b.apply('clz', x), x)),
    mapping('f32', (b, x) => b.apply('sin', b.mul(x, -0))),
    mapping('f64', (b, x, ...rest) => b.apply('exp', shuffle(b, x, ...rest))),
    mapping('i32', sumOfScalars, 40),
  ];
  for (const { bytes, print } of kernels.flatMap((kernel) =>
    [FULL, PLAIN].map((profile) => emitKernel(kernel, profile)),
  )) {
    runTool(context, 'spirv-val', [], bytes);
    // The header names the tool that wrote it.
    const assembled = runTool(context, 'spirv-as', ['--preserve-numeric-ids', '-o', '-'], print());
    expect(assembled.subarray(20).equals(bytes.subarray(20))).toBe(true);
  }
});
