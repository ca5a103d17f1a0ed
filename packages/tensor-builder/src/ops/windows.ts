// The geometry that convolutions and window reductions share.
import { dims, loop, type Dim } from '@weft/ir-core';
import type { Shape } from '../shapes.ts';
import type { TensorBuilder } from '../tensor-builder.ts';

/** How a window moves over a padded input, along one axis. */
export interface WindowAxis {
  readonly size: Dim;
  readonly stride: number;
  readonly low: Dim;
  readonly high: Dim;
  /** The distance between the input's elements, once spread out. */
  readonly inputDilation: number;
  /** The distance between the window's taps. */
  readonly dilation: number;
}

/** Lists with an entry for each axis that the window moves along. By default: no padding, and 1 for the rest. */
export interface WindowOptions {
  readonly strides?: readonly number[];
  readonly low?: Shape;
  readonly high?: Shape;
  readonly inputDilations?: readonly number[];
  readonly windowDilations?: readonly number[];
}

export function windowAxes(builder: TensorBuilder, sizes: Shape, options: WindowOptions): WindowAxis[] {
  const { strides, low, high, inputDilations, windowDilations } = options;
  const steps = { strides, 'input dilations': inputDilations, 'window dilations': windowDilations };
  for (const [name, list] of Object.entries({ ...steps, 'low paddings': low, 'high paddings': high })) {
    if (list && list.length !== sizes.length) {
      builder.invalid(`a window with ${sizes.length} axes needs as many ${name}, but there are ${list.length}`);
    }
  }
  for (const [name, list] of Object.entries(steps)) {
    if (list?.some((step) => step < 1)) builder.invalid(`the ${name} [${list.join(', ')}] must be positive`);
  }
  return sizes.map((size, axis) => ({
    size,
    stride: strides?.[axis] ?? 1,
    low: low?.[axis] ?? 0,
    high: high?.[axis] ?? 0,
    inputDilation: inputDilations?.[axis] ?? 1,
    dilation: windowDilations?.[axis] ?? 1,
  }));
}

/** The length that `count` elements take up, `distance` apart. */
export function span(count: Dim, distance: Dim): Dim {
  return dims.add(count, dims.mul(dims.max(dims.sub(count, 1), 0), dims.sub(distance, 1)));
}

/** The number of places that the window fits, along an axis of this size. */
export function placeCount(size: Dim, axis: WindowAxis): Dim {
  const padded = dims.sum([axis.low, span(size, axis.inputDilation), axis.high]);
  const count = dims.max(dims.add(dims.floorDiv(dims.sub(padded, span(axis.size, axis.dilation)), axis.stride), 1), 0);
  return axis.size === 0 ? dims.mul(count, dims.less(0, padded)) : count;
}

/** The index in the padded input, for the loops over places and over taps. */
export function tapIndex({ stride, dilation }: WindowAxis, placeLoop: number, tapLoop: number): Dim {
  return dims.add(dims.mul(loop(placeLoop), stride), dims.mul(loop(tapLoop), dilation));
}
