// Running sums, products and extremes along an axis.
import { dims, i32, i64, type Dim } from '@weft/ir-core';
import type { Literal } from '../element-types.ts';
import { generate } from '../ops/elementwise.ts';
import { scan } from '../ops/scan.ts';
import type { Scalar } from '../scalar/scalar.ts';
import type { Tensor } from '../tensor.ts';
import { logAddExp } from './arithmetic.ts';
import { widened } from './reductions.ts';
import { checkedAxis, sizesAround } from './run-time-axes.ts';

const OPERATIONS = {
  sum: { identity: 0, combine: (a, b) => a.add(b) },
  product: { identity: 1, combine: (a, b) => a.mul(b) },
  logSumExp: { identity: -Infinity, combine: logAddExp },
} satisfies Record<string, { identity: Literal; combine: (a: Scalar, b: Scalar) => Scalar }>;

/** What `cumulative` accumulates, and in which direction. */
export interface Accumulation {
  readonly operation: keyof typeof OPERATIONS;
  /** Whether to start from the end. */
  readonly reverse?: boolean;
  /** Whether each result leaves out its own element. */
  readonly exclusive?: boolean;
}

/** Narrow floats accumulate in f32. The axis may be known only at run time. */
export function cumulative(x: Tensor, along: Dim, accumulation: Accumulation): Tensor {
  const { operation, reverse = false, exclusive = false } = accumulation;
  const axis = checkedAxis(x, along);
  if (typeof axis !== 'number')
    return cumulative(x.reshape(sizesAround(x.shape, axis)), 1, accumulation).reshape(x.shape);
  const { identity, combine } = OPERATIONS[operation];
  const wide = widened(x);
  const delayed = (position: Scalar[]): Scalar => {
    const at = position[axis];
    const isFirst = at.eq(reverse ? dims.sub(x.shape[axis], 1) : 0);
    return isFirst.select(identity, wide.at(position.with(axis, at.add(reverse ? 1 : -1))));
  };
  return scan(exclusive ? generate(x.builder, x.shape, delayed) : wide, axis, combine, { reverse }).convert(x.type);
}

/** The extreme so far, which is NaN once any element is, and the last position that held it. */
export function cumulativeExtreme(x: Tensor, axis: number, which: 'min' | 'max'): [values: Tensor, positions: Tensor] {
  const values = scan(x, axis, (a, b) => a[which](b));
  const records = generate(x.builder, x.shape, (position) => {
    const own = x.at(position);
    return own.eq(values.at(position)).or(own.isNaN()).select(position[axis].convert(i32), 0);
  });
  return [values, scan(records, axis, (a, b) => a.max(b)).convert(i64)];
}
