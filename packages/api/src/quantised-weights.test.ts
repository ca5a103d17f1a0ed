// Products with quantised weights on the CPU targets, against the interpreter.
import { readModule, tensorFromValues, tensorToNumbers, type Tensor } from '@weft/module-format';
import { describe, expect, test } from 'vitest';
import { sampleOtherTargets } from '../test/other-targets.ts';
import { compile, createSession, load, type LoadOptions } from './compile.ts';

const scrambled = (at: number): number => Math.imul(at + 1, 0x9e3779b1) >>> 24;
const valuesOf = (shape: readonly number[], value: (at: number) => number): number[] =>
  Array.from({ length: shape.reduce((count, size) => count * size, 1) }, (_, at) => value(at));
const typeOf = (shape: readonly (number | '?')[], element: string): string => `!torch.vtensor<[${shape}],${element}>`;

interface Operand {
  readonly name: string;
  readonly type: string;
  readonly definition?: string;
}

/** Bytes are arbitrary. Floats are 1 or 0.5, so that every sum is exact in any order. */
function constant(name: string, shape: number[], element: 'ui8' | 'f32'): Operand {
  const values = valuesOf(shape, element === 'ui8' ? scrambled : (at) => 1 / (1 + (scrambled(at) & 1)));
  const hex = Buffer.from(tensorFromValues(element, shape, values).data.buffer).toString('hex');
  const type = typeOf(shape, element);
  return {
    name,
    type,
    definition: `${name} = torch.vtensor.literal(dense<"0x${hex}"> : tensor<${shape.join('x')}x${element}>) : ${type}`,
  };
}

function node(op: string, operands: readonly Operand[], attributes: Record<string, number> = {}): Operand {
  const entries = Object.entries(attributes).map(([name, value]) => `torch.onnx.${name} = ${value} : si64`);
  if (op === 'MatMulNBits') entries.push('weft.domain = "com.microsoft"');
  const [names, types] = [operands.map(({ name }) => name), operands.map(({ type }) => type)];
  const line = `%${op} = torch.operator "onnx.${op}"(${names}) {${entries}} : (${types}) -> !torch.vtensor`;
  return {
    name: `%${op}`,
    type: '!torch.vtensor',
    definition: [...operands.map(({ definition }) => definition), line].join('\n'),
  };
}

/** A function of any number of rows. */
function programOf(depth: number, compute: (x: Operand) => Operand): string {
  const x = { name: '%x', type: typeOf(['?', depth], 'f32') };
  const { name, type, definition } = compute(x);
  return `func.func @main(%x: ${x.type}) -> ${type}
      attributes {torch.onnx_meta.opset_version = 21 : si64, torch.onnx_meta.opset_versions = {com.microsoft = 1 : si64}} {
    ${definition}
    return ${name} : ${type}
  }`;
}

async function compileKernels(
  source: string,
  flags: string[] = [],
): Promise<{ module: Uint8Array; templates: string[] }> {
  const templates: string[] = [];
  const onExecutable = (_: string, text: string): void => void templates.push(...(/(?<=^\/\/ )\w+/.exec(text) ?? []));
  return { module: await createSession(flags).compile(source, { onExecutable }), templates };
}

/** Weights as small as those here would otherwise be widened while compiling. */
const KEEP_NARROW = ['--iree-opt-const-expr-max-size-increase-threshold=0'];

function check(depth: number, weightBytes: number, multiply: (x: Operand) => Operand, flags: string[] = []) {
  return checkProgram(programOf(depth, multiply), depth, weightBytes, flags);
}

