// Random ops have their distributions, and a series of numbers that depends only on how many draws a model has made.
import { expect, test } from 'vitest';
import { compile, tensorToNumbers, type ModelOptions } from './index.ts';

const COUNT = 20000;
const VECTOR = '!torch.vtensor<[?],f32>';

/** `%x` is a vector of `COUNT` quarters. */
function torchProgram(op: string, ...constants: (number | boolean | null)[]): string {
  const kindOf = (value: unknown): string => (value === null ? 'none' : typeof value === 'boolean' ? 'bool' : 'int');
  return `func.func @main(%x: ${VECTOR}) -> !torch.vtensor {
    ${constants.map((value, at) => `%${at} = torch.constant.${kindOf(value)} ${value ?? ''}`).join('\n')}
    %r = torch.aten.${op} ${['%x', ...constants.map((_, at) => `%${at}`)].join(', ')}
      : ${[VECTOR, ...constants.map((value) => `!torch.${kindOf(value)}`)].join(', ')} -> !torch.vtensor
    return %r : !torch.vtensor
  }`;
}

function onnxProgram(type: string, attributes = '', input = VECTOR): string {
  return `func.func @main(%x: ${input}) -> !torch.vtensor attributes {torch.onnx_meta.opset_version = 17 : si64} {
    %r = torch.operator "onnx.${type}"(%x) {${attributes}} : (${input}) -> !torch.vtensor
    return %r : !torch.vtensor
  }`;
}

async function draws(
  source: string,
  calls = 1,
  input: unknown = new Float32Array(COUNT).fill(0.25),
  options: ModelOptions = {},
) {
  const model = await compile(source, options);
  const results: number[][] = [];
  while (results.length < calls) results.push(tensorToNumbers((await model.run(input as never))[0]));
  await model.dispose();
  return results;
}

const meanOf = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;

test.each([
  ['rand_like', torchProgram('rand_like'), 1 / 2, 1 / 12],
  ['rand_like in f16', torchProgram('rand_like', 5), 1 / 2, 1 / 12],
  ['randn_like', torchProgram('randn_like'), 0, 1],
  ['bernoulli', torchProgram('bernoulli'), 1 / 4, 3 / 16],
  ['exponential', torchProgram('exponential', 2), 1 / 2, 1 / 4],
  ['randint_like', torchProgram('randint_like.low_dtype', -1, 2), 0, 2 / 3],
  [
    'RandomNormalLike',
    onnxProgram('RandomNormalLike', 'torch.onnx.mean = 3.0 : f32, torch.onnx.scale = 0.5 : f32'),
    3,
    1 / 4,
  ],
  [
    'RandomUniformLike',
    onnxProgram('RandomUniformLike', 'torch.onnx.low = -1.0 : f32, torch.onnx.dtype = 11 : si64'),
    0,
    1 / 3,
  ],
])('%s has its mean and variance', async (_, source, mean, variance) => {
  const [values] = await draws(source);
  expect(Math.abs(meanOf(values) - mean)).toBeLessThan(4 * Math.sqrt(variance / COUNT));
  expect(meanOf(values.map((value) => (value - mean) ** 2)) / variance).toBeCloseTo(1, 1);
});

test('Multinomial follows its logits, and never draws the impossible', async () => {
  const source = onnxProgram('Multinomial', `torch.onnx.sample_size = ${COUNT} : si64`, '!torch.vtensor<[1,3],f32>');
  const [values] = await draws(source, 1, [[Math.log(3), -Infinity, 0]]);
  expect(values).not.toContain(1);
  expect(Math.abs(meanOf(values) / 2 - 0.25)).toBeLessThan(0.015);
});

test('multinomial without replacement draws each possible index once', async () => {
  const [values] = await draws(torchProgram('multinomial', 3, false), 1, [1, 0, 100, 5]);
  expect(values.sort()).toEqual([0, 2, 3]);
});

test('each call draws anew, and each load gives the same series on any target', async () => {
  const source = torchProgram('rand_like');
  const series = await draws(source, 2, undefined, { threads: 2, parallelThreshold: 0 });
  expect(series[0]).not.toEqual(series[1]);
  expect(await draws(source, 2, undefined, { flags: ['--iree-hal-target-backends=vmvx'] })).toEqual(series);
});
