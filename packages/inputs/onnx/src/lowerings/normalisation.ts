// Batch, instance, group, layer, RMS, Lp and mean-variance normalisation.
import { dims } from '@weft/ir-core';
import { conform, map, normaliseAxis, otherAxes, range, stretch } from '@weft/tensor-builder';
import type { Shape, Tensor } from '@weft/tensor-builder';
import { reduceMean, reduceNorm, widened } from '@weft/tensor-builder/library';
import { integer } from '../attributes.ts';
import { elementTypeOf } from '../data-types.ts';
import { onnx, type Context, type Lowering } from '../lowering.ts';

const EPSILON = Math.fround(1e-5);

function moments(x: Tensor, axes: readonly number[]) {
  const mean = reduceMean(x, axes, true);
  const centred = x.sub(mean);
  return { mean, centred, variance: reduceMean(centred.mul(centred), axes, true) };
}

interface RowNorm {
  readonly axis: number;
  readonly epsilon: number;
  /** Whether the mean stays in, as in an RMS norm. */
  readonly isSimplified?: boolean;
}

/** The result, then the mean unless it is simplified, then the inverse deviation. The statistics are in the working type. */
export function rowNorm(context: Context, x: Tensor, scale: Tensor, bias: Tensor | undefined, norm: RowNorm): Tensor[] {
  const axis = normaliseAxis(context.builder, norm.axis, x.rank);
  const [wide, row, epsilon] = [widened(x), x.shape.slice(axis), { float: norm.epsilon }];
  const statistic = { shape: x.shape.map((size, at) => (at < axis ? size : 1)), type: wide.type };
  const parameters = [scale, bias].map((each) => each?.convert(wide.type));
  // A parameter may also vary from row to row, which PyTorch's ops don't allow.
  const isPerRow = parameters.some((each) => each?.shape.slice(0, -row.length).some((size) => size !== 1));
  const [weight, shift] = isPerRow ? [] : parameters.map((each) => each && asRow(each, row));
  const [result, ...statistics] = norm.isSimplified
    ? context.aten('_fused_rms_norm', [wide, row, weight, epsilon], [wide, statistic])
    : context.aten('native_layer_norm', [wide, row, weight, shift, epsilon], [wide, statistic, statistic]);
  const [factor, term] = isPerRow ? parameters.map((each) => each && stretch(each, x.shape)) : [];
  const scaled = factor ? result.mul(factor) : result;
  return [term ? scaled.add(term) : scaled, ...statistics];
}

function asRow(parameter: Tensor, row: Shape): Tensor {
  return stretch(parameter.reshape(parameter.shape.slice(-row.length)), row);
}

export function groupNorm(
  context: Context,
  x: Tensor,
  [scale, bias]: Tensor[],
  groups: number,
  epsilon: number,
): Tensor {
  const parameters = [scale, bias].map((each) => conform(each, x.shape.slice(1, 2)));
  return context.aten('group_norm', [x, groups, ...parameters, { float: epsilon }, false], [x])[0];
}

function batchNorm(context: Context, [x, ...parameters]: readonly Tensor[], epsilon: number): Tensor {
  const input = x.rank === 1 ? x.reshape([x.shape[0], 1]) : x;
  const vectors = parameters.map((each) => conform(each, input.shape.slice(1, 2)));
  const settings = [false, { float: 0 }, { float: epsilon }, false];
  return context.aten('batch_norm', [input, ...vectors, ...settings], [input])[0].reshape(x.shape);
}

/** Unlike PyTorch's, the running variance is of the population. */
function trainingBatchNorm(
  [x, scale, bias, ...running]: readonly Tensor[],
  epsilon: number,
  momentum: number,
): Tensor[] {
  const { mean, centred, variance } = moments(widened(x), otherAxes(x.rank, [1]));
  const [factor, term] = [scale, bias].map((each) => each.convert(mean.type).reshape(mean.shape));
  const result = centred.mul(variance.map((each) => each.add(epsilon).rsqrt()).mul(factor)).add(term);
  const updated = [mean, variance].map((own, at) => {
    const old = running[at].convert(own.type).mul(momentum);
    return old.add(own.reshape(old.shape).mul(1 - momentum)).convert(running[at].type);
  });
  return [result.convert(x.type), ...updated];
}

function requireInference({ node, builder }: Context): void {
  if (node.results.slice(1).some(({ isUsed }) => isUsed))
    builder.unsupported('the statistics of BatchNormalization are supported only in training mode, from opset 14');
}

