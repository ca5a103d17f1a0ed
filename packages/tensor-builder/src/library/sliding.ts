// How a window slides over the last axes of an image.
import { dims, type Dim } from '@weft/ir-core';
import { placeCount, span, windowAxes, type WindowAxis } from '../ops/windows.ts';
import type { Shape } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';

/** Each list has an entry for each spatial axis. */
export interface Sliding {
  readonly strides: readonly number[];
  readonly dilations: readonly number[];
  /** The padding before and after the image. */
  readonly low: Shape;
  readonly high: Shape;
}

export { span as windowSpan };

/** The geometry along each spatial axis, checked. */
export function slidingAxes({ builder }: Tensor, sizes: Shape, sliding: Sliding): WindowAxis[] {
  for (const size of sizes)
    builder.requireAtMost(1, size, (show) => `the window's sizes ${show(sizes)} must be positive`);
  return windowAxes(builder, sizes, { ...sliding, windowDilations: sliding.dilations });
}

/** The number of places of the window along each axis of `image`, which are the last sizes of `x` by default. */
export function countPlaces(x: Tensor, axes: readonly WindowAxis[], image: Shape = x.shape.slice(-axes.length)): Dim[] {
  return axes.map((axis, at) => {
    const padded = dims.sum([axis.low, image[at], axis.high]);
    x.builder.requireAtMost(span(axis.size, axis.dilation), padded, (show) => {
      return `a window that spans ${show(axes.map(({ size, dilation }) => span(size, dilation)))} doesn't fit in the image ${show(image)} and its padding`;
    });
    return placeCount(image[at], axis);
  });
}
