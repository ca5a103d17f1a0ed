// Convolutions in any layout, as contractions whose input is indexed by sums of loops.
import { dims, loop, type Dim } from '@weft/ir-core';
import { asElementType, type ElementType } from '../element-types.ts';
import { checkAxes, checkPerAxis, positionsOf, range } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { sumOfProducts } from './contraction.ts';
import { conform, reverse } from './layout.ts';
import { pad } from './padding.ts';
import { extract, insert, type Window } from './slicing.ts';
import { placeCount, tapIndex, windowAxes, type WindowAxis, type WindowOptions } from './windows.ts';

/** Which axis of an input or an output is which. */
export interface ImageLayout {
  readonly batch: number;
  readonly feature: number;
  readonly spatial: readonly number[];
}

/** Which axes of a kernel are its input features, its output features and space. */
export interface KernelLayout {
  readonly input: number;
  readonly output: number;
  readonly spatial: readonly number[];
}

/** The layouts, the window and the groups of a convolution. */
export interface Convolution extends Omit<WindowOptions, 'windowDilations'> {
  readonly input: ImageLayout;
  readonly kernel: KernelLayout;
  readonly output: ImageLayout;
  readonly kernelDilations?: readonly number[];
  /** For each spatial axis, whether the kernel is flipped. */
  readonly reversal?: readonly boolean[];
  /** Splits the input's features and the kernel's outputs into this many independent convolutions. */
  readonly featureGroups?: number;
  /** Likewise splits the input's batch and the kernel's outputs. */
  readonly batchGroups?: number;
  /** The type to accumulate in and to give. By default, that of the input. */
  readonly type?: ElementType;
}

/** Each phase of a transposed convolution is a kernel of its own, and an extra copy of its share of the output. */
const MAX_PHASES = 16;
/** The fewest products for each output that repay the copy. With 64, four phases ran 4 times as fast in Wasm. */
const MIN_SPLIT_PRODUCTS = 16;

/** A convolution, with the generality of StableHLO's. */
export function convolve(input: Tensor, kernel: Tensor, options: Convolution): Tensor {
  const { builder } = input;
  const { input: from, kernel: taps, output: to, featureGroups = 1, batchGroups = 1 } = options;
  checkLayouts(input, kernel, options);
  const sizes = taps.spatial.map((axis) => kernel.shape[axis]);
  const axes = windowAxes(builder, sizes, { ...options, windowDilations: options.kernelDilations });
  const groups = featureGroups * batchGroups;
  const [batch, features] = groupSizes(input, kernel, options);
  const places = axes.map((axis, at) => placeCount(input.shape[from.spatial[at]], axis));
  const shape = arrange(to, batch, kernel.shape[taps.output], places);
  const type = asElementType(options.type ?? input.type);
  if ([...shape, ...input.shape].includes(0)) return builder.full(shape, 0, type);
  if (isWorthSplitting(axes, kernel.shape[taps.input]))
    return byPhases(input, kernel, options, axes, builder.full(shape, 0, type));

  // With groups, the output's features are two axes, the group and the feature within it, and so are the operands'.
  const split = <T>(list: readonly T[], axis: number, group: T, within: T): T[] =>
    groups > 1 ? list.toSpliced(axis, 1, group, within) : list.with(axis, within);
  const nestShape = split(shape, to.feature, groups, features);
  const loopOf = (axis: number): number => (groups > 1 && axis >= to.feature ? axis + 1 : axis);
  const groupLoop = loop(to.feature);
  // The reduction loops follow the input's layout, so that the innermost is the most nearly contiguous.
  const reduced = [from.feature, ...from.spatial].toSorted((a, b) => a - b);
  const reductionLoop = (inputAxis: number): number => nestShape.length + reduced.indexOf(inputAxis);
  const channelLoop = loop(reductionLoop(from.feature));

  const padded = padSpatially(input, from, axes);
  const spatial = axes.map((axis, at) => tapIndex(axis, loopOf(to.spatial[at]), reductionLoop(from.spatial[at])));
  const indices = arrange(from, loop(loopOf(to.batch)), channelLoop, spatial);
  const [grouped, within] = batchGroups > 1 ? [from.batch, batch] : [from.feature, kernel.shape[taps.input]];
  const lhs = {
    tensor: groups > 1 ? padded.reshape(split(padded.shape, grouped, groups, within)) : padded,
    indices: split(indices, grouped, groupLoop, indices[grouped]),
  };

  const tapLoops = from.spatial.map((axis) => loop(reductionLoop(axis)));
  const kernelIndices = arrange(asImage(taps), 0, channelLoop, tapLoops);
  const rhs = {
    tensor: unreversed(kernel, options).reshape(split(kernel.shape, taps.output, groups, features)),
    indices: split(kernelIndices, taps.output, groupLoop, loop(loopOf(to.feature))),
  };
  return sumOfProducts(lhs, rhs, nestShape, reduced.length, type).reshape(shape);
}

function unreversed(kernel: Tensor, options: Convolution): Tensor {
  const flipped = options.kernel.spatial.filter((_, at) => options.reversal?.[at]);
  return reverse(kernel, flipped);
}

