// The expected values are PyTorch's.
import { describe, expect, test } from 'vitest';
import { expectAten, float, type AtenCase } from '../../test/expect-aten.ts';
import { wave } from '../../test/wave.ts';
import { atenNumbers, runAten, type Written } from '../../test/run-aten.ts';
import { decomposeComplexOps } from '../decompose-complex-ops.ts';

const EDGES = '7xf32=-100 -3 -0.5 0 0.25 30 NAN';
const SCORES = wave('3x3');
const TARGETS = '3xi64=2 1 0';
const WEIGHTS = '3xf32=1 2 4';

// prettier-ignore
const FAMILIES: Record<string, AtenCase[]> = {
  activations: [
    ['relu', [EDGES], '7xf32=0 0 0 0 0.25 30 NAN'],
    ['gelu', [EDGES], '7xf32=-0 -0.0040502 -0.15427 0 0.14968 30 NAN'],
    ['gelu', [EDGES, 'tanh'], '7xf32=-0 -0.0036374 -0.15429 0 0.14968 30 NAN'],
    ['silu', [EDGES], '7xf32=-0 -0.14228 -0.18877 0 0.14054 30 NAN'],
    ['mish', [EDGES], '7xf32=-3.7835e-42 -0.14565 -0.22074 0 0.16957 30 NAN'],
    ['elu', [EDGES, 2, 3, 0.5], '7xf32=-6 -4.6612 -1.3272 0 0.75 90 NAN'],
    ['selu', [EDGES], '7xf32=-1.7581 -1.6706 -0.69176 0 0.26268 31.521 NAN'],
    ['celu', [EDGES, 0.5], '7xf32=-0.5 -0.49876 -0.31606 0 0.25 30 NAN'],
    ['softplus', [EDGES, 2, 5], '7xf32=0 0.0012378 0.15663 0.34657 0.48704 30 NAN'],
    ['hardswish', [EDGES], '7xf32=-0 -0 -0.20833 0 0.13542 30 NAN'],
    ['hardsigmoid', [EDGES], '7xf32=0 0 0.41667 0.5 0.54167 1 NAN'],
    ['hardshrink', [EDGES], '7xf32=-100 -3 0 0 0 30 NAN'],
    ['softshrink', [EDGES], '7xf32=-99.5 -2.5 -0 0 0 29.5 NAN'],
    ['log_sigmoid', [EDGES], '7xf32=-100 -3.0486 -0.97408 -0.69315 -0.57594 -9.3576e-14 NAN'],
    ['threshold', [EDGES, 0, 7], '7xf32=7 7 7 7 0.25 30 NAN'],
    ['rrelu', [EDGES, 0.25, 0.75, false], '7xf32=-50 -1.5 -0.25 0 0.25 30 NAN'],
    ['hardtanh', ['3xi32=-5 1 5', -2, 3], '3xi32=-2 1 3'],
    ['prelu', [wave('1x2x2'), '2xf32=0.5 2'], '1x2x2xf32=-0.6875 0.375 -1.5 1'],
    ['glu', [wave('4x1'), 0], '2x1xf32=-0.44113 0.27415'],
    ['gelu_backward', [wave('3'), wave('3', 5), 'tanh'], '3xf32=0.16843 0.32526 -0.045819'],
    ['native_dropout', [wave('2'), 0.5, false], '2xf32=-1.375 0.375', '2xi1=1 1'],
    ['native_dropout', [wave('2'), float(1), null], '2xf32=-0 0', '2xi1=0 0'],
  ],
  softmax: [
    ['_softmax', ['2x2xf32=1000 1001 -INF 0', -1, false], '2x2xf32=0.26894 0.73106 0 1'],
    ['_softmax', ['f32=3', 0, false], 'f32=1'],
    ['_softmax', ['2x0xf32=', 1, false], '2x0xf32='],
    ['softmax.int', ['2xi64=1 2', 0, 7], '2xf64=0.26894 0.73106'],
    ['_log_softmax', ['2x3xf32=5 5 1 -INF 0 200', 1, false], '2x3xf32=-0.70226 -0.70226 -4.7023 -INF -200 0'],
    ['_safe_softmax', ['2x2xf32=-INF -INF 0 1', 1], '2x2xf32=0 0 0.26894 0.73106'],
  ],
  normalisation: [
    ['native_layer_norm', ['2x2xf32=4000 4001 1 5', [2], wave('2'), wave('2', 3), 1e-05], '2x2xf32=2.375 0.24999 2.375 0.25', '2x1xf32=4000.5 3', '2x1xf32=2 0.5'],
    ['layer_norm', ['3xf16=300 -300 0', [3]], '3xf16=1.2246 -1.2246 0'],
    ['rms_norm', ['2xf16=0.01 0.02', [2]], '2xf16=0.63232 1.2646'],
    ['native_group_norm', [wave('1x4x2'), wave('4'), null, 1, 4, 2, 2, 0.1], '1x4x2xf32=1.6636 -0.78804 -0.21492 0.45372 -0.26151 0.9153 1.2204 -0.34868', '1x2xf32=-0.1875 -0.375', '1x2xf32=1.0189 1.3947'],
    ['instance_norm', [wave('1x2x3'), null, wave('2'), null, null, true, 0.1, 0.1, false], '1x2x3xf32=-2.3769 -0.16212 -1.5859 1.533 0.375 -0.78304'],
    ['_native_batch_norm_legit_no_training', [wave('2x2'), wave('2'), null, wave('2', 1), '2xf32=1 4', 0.1, 0.5], '2x2xf32=1.9647 0.19887 1.263 0.30936', '0xf32=', '0xf32='],
    ['_native_batch_norm_legit_functional', [wave('3x2'), null, wave('2'), wave('2', 1), '2xf32=1 4', true, 0.25, 0.5], '3x2xf32=-2.0917 0.65679 -1.375 1.1851 -0.65827 -0.71693', '2xf32=-0.75 0.041667', '2xf32=1.1468 0.84536', '2xf32=0.09375 -0.55208', '2xf32=0.84766 3.3372'],
    ['native_layer_norm_backward', [wave('2x3'), wave('2x3', 4), [3], wave('2x1'), '2x1xf32=1 2', wave('3'), wave('3'), [true, true, true]], '2x3xf32=-0.40544 -0.86711 -2.4493 0.20833 -1.7474 3.1862', '3xf32=-3.7188 -0.14062 -0.46875', '3xf32=-0.375 0.25 -2'],
    ['_weight_norm', [wave('2x2'), wave('2x1', 2), 0], '2x2xf32=0.72357 -0.19734 -0.6 0.8'],
  ],
  losses: [
    ['margin_ranking_loss', ['2xi64=0 0', '2xi64=1 2', '2xi64=1 1'], 'f32=1.5'],
  ['nll_loss_forward', [SCORES, TARGETS, WEIGHTS, 1, 1], 'f32=0.5', 'f32=5'],
    ['nll_loss_forward', ['2x2xf32=-INF 1 2 3', '2xi64=-100 1', null, 0, -100], '2xf32=0 -3', 'f32=0'],
    ['cross_entropy_loss', [SCORES, TARGETS, WEIGHTS, 1, 1, 0.25], 'f32=1.3744'],
    ['cross_entropy_loss', [wave('1x3'), '1x3xf32=0.5 0.25 0.25', WEIGHTS, 0, -100, 0.25], '1xf32=2.8634'],
    ['smooth_l1_loss', [wave('3'), WEIGHTS, 0, float(2)], '3xf32=1.375 0.66016 3.75'],
    ['binary_cross_entropy', ['3xf32=0 1 0.25', '3xf32=1 1 0.5', WEIGHTS, 0], '3xf32=100 -0 3.348'],
    ['binary_cross_entropy_with_logits', ['3xf32=-200 200 1', '3xf32=1 0 0.5', null, WEIGHTS, 2], 'f32=401.28'],
    ['kl_div', [wave('2'), '2xf32=0 0.5', 0], '2xf32=0 -0.53407'],
    ['multi_margin_loss', [SCORES, TARGETS, 2, 1, WEIGHTS, 0], '3xf32=6.2083 3.0104 0.88021'],
    ['multilabel_margin_loss', [wave('2x3'), '2x3xi64=2 -1 1 0 1 -1', 0], '2xf32=0.83333 0'],
    ['cosine_similarity', ['2x2xf32=0 0 1 2', '1x2xf32=3 1'], '2xf32=0 0.70711'],
  ],
};

describe.each(Object.entries(FAMILIES))('%s', (_, cases) => {
  describe('kept whole', () => {
    expectAten(cases);
  });
  describe('decomposed', () => {
    expectAten(cases, () => [decomposeComplexOps]);
  });
});

test('a log-probability near zero keeps its digits', async () => {
  const [[nearZero]] = await atenNumbers('_log_softmax', ['2xf32=0 -20', 0, false]);
  expect(Number(nearZero) / -Math.exp(-20)).toBeCloseTo(1, 5);
});

test.each<[string, Written[], RegExp]>([
  ['dropout', [SCORES, 0.5, true], /draws random numbers/],
  ['gelu', [SCORES, 'fast'], /none or tanh/],
  ['glu', [SCORES], /even size/],
  ['layer_norm', [SCORES, [2]], /over the shape \[2\], but is given \[3\]/],
  ['group_norm', [SCORES, 2], /don't divide into 2 groups/],
  ['batch_norm', [SCORES, null, null, WEIGHTS, WEIGHTS, true, 0.1, 0.1, false], /updates its running statistics/],
])('%s refuses %j', async (name, args, message) => {
  await expect(runAten(name, args)).rejects.toThrow(message);
});
