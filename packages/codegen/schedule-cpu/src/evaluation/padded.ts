// An element of a padded tensor. A vector that hangs over the edge of a row is still one load, and a mask.
import { dims, type Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import type { Padding } from '../dispatch/padding.ts';
import { lengthOf, offsetAt, storageOf, type Index } from '../dispatch/views.ts';
import type { Evaluation } from './evaluation.ts';
import { areInside } from './extract.ts';
import { constantElement } from './scalar-ops.ts';

export function paddedElement(evaluation: Evaluation, padding: Padding, padded: Index): Value {
  const { k } = evaluation;
  const { b, dispatch } = k;
  const { source, axes } = padding;
  const [index, shape, lanes] = [padding.within(padded), dispatch.shapeOf(source), k.lanesOf(padded)];
  const filler = b.splat(constantElement(b, padding.filler, storageOf(source)), lanes);
  const read = (at = index): Value => b.splat(evaluation.nested().element(source, at), lanes);
  const choose = (condition: Value | undefined, whenTrue: () => Value, otherwise: () => Value): Value =>
    condition
      ? b.if(
          condition,
          () => [whenTrue()],
          () => [otherwise()],
        )[0]
      : otherwise();
  const along = (wanted: readonly number[]): (Dim | undefined)[] =>
    index.map((position, axis) => (wanted.includes(axis) ? position : undefined));
  const across = axes.filter((axis) => k.lanesOf([index[axis]]) > 1);

  const clamp = (position: Dim, axis: number): Dim =>
    k.symbol(b.max(b.min(k.value(position), k.value(dims.sub(shape[axis], 1))), 0));
  const gathered = (): Value =>
    choose(
      b.gt(k.value(dims.product(across.map((axis) => shape[axis]))), 0),
      () => read(index.map((position, axis) => (across.includes(axis) ? clamp(position, axis) : position))),
      () => filler,
    );
  const atEdge = (): Value => {
    const view = dispatch.viewOf(source);
    const isInMemory = view && areInside(k, [offsetAt(view, index)], [lengthOf(view, shape)]);
    const elements = choose(isInMemory, read, gathered);
    const isInside = across.map((axis) => b.apply('ltU', k.value(index[axis]), k.value(shape[axis])));
    return b.select(
      isInside.reduce((all, each) => b.and(all, each)),
      elements,
      filler,
    );
  };
  const inRow = (): Value => (across.length === 0 ? read() : choose(areInside(k, along(across), shape), read, atEdge));
  return choose(areInside(k, along(axes.filter((axis) => !across.includes(axis))), shape), inRow, () => filler);
}
