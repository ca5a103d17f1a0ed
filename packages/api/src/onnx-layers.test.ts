// ONNX's layers that pass through the torch pipeline. The expected values are onnxruntime's, ONNX's reference's or PyTorch's.
import { node, tensorType, writeModel, type AttributeValue } from '@weft/input-onnx/testing';
import { compareResults, parseTensor } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { compile } from './index.ts';

interface NodeOptions {
  readonly domain?: string;
  readonly opset?: number;
  /** A number with a fraction is a float. */
  readonly attributes?: Record<string, AttributeValue>;
}

const DATA_TYPES: Record<string, number> = { f32: 1, ui8: 2, i32: 6, i1: 9 };

function wave(shape: string, seed = 0): string {
  const length = shape.split('x').reduce((count, size) => count * Number(size), 1);
  return `${shape}xf32=${Array.from({ length }, (_, at) => ((((at + seed) * 37) % 23) - 11) / 8).join(' ')}`;
}

/** The first size of the first input is dynamic, unless it is 1. */
async function run(type: string, texts: string[], { domain, opset = 21, attributes = {} }: NodeOptions, count = 1) {
  const tensors = texts.map((text) => parseTensor(text));
  const inputs = tensors.map(({ shape, type }, at) => {
    const sizes = shape.map((size, axis) => (at + axis === 0 && size !== 1 ? 'batch' : size));
    return [`x${at}`, tensorType(sizes, DATA_TYPES[type])] as const;
  });
  const outputs = Array.from({ length: count }, (_, at) => `y${at}`);
  const typed = Object.entries(attributes).map(([name, value]): [string, AttributeValue] => [
    name,
    typeof value === 'number' && !Number.isInteger(value) ? { float: value } : value,
  ]);
  const call = `${outputs.join()} = ${domain ? `${domain}.` : ''}${type}(${inputs.map(([name]) => name).join()})`;
  const source = writeModel({
    opsets: { '': opset, ...(domain && { [domain]: 1 }) },
    inputs: Object.fromEntries(inputs),
    outputs: Object.fromEntries(outputs.map((name) => [name, undefined])),
    nodes: [node(call, Object.fromEntries(typed))],
  });
  const model = await compile(source, { threads: 1, inline: true });
  try {
    return await model.run(...tensors);
  } finally {
    await model.dispose();
  }
}

const negation = { graph: { inputs: { a: undefined }, outputs: { b: undefined }, nodes: [node('b = Neg(a)')] } };
const flexible = (name: string): NodeOptions => ({ domain: 'ai.onnx.preview', attributes: { [name]: negation } });
const ONE_QUERY = ['1x1x1x1xf32=1', '1x1x2x1xf32=0 1.0986123', '1x1x2x1xf32=4 8'];

