import { LoopNest, matchContraction } from '@weft/dialect-linalg';
import { walk } from '@weft/ir-core';
import { tensorToNumbers, type Tensor as Data } from '@weft/module-format';
import { expect, test } from 'vitest';
import {
  check,
  counting,
  data,
  evaluate,
  expectClose,
  moduleOf,
  run,
  scattered,
  type Body,
  type Values,
} from '../../test/evaluate.ts';
import { conform, convolve, type Convolution } from '../index.ts';
import { positionsOf } from '../shapes.ts';

const LAST = { batch: 0, feature: 3, spatial: [1, 2] };
const FIRST = { batch: 0, feature: 1, spatial: [2, 3] };
const CHANNELS_LAST = { input: LAST, kernel: { input: 2, output: 3, spatial: [0, 1] }, output: LAST };
const CHANNELS_FIRST = { input: FIRST, kernel: { input: 1, output: 0, spatial: [2, 3] }, output: FIRST };
const SHUFFLED = {
  input: { batch: 3, feature: 0, spatial: [2, 1] },
  kernel: { input: 3, output: 2, spatial: [1, 0] },
  output: { batch: 2, feature: 0, spatial: [1, 3] },
};

/** By the definition, with no padded copy. `shape` is that of the result. */
function reference(input: Data, kernel: Data, options: Convolution, shape: number[]): Values {
  const { input: from, kernel: taps, output: to, featureGroups = 1, batchGroups = 1 } = options;
  const [xs, ws] = [input, kernel].map(tensorToNumbers);
  const values = positionsOf(shape).map((place) => {
    const group = Math.floor((place[to.feature] * featureGroups * batchGroups) / shape[to.feature]);
    return positionsOf(kernel.shape).reduce((sum, tap, ordinal) => {
      const at: number[] = [];
      at[from.batch] = place[to.batch] + (batchGroups > 1 ? group * shape[to.batch] : 0);
      at[from.feature] = tap[taps.input] + (featureGroups > 1 ? group * kernel.shape[taps.input] : 0);
      taps.spatial.forEach((axis, d) => {
        const step = options.reversal?.[d] ? kernel.shape[axis] - 1 - tap[axis] : tap[axis];
        const padded = place[to.spatial[d]] * (options.strides?.[d] ?? 1) + step * (options.kernelDilations?.[d] ?? 1);
        at[from.spatial[d]] = (padded - Number(options.low?.[d] ?? 0)) / (options.inputDilations?.[d] ?? 1);
      });
      const isInside = at.every((index, axis) => Number.isInteger(index) && index >= 0 && index < input.shape[axis]);
      if (!isInside || tap[taps.output] !== place[to.feature]) return sum;
      return sum + ws[ordinal] * xs[at.reduce((outer, index, axis) => outer * input.shape[axis] + index, 0)];
    }, 0);
  });
  return { shape, values };
}

