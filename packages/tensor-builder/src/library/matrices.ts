// A batch of matrices, for algorithms that are written for one of them.
import { dims, i32, type Dim } from '@weft/ir-core';
import { mantissaWidthOf, realTypeOf, type ElementType } from '../element-types.ts';
import { generate } from '../ops/elementwise.ts';
import { conjugate, orderOf } from '../ops/linear-algebra.ts';
import { Scalar } from '../scalar/scalar.ts';
import type { Shape } from '../shapes.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';
import { reduceMax, reduceMin } from './reductions.ts';

/** Gives an element of what `x` holds for the present member of the batch. */
export type Reader = (x: Tensor, ...position: (Scalar | Dim)[]) => Scalar;

/** The sizes and the type that the matrices of a batch share. */
export class Matrices {
  readonly builder: TensorBuilder;
  readonly type: ElementType;
  readonly batch: Shape;
  readonly height: Dim;
  readonly width: Dim;
  /** The length of the diagonal. */
  readonly steps: Dim;

  constructor(a: Tensor) {
    if (a.rank < 2 || realTypeOf(a.type).kind !== 'float') {
      a.builder.invalid(`expected matrices of floats or complex numbers, but found ${a}`);
    }
    this.builder = a.builder;
    this.type = a.type;
    this.batch = a.shape.slice(0, -2);
    [this.height, this.width] = a.shape.slice(-2);
    this.steps = a.builder.areEqual(this.height, this.width) ? this.height : dims.min(this.height, this.width);
  }

  /** A tensor of these sizes for each member. */
  each(sizes: Shape, compute: (read: Reader, ...position: Scalar[]) => Scalar): Tensor {
    const { builder, batch } = this;
    return generate(builder, [...batch, ...sizes], (position) => {
      const member = position.slice(0, batch.length);
      return compute((x, ...own) => x.at([...member, ...own]), ...position.slice(batch.length));
    });
  }

  /** The first columns of an identity as tall as each member. */
  identity(width: Dim): Tensor {
    return this.each([this.height, width], (_, row, column) => row.eq(column).convert(this.type));
  }

  /** `list` with one element replaced, for each member. */
  replace(list: Tensor, place: Dim, element: Tensor): Tensor {
    return this.each(list.shape.slice(-1), (read, at) => at.eq(place).select(read(element), read(list, at)));
  }
}

/** Where position `at` takes its element from, when `one` and `other` change places. */
export function swapping(at: Scalar, one: Dim, other: Scalar): Scalar {
  const place = other.convert(at.type);
  return at.eq(one).select(place, at.eq(place).select(at.like(one), at));
}

/** The conjugate transpose. */
export function adjoint(a: Tensor): Tensor {
  return conjugate(a.transpose());
}

/** The diagonal that is `offset` above the main one. */
export function diagonalOf(a: Tensor, offset = 0): Tensor {
  const matrices = new Matrices(a);
  const [top, left] = [Math.max(-offset, 0), Math.max(offset, 0)];
  const length =
    offset === 0 ? matrices.steps : dims.min(dims.sub(matrices.height, top), dims.sub(matrices.width, left));
  return matrices.each([dims.max(length, 0)], (read, at) => read(a, at.add(top), at.add(left)));
}

/** One triangle of `own` with its diagonal, and the rest from `other`. */
export function joinTriangles(own: Tensor, other: Tensor, isLower: boolean): Tensor {
  return new Matrices(own).each(own.shape.slice(-2), (read, row, column) =>
    row.compare(isLower ? 'ge' : 'le', column).select(read(own, row, column), read(other, row, column)),
  );
}

/** The Hermitian matrices that one triangle stands for. The imaginary part of the diagonal is not read. */
export function hermitianFrom(a: Tensor, isLower: boolean): Tensor {
  const matrices = new Matrices(a);
  const size = orderOf(a);
  const whole = joinTriangles(a, adjoint(a), isLower);
  if (a.type.kind !== 'complex') return whole;
  return matrices.each([size, size], (read, row, column) => {
    const value = read(whole, row, column);
    return row.eq(column).select(value.real.convert(a.type), value);
  });
}

/** LAPACK's status for each list: the first place that is faulty, counted from 1, or else 0. */
export function firstFault(lists: Tensor, isFaulty: (value: Scalar) => Scalar): Tensor {
  const places = generate(lists.builder, lists.shape, (position) =>
    isFaulty(lists.at(position)).select(position[lists.rank - 1].convert(i32).add(1), dims.MAX_SIZE),
  );
  return reduceMin(places, [-1]).map((place) => place.eq(dims.MAX_SIZE).select(0, place));
}

/** The gap between 1 and the next number of the type of `x`. */
export function epsilonOf(x: Tensor | Scalar): number {
  return 2 ** -mantissaWidthOf(realTypeOf(x.type));
}

/** The larger of a number's parts, in magnitude. */
export function peakOf(value: Scalar): Scalar {
  return value.type.kind === 'complex' ? value.real.abs().max(value.imag.abs()) : value.abs();
}

/** The sum of its parts' magnitudes, by which LAPACK chooses a pivot. */
export function pivotSizeOf({ real, imag }: Scalar): Scalar {
  return real.abs().add(imag.abs());
}

/** Just under 1 / ln 2, so that no exponent rounds up out of range. */
const DOUBLINGS_PER_E = 1.44;

/** A power of 2 near `peak`. Dividing by it is exact, and keeps squares from overflowing or underflowing. */
export function unitNear(peak: Scalar): Scalar {
  return peak.gt(0).select(peak.like(2).pow(peak.log().mul(DOUBLINGS_PER_E).trunc()), 1);
}

/** `value` divided by a real number. */
export function over(value: Scalar, divisor: Scalar): Scalar {
  return value.type.kind === 'complex'
    ? Scalar.complex(value.real.div(divisor), value.imag.div(divisor))
    : value.div(divisor);
}

/** `value` times a real number. */
export function times(value: Scalar, factor: Scalar): Scalar {
  return value.type.kind === 'complex'
    ? Scalar.complex(value.real.mul(factor), value.imag.mul(factor))
    : value.mul(factor);
}

export interface Normalised {
  readonly scaled: Tensor;
  /** What each matrix was divided by. */
  readonly unit: Tensor;
  /** Whether each is free of NaN and infinities. */
  readonly isFinite: Tensor;
}

/** Sums of the squares of numbers up to this size fit an `f32`. Scaling further down would only lose small elements. */
const ROOMY = 2 ** 40;

/** Up to this size, scaling to 1 loses next to nothing, and keeps the squares in range if they are demoted to `f16`. */
const HARMLESS = 2 ** 15;

/** Scales each matrix so that its largest element lies between about 1 and `ROOMY`. */
export function normalise(a: Tensor): Normalised {
  const peak = reduceMax(a.map(peakOf), [-2, -1]);
  const unit = peak.map(unitNear).map((near) => near.le(HARMLESS).select(near, near.div(ROOMY).max(1)));
  const scaled = new Matrices(a).each(a.shape.slice(-2), (read, ...at) => over(read(a, ...at), read(unit)));
  return { scaled, unit, isFinite: peak.map((value) => value.lt(Infinity)) };
}
