// An element of a padded tensor. A vector that hangs over the edge of a row is gathered, and masked.
import type { LoopNest } from '@weft/dialect-linalg';
import { tensor } from '@weft/dialect-standard';
import { dims, type Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { movesForward, paddingOf, type Padding } from '../dispatch/padding.ts';
import { offsetAt, storageOf, type Index } from '../dispatch/views.ts';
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
  if (k.avoidsBranches) return masked(evaluation, padding, index, filler);

  const clamp = (position: Dim, axis: number): Dim =>
    k.symbol(b.max(b.min(k.value(position), k.value(dims.sub(shape[axis], 1))), 0));
  const gathered = (): Value =>
    choose(
      b.gt(k.value(dims.product(across.map((axis) => shape[axis]))), 0),
      () => read(index.map((position, axis) => (across.includes(axis) ? clamp(position, axis) : position))),
      () => filler,
    );
  const atEdge = (): Value => {
    const isInside = across.map((axis) => b.apply('ltU', k.value(index[axis]), k.value(shape[axis])));
    return b.select(
      isInside.reduce((all, each) => b.and(all, each)),
      gathered(),
      filler,
    );
  };
  const inRow = (): Value => (across.length === 0 ? read() : choose(areInside(k, along(across), shape), read, atEdge));
  return choose(areInside(k, along(axes.filter((axis) => !across.includes(axis))), shape), inRow, () => filler);
}

/** Reads the first element along any axis that `index` is outside. The caller must see to it that there is one. */
function masked(evaluation: Evaluation, { source, axes }: Padding, index: Index, filler: Value): Value {
  const { k } = evaluation;
  const [{ b }, shape] = [k, k.dispatch.shapeOf(source)];
  let isInside = b.constant('i1', 1);
  const safe = index.map((position, axis) => {
    if (!axes.includes(axis) || k.isWithin(position, shape[axis])) return position;
    const fits = b.apply('ltU', k.value(position), k.value(shape[axis]));
    isInside = b.and(isInside, fits);
    return k.counter(b.select(fits, k.value(position), 0), shape[axis]);
  });
  return b.select(isInside, evaluation.element(source, safe), filler);
}

/** Runs a reduction's loops. Where its whole window is inside a pad's source, they read that with no test for each tap. */
export function withinWindow(
  evaluation: Evaluation,
  nest: LoopNest,
  index: Index,
  reduce: (evaluation: Evaluation) => readonly Value[],
): readonly Value[] {
  const { k } = evaluation;
  const input = nest.inputs.find(({ value }) => tensor.pad.is(value.definingOp) && !evaluation.isStored(value));
  const padding = input && movesForward(input) ? paddingOf(k.dispatch, input.value) : undefined;
  const view = padding && k.dispatch.viewOf(padding.source);
  if (!input || !padding || !view || k.avoidsBranches) return reduce(evaluation);
  const reduced = k.dispatch.extentsOf(nest).slice(nest.parallelCount);
  const [first, last] = [reduced.map(() => 0), reduced.map((extent) => dims.sub(extent, 1))].map((taps) => {
    const position = padding.within(input.map.apply([...index, ...taps]));
    const padded = position.map((at, axis) => (padding.axes.includes(axis) ? at : undefined));
    return areInside(k, padded, k.dispatch.shapeOf(padding.source));
  });
  if (!first || !last) return reduce(evaluation);
  const unchecked = (): readonly Value[] => {
    const inside = evaluation.nested();
    inside.defineStored(input.value, { ...view, offset: offsetAt(view, padding.within(view.strides.map(() => 0))) });
    return reduce(inside);
  };
  return k.b.if(k.b.and(first, last), unchecked, () => reduce(evaluation));
}
