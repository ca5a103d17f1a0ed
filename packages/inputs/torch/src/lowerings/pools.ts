// Pooling, its inverse and its gradients.
import { dims, type Dim } from '@weft/ir-core';
import { conform, sliceAxis, type Tensor } from '@weft/tensor-builder';
import {
  adaptiveAveragePool,
  adaptiveAveragePoolGradient,
  adaptiveMaxPool,
  averagePool,
} from '@weft/tensor-builder/library';
import {
  averagePoolGradient,
  fractionalMaxPool,
  maxPool,
  maxPoolIndices,
  unpool,
  type Pool,
} from '@weft/tensor-builder/library';
import { aten, type Context, type Definition } from '../lowering.ts';
import { checkedSpatialRank, perAxis } from '../sliding-windows.ts';

/** An argument with an entry for each spatial axis of `x`. */
function spatial<T>({ builder, name }: Context, x: Tensor, what: string, list: readonly T[]): T[] {
  return perAxis(builder, what, list, checkedSpatialRank(builder, name, x));
}

function poolOf(
  context: Context,
  x: Tensor,
  kernel: Dim[],
  stride: Dim[],
  padding: Dim[],
  dilation: number[],
  ceilMode: boolean,
): Pool {
  const { builder, name } = context;
  const [sizes, low] = [spatial(context, x, 'kernel size', kernel), spatial(context, x, 'padding', padding)];
  const dilations = spatial(context, x, 'dilation', dilation);
  const image = x.shape.slice(-sizes.length);
  const strides = (stride.length > 0 ? spatial(context, x, 'stride', stride) : sizes).map((step, at) => {
    if (typeof step === 'number') return step;
    // A window as large as the image has one place, whatever its stride.
    return builder.areEqual(sizes[at], dims.add(image[at], dims.mul(low[at], 2)))
      ? 1
      : builder.unsupported(`the stride of ${name} must be a constant`);
  });
  low.forEach((amount, at) => {
    const half = dims.floorDiv(dims.add(dims.mul(dims.sub(sizes[at], 1), dilations[at]), 1), 2);
    for (const [least, most] of [
      [0, amount],
      [amount, half],
    ])
      builder.requireAtMost(
        least,
        most,
        (show) => `the padding ${show(low)} must be from 0 to half of the kernel size ${show(sizes)}`,
      );
  });
  return { sizes, strides, dilations, low, high: low, ceilMode };
}

function divisorOf(
  { builder }: Context,
  countsPadding: boolean,
  override: number | undefined,
): 'image' | 'padded' | number {
  if (override === 0) builder.invalid('the divisor must not be zero');
  return override ?? (countsPadding ? 'padded' : 'image');
}

/** The gradient of any pool that picks one element of each window. */
function routeBack({ builder, name }: Context, gradient: Tensor, x: Tensor, indices: Tensor): Tensor {
  return conform(unpool(gradient, indices, x.shape.slice(-checkedSpatialRank(builder, name, x)), 'add'), x.shape);
}

export const pools: readonly Definition[] = [
  aten(
    'max_pool1d|max_pool2d|max_pool3d(Tensor, SymInt[], SymInt[]=[], SymInt[]=[0], int[]=[1], bool=false)',
    ([x, ...window], context) => maxPool(x, poolOf(context, x, ...window)),
  ),
  aten(
    'max_pool1d_with_indices|max_pool2d_with_indices|max_pool3d_with_indices(Tensor, SymInt[], SymInt[]=[], SymInt[]=[0], int[]=[1], bool=false)',
    ([x, ...window], context) => {
      const pool = poolOf(context, x, ...window);
      return [maxPool(x, pool), maxPoolIndices(x, pool)];
    },
  ),
  aten(
    'max_pool2d_with_indices_backward|max_pool3d_with_indices_backward(Tensor, Tensor, _, _, _, _, _, Tensor)',
    ([gradient, x, , , , , , indices], context) => routeBack(context, gradient, x, indices),
  ),
  aten('max_unpool2d|max_unpool3d(Tensor, Tensor, SymInt[], _, _)', ([x, indices, sizes], context) =>
    unpool(x, indices, spatial(context, x, 'output size', sizes), 'replace'),
  ),

  aten(
    'avg_pool1d|avg_pool2d|avg_pool3d(Tensor, SymInt[], SymInt[]=[], SymInt[]=[0], bool=false, bool=true, int?)',
    ([x, kernel, stride, padding, ceilMode, ...divisor], context) =>
      averagePool(x, poolOf(context, x, kernel, stride, padding, [1], ceilMode), divisorOf(context, ...divisor)),
  ),
  aten(
    'avg_pool2d_backward|avg_pool3d_backward(Tensor, Tensor, SymInt[], SymInt[], SymInt[], bool, bool, int?)',
    ([gradient, x, kernel, stride, padding, ceilMode, ...divisor], context) =>
      averagePoolGradient(
        gradient,
        x,
        poolOf(context, x, kernel, stride, padding, [1], ceilMode),
        divisorOf(context, ...divisor),
      ),
  ),

  aten(
    'adaptive_avg_pool1d|adaptive_avg_pool2d|adaptive_avg_pool3d|_adaptive_avg_pool2d|_adaptive_avg_pool3d(Tensor, SymInt[])',
    ([x, sizes], context) => adaptiveAveragePool(x, spatial(context, x, 'output size', sizes)),
  ),
  aten(
    '_adaptive_avg_pool2d_backward|_adaptive_avg_pool3d_backward(Tensor, Tensor)',
    ([gradient, x], { builder, name }) =>
      adaptiveAveragePoolGradient(gradient, x.shape, checkedSpatialRank(builder, name, x)),
  ),
  aten('adaptive_max_pool1d|adaptive_max_pool2d|adaptive_max_pool3d(Tensor, SymInt[])', ([x, sizes], context) =>
    adaptiveMaxPool(x, spatial(context, x, 'output size', sizes)),
  ),
  aten('adaptive_max_pool2d_backward|adaptive_max_pool3d_backward(Tensor, Tensor, Tensor)', (args, context) =>
    routeBack(context, ...args),
  ),

  aten(
    'fractional_max_pool2d|fractional_max_pool3d(Tensor, SymInt[], SymInt[], Tensor)',
    ([x, kernel, size, samples], context) => {
      const [window, sizes] = [spatial(context, x, 'kernel size', kernel), spatial(context, x, 'output size', size)];
      if (samples.rank !== 3) context.builder.invalid(`the random samples must have rank 3, but are ${samples}`);
      const [batch, channels] = [1, ...x.shape].slice(-2 - sizes.length);
      const shifts = conform(sliceAxis(samples, 0, 0, batch), [batch, channels, sizes.length]);
      // In two dimensions, and only there, the sample for the width comes first.
      return fractionalMaxPool(x, sizes, window, (leading, axis) =>
        shifts.at([...(leading.length === 1 ? [0] : []), ...leading, sizes.length === 2 ? 1 - axis : axis]),
      );
    },
  ),
  aten(
    'fractional_max_pool2d_backward|fractional_max_pool3d_backward(Tensor, Tensor, _, _, Tensor)',
    ([gradient, x, , , indices], context) => routeBack(context, gradient, x, indices),
  ),
];
