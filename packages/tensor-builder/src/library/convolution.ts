// Convolutions of images whose axes are the batch, the channels and then space, and their gradients.
import { dims, type Dim } from '@weft/ir-core';
import { workingTypeOf, type ElementType } from '../element-types.ts';
import { convolve } from '../ops/convolution.ts';
import { generate, map } from '../ops/elementwise.ts';
import { broadcast, conform } from '../ops/layout.ts';
import { concat, pad } from '../ops/padding.ts';
import { slice } from '../ops/slicing.ts';
import { span } from '../ops/windows.ts';
import { isStatic, range, type Shape } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { countPlaces, slidingAxes, type Sliding } from './sliding.ts';

/** How a kernel slides over an image, and how the channels are grouped. */
export interface ImageConvolution extends Sliding {
  readonly groups: number;
  /** The type to accumulate in and to give. By default, the input's, but that narrow floats are summed in f32. */
  readonly type?: ElementType;
}

function spatialAxes(x: Tensor, weights: Tensor, groups: number): number[] {
  const { builder } = x;
  if (x.rank < 3 || weights.rank !== x.rank)
    builder.invalid(`a convolution needs an input and weights of one rank, at least 3, but has ${x} and ${weights}`);
  if (groups < 1) builder.invalid(`a convolution can't have ${groups} groups`);
  return range(x.rank).slice(2);
}

/** Adds one value for each channel to `sums`, and rounds to `type`. */
function withBias(sums: Tensor, bias: Tensor | undefined, type: ElementType): Tensor {
  if (!bias) return sums.convert(type);
  const channels = broadcast(conform(bias, [sums.shape[1]]), sums.shape, [1]);
  return map([sums, channels], (sum, offset) => sum.add(offset.convert(sum.type)).convert(type));
}

/** The axes of `weights` are the output channels, the input channels of one group, and then space. */
export function convolution(x: Tensor, weights: Tensor, bias: Tensor | undefined, options: ImageConvolution): Tensor {
  const { strides, dilations, low, high, groups, type } = options;
  const spatial = spatialAxes(x, weights, groups);
  countPlaces(x, slidingAxes(x, weights.shape.slice(2), options));
  const image = { batch: 0, feature: 1, spatial };
  const sums = convolve(x, weights, {
    ...{ input: image, kernel: { output: 0, input: 1, spatial }, output: image },
    ...{ strides, low, high, kernelDilations: dilations, featureGroups: groups, type: type ?? workingTypeOf(x.type) },
  });
  return withBias(sums, bias, type ?? x.type);
}

/** The sizes of the image that a transposed convolution spreads `x` over, before its edges are cut. */
export function spreadSizes(x: Tensor, sizes: Shape, sliding: Pick<Sliding, 'strides' | 'dilations'>): Dim[] {
  return sizes.map((size, at) =>
    dims.add(dims.mul(dims.sub(x.shape[at + 2], 1), sliding.strides[at]), span(size, sliding.dilations[at])),
  );
}

/** With no more phases than this, `convolve` gives each a convolution of its own, which multiplies by no padding. */
const FEW_PHASES = 16;

function suitsSubpixels(sizes: Shape, { strides, dilations }: Sliding): sizes is readonly number[] {
  if (!isStatic(sizes) || dilations.some((dilation) => dilation > 1)) return false;
  const phases = strides.reduce((a, b) => a * b);
  return phases > FEW_PHASES || (phases > 1 && sizes.every((size, at) => size % strides[at] === 0));
}

/**
 * The sums of a transposed convolution, for a result with the spatial sizes `image`. Results that are a stride apart meet
 * the same taps, so one plain convolution gives each such phase as a channel, and the phases are then interleaved.
 */