test.each<[string, string, string[], NodeOptions, ...string[]]>([
  [
    'an old one spans the last axes',
    'Softmax',
    [wave('1x2x2')],
    { opset: 11 },
    '1x2x2xf32=0.051616 0.29703 0.096431 0.55492',
  ],
  ['the first of equals wins', 'Hardmax', ['2x2xf32=1 3 1 4'], { attributes: { axis: 0 } }, '2x2xf32=1 0 0 1'],
  ['an empty row has no winner', 'Hardmax', ['0x2xf32='], { attributes: { axis: 0 } }, '0x2xf32='],
  ['a large input passes through', 'Softplus', ['3xf32=-30 1 200'], {}, '3xf32=9.3576e-14 1.3133 200'],
  [
    'a scale may vary by row',
    'LayerNormalization',
    [wave('2x3'), wave('2x1', 1), wave('1', 2)],
    { opset: 17 },
    '2x3xf32=-1.16 -0.25369 -0.83631 -1.6686 -0.75 0.16855',
    '2x1xf32=-0.58333 -0.125',
    '2x1xf32=1.381 1.0887',
  ],
  [
    'a scale is broadcast within a row',
    'RMSNormalization',
    [wave('1x2x2'), wave('2', 1)],
    { opset: 23, attributes: { axis: 1 } },
    '1x2x2xf32=-0.54399 -0.29672 -0.29672 -0.79125',
  ],
  [
    'an old one has a scale for each group',
    'GroupNormalization',
    [wave('1x4x2'), wave('2', 1), wave('2', 2)],
    { opset: 18, attributes: { num_groups: 2 } },
    '1x4x2xf32=-1.2293 -0.52297 -0.97703 -0.27072 0.70862 2.0198 -0.019838 1.2914',
  ],
  [
    'an old one has statistics for each feature',
    'BatchNormalization',
    [wave('2x1x2'), wave('1x2', 1), wave('1x2', 2), wave('1x2', 3), '1x2xf32=1 4'],
    { opset: 7, attributes: { spatial: 0 } },
    '2x1x2xf32=-1.6406 0.8125 -1.4062 0.57813',
  ],
  [
    "the running variance is the population's",
    'BatchNormalization',
    [wave('3x2'), wave('2', 1), wave('2', 2), wave('2', 3), '2xf32=1 4'],
    { opset: 15, attributes: { training_mode: 1, momentum: 0.5 } },
    '3x2xf32=-1.2093 0.73638 -0.75 0.24208 -0.29073 2.0215',
    '2xf32=0.125 -0.041667',
    '2xf32=0.63021 2.4497',
  ],
  [
    'a row of zeros stays so',
    'LpNormalization',
    ['2x2xf32=0 0 -1 3'],
    { attributes: { p: 1 } },
    '2x2xf32=0 0 -0.25 0.75',
  ],
  [
    'a mean is over the weights that count',
    'SoftmaxCrossEntropyLoss',
    [wave('3x2'), '3xi32=1 -1 0', '2xf32=1 3'],
    { attributes: { ignore_index: -1 } },
    'f32=0.19046',
    '3x2xf32=-1.9102 -0.16022 -1.9102 -0.16022 -0.28115 -1.4062',
  ],
  [
    'a fully masked row is zero',
    'Attention',
    [wave('1x2x2x2'), wave('1x1x2x2', 1), wave('1x1x2x1', 2), '2x2xi1=0 0 1 1'],
    { opset: 23 },
    '1x2x2x1xf32=0 0.17329 0 0.10084',
  ],
  [
    'the sum comes out too',
    'SkipLayerNormalization',
    [wave('2x1x3'), wave('1x1x3', 1), wave('3', 2), wave('3', 3), wave('3', 4)],
    { domain: 'com.microsoft' },
    '2x1x3xf32=1.3362 -1.0624 -1.4232 0.22727 -1.4791 -1.2905',
    '2x1x1xf32=-0.66667 -0.20833',
    '2x1x1xf32=0.97817 0.70649',
    '2x1x3xf32=-1.125 -1.625 0.75 1.25 -2.125 0.25',
  ],
  [
    'exporters put it in the default domain',
    'SimplifiedLayerNormalization',
    [wave('2x2'), wave('2', 1)],
    {},
    '2x2xf32=-0.51164 -0.27908 -0.3182 -0.84852',
    '2x1xf32=0.99227 1.1314',
  ],
  [
    "the mask's lengths come out too",
    'EmbedLayerNormalization',
    [
      '1x2xi32=2 0',
      '1x2xi32=0 1',
      wave('3x3'),
      wave('4x3', 1),
      wave('2x3', 2),
      wave('3', 3),
      wave('3', 4),
      '1x2xi32=1 0',
    ],
    { domain: 'com.microsoft' },
    '1x2x3xf32=-0.57333 -1.1328 -1.2322 -1.5107 -1.3672 -0.060408',
    '1xi32=1',
    '1x2x3xf32=0.125 -0.375 2 -2.75 -0.375 -0.875',
  ],
  [
    'the second half is the gate',
    'BiasSplitGelu',
    [wave('1x2x4'), wave('4', 1)],
    { domain: 'com.microsoft' },
    '1x2x2xf32=-0.14968 -0.26552 0.34995 0.33994',
  ],
  [
    'channels come last',
    'GroupNorm',
    [wave('1x1x2x4'), wave('4', 1), wave('4', 2)],
    { domain: 'com.microsoft', attributes: { groups: 2, activation: 1 } },
    '1x1x2x4xf32=-0.27641 0.010171 -0.27733 -0.2766 -0.1921 1.3988 0.31655 -0.27622',
  ],
  [
    'the batch may follow the rows',
    'FusedMatMul',
    [wave('3x2x1'), wave('2x3x2', 1)],
    { domain: 'com.microsoft', attributes: { alpha: 0.5, transA: 1, transBatchA: 1 } },
    '2x1x2xf32=-0.55469 0.53125 -0.50781 -0.039062',
  ],
  [
    'an activation takes its parameters by name',
    'FusedGemm',
    [wave('2x2'), wave('2x2', 1), wave('2', 2)],
    { domain: 'com.microsoft', attributes: { activation: 'Selu', activation_alpha: 0.5, activation_gamma: 1.5 } },
    '2x2xf32=-0.4422 2.9766 -0.023075 2.1562',
  ],
  [
    'the tables and the norm are quantised',
    'QEmbedLayerNormalization',
    [
      '1x2xi32=1 0',
      '1x2xi32=0 1',
      '2x3xui8=9 200 40 77 3 150',
      '2x3xui8=1 2 90 60 5 6',
      '2x3xui8=7 80 9 1 2 30',
      '3xui8=100 120 90',
      '3xui8=5 6 7',
      '1x2xi32=1 1',
      'f32=0.01',
      'f32=0.02',
      'f32=0.03',
      'f32=0.04',
      'f32=0.05',
      'ui8=100',
      'ui8=20',
      'ui8=10',
      'ui8=50',
      'ui8=6',
    ],
    { domain: 'com.microsoft' },
    '1x2x3xf32=-2.6082 0.32801 1.9091 -1.7227 3.9362 -0.8611',
    '1xi32=2',
  ],
  [
    'a skip of rank 2 serves every pixel',
    'SkipGroupNorm',
    [wave('1x1x2x2'), wave('2', 1), wave('2', 2), wave('1x2', 3)],
    { domain: 'com.microsoft', attributes: { groups: 1, activation: 0 } },
    '1x1x2x2xf32=-1.2803 1 -0.75 -0.060633',
    '1x1x2x2xf32=-0.375 0.25 0.25 0.875',
  ],
  [
    'all three are summed',
    'BiasAdd',
    [wave('1x2x2'), wave('2', 1), wave('1x2x2', 2)],
    { domain: 'com.microsoft' },
    '1x2x2xf32=-1.75 0.625 -0.5 -1',
  ],
  ['the scores are modified', 'FlexAttention', ONE_QUERY, flexible('score_mod'), '1x1x1x1xf32=5'],
  ['the probabilities are modified', 'FlexAttention', ONE_QUERY, flexible('prob_mod'), '1x1x1x1xf32=-7'],
  ['a ratio of 0 drops nothing', 'Dropout', ['2xf32=1 2', 'f32=0', 'i1=1'], {}, '2xf32=1 2', '2xi1=1 1'],
])('%s: %s', async (_, type, inputs, options, ...expected) => {
  const results = await run(type, inputs, options, expected.length);
  expect(
    compareResults(
      results,
      expected.map((text) => parseTensor(text)),
    ),
  ).toEqual([]);
});

