// Layer, RMS, group and weight normalisation.
import { dims, f64, type Dim } from '@weft/ir-core';
import { otherAxes, range, shapeText, type Shape } from '@weft/tensor-builder';
import type { Aten, AtenTensor } from '../aten-tensor.ts';
import { composite, type Definition } from '../lowering.ts';

export type Parameter = AtenTensor | undefined;

const meanOf = (x: AtenTensor, axes: readonly number[]): AtenTensor => x.op('mean.dim', axes, true);

/** The variance is taken about the mean, which stays accurate where the mean dwarfs the spread. The statistics keep `axes`. */
export function standardise(x: AtenTensor, axes: readonly number[], epsilon: number) {
  const wide = x.widened();
  const mean = meanOf(wide, axes);
  const centred = wide.sub(mean);
  const variance = meanOf(centred.mul(centred), axes);
  const inverseDeviation = variance.add(epsilon).op('rsqrt');
  return { standard: centred.mul(inverseDeviation), mean, variance, inverseDeviation };
}

export function affine(x: AtenTensor, weight: Parameter, bias: Parameter): AtenTensor {
  const scaled = weight ? x.mul(weight.to(x.type)) : x;
  return bias ? scaled.add(bias.to(x.type)) : scaled;
}

/** The last axes of `x`, which must have `shape`, as must the parameters. */
function lastAxes(torch: Aten, x: AtenTensor, shape: Shape, ...parameters: readonly Parameter[]): number[] {
  const axes = range(x.rank).slice(-shape.length);
  const differs = (size: Dim, axis: number): boolean =>
    typeof size === 'number' && typeof shape[axis] === 'number' && size !== shape[axis];
  for (const own of [axes.map((axis) => x.shape[axis]), ...parameters.map((each) => each?.shape ?? shape)]) {
    if (shape.length === 0 || own.length !== shape.length || own.some(differs))
      torch.invalid(`${torch.name} normalises over the shape ${shapeText(shape)}, but is given ${shapeText(own)}`);
  }
  return axes;
}

/** Statistics have the parameters' type, which may be wider than the input's. */
function layerNorm(torch: Aten, x: AtenTensor, shape: Shape, weight: Parameter, bias: Parameter, epsilon: number) {
  const { standard, mean, inverseDeviation } = standardise(x, lastAxes(torch, x, shape, weight, bias), epsilon);
  const { type } = weight ?? bias ?? x;
  return [affine(standard, weight, bias).to(x.type), mean.to(type), inverseDeviation.to(type)];
}

function rmsNorm(torch: Aten, x: AtenTensor, shape: Shape, weight: Parameter, epsilon?: number) {
  const wide = x.widened();
  const meanSquare = meanOf(wide.mul(wide), lastAxes(torch, x, shape, weight));
  const inverse = meanSquare.add(epsilon ?? (x.type === f64 ? 2 ** -52 : 2 ** -23)).op('rsqrt');
  return [affine(wide.mul(inverse), weight, undefined).to(x.type), inverse];
}

/** `[batch, group, channel within the group, position]`. In this shape, a whole group norm is one pass over rows. */
function groupedShape(torch: Aten, { shape }: AtenTensor, groups: number): Shape {
  const rest = shape.length < 2 || groups < 1 ? 1 : dims.mod(shape[1], groups);
  if (typeof rest === 'number' && rest !== 0)
    torch.invalid(`the channels of the shape ${shapeText(shape)} don't divide into ${groups} groups`);
  return [shape[0], groups, dims.floorDiv(shape[1], groups), dims.product(shape.slice(2))];
}

function groupNorm(torch: Aten, x: AtenTensor, groups: number, weight: Parameter, bias: Parameter, epsilon: number) {
  const shape = groupedShape(torch, x, groups);
  const { standard, mean, inverseDeviation } = standardise(x.view(shape), [2, 3], epsilon);
  const [scale, shift] = [weight, bias].map((each) => each?.view([groups, shape[2], 1]));
  const statistics = [mean, inverseDeviation].map((each) =>
    each.to((weight ?? bias ?? x).type).view(shape.slice(0, 2)),
  );
  return [affine(standard, scale, shift).to(x.type).view(x.shape), ...statistics];
}

