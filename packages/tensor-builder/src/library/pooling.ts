// Pooling over windows of one size that slide along the last axes.
import { dims, i32, i64, index, type Dim } from '@weft/ir-core';
import { rangeOf, realTypeOf, workingTypeOf, type ElementType, type Literal } from '../element-types.ts';
import { generate, map } from '../ops/elementwise.ts';
import { conform } from '../ops/layout.ts';
import { reduceWindow, type SlidingWindow } from '../ops/pooling.ts';
import type { Combiner } from '../ops/reduction.ts';
import { scatter } from '../ops/scatter.ts';
import { span, type WindowAxis } from '../ops/windows.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { range, type Shape } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { countPlaces, slidingAxes, type Sliding } from './sliding.ts';

/** The size of a window, and how it slides. */
export interface Pool extends Sliding {
  readonly sizes: Shape;
  /** Whether the last window may overhang the padding. It must still start before the image ends. */
  readonly ceilMode?: boolean;
}

/** What a window's sum is divided by: its elements within the image, those within the padding too, or a number. */
export type Divisor = 'image' | 'padded' | number;

/** A pool's windows over one image. */
class Windows {
  readonly axes: readonly WindowAxis[];
  readonly image: Shape;
  readonly leading: Shape;
  readonly places: Shape;

  constructor(
    private readonly x: Tensor,
    private readonly pool: Pool,
  ) {
    const rank = pool.sizes.length;
    if (rank < 1 || rank > x.rank) x.builder.invalid(`a window with ${rank} axes can't slide over ${x}`);
    this.axes = slidingAxes(x, pool.sizes, pool).map((axis) => {
      if (!pool.ceilMode) return axis;
      const limit = dims.max(dims.sub(span(axis.size, axis.dilation), 1), 0);
      return { ...axis, high: dims.min(dims.add(axis.high, axis.stride - 1), limit) };
    });
    [this.leading, this.image] = [x.shape.slice(0, -rank), x.shape.slice(-rank)];
    this.places = countPlaces(x, this.axes);
  }

  /** How far the last window reaches beyond the image, or at most. */
  overhang(at: number): Dim {
    const { stride, size, dilation, low, high } = this.axes[at];
    const end = dims.add(dims.mul(dims.sub(this.places[at], 1), stride), span(size, dilation));
    const exact = dims.sub(end, dims.add(low, this.image[at]));
    return typeof exact === 'number' ? Math.max(exact, 0) : high;
  }

  /** One entry for each axis of the tensor. */
  list<T>(leading: T, spatial: (axis: WindowAxis, at: number) => T): T[] {
    return [...this.leading.map(() => leading), ...this.axes.map(spatial)];
  }

  get sliding(): SlidingWindow {
    return {
      sizes: this.list<Dim>(1, ({ size }) => size),
      strides: this.list(1, ({ stride }) => stride),
      windowDilations: this.list(1, ({ dilation }) => dilation),
      low: this.list<Dim>(0, ({ low }) => low),
      high: this.list<Dim>(0, (_, at) => this.overhang(at)),
    };
  }

  /** A tensor that broadcasts against the pool's result. */
  divisors(divisor: Divisor, type: ElementType): Tensor {
    const { builder } = this.x;
    if (typeof divisor === 'number') return builder.full([], divisor, type);
    const count = (place: Scalar, at: number): Scalar => {
      const { size, stride, dilation, low } = this.axes[at];
      const [before, after] = divisor === 'padded' ? [low, this.pool.high[at]] : [0, 0];
      if (before === low && builder.isAtMost(this.overhang(at), after)) return builder.scalar(size, index);
      const start = place.mul(stride).sub(low);
      const tapsBelow = (edge: Dim): Scalar =>
        start
          .neg()
          .add(edge)
          .add(dilation - 1)
          .max(0)
          .div(dilation)
          .min(size);
      return tapsBelow(dims.add(this.image[at], after)).sub(tapsBelow(dims.sub(0, before)));
    };
    return generate(builder, this.places, (position) =>
      position
        .map(count)
        .reduce((a, b) => a.mul(b))
        .max(1)
        .convert(type),
    );
  }
}

/** A quotient in the type of `total`, which may be an integer, rounded to `type`. */
export function quotient(total: Tensor, divisor: Tensor, type: ElementType): Tensor {
  return map([total, divisor], (a, b) => a.div(b).convert(type));
}

