// Convolutions in any layout, as contractions whose input is indexed by sums of loops.
import { dims, loop, type Dim } from '@weft/ir-core';
import { asElementType, type ElementType } from '../element-types.ts';
import { checkAxes, checkPerAxis, range } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { sumOfProducts } from './contraction.ts';
import { reverse } from './layout.ts';
import { pad } from './padding.ts';
import { placeCount, tapIndex, windowAxes, type WindowAxis, type WindowOptions } from './windows.ts';

/** Which axis of an input or an output is which. */
export interface ImageLayout {
  readonly batch: number;
  readonly feature: number;
  readonly spatial: readonly number[];
}

export interface KernelLayout {
  readonly input: number;
  readonly output: number;
  readonly spatial: readonly number[];
}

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

  const flipped = taps.spatial.filter((_, at) => options.reversal?.[at]);
  const tapLoops = from.spatial.map((axis) => loop(reductionLoop(axis)));
  const kernelIndices = arrange({ ...taps, batch: taps.output, feature: taps.input }, 0, channelLoop, tapLoops);
  const rhs = {
    tensor: reverse(kernel, flipped).reshape(split(kernel.shape, taps.output, groups, features)),
    indices: split(kernelIndices, taps.output, groupLoop, loop(loopOf(to.feature))),
  };
  return sumOfProducts(lhs, rhs, nestShape, reduced.length, type).reshape(shape);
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