/** The gradients of the input, the weight and the bias. The parameters are broadcast along `shared`. */
export function normGradients(
  [gradient, x, mean, inverseDeviation]: readonly AtenTensor[],
  weight: Parameter,
  axes: readonly number[],
  shared: readonly number[],
): AtenTensor[] {
  const dy = gradient.widened();
  const standard = x.widened().sub(mean).mul(inverseDeviation);
  const scaled = affine(dy, weight, undefined);
  const along = standard.mul(meanOf(scaled.mul(standard), axes));
  const dx = scaled.sub(meanOf(scaled, axes)).sub(along).mul(inverseDeviation);
  const total = (terms: AtenTensor): AtenTensor => (shared.length > 0 ? terms.sum(shared) : terms);
  return [dx.to(x.type), ...[dy.mul(standard), dy].map((terms) => total(terms).to((weight ?? x).type))];
}

/** The norms of the slices along `dim`, or of the whole if that is undefined. */
function sliceNorms(x: AtenTensor, dim: number | undefined, order: Parameters<AtenTensor['add']>[0]): AtenTensor {
  const axes = otherAxes(x.rank, dim === undefined ? [] : [x.axis(dim)]);
  return axes.length > 0 ? x.widened().op('linalg_vector_norm', order, axes, true) : x.widened().op('abs');
}

export const normalisations: readonly Definition[] = [
  composite('native_layer_norm(Tensor, SymInt[], Tensor?, Tensor?, float)', (args, torch) => layerNorm(torch, ...args)),
  composite(
    'layer_norm(Tensor, SymInt[], Tensor?, Tensor?, float=1e-5, _)',
    ([x, shape, weight, bias, epsilon], torch) => layerNorm(torch, x, shape, weight, bias, epsilon)[0],
  ),
  composite('rms_norm(Tensor, SymInt[], Tensor?, float?)', (args, torch) => rmsNorm(torch, ...args)[0]),
  composite('_fused_rms_norm(Tensor, SymInt[], Tensor?, float?)', (args, torch) => rmsNorm(torch, ...args)),
  composite(
    'native_group_norm(Tensor, Tensor?, Tensor?, _, _, _, int, float)',
    ([x, weight, bias, , , , groups, epsilon], torch) => groupNorm(torch, x, groups, weight, bias, epsilon),
  ),
  composite(
    'group_norm(Tensor, int, Tensor?, Tensor?, float=1e-5, _)',
    ([x, groups, weight, bias, epsilon], torch) => groupNorm(torch, x, groups, weight, bias, epsilon)[0],
  ),
  composite(
    'native_layer_norm_backward(Tensor, Tensor, SymInt[], Tensor, Tensor, Tensor?, Tensor?, bool[])',
    ([dy, x, shape, mean, inverse, weight, , wanted], torch) => {
      const axes = lastAxes(torch, x, shape, weight);
      const column = x.shape.map((size, axis) => (axes.includes(axis) ? 1 : size));
      const saved = [dy, x, mean.view(column), inverse.view(column)];
      return normGradients(saved, weight, axes, otherAxes(x.rank, axes)).map((each, at) =>
        wanted[at] ? each : undefined,
      );
    },
  ),
  composite(
    'native_group_norm_backward(Tensor, Tensor, Tensor, Tensor, Tensor?, _, _, _, int, bool[])',
    ([dy, x, mean, inverse, weight, , , , groups, wanted], torch) => {
      const shape = groupedShape(torch, x, groups);
      const column = [shape[0], groups, 1, 1];
      const saved = [dy.view(shape), x.view(shape), mean.view(column), inverse.view(column)];
      const gradients = normGradients(saved, weight?.view([groups, shape[2], 1]), [2, 3], [0, 3]);
      return gradients.map((each, at) => (wanted[at] ? each.view(at === 0 ? x.shape : [x.shape[1]]) : undefined));
    },
  ),
  composite('_weight_norm|_weight_norm_interface(Tensor, Tensor, int=0)', ([v, g, dim], torch) => {
    const isInterface = torch.name.endsWith('interface');
    const norms = sliceNorms(v, dim === -1 && !isInterface ? undefined : dim, 2);
    const weight = v.mul(g.div(norms)).to(v.type);
    return isInterface ? [weight, norms.view(g.shape)] : weight;
  }),
  composite('renorm(Tensor, Scalar, int, Scalar)', ([x, order, dim, limit]) => {
    const norms = sliceNorms(x, dim, order);
    return x.mul(norms.with('gt', limit).where(norms.add(1e-7).op('reciprocal').mul(limit), 1)).to(x.type);
  }),
];