test('a call that asks Dropout for random numbers fails', async () => {
  await expect(run('Dropout', ['2xf32=1 2', 'f32=0.5', 'i1=1'], {})).rejects.toThrow(/draws random numbers/);
});

test('an operator that has no meaning on complex numbers is refused', async () => {
  const inputs = { x: tensorType([8, 8], 14) };
  const source = writeModel({
    inputs,
    outputs: { y: undefined },
    nodes: [node('s = Selu(x)'), node('y = ReduceSum(s)')],
  });
  await expect(compile(source)).rejects.toThrow('takes no complex numbers');
});

const contributed = (attributes: Record<string, number>): NodeOptions => ({ domain: 'com.microsoft', attributes });
const TOKENS = [wave('1x2x4'), wave('1x2x4'), wave('1x2x4')];

// prettier-ignore
test.each<[string, string[], NodeOptions, RegExp]>([
  ['MultiHeadAttention', [...TOKENS, wave('13')], contributed({ num_heads: 2 }), /\[12\].*13/],
  ['Attention', [wave('1x2x4'), wave('4x12'), wave('12'), '1xi32=2', wave('3x1x2x1x2')], contributed({ num_heads: 2 }), /\[2, 1, 2, 1, 2\]/],
  ['MatMulNBits', [wave('1x16'), '1x1x8xui8=1', '1xf32=1', '1xui8=8', '15xi32=0'], contributed({ K: 16, N: 1, bits: 4, block_size: 16 }), /15/],
  ['GroupedMatMul', [wave('1x2'), '0x2x2xf32=', '1x1xi32=0'], { opset: 29 }, /empty/],
  ['NegativeLogLikelihoodLoss', [wave('1x3x2'), '1x1xi32=0'], {}, /\[1, 2\]/],
])('%s refuses sizes that disagree', (type, inputs, options, message) =>
  expect(run(type, inputs, options)).rejects.toThrow(message),
);