export const adding: Combiner = ([a], [b]) => [a.add(b)];

export function leastOf(type: ElementType): Literal {
  return type.kind === 'float' ? -Infinity : rangeOf(realTypeOf(type))[0];
}

/** Combines pairs of a value and its ordinal, which is -1 for padding. The first maximum wins, or else the last NaN. */
export const keepingGreatest: Combiner = ([a, aAt], [b, bAt]) => {
  const isGreater = b.gt(a).or(b.eq(a).and(bAt.lt(aAt)));
  const isLaterNaN = b.isNaN().and(a.eq(a).or(bAt.gt(aAt)));
  const takes = aAt.lt(0).or(bAt.ge(0).and(isGreater.or(isLaterNaN)));
  return [takes.select(b, a), takes.select(bAt, aAt)];
};

/** The row-major ordinal of a position in an image. */
export function ordinalIn(image: Shape, position: readonly Scalar[]): Scalar {
  return position.reduce((outer, at, axis) => outer.mul(image[axis]).add(at));
}

/** The greatest element of each window. */
export function maxPool(x: Tensor, pool: Pool): Tensor {
  return reduceWindow([x], [leastOf(x.type)], new Windows(x, pool).sliding, ([a], [b]) => [a.max(b)])[0];
}

/** Where each maximum is: an `i64` ordinal within its image. It is apart from `maxPool` so that, unused, it costs nothing. */
export function maxPoolIndices(x: Tensor, pool: Pool): Tensor {
  const { image, sliding } = new Windows(x, pool);
  const ordinals = generate(x.builder, image, (position) => ordinalIn(image, position).convert(i32));
  return reduceWindow([x, ordinals.broadcastTo(x.shape)], [leastOf(x.type), -1], sliding, keepingGreatest)[1].convert(
    i64,
  );
}

/** The sums are in f32 if `x` is of a narrower float. */
export function sumPool(x: Tensor, pool: Pool): Tensor {
  return reduceWindow([x.convert(workingTypeOf(x.type))], [0], new Windows(x, pool).sliding, adding)[0];
}

/** The sum of each window, divided as `divisor` says. */
export function averagePool(x: Tensor, pool: Pool, divisor: Divisor): Tensor {
  const sums = sumPool(x, pool);
  const windows = new Windows(x, pool);
  const described = conform(sums, [...windows.leading, ...windows.places]);
  return quotient(described, windows.divisors(divisor, sums.type), x.type);
}

/** The gradient of `averagePool` of `x`, given that of its result. */
export function averagePoolGradient(gradient: Tensor, x: Tensor, pool: Pool, divisor: Divisor): Tensor {
  const windows = new Windows(x, pool);
  const { leading, image, places } = windows;
  const type = workingTypeOf(gradient.type);
  const shares = conform(gradient, [...leading, ...places])
    .convert(type)
    .div(windows.divisors(divisor, type));
  const spreading = {
    ...windows.sliding,
    strides: undefined,
    inputDilations: windows.sliding.strides,
    low: windows.list<Dim>(0, ({ size, dilation, low }) => dims.sub(span(size, dilation), dims.add(low, 1))),
    high: windows.list<Dim>(0, ({ stride, low }, at) => dims.sub(dims.add(image[at], low), span(places[at], stride))),
  };
  return conform(reduceWindow([shares], [0], spreading, adding)[0], x.shape).convert(gradient.type);
}

/**
 * Puts each value at its ordinal in an image of zeros, whose sizes replace the last ones of `values`. Values that meet are
 * added up, or else the last stays.
 */
export function unpool(values: Tensor, ordinals: Tensor, image: Shape, meeting: 'add' | 'replace'): Tensor {
  const { builder, shape, rank, type } = values;
  if (rank < image.length) builder.invalid(`${values} has too few axes for an image with ${image.length}`);
  const leading = shape.slice(0, rank - image.length);
  const targets = conform(ordinals, shape);
  const working = meeting === 'add' ? workingTypeOf(type) : type;
  const [flat] = scatter(
    [builder.full([...leading, dims.product(image)], 0, working)],
    [values.convert(working)],
    (position) => [...position.slice(0, leading.length), targets.at(position)],
    meeting === 'add' ? adding : (_, updates) => updates,
    range(leading.length),
  );
  return flat.reshape([...leading, ...image]).convert(type);
}
