// The loops that templates are made of: over work items, and over an axis in vectors.
import { dims, type Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import type { Index, KernelWriter } from '@weft/schedule-core';
import type { ItemWriter } from './item-writer.ts';
import type { CpuCapabilities } from './capabilities.ts';

/** The kernel IR has no shorter vector. */
export const MIN_LANES = 4;

/** What an element costs outside a vector, against one inside. */
export const SCALAR_PENALTY = 4;

/** Nested loops from zero. */
export function forEachIndex(k: KernelWriter, extents: readonly Dim[], body: (index: Index) => void): void {
  if (extents.length === 0) return body([]);
  k.b.loop(0, k.value(extents[0]), 1, (step) => {
    const counter = k.counter(step, extents[0]);
    forEachIndex(k, extents.slice(1), (rest) => body([counter, ...rest]));
  });
}

/**
 * Visits the kernel's items, which number the points of `extents` in row-major order. The last axis is a true inner loop,
 * so a position is divided out only once for each run of it.
 */
export function forEachItem(
  k: ItemWriter,
  extents: readonly Dim[],
  body: (index: Index) => void,
  end: Value = k.end,
): void {
  const { b } = k;
  const [last, ...outer] = [...extents.keys()].filter((axis) => extents[axis] !== 1).reverse();
  const index: Dim[] = extents.map(() => 0);
  const loopInside = (from: Value, to: Value): void =>
    b.loop(from, to, 1, (step) => body(index.with(last, k.counter(step, extents[last]))));
  if (last === undefined) return b.when(b.lt(k.begin, end), () => body(index));
  if (outer.length === 0) return loopInside(k.begin, end);

  const length = k.value(extents[last]);
  b.loop(b.divU(k.begin, length), b.add(b.divU(b.sub(end, 1), length), 1), 1, (run) => {
    let rest = run;
    for (const axis of outer) {
      const extent = k.value(extents[axis]);
      const quotient = axis === outer.at(-1) ? b.index(0) : b.divU(rest, extent);
      index[axis] = k.counter(b.sub(rest, b.mul(quotient, extent)), extents[axis]);
      rest = quotient;
    }
    const first = b.mul(run, length);
    loopInside(b.max(b.sub(k.begin, first), 0), b.min(b.sub(end, first), length));
  });
}

/**
 * The positions in step `step` of an axis that is taken `lanes` at a time. The last step moves back to end with the axis,
 * so it repeats some elements but needs no code of its own. The axis must hold at least one whole step.
 */
export function vectorAt(k: KernelWriter, step: Dim, lanes: number, extent: Dim): Dim {
  return k.below(k.vector(startAt(k, step, lanes, extent), lanes), extent);
}

/** The first of those positions. */
export function startAt(k: KernelWriter, step: Dim, lanes: number, extent: Dim): Dim {
  const start = dims.mul(step, lanes);
  if (dims.mod(extent, lanes) === 0) return start;
  const latest = dims.sub(extent, lanes);
  return k.counter(k.b.min(k.value(start), k.value(latest)), dims.add(latest, 1));
}

/** Code that runs less than this often is not worth the size of interleaving it. */
const FEW_ELEMENTS = 256;

/** An axis that turns out shorter than its step runs as scalar code, so a dynamic one takes no more than this. */
const MOST_DYNAMIC_LANES = 16;

/** How many elements to take at a time along an axis of `extent`, out of `total` in all. */
export function chooseLanes(cpu: CpuCapabilities, extent: Dim, total: Dim, isWide: boolean): number {
  const most = dims.isAtMost(total, FEW_ELEMENTS) ? cpu.lanes : (cpu.lanes * cpu.interleave) / (isWide ? 2 : 1);
  if (typeof extent !== 'number') return Math.min(Math.max(most, MIN_LANES), MOST_DYNAMIC_LANES);
  if (extent < MIN_LANES) return 1;
  // A step costs its lanes, repeated ones too, and about half a register more.
  const costWith = (lanes: number): number => Math.ceil(extent / lanes) * (Math.max(lanes, cpu.lanes) + cpu.lanes / 2);
  let best = MIN_LANES;
  for (let lanes = best; lanes <= Math.min(most, extent); lanes *= 2)
    if (costWith(lanes) <= costWith(best)) best = lanes;
  return best;
}

/** Work items that cover a shape, with vectors along its last axis. */
export interface VectorItems {
  readonly items: Dim;
  /** The elements in an item, weighted by `SCALAR_PENALTY` where they are not in vectors. */
  readonly weight: Dim;
  /** `body` may see an element twice, so it must not update memory in place. */
  forEach(k: ItemWriter, body: (index: Index) => void): void;
}

/** A row of no more steps than this is one item, so that the inner loop has a constant length. */
const SHORT_ROW = 8;

export function vectorItems(extents: readonly Dim[], lanes: number): VectorItems {
  if (extents.length === 0) return { items: 1, weight: SCALAR_PENALTY, forEach: (_, body) => body([]) };
  const [outer, extent] = [extents.slice(0, -1), extents[extents.length - 1]];
  const steps = dims.ceilDiv(extent, lanes);
  const isShort = outer.length > 0 && steps !== 0 && dims.isAtMost(steps, SHORT_ROW);
  const [shared, inside] = isShort ? [outer, [steps]] : [[...outer, steps], []];
  const inVectors = (k: ItemWriter, body: (index: Index) => void): void =>
    forEachItem(k, shared, (item) =>
      forEachIndex(k, inside, (rest) => {
        const index = [...item, ...rest];
        body(index.with(-1, vectorAt(k, index[outer.length], lanes, extent)));
      }),
    );
  // Rows that turn out shorter than a vector are an item each.
  const singly = (k: ItemWriter, body: (index: Index) => void): void =>
    forEachItem(k, outer, (item) => forEachIndex(k, [extent], (rest) => body([...item, ...rest])));
  return {
    items: dims.product(shared),
    weight: dims.product([...inside, lanes === 1 ? SCALAR_PENALTY : lanes]),
    forEach(k, body) {
      if (lanes === 1) return inVectors(k, body);
      k.b.when(
        k.b.ge(k.value(extent), lanes),
        () => inVectors(k, body),
        () => singly(k, body),
      );
    },
  };
}