function isWorthSplitting(axes: readonly WindowAxis[], channels: Dim): boolean {
  const spread = axes.filter(({ inputDilation }) => inputDilation > 1);
  const phaseCount = spread.reduce((count, { inputDilation }) => count * inputDilation, 1);
  const products = dims.product([channels, ...axes.map(({ size }) => size)]);
  const isRegular = spread.every(
    ({ stride, dilation, low }) => stride === 1 && dilation === 1 && typeof low === 'number',
  );
  const isLarge = typeof products === 'number' && products >= MIN_SPLIT_PRODUCTS;
  return phaseCount > 1 && phaseCount <= MAX_PHASES && isRegular && isLarge;
}

/**
 * A transposed convolution, without multiplying by the zeros between the input's elements. Along an axis spread out by d,
 * every d-th output meets only every d-th tap, so each of these phases is a plain convolution with a part of the kernel.
 */
function byPhases(
  input: Tensor,
  kernel: Tensor,
  options: Convolution,
  axes: readonly WindowAxis[],
  zeros: Tensor,
): Tensor {
  const { input: from, kernel: taps, output: to } = options;
  const weights = unreversed(kernel, options);
  const periods = axes.map(({ inputDilation }) => inputDilation);
  const everyPeriod = (layout: ImageLayout, { shape }: Tensor, starts: readonly Dim[]): Window => {
    const [offsets, strides] = [arrange(layout, 0, 0, starts), arrange(layout, 1, 1, periods)];
    const sizes = shape.map((size, axis) => dims.max(dims.ceilDiv(dims.sub(size, offsets[axis]), strides[axis]), 0));
    return { offsets, sizes, strides };
  };
  return positionsOf(periods).reduce((result, phase) => {
    const firstTaps = axes.map(({ low }, at) => dims.mod(dims.sub(low, phase[at]), periods[at]));
    const part = extract(weights, everyPeriod(asImage(taps), weights, firstTaps));
    const window = everyPeriod(to, zeros, phase);
    if (part.shape.includes(0) || window.sizes.includes(0)) return result;
    const low = axes.map((axis, at) => dims.floorDiv(dims.sub(axis.low, phase[at]), periods[at]));
    const high = axes.map((axis, at) => {
      if (periods[at] === 1) return axis.high;
      const needed = dims.sum([window.sizes[to.spatial[at]], part.shape[taps.spatial[at]], -1]);
      return dims.sub(needed, dims.add(low[at], input.shape[from.spatial[at]]));
    });
    const plain = convolve(input, part, { ...options, low, high, inputDilations: undefined, reversal: undefined });
    return insert(result, conform(plain, window.sizes), window);
  }, zeros);
}

/** A kernel is laid out like a batch of images, one for each output. */
function asImage({ input, output, spatial }: KernelLayout): ImageLayout {
  return { batch: output, feature: input, spatial };
}

/** Puts each item at its axis. */
function arrange(layout: ImageLayout, batch: Dim, feature: Dim, spatial: readonly Dim[]): Dim[] {
  return range(spatial.length + 2).map((axis) => {
    if (axis === layout.batch) return batch;
    return axis === layout.feature ? feature : spatial[layout.spatial.indexOf(axis)];
  });
}

function checkLayouts(input: Tensor, kernel: Tensor, { input: from, kernel: taps, output: to }: Convolution): void {
  const { builder } = input;
  if (kernel.rank !== input.rank) builder.invalid(`the input ${input} and the kernel ${kernel} must have one rank`);
  for (const [name, shape, axes] of [
    ['input', input.shape, [from.batch, from.feature, ...from.spatial]],
    ['kernel', kernel.shape, [taps.input, taps.output, ...taps.spatial]],
    ['output', input.shape, [to.batch, to.feature, ...to.spatial]],
  ] as const) {
    checkPerAxis(builder, shape, { [`axes in the ${name}'s layout`]: axes });
    checkAxes(builder, axes, shape);
  }
}

/** The batch size and the output features of one group. */
function groupSizes(input: Tensor, kernel: Tensor, options: Convolution): [Dim, Dim] {
  const { builder } = input;
  const { input: from, kernel: taps, featureGroups = 1, batchGroups = 1 } = options;
  if (Math.min(featureGroups, batchGroups) !== 1) {
    builder.invalid(`a convolution can't have ${featureGroups} feature groups and ${batchGroups} batch groups`);
  }
  const [given, taken] = [input.shape[from.feature], dims.mul(kernel.shape[taps.input], featureGroups)];
  builder.requireEqual(given, taken, (show) => {
    return `the input ${show(input.shape)} has ${show(given)} features, but the kernel ${show(kernel.shape)} takes ${show(taken)}`;
  });
  const share = (what: string, { shape }: Tensor, axis: number, groups: number): Dim => {
    builder.requireEqual(dims.mod(shape[axis], groups), 0, (show) => {
      return `the ${what} of ${show(shape)} can't be split into ${groups} groups`;
    });
    return dims.floorDiv(shape[axis], groups);
  };
  return [
    share('batch', input, from.batch, batchGroups),
    share('outputs', kernel, taps.output, featureGroups * batchGroups),
  ];
}

function padSpatially(input: Tensor, layout: ImageLayout, axes: readonly WindowAxis[]): Tensor {
  const amounts = (amount: (axis: WindowAxis) => Dim): Dim[] => arrange(layout, 0, 0, axes.map(amount));
  return pad(input, 0, {
    low: amounts(({ low }) => low),
    // Places are already counted, so what a negative amount would cut off is simply never read.
    high: amounts(({ high }) => dims.max(high, 0)),
    interior: amounts(({ inputDilation }) => inputDilation - 1),
  });
}
