// `tensor.extract`, whose indices are clamped. Lanes that stay neighbours after clamping are still one load.
import { dims, type Dim, type Value as Source } from '@weft/ir-core';
import { computeType, type Value } from '@weft/kernel-ir';
import { storageOf, type Index } from '../dispatch/views.ts';
import type { Evaluation } from './evaluation.ts';
import type { KernelWriter } from './kernel-writer.ts';

export function extract(evaluation: Evaluation, source: Source, index: Index): Value {
  const { k } = evaluation;
  const { b } = k;
  const shape = k.dispatch.shapeOf(source);
  const nothing = b.constant(computeType(storageOf(source)), 0);
  if (shape.includes(0)) return nothing;

  const clamp = (position: Dim, axis: number): Dim => {
    if (k.isWithin(position, shape[axis])) return position;
    return k.counter(b.max(b.min(k.value(position), k.value(dims.sub(shape[axis], 1))), 0), shape[axis]);
  };
  const isRun = (position: Dim): boolean => k.lanesOf([position]) > 1 && k.runOf(position) !== undefined;
  // A run is not clamped for now, since that would make the load a gather.
  const hoped = index.map((position, axis) =>
    isRun(position) ? asOneTerm(k, position, shape[axis]) : clamp(position, axis),
  );
  const lanes = k.lanesOf(hoped);
  const read = (at: Index): Value[] => [b.splat(evaluation.nested().element(source, at), lanes)];
  const readIfAny = (at: Index): Value[] => {
    const doubtful = shape.filter((size, axis) => dims.bounds(size).min <= 0 && !k.isWithin(index[axis], size));
    const hasElements = doubtful.reduce((all, size) => b.and(all, b.gt(k.value(size), 0)), b.constant('i1', 1));
    return [
      ...b.if(
        hasElements,
        () => read(at),
        () => [b.splat(nothing, lanes)],
      ),
    ];
  };

  const isScattered = hoped.some((position) => !k.runOf(position));
  const stayInside = isScattered
    ? undefined
    : areInside(
        k,
        hoped.map((position) => (isRun(position) ? position : undefined)),
        shape,
      );
  if (!stayInside) return readIfAny(hoped.map(clamp))[0];
  return b.if(
    stayInside,
    () => readIfAny(hoped),
    () => readIfAny(hoped.map(clamp)),
  )[0];
}

/**
 * The same position, with its first lane as one symbol unless it is known to be within `size`. Terms that come from data may
 * overflow and yet sum to a position inside. An address is built a term at a time, and one of 64 bits would not wrap back.
 */
export function asOneTerm(k: KernelWriter, position: Dim, size: Dim): Dim {
  const first = k.isWithin(position, size) ? undefined : k.runOf(position)?.first;
  if (typeof first !== 'object' || first.terms.length < 2) return position;
  return dims.add(dims.sub(position, first), k.symbol(k.value(first)));
}

/**
 * A scalar that says whether every lane of the given positions is inside `shape`. There is none unless the lanes of
 * each position are a short constant apart: the first and last lanes then vouch for the others.
 */
export function areInside(
  k: KernelWriter,
  index: readonly (Dim | undefined)[],
  shape: readonly Dim[],
): Value | undefined {
  const { b } = k;
  let inside = b.constant('i1', 1);
  for (const [axis, position] of index.entries()) {
    if (position === undefined || k.isWithin(position, shape[axis])) continue;
    const run = k.runOf(position);
    if (!run || typeof run.stride !== 'number' || Math.abs(run.stride * run.lanes) >= 2 ** 31) return undefined;
    for (const end of [run.first, dims.add(run.first, run.stride * (run.lanes - 1))]) {
      inside = b.and(inside, b.apply('ltU', k.value(end), k.value(shape[axis])));
    }
  }
  return inside;
}