test.each<[string, number[], number[], Convolution, number[]]>([
  ['plain', [2, 4, 5, 3], [3, 2, 3, 4], CHANNELS_LAST, [2, 2, 4, 4]],
  [
    'strided and padded',
    [1, 2, 5, 6],
    [3, 2, 3, 3],
    { ...CHANNELS_FIRST, strides: [2, 3], low: [1, 2], high: [1, 0] },
    [1, 3, 3, 2],
  ],
  ['cropped', [1, 6, 6, 2], [2, 2, 2, 2], { ...CHANNELS_LAST, low: [-1, 1], high: [-2, -3] }, [1, 2, 3, 2]],
  ['dilated', [1, 6, 5, 2], [3, 2, 2, 2], { ...CHANNELS_LAST, kernelDilations: [2, 3] }, [1, 2, 2, 2]],
  [
    'transposed',
    [1, 2, 3, 2],
    [2, 2, 3, 2],
    { ...CHANNELS_FIRST, inputDilations: [2, 3], low: [2, 1], high: [1, 1], reversal: [true, false] },
    [1, 2, 6, 5],
  ],
  [
    'depthwise',
    [1, 4, 4, 3],
    [3, 3, 1, 3],
    { ...CHANNELS_LAST, featureGroups: 3, low: [1, 1], high: [1, 1] },
    [1, 4, 4, 3],
  ],
  ['grouped', [2, 4, 3, 3], [6, 2, 2, 2], { ...CHANNELS_FIRST, featureGroups: 2 }, [2, 6, 2, 2]],
  ['batch groups', [4, 3, 3, 2], [2, 2, 2, 6], { ...CHANNELS_LAST, batchGroups: 2 }, [2, 2, 2, 6]],
  ['any layout', [4, 5, 4, 2], [3, 2, 6, 2], { ...SHUFFLED, featureGroups: 2, strides: [1, 2] }, [6, 3, 2, 2]],
  ['any layout, batch groups', [2, 5, 4, 4], [3, 2, 6, 2], { ...SHUFFLED, batchGroups: 2, low: [1, 0] }, [6, 4, 2, 3]],
  [
    'transposed by phases',
    [1, 3, 2, 8],
    [3, 4, 8, 2],
    { ...CHANNELS_LAST, inputDilations: [2, 3], low: [2, -1], high: [1, 5], reversal: [true, false] },
    [1, 6, 5, 2],
  ],
  [
    'phases on one axis',
    [1, 32, 2, 5],
    [2, 16, 2, 2],
    { ...CHANNELS_FIRST, featureGroups: 2, inputDilations: [3, 1], strides: [1, 2], low: [1, 1], high: [-1, 0] },
    [1, 2, 3, 3],
  ],
  ['a window too large', [1, 2, 5, 1], [4, 1, 1, 2], CHANNELS_LAST, [1, 0, 5, 2]],
  ['only padding', [1, 0, 2, 1], [1, 1, 1, 2], { ...CHANNELS_LAST, low: [2, 0] }, [1, 2, 2, 2]],
])('%s', (_, inputShape, kernelShape, options, shape) => {
  const inputs = [scattered('f64', inputShape), scattered('f64', kernelShape, 2)];
  const all: Body = ([x, w]) => convolve(x, w, options);
  const withStaticKernel: Body = ([x, w]) => convolve(x, conform(w, kernelShape), options);
  for (const [actual] of [
    evaluate(inputs, all),
    evaluate(inputs, all, true),
    evaluate(inputs, withStaticKernel, true),
  ]) {
    expect(actual.shape).toEqual(shape);
    expectClose(actual.values, reference(inputs[0], inputs[1], options, shape).values, 1e-14, 1);
  }
});

test('one spatial axis', () => {
  const image = { batch: 0, feature: 1, spatial: [2] };
  const options = { input: image, output: image, kernel: { output: 0, input: 1, spatial: [2] } };
  const inputs = [counting([1, 1, 4]), data('f32', [1, 1, 2], [1, 10])];
  check(inputs, ([x, w]) => convolve(x, w, options), { shape: [1, 1, 3], values: [10, 21, 32] });
});

test('is recognised as a contraction, with the weights on the right', () => {
  const module = moduleOf([counting([1, 4, 4, 3]), counting([3, 3, 3, 8])], ([x, w]) => convolve(x, w, CHANNELS_LAST));
  const found: unknown[] = [];
  walk(module, (op) => {
    const nest = LoopNest.of(op);
    if (nest) found.push(matchContraction(nest));
  });
  expect(found).toEqual([{ lhs: 0, rhs: 1, batch: [], m: [0, 1, 2], n: [3], k: [4, 5, 6] }]);
});

test('refuses features that the kernel does not take', () => {
  const build = (): unknown =>
    run([counting([1, 4, 4, 3]), counting([3, 3, 2, 8])], ([x, w]) => convolve(x, w, CHANNELS_LAST));
  expect(build).toThrow('the input [1, 4, 4, 3] has 3 features, but the kernel [3, 3, 2, 8] takes 2');
});