function meanVarianceNorm(x: Tensor, listed: readonly number[], epsilon: number): Tensor {
  const axes = listed.length > 0 ? listed.map((axis) => normaliseAxis(x.builder, axis, x.rank)) : range(x.rank);
  const { centred, variance } = moments(widened(x), axes);
  return centred.div(variance.map((each) => each.sqrt().add(epsilon))).convert(x.type);
}

const BATCH_NORM = 'BatchNormalization(X, scale, B, mean, var)';
const batch = { epsilon: EPSILON, momentum: 0.9 };
/** Sums are in f32 at least, whatever the stash type. It is also the type of the statistics. */
export const rowAttributes = { axis: -1, epsilon: EPSILON, stash_type: 1 };

export const normalisations: readonly Lowering[] = [
  onnx(BATCH_NORM, { since: 7, attributes: { ...batch, spatial: true } }, ([x, ...rest], op, context) => {
    requireInference(context);
    if (op.spatial) return batchNorm(context, [x, ...rest], op.epsilon);
    const features = dims.product(x.shape.slice(1));
    const flat = [x.reshape([x.shape[0], features]), ...rest.map((each) => each.reshape([features]))];
    return batchNorm(context, flat, op.epsilon).reshape(x.shape);
  }),
  onnx(BATCH_NORM, { since: 9, attributes: batch }, (inputs, { epsilon }, context) => {
    requireInference(context);
    return batchNorm(context, inputs, epsilon);
  }),
  onnx(BATCH_NORM, { since: 14, attributes: { ...batch, training_mode: false } }, (inputs, op, context) =>
    op.training_mode ? trainingBatchNorm(inputs, op.epsilon, op.momentum) : batchNorm(context, inputs, op.epsilon),
  ),
  onnx('InstanceNormalization(input, scale, B)', { attributes: { epsilon: EPSILON } }, ([x, ...rest], op, context) => {
    const parameters = rest.map((each) => conform(each, x.shape.slice(1, 2)));
    const settings = [undefined, undefined, true, { float: 0 }, { float: op.epsilon }, false];
    return context.aten('instance_norm', [x, ...parameters, ...settings], [x]);
  }),
  onnx(
    'GroupNormalization(X, scale, bias)',
    { since: 18, attributes: { epsilon: EPSILON, num_groups: integer } },
    ([x, ...perGroup], { num_groups: groups, epsilon }, context) => {
      const channels = x.shape.at(1) ?? 1;
      const shape = [groups, dims.floorDiv(channels, Math.max(groups, 1))];
      const parameters = perGroup.map((each) => stretch(each.reshape([groups, 1]), shape).reshape([channels]));
      return groupNorm(context, x, parameters, groups, epsilon);
    },
  ),
  onnx(
    'GroupNormalization(X, scale, bias)',
    { since: 21, attributes: { epsilon: EPSILON, num_groups: integer, stash_type: 1 } },
    ([x, ...parameters], op, context) => groupNorm(context, x, parameters, op.num_groups, op.epsilon),
  ),
  // onnxruntime's optimiser writes this op into models of any opset.
  onnx('LayerNormalization(X, Scale, B?)', { attributes: rowAttributes }, ([x, scale, bias], op, context) => {
    const [result, ...statistics] = rowNorm(context, x, scale, bias, op);
    return [result.convert(x.type), ...statistics.map((each) => each.convert(elementTypeOf(op.stash_type)))];
  }),
  onnx('RMSNormalization(X, scale)', { since: 23, attributes: rowAttributes }, ([x, scale], op, context) =>
    rowNorm(context, x, scale, undefined, { ...op, isSimplified: true })[0].convert(scale.type),
  ),
  onnx('LpNormalization(input)', { attributes: { axis: -1, p: 2 } }, ([x], { axis, p }, { builder }) => {
    if (p !== 1 && p !== 2) builder.invalid(`the order of LpNormalization must be 1 or 2, not ${p}`);
    const norms = reduceNorm(widened(x), [axis], p, true);
    return map([widened(x), norms], (value, norm) => norm.eq(0).select(0, value.div(norm))).convert(x.type);
  }),
  onnx('MeanVarianceNormalization(X)', { since: 9, attributes: { axes: [0, 2, 3] } }, ([x], { axes }) =>
    meanVarianceNorm(x, axes, 1e-9),
  ),
  onnx('MeanVarianceNormalization(X)', { since: 29, attributes: { axes: [0, 2, 3], epsilon: 1e-9 } }, ([x], op) =>
    meanVarianceNorm(x, op.axes, op.epsilon),
  ),
];
