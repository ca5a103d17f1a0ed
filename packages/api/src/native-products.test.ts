// Products with narrow weights or few rows on llvm-cpu, against the interpreter. All sums are exact, in any order.
import { node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { tensorFromValues, tensorToNumbers, type ElementType } from '@weft/module-format';
import { skipWithoutCompiler } from '@weft/target-native/testing';
import { expect, onTestFinished, test } from 'vitest';
import { build, DOUBLE, featuresOf, NATIVE } from '../test/native.ts';
import { createSession, load, type LoadOptions } from './index.ts';

/** One tile of panels and a column more; and a depth of two blocks, with a tail for every width of vector. */
const [N, K] = [65, 556];
const BLOCK = 32;
const BLOCKS = Math.ceil(K / BLOCK);

const ONNX_TYPES = { f32: 1, ui8: 2, i8: 3, i32: 6, f16: 10 };

const byteAt = (at: number): number => Math.imul(at + 1, 0x9e3779b1) >>> 24;
const smallAt = (at: number): number => (byteAt(at) % 5) - 2;
const signedAt = (at: number): number => byteAt(at) - 128;

function filled(type: ElementType, shape: number[], valueAt: (at: number) => number) {
  const length = shape.reduce((count, size) => count * size, 1);
  return tensorFromValues(
    type,
    shape,
    Array.from({ length }, (_, at) => valueAt(at)),
  );
}

const constant = (name: string, type: keyof typeof ONNX_TYPES, shape: number[], valueAt: (at: number) => number) =>
  tensor(name, shape, { 9: new Uint8Array(filled(type, shape, valueAt).data.buffer) }, ONNX_TYPES[type]);

const PACKING = { K, N, bits: 4, block_size: BLOCK };

const argumentsFor = (rows: number) => ({
  x: filled('f32', [rows, K], smallAt),
  // With this peak, rounding to 16 bits changes nothing.
  peaked: filled('f32', [rows, K], (at) => (at % K === 5 ? 2 ** 15 - 1 : smallAt(at))),
  u: filled('ui8', [rows, K], byteAt),
  s: filled('i8', [rows, K], signedAt),
  keys: filled('f32', [37, K], signedAt),
  values: filled('f32', [K, 88], signedAt),
});

const source = writeModel({
  opsets: { '': 20, 'com.microsoft': 1 },
  inputs: Object.fromEntries(
    Object.entries(argumentsFor(0)).map(([name, { type, shape }]) => [
      name,
      tensorType(
        shape.map((size) => size || 'rows'),
        ONNX_TYPES[type as keyof typeof ONNX_TYPES],
      ),
    ]),
  ),
  outputs: Object.fromEntries(
    ['packed', 'rounded', 'widened', 'unsigned', 'signed', 'alongDepth', 'alongColumns'].map((name) => [
      name,
      undefined,
    ]),
  ),
  initializers: [
    constant('nibbles', 'ui8', [N, BLOCKS, BLOCK / 2], byteAt),
    constant('scales', 'f32', [N, BLOCKS], (at) => 1 / (1 + (byteAt(at) & 1))),
    constant('zeros', 'ui8', [N, BLOCKS / 2], byteAt),
    constant('halves', 'f16', [K, N], signedAt),
    constant('bytes', 'i8', [K, N], signedAt),
  ],
  nodes: [
    node('floats = Cast(halves)', { to: ONNX_TYPES.f32 }),
    node('packed = com.microsoft.MatMulNBits(x, nibbles, scales, zeros)', PACKING),
    node('rounded = com.microsoft.MatMulNBits(peaked, nibbles, scales)', { ...PACKING, accuracy_level: 4 }),
    node('widened = MatMul(x, floats)'),
    node('unsigned = MatMulInteger(u, bytes)'),
    node('signed = MatMulInteger(s, bytes)'),
    node('alongDepth = Gemm(x, keys)', { transB: 1 }),
    node('alongColumns = MatMul(x, values)'),
  ],
});

/** Weights as small as these would otherwise be widened while compiling. */
const KEEP_NARROW = '--iree-opt-const-expr-max-size-increase-threshold=0';

async function resultsOf(module: Uint8Array, options: LoadOptions): Promise<number[][]> {
  const model = await load(module, options);
  onTestFinished(() => model.dispose());
  const results: number[][] = [];
  for (const rows of [0, 1, 2, 3, 7, 9, 16, 17]) {
    const products = await model.run(...Object.values(argumentsFor(rows)));
    results.push(...products.map((product) => tensorToNumbers(product).map((value) => value + 0)));
  }
  return results;
}

let expected: Promise<number[][]> | undefined;

test.for([
  ['host', []],
  ['AVX2', ['--iree-llvmcpu-target-cpu=x86-64-v3']],
] as const)('for %s, every kind of weight gives exact sums', { timeout: 120_000 }, async ([name, flags], context) => {
  skipWithoutCompiler(context);
  const hostFeatures = await featuresOf(await build(DOUBLE));
  context.skip(name === 'AVX2' && !hostFeatures.includes('avx512f'), 'the host either is AVX2 or cannot run it');
  let kernels = '';
  const onExecutable = (_: string, text: string): void => void (kernels += text);
  const module = await createSession([NATIVE, KEEP_NARROW, ...flags]).compile(source, { onExecutable });
  expect(kernels).toMatch(/rows_1_f32_by_f32_along_depth/);
  expect(kernels).toMatch(/rows_1_f32_by_f32_along_lanes/);
  expect(kernels).not.toMatch(/try_byte_dots/);
  // Where bytes have an instruction, it alone multiplies tiles of them.
  if (name === 'AVX2') expect(kernels).not.toMatch(/i8_quads/);
  else if (hostFeatures.includes('avx512vnni')) expect(kernels).not.toMatch(/i16_pairs/);

  expected ??= createSession(['--iree-hal-target-backends=vmvx'])
    .compile(source)
    .then((oracle) => resultsOf(oracle, {}));
  const wanted = await expected;
  for (const threads of [1, 3]) {
    expect(await resultsOf(module, { device: 'native', threads, parallelThreshold: 0, poison: true })).toEqual(wanted);
  }
});
