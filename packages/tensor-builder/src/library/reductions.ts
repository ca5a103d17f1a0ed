// The common reductions. Axes may count from the end, and narrow floats accumulate in f32.
import { dims, i1, i32, i64, type Dim } from '@weft/ir-core';
import { domainOf, rangeOf, realTypeOf, workingTypeOf, type ElementType, type Literal } from '../element-types.ts';
import { iota, map } from '../ops/elementwise.ts';
import { reduce } from '../ops/reduction.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { normaliseAxis } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { power } from './arithmetic.ts';

/** With `keep`, the reduced axes stay, with size 1. The result has the type of `x`. */
export type Reduction = (x: Tensor, axes: readonly number[], keep?: boolean) => Tensor;

function normalised({ builder, rank }: Tensor, axes: readonly number[]): number[] {
  return axes.map((axis) => normaliseAxis(builder, axis, rank));
}

function keeping(result: Tensor, x: Tensor, axes: readonly number[], keep: boolean): Tensor {
  const reduced = normalised(x, axes);
  return keep ? result.reshape(x.shape.map((size, axis) => (reduced.includes(axis) ? 1 : size))) : result;
}

/** `x` in `f32`, if it is of a narrower float. */
export function widened(x: Tensor): Tensor {
  return x.convert(workingTypeOf(x.type));
}

/** The number of elements that go into each result. */
function countAlong(x: Tensor, axes: readonly number[]): Dim {
  return dims.product(normalised(x, axes).map((axis) => x.shape[axis]));
}

/** The least and the greatest value of a real type. */
function limitsOf(type: ElementType): readonly [Literal, Literal] {
  return realTypeOf(type).kind === 'float' ? [-Infinity, Infinity] : rangeOf(realTypeOf(type));
}

function reduction(identity: (type: ElementType) => Literal, combine: (a: Scalar, b: Scalar) => Scalar): Reduction {
  return (x, axes, keep = false) => {
    const wide = widened(x);
    const [result] = reduce([wide], [identity(wide.type)], normalised(x, axes), ([a], [b]) => [combine(a, b)]);
    return keeping(result.convert(x.type), x, axes, keep);
  };
}

/** The sum along some axes, which is 0 if they are empty. */
export const reduceSum = reduction(
  () => 0,
  (a, b) => a.add(b),
);

/** The product along some axes, which is 1 if they are empty. */
export const reduceProduct = reduction(
  () => 1,
  (a, b) => a.mul(b),
);

/** NaN if any element is. For booleans, whether any is true. */
export const reduceMax = reduction(
  (type) => limitsOf(type)[0],
  (a, b) => a.max(b),
);

/** NaN if any element is. For booleans, whether all are true. */
export const reduceMin = reduction(
  (type) => limitsOf(type)[1],
  (a, b) => a.min(b),
);

/** The mean along some axes. */
export const reduceMean: Reduction = (x, axes, keep = false) => {
  const sum = reduceSum(widened(x), axes);
  const count = x.builder.full([], countAlong(x, axes), realTypeOf(sum.type));
  return keeping(sum.mapParts((part) => part.div(count)).convert(x.type), x, axes, keep);
};

/** log(sum(exp(x))) of floats, without overflow. */
export const reduceLogSumExp: Reduction = (x, axes, keep = false) => {
  const wide = widened(x);
  const shift = reduceMax(wide.real, axes).map((peak) => peak.isFinite().select(peak, 0).convert(wide.type));
  const powers = map([wide, keeping(shift, x, axes, true)], (value, peak) => value.sub(peak).exp());
  const result = map([reduceSum(powers, axes), shift], (sum, peak) => sum.log().add(peak).convert(x.type));
  return keeping(result, x, axes, keep);
};

export function squaredMagnitude(x: Scalar): Scalar {
  return x.type.kind === 'complex' ? x.real.square().add(x.imag.square()) : x.square();
}

/** The real variance, in the working type, whose divisor is the count less `correction`. Two passes avoid cancellation. */
export function reduceVariance(x: Tensor, axes: readonly number[], correction: number, keep = false): Tensor {
  const wide = widened(x);
  const squares = map([wide, reduceMean(wide, axes, true)], (value, mean) => squaredMagnitude(value.sub(mean)));
  const count = countAlong(x, axes);
  const variance = reduceSum(squares, axes).map((sum) => sum.div(sum.like(count).sub(correction).max(0)));
  return keeping(variance, x, axes, keep);
}

/** The real p-norm. The order 0 counts what is not zero, and the infinities give the extreme magnitudes. */
export function reduceNorm(x: Tensor, axes: readonly number[], order: number, keep = false): Tensor {
  const wide = widened(x);
  const type = realTypeOf(wide.type);
  const sumOf = (term: (value: Scalar) => Scalar): Tensor => reduceSum(wide.map(term), axes);
  const norm = (): Tensor => {
    if (order === 0) return sumOf((value) => value.ne(0).convert(type));
    if (order === 2) return sumOf(squaredMagnitude).map((sum) => sum.sqrt());
    const magnitudes = wide.map((value) => value.abs());
    if (order === -Infinity) return reduceMin(magnitudes, axes);
    if (order === Infinity) return reduceMax(magnitudes, axes).map((peak) => peak.max(0));
    const raise = (exponent: number) => (value: Scalar) => power(value, value.like(exponent));
    return reduceSum(magnitudes.map(raise(order)), axes).map(raise(1 / order));
  };
  return keeping(norm().convert(realTypeOf(x.type)), x, axes, keep);
}

export interface Extreme {
  readonly which: 'min' | 'max';
  /** Whether the last of equal elements is chosen, rather than the first. */
  readonly last?: boolean;
  readonly keep?: boolean;
}

/** Whether `a` is strictly more extreme than `b`. A NaN is more so than any number. */
function surpasses(which: Extreme['which'], a: Scalar, b: Scalar): Scalar {
  const isBeyond = a.compare(which === 'max' ? 'gt' : 'lt', b);
  return domainOf(a.type) === 'float' ? isBeyond.or(a.isNaN().and(b.eq(b))) : isBeyond;
}

/** The extreme elements along an axis, and their positions as `i64`. */
export function reduceExtreme(x: Tensor, along: number, extreme: Extreme): [values: Tensor, positions: Tensor] {
  const { builder, shape } = x;
  const { which, last = false, keep = false } = extreme;
  const axis = normaliseAxis(builder, along, x.rank);
  builder.requireAtMost(1, shape[axis], (show) => `axis ${axis} of the shape ${show(shape)} has no ${which}imum`);
  const wide = x.type === i1 ? x.convert(i32) : widened(x);
  const initial = [limitsOf(wide.type)[which === 'max' ? 0 : 1], last ? -1 : dims.MAX_SIZE];
  const operands = [wide, iota(builder, shape, axis, i32)];
  const [values, positions] = reduce(operands, initial, [axis], ([best, bestAt], [next, nextAt]) => {
    const winsTie = nextAt.compare(last ? 'gt' : 'lt', bestAt).and(surpasses(which, best, next).not());
    const wins = surpasses(which, next, best).or(winsTie);
    return [wins.select(next, best), wins.select(nextAt, bestAt)];
  });
  return [keeping(values.convert(x.type), x, [axis], keep), keeping(positions.convert(i64), x, [axis], keep)];
}
