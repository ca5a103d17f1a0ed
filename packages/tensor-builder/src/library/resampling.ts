// Linear maps along one axis in which each result is a weighted sum of a few elements.
import { i32, type Dim } from '@weft/ir-core';
import { workingTypeOf } from '../element-types.ts';
import { generate } from '../ops/elementwise.ts';
import { conform } from '../ops/layout.ts';
import { reduce } from '../ops/reduction.ts';
import { scatter } from '../ops/scatter.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { otherAxes, range } from '../shapes.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';
import { adding } from './pooling.ts';

/** Result `i` is the sum over `k` of `weights[k, i]` times element `first[i] + k`, or the nearest that there is. */
export interface Filter {
  readonly first: Tensor;
  readonly weights: Tensor;
  /** If given, result `i` reads only the taps below `counts[i]`, so that an infinity beyond them is not met. */
  readonly counts?: Tensor;
}

/** The most taps whose sum is written out in one expression. That covers cubic interpolation. */
const MAX_UNROLLED = 4;

/** A table of indices, so that they are computed once for each place along an axis rather than for each element. */
export function indexTable(builder: TensorBuilder, size: Dim, compute: (place: Scalar) => Scalar): Tensor {
  return generate(builder, [size], ([place]) => compute(place).convert(i32));
}

/** The result has the type of the weights. */
export function filterAxis(x: Tensor, axis: number, { first, weights, counts }: Filter): Tensor {
  const { builder } = x;
  const [taps, size] = weights.shape;
  const shape = x.shape.with(axis, size);
  const term = (position: readonly Scalar[], tap: Scalar | number): Scalar => {
    const place = position[axis];
    const step = typeof tap === 'number' ? tap : tap.convert(i32);
    const element = x.at(position.with(axis, first.at([place]).add(step)));
    const product = element.convert(weights.type).mul(weights.at([tap, place]));
    return counts ? counts.at([place]).gt(step).select(product, 0) : product;
  };
  if (typeof taps === 'number' && taps > 0 && taps <= MAX_UNROLLED)
    return generate(builder, shape, (position) =>
      range(taps)
        .map((tap) => term(position, tap))
        .reduce((a, b) => a.add(b)),
    );
  const terms = generate(builder, shape.toSpliced(axis, 0, taps), (position) =>
    term(position.toSpliced(axis, 1), position[axis]),
  );
  return reduce([terms], [0], [axis], adding)[0];
}

/** The gradient of `filterAxis` for an axis of `size`, given that of its result. */
export function filterAxisGradient(gradient: Tensor, axis: number, size: Dim, { first, weights }: Filter): Tensor {
  const { builder, rank } = gradient;
  const [taps, places] = weights.shape;
  const shares = conform(gradient, gradient.shape.with(axis, places)).convert(weights.type);
  const terms = generate(builder, [...shares.shape, taps], (position) =>
    shares.at(position.slice(0, rank)).mul(weights.at([position[rank], position[axis]])),
  );
  const locate = (position: Scalar[]): Scalar[] => {
    const at = first.at([position[axis]]).add(position[rank].convert(i32));
    return position.slice(0, rank).with(axis, at.min(at.like(size).sub(1)).max(0));
  };
  const zeros = builder.full(shares.shape.with(axis, size), 0, workingTypeOf(weights.type));
  return scatter([zeros], [terms], locate, adding, otherAxes(rank, [axis]))[0];
}