function bySubpixels(
  x: Tensor,
  weights: Tensor,
  sizes: readonly number[],
  image: Shape,
  options: ImageConvolution,
): Tensor {
  const { builder } = x;
  const { strides, low, groups, type = workingTypeOf(x.type) } = options;
  const [share, outputs, rank] = [dims.floorDiv(weights.shape[0], groups), weights.shape[1], sizes.length];
  const taps = sizes.map((size, at) => Math.ceil(size / strides[at]));
  const leading = [x.shape[0], dims.mul(groups, outputs)];
  const places = taps.map((count, at) => dims.add(x.shape[at + 2], count - 1));

  /** `counts` phases from `firsts` on, along each axis. All must meet as many taps. */
  const block = (firsts: readonly number[], counts: readonly number[]): Tensor => {
    const own = sizes.map((size, at) => Math.ceil((size - firsts[at]) / strides[at]));
    const shape = [...leading, ...counts, ...places];
    if (own.includes(0)) return builder.full(shape, 0, type);
    const kernel = generate(builder, [groups, outputs, ...counts, share, ...own], ([group, output, ...rest]) => {
      const place = strides.map((stride, at) =>
        rest[rank + 1 + at]
          .neg()
          .add(own[at] - 1)
          .mul(stride)
          .add(rest[at].add(firsts[at])),
      );
      return weights.at([group.mul(share).add(rest[rank]), output, ...place]);
    }).reshape([dims.product([groups, outputs, ...counts]), share, ...own]);
    const [ones, before, after] = [own.map(() => 1), own.map((count) => count - 1), taps.map((count) => count - 1)];
    const geometry = { strides: ones, dilations: ones, low: before, high: after, groups, type };
    return convolution(x, kernel, undefined, geometry).reshape(shape);
  };
  // The later phases may meet one tap fewer. A weight of 0 in its place would spread a NaN, so they are convolved apart.
  const blocks = (firsts: readonly number[], counts: readonly number[]): Tensor => {
    const at = firsts.length;
    if (at === rank) return block(firsts, counts);
    const longer = sizes[at] % strides[at] || strides[at];
    const first = blocks([...firsts, 0], [...counts, longer]);
    if (longer === strides[at]) return first;
    return concat([first, blocks([...firsts, longer], [...counts, strides[at] - longer])], 2 + at);
  };

  const spread = places.map((count, at) => dims.mul(count, strides[at]));
  const interleaved = blocks([], [])
    .transpose([0, 1, ...range(rank).flatMap((at) => [2 + rank + at, 2 + at])])
    .reshape([...leading, ...spread]);
  const high = image.map((size, at) => dims.sub(dims.add(size, low[at]), spread[at]));
  return pad(interleaved, 0, { low: [0, 0, ...low.map((amount) => dims.mul(amount, -1))], high: [0, 0, ...high] });
}

/**
 * The gradient of `convolution` with respect to its input. So the first axis of `weights` has the channels of `x`, and the
 * padding is cut from the result. A negative amount extends it.
 */
export function transposedConvolution(
  x: Tensor,
  weights: Tensor,
  bias: Tensor | undefined,
  options: ImageConvolution,
): Tensor {
  const { builder } = x;
  const { strides, dilations, groups, type } = options;
  const spatial = spatialAxes(x, weights, groups);
  const [inputs, outputs, ...sizes] = weights.shape;
  const axes = slidingAxes(x, sizes, options);
  builder.requireEqual(x.shape[1], inputs, (show) => {
    return `the input ${show(x.shape)} has ${show(x.shape[1])} channels, but the weights ${show(weights.shape)} take ${show(inputs)}`;
  });
  builder.requireEqual(dims.mod(inputs, groups), 0, (show) => {
    return `the ${show(inputs)} input channels can't be split into ${groups} groups`;
  });
  const shape = spreadSizes(x, sizes, options).map((size, at) => dims.sub(size, dims.add(axes[at].low, axes[at].high)));
  builder.requireSizes(shape);

  if (suitsSubpixels(sizes, options))
    return withBias(bySubpixels(x, weights, sizes, shape, options), bias, type ?? x.type);

  const share = dims.floorDiv(inputs, groups);
  const kernel = weights
    .reshape([groups, share, outputs, ...sizes])
    .transpose([0, 2, 1, ...spatial.map((axis) => axis + 1)])
    .reshape([dims.mul(groups, outputs), share, ...sizes]);
  const reach = (edge: 'low' | 'high'): Dim[] =>
    axes.map((axis) => dims.sub(span(axis.size, axis.dilation), dims.add(axis[edge], 1)));
  const image = { batch: 0, feature: 1, spatial };
  const sums = convolve(x, kernel, {
    ...{
      input: image,
      kernel: { output: 0, input: 1, spatial },
      output: image,
      low: reach('low'),
      high: reach('high'),
    },
    ...{ inputDilations: strides, kernelDilations: dilations, reversal: spatial.map(() => true) },
    ...{ featureGroups: groups, type: type ?? workingTypeOf(x.type) },
  });
  return withBias(conform(sums, [...sums.shape.slice(0, 2), ...shape]), bias, type ?? x.type);
}

/** The gradient of `convolution` with respect to weights of the spatial `sizes`, given that of its result. */
export function convolutionWeightGradient(
  x: Tensor,
  gradient: Tensor,
  sizes: Shape,
  options: ImageConvolution,
): Tensor {
  const { strides, dilations, low, high, groups } = options;
  const spatial = spatialAxes(x, gradient, groups);
  // The batch is what is summed over, and the gradient is the kernel.
  const swapped = { batch: 1, feature: 0, spatial };
  const sums = convolve(x, gradient, {
    ...{ input: swapped, kernel: { input: 0, output: 1, spatial }, output: swapped },
    ...{ strides: dilations, kernelDilations: strides, low, high, batchGroups: groups, type: workingTypeOf(x.type) },
  });
  const origin = sums.shape.map(() => 0);
  return slice(sums, origin, [...sums.shape.slice(0, 2), ...sizes]).convert(x.type);
}
