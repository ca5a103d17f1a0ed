// Sees an input of a convolution or a pooling as a stack of images, over two axes of which a window slides.
import type { Access, LoopNest } from '@weft/dialect-linalg';
import { loop, loopsIn, type Dim, type ScalarAttribute } from '@weft/ir-core';
import { offsetAt, paddingOf, strideAlong, type Dispatch, type View } from '@weft/schedule-core';

/** Tap `t` of result `i` is pixel `first + i * stride + t * dilation`, or padding if that is not below `size`. */
export interface SlidingAxis {
  readonly results: Dim;
  readonly taps: number;
  /** The loop over the taps, if there is more than one. */
  readonly tapLoop?: number;
  readonly first: Dim;
  readonly stride: number;
  readonly dilation: number;
  readonly size: Dim;
  /** The elements from one pixel to the next. */
  readonly pitch: Dim;
}

export interface SlidingWindow {
  readonly down: SlidingAxis;
  readonly across: SlidingAxis;
  /** Its offset is that of the first image's first pixel. */
  readonly view: View;
  /** How the other loops move through memory. */
  readonly byLoop: readonly Dim[];
  readonly filler: ScalarAttribute | undefined;
}

const ABSENT: SlidingAxis = { results: 1, taps: 1, first: 0, stride: 1, dilation: 1, size: 1, pitch: 0 };

/** `places` are one or two parallel loops. Undefined unless the input is in memory, and padded along those alone. */
export function slidingWindow(
  dispatch: Dispatch,
  nest: LoopNest,
  { value, map }: Access,
  places: readonly number[],
): SlidingWindow | undefined {
  const [padding, extents] = [paddingOf(dispatch, value), dispatch.extentsOf(nest)];
  const source = padding?.source ?? value;
  const view = dispatch.viewOf(source);
  if (!view || places.length === 0) return undefined;
  const [whole, start] = [extents.map((extent, at) => (extent === 1 ? 0 : loop(at))), extents.map(() => 0)];
  const [index, firsts] = [whole, start].map((point) => padding?.within(map.apply(point)) ?? map.apply(point));
  const axes = places.map((place) => index.findIndex((position) => loopsIn(position).includes(place)));
  if (new Set(axes).size < axes.length || padding?.axes.some((axis) => !axes.includes(axis))) return undefined;
  const others = offsetAt(
    view,
    index.map((position, axis) => (axes.includes(axis) ? 0 : position)),
  );
  const byLoop = extents.map((_, at) => strideAlong(others, loop(at)));
  if (!byLoop.every((stride): stride is Dim => stride !== undefined)) return undefined;

  const claimed = new Set<number>();
  const sliding = axes.map((axis, at): SlidingAxis | undefined => {
    const loops = axis < 0 ? [] : loopsIn(index[axis]);
    const [tapLoop, ...more] = loops.filter((each) => each !== places[at]);
    const isShared = loops.some((each) => byLoop[each] !== 0 || claimed.has(each));
    if (axis < 0 || more.length > 0 || tapLoop < nest.parallelCount || isShared) return undefined;
    loops.forEach((each) => claimed.add(each));
    const stride = strideAlong(index[axis], loop(places[at]));
    const [taps, dilation] =
      tapLoop === undefined ? [1, 1] : [extents[tapLoop], strideAlong(index[axis], loop(tapLoop))];
    if (!isPositive(taps) || !isPositive(stride) || !isPositive(dilation)) return undefined;
    const [results, size] = [extents[places[at]], dispatch.shapeOf(source)[axis]];
    return { results, taps, tapLoop, first: firsts[axis], stride, dilation, size, pitch: view.strides[axis] };
  });
  const [down, across] = places.length === 1 ? [ABSENT, ...sliding] : sliding;
  const offset = offsetAt(
    view,
    firsts.map((position, axis) => (axes.includes(axis) ? 0 : position)),
  );
  return down && across && { down, across, view: { ...view, offset }, byLoop, filler: padding?.filler };
}

/** The pixels that so many neighbouring results read. */
export function spanOf(
  { taps, stride, dilation }: Pick<SlidingAxis, 'taps' | 'stride' | 'dilation'>,
  results: number,
): number {
  return (results - 1) * stride + (taps - 1) * dilation + 1;
}

const isPositive = (size: Dim | undefined): size is number => typeof size === 'number' && size > 0;