/** Checks a product with rows of several counts. It must be one kernel, and its weights must stay as they are. */
async function checkProgram(source: string, depth: number, weightBytes: number, flags: string[]): Promise<void> {
  const calls = [0, 1, 2, 5].map((rows) => [
    tensorFromValues(
      'f32',
      [rows, depth],
      valuesOf([rows, depth], (at) => (scrambled(at) % 5) - 2),
    ),
  ]);
  const numbersOf = ([product]: Tensor[]): number[] => tensorToNumbers(product).map((value) => value + 0);
  const run = async (module: Uint8Array, options: LoadOptions): Promise<number[][]> => {
    const model = await load(module, options);
    const results: number[][] = [];
    for (const inputs of calls) results.push(numbersOf(await model.run(...inputs)));
    await model.dispose();
    return results;
  };
  const { module, templates } = await compileKernels(source, flags);
  expect(templates).toEqual(['gemv']);
  const { globals } = (await readModule(module)).targets[0];
  // Scales and whole panels add to them, but less than widening would.
  expect(globals.reduce((sum, { size }) => sum + size, 0)).toBeLessThan(3 * weightBytes);
  const expected = await run(await createSession(['--iree-hal-target-backends=vmvx']).compile(source), {});
  expect(await run(module, { threads: 2, parallelThreshold: 0, poison: true })).toEqual(expected);
  await sampleOtherTargets(source, calls, (results) => expect(results.map(numbersOf)).toEqual(expected), flags);
}

test('dynamic quantisation is shared among threads, apart from the reduction of one value for each row', async () => {
  const { templates } = await compileKernels(programOf(384, (x) => node('DynamicQuantizeLinear', [x])));
  expect(templates).toEqual(['rows', 'rows', 'pointwise']);
});

describe('weights are decoded as they are multiplied', () => {
  test.each([
    [2, 1088, 35],
    [4, 4160, 9],
    [4, 128, 134],
    [8, 192, 64],
    [2, 48, 23, 16],
    [4, 512, 23, 256],
    [4, 32, 4105, 32],
  ])('MatMulNBits with %i bits, of %i x %i', (bits, K, N, size = 64) => {
    const blocks = K / size;
    const weights = [
      constant('%codes', [N, blocks, (size * bits) / 8], 'ui8'),
      constant('%scales', [N, blocks], 'f32'),
      constant('%zeros', [N, Math.ceil((blocks * bits) / 8)], 'ui8'),
    ];
    return check(K, (K * N * bits) / 8, (x) => node('MatMulNBits', [x, ...weights], { K, N, bits, block_size: size }));
  });

  test.each([
    ['column', 1027, [37], {}],
    ['column', 200, [37], {}],
    ['block', 200, [7, 37], { axis: 0, block_size: 32 }],
  ])('DequantizeLinear by %s, with a depth of %i', (_, depth, shape, attributes) => {
    const parts = [
      constant('%codes', [depth, 37], 'ui8'),
      constant('%scales', shape, 'f32'),
      constant('%zeros', shape, 'ui8'),
    ];
    return check(
      depth,
      depth * 37,
      (x) => node('MatMul', [x, node('DequantizeLinear', parts, attributes)]),
      KEEP_NARROW,
    );
  });
});

test.each([
  [2, 48, 16],
  [4, 90, 32],
  [4, 1024, 512],
  [8, 1024, 512],
])('accuracy level 4 rounds rows to 16 bits, by %i-bit codes at a depth of %i', async (bits, K, size) => {
  const [N, blocks] = [19, Math.ceil(K / size)];
  const weights = [constant('%codes', [N, blocks, (size * bits) / 8], 'ui8'), constant('%scales', [N, blocks], 'f32')];
  const [exact, rounded] = [0, 4].map((accuracy_level) =>
    programOf(K, (x) => node('MatMulNBits', [x, ...weights], { K, N, bits, block_size: size, accuracy_level })),
  );
  let kernels = '';
  await createSession().compile(rounded, { onExecutable: (_, text) => void (kernels += text) });
  expect(kernels).toContain('dotHalves');

  // The first row makes the largest sums, and the last is all zeros.
  const rows = [() => -3, (at: number) => Math.sin(at), (at: number) => 1e-20 * (at - 9), () => 0];
  const models = await Promise.all([exact, rounded].map((source) => compile(source, { threads: 1, poison: true })));
  for (const chosen of [rows.slice(0, 1), rows.slice(1, 3), rows.slice(3), rows]) {
    const x = tensorFromValues(
      'f32',
      [chosen.length, K],
      chosen.flatMap((row) => valuesOf([K], row)),
    );
    const [expected, actual] = await Promise.all(models.map(async (model) => tensorToNumbers((await model.run(x))[0])));
    expected.forEach((value, at) => {
      const peak = Math.max(...valuesOf([K], chosen[Math.floor(at / N)]).map(Math.abs));
      expect(Math.abs(actual[at] - value)).toBeLessThanOrEqual((peak * 2 ** bits * Math.sqrt(K)) / 2 ** 15);
    });
  }
  await Promise.all(models.map((model) => model.dispose()));
});

