// Padding with a tensor's own elements.
import { dims, type Dim } from '@weft/ir-core';
import { generate } from '../ops/elementwise.ts';
import { pad } from '../ops/padding.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { checkPerAxis, type Shape } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { abbreviate, greater, lesser } from './size-formulas.ts';

/** Beyond its ends, an axis mirrors about its outer elements, repeats them, or starts again. */
export type BorderMode = 'reflect' | 'edge' | 'wrap';

/** A negative amount removes elements from the result, though a border may still show them. */
export function padBorders(x: Tensor, mode: BorderMode, low: Shape, high: Shape): Tensor {
  const { builder, shape } = x;
  checkPerAxis(builder, shape, { 'low paddings': low, 'high paddings': high });
  const sizes = shape.map((size, axis) => dims.sum([low[axis], size, high[axis]]));
  builder.requireSizes(sizes);
  const sources = shape.map((size, axis) => {
    if (low[axis] === 0 && high[axis] === 0) return (at: Scalar) => at;
    builder.requireAtMost(lesser(builder, sizes[axis], 1), size, (show) => {
      return `axis ${axis} of the shape ${show(shape)} has no elements to pad with`;
    });
    return sourceOf(x, mode, size, low[axis], high[axis]);
  });
  return generate(builder, sizes, (position) => x.at(position.map((at, axis) => sources[axis](at))));
}

/** Where each position of a padded axis is read from. */
function sourceOf({ builder }: Tensor, mode: BorderMode, size: Dim, low: Dim, high: Dim): (at: Scalar) => Scalar {
  const last = dims.sub(size, 1);
  // A read clamps its index.
  if (mode === 'edge' || size === 1) return (at) => at.sub(low);
  const magnitude = (at: Scalar): Scalar => at.max(at.mul(-1));
  const folded = (at: Scalar): Scalar => at.like(last).sub(magnitude(at.sub(last)));
  if (mode === 'reflect' && builder.isAtMost(low, last) && builder.isAtMost(high, last))
    return (at) => folded(magnitude(at.sub(low)));
  const period = dims.max(mode === 'wrap' ? size : dims.mul(last, 2), 1);
  const phase = abbreviate(builder, dims.mod(dims.mul(low, -1), period));
  return mode === 'wrap' ? (at) => at.add(phase).rem(period) : (at) => folded(at.add(phase).rem(period));
}

/** Like `padBorders`, but the elements that negative amounts remove are gone before any border is made. */
export function cropAndPadBorders(x: Tensor, mode: BorderMode, low: Shape, high: Shape): Tensor {
  const { builder } = x;
  const [cutLow, cutHigh] = [low, high].map((amounts) => amounts.map((amount) => lesser(builder, amount, 0)));
  const [before, after] = [low, high].map((amounts) => amounts.map((amount) => greater(builder, amount, 0)));
  return padBorders(pad(x, 0, { low: cutLow, high: cutHigh }), mode, before, after);
}