test('sums of packed codes that are not finite are taken again', async () => {
  const [K, N] = [64, 19];
  const floats = `tensor<${K}x${N}xf32>`;
  // The weights are 1/64 in even columns and -1/64 in odd ones, from codes that are far larger.
  const codes = tensorFromValues(
    'ui8',
    [K, N],
    valuesOf([K, N], (at) => ((at % N) % 2 === 0 ? 201 : 199)),
  );
  const [type, hex] = [`tensor<${K}x${N}xui8>`, Buffer.from(codes.data.buffer).toString('hex')];
  const source = `func.func @main(%x: tensor<?x${K}xf32>) -> tensor<?x${N}xf32> {
    %held = stablehlo.constant dense<"0x${hex}"> : ${type}
    %codes = stablehlo.convert %held : (${type}) -> ${floats}
    %zero = stablehlo.constant dense<200.0> : ${floats}
    %scale = stablehlo.constant dense<0.015625> : ${floats}
    %centred = stablehlo.subtract %codes, %zero : ${floats}
    %weights = stablehlo.multiply %centred, %scale : ${floats}
    %y = stablehlo.dot_general %x, %weights, contracting_dims = [1] x [0]
      : (tensor<?x${K}xf32>, ${floats}) -> tensor<?x${N}xf32>
    return %y : tensor<?x${N}xf32>
  }`;
  const { module, templates } = await compileKernels(source, KEEP_NARROW);
  expect(templates).toEqual(['gemv']);
  const rows = [[2 ** 124], [Infinity], [3, 2 ** 124]];
  const calls = rows.map((sizes) => [
    tensorFromValues(
      'f32',
      [sizes.length, K],
      sizes.flatMap((size) => valuesOf([K], () => size)),
    ),
  ]);
  const expected = rows.map((sizes) => sizes.flatMap((size) => valuesOf([N], (at) => (at % 2 === 0 ? size : -size))));
  const check = (results: Tensor[][]): void => expect(results.map(([y]) => tensorToNumbers(y))).toEqual(expected);
  const model = await load(module, { threads: 1, poison: true });
  check(await Promise.all(calls.map((inputs) => model.run(...inputs))).finally(() => model.dispose()));
  await sampleOtherTargets(source, calls, check, KEEP_NARROW);
});

test('a row takes 4-bit codes from their words by masks, and scales their sums', async () => {
  const weights = [constant('%codes', [16, 2, 16], 'ui8'), constant('%scales', [16, 2], 'f32')];
  const attributes = { K: 64, N: 16, bits: 4, block_size: 32 };
  const source = programOf(64, (x) => node('MatMulNBits', [x, ...weights], attributes)).replaceAll('?', '1');
  let kernel = '';
  await createSession().compile(source, { onExecutable: (_, text) => void (kernel += text) });
  // Each of two panels has a word of eight codes. The loop that mends sums has one more shift.
  expect(kernel.match(/shrU.*i32x8|i32x8 = shrU/g)).toHaveLength(2 * 2 + 1);
});

describe('constant weights stay narrow', () => {
  const columns = 21;
  const literal = (type: 'f16' | 'bf16' | 'i8', shape: number[], value: (at: number) => number): string => {
    const { data } = tensorFromValues(type, shape, valuesOf(shape, value));
    return `stablehlo.constant dense<"0x${Buffer.from(data.buffer).toString('hex')}"> : tensor<${shape.join('x')}x${type}>`;
  };

  test.each([
    ['f16', 1031, false],
    ['bf16', 1031, false],
    ['i8', 1031, false],
    ['i8', 1031, true],
    ['i8', 1028, false],
    ['i8', 1028, true],
    ['i8', 4, true],
  ] as const)('as %s, which lie along a depth of %i (scaled: %s)', (type, depth, isScaled) => {
    const matrix = (type: string): string => `tensor<${columns}x${depth}x${type}>`;
    const [floats, scales] = [matrix('f32'), `tensor<${columns}xf32>`];
    const source = `func.func @main(%x: tensor<?x${depth}xf32>) -> tensor<?x${columns}xf32> {
      %codes = ${literal(type, [columns, depth], (at) => scrambled(at) - 128)}
      %wide = stablehlo.convert %codes : (${matrix(type)}) -> ${floats}
      %scale = stablehlo.constant dense<[${valuesOf([columns], (at) => 1 + at).map((x) => x.toFixed(1))}]> : ${scales}
      %scales = stablehlo.broadcast_in_dim %scale, dims = [0] : (${scales}) -> ${floats}
      %scaled = stablehlo.multiply %wide, %scales : ${floats}
      %y = stablehlo.dot_general %x, ${isScaled ? '%scaled' : '%wide'}, contracting_dims = [1] x [1]
        : (tensor<?x${depth}xf32>, ${floats}) -> tensor<?x${columns}xf32>
      return %y : tensor<?x${columns}xf32>
    }`;
    return checkProgram(source, depth, depth * columns, KEEP_NARROW);
  });
});

/** The product of a vector and a matrix of integers less a mean for each column. The columns are along `axis`. */
function centredProduct(axis: 0 | 1, integer = 'i32'): string {
  const [codes, floats] = [integer, 'f32'].map((type) => `tensor<${axis === 0 ? '64x512' : '512x64'}x${type}>`);
  return `func.func @main(%x: tensor<512xf32>, %codes: ${codes}, %mean: tensor<64xf32>) -> tensor<64xf32> {
    %floats = stablehlo.convert %codes : (${codes}) -> ${floats}
    %means = stablehlo.broadcast_in_dim %mean, dims = [${axis}] : (tensor<64xf32>) -> ${floats}
    %xs = stablehlo.broadcast_in_dim %x, dims = [${1 - axis}] : (tensor<512xf32>) -> ${floats}
    %centred = stablehlo.subtract %floats, %means : ${floats}
    %terms = stablehlo.multiply %centred, %xs : ${floats}
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %sums = stablehlo.reduce(%terms init: %zero) applies stablehlo.add across dimensions = [${1 - axis}]
      : (${floats}, tensor<f32>) -> tensor<64xf32>
    return %sums : tensor<64xf32>
  }`;
}

test('a large offset is taken from each weight, and not from their sum', async () => {
  expect((await compileKernels(centredProduct(1))).templates).toEqual(['contraction']);
  const model = await compile(centredProduct(1), { threads: 1, inline: true });
  const inputs = [Array(512).fill(0.1), Array(512 * 64).fill(1e7 + 1), Array(64).fill(1e7)];
  const [sums] = await model.run(...inputs).finally(() => model.dispose());
  for (const sum of tensorToNumbers(sums)) expect(sum).toBeCloseTo(51.2, 3);
});

test('sums of unpacked codes that are not finite are taken again', async () => {
  const model = await compile(centredProduct(1, 'ui8'), { threads: 1, inline: true, poison: true });
  for (const size of [2 ** 124, -Infinity]) {
    const [sums] = await model.run(Array(512).fill(0).with(9, size), Array(512 * 64).fill(201), Array(64).fill(200));
    expect(tensorToNumbers(sums)).toEqual(Array(64).fill(size));
  }
  await model.dispose();
});

test('a vector by codes that lie along the depth is a plain reduction', async () => {
  expect((await compileKernels(centredProduct(0))).templates).toEqual(['rows']);
});
