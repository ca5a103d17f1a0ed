// Names for the axes of tensors, which follow them through reshapes. An axis that some reshape splits is split for all
// the tensors that have it, so in the end there is one set of axes that suits them all.
import { linalg, type LoopNest } from '@weft/dialect-linalg';
import { AffineMap, dims, loop, loopsIn, type Dim, type Value } from '@weft/ir-core';
import { withShape, type Shaped } from '../views.ts';

export interface Axis {
  readonly size: Dim;
  /** Once it is split, from the outside in. */
  parts?: readonly Axis[];
}

/** What each axis of a tensor, or each loop of a nest, is made of. One of size 1 is made of nothing. */
export type Labels = readonly (readonly Axis[])[];

export function labelsFor(sizes: readonly Dim[]): Labels {
  return sizes.map((size) => (size === 1 ? [] : [{ size }]));
}

export function leavesOf(axes: readonly Axis[]): Axis[] {
  return axes.flatMap((axis) => (axis.parts ? leavesOf(axis.parts) : [axis]));
}

export function sizeOf(axes: readonly Axis[]): Dim {
  return dims.product(axes.map(({ size }) => size));
}

/** Two dynamic sizes may be equal without being one symbol. An axis that is not split then takes the size in `shape`. */
export function resized(labels: Labels, shape: readonly Dim[]): Labels {
  return labels.map((axes, at) =>
    leavesOf(axes).length === 1 && sizeOf(axes) !== shape[at] ? [{ size: shape[at] }] : axes,
  );
}

/** The labels after a reshape. If it would split an axis unevenly, or one that `canSplit` refuses, nothing is split. */
export function regroup(labels: Labels, shape: readonly Dim[], canSplit: (axis: Axis) => boolean): Labels | undefined {
  const waiting = leavesOf(labels.flat());
  const splits = new Map<Axis, Axis[]>();
  const groups = shape.map((size) => {
    const group: Axis[] = [];
    let left: Dim | undefined = size;
    while (left !== 1) {
      const axis = waiting.shift();
      if (!axis) return undefined;
      const inner: Dim | undefined = axis.size === left ? undefined : exactQuotient(axis.size, left);
      const [taken, ...rest]: Axis[] = inner === undefined ? [axis] : [{ size: left }, { size: inner }];
      if (rest.length > 0) splits.set(axis, [taken, ...rest]);
      waiting.unshift(...rest);
      group.push(taken);
      left = exactQuotient(left, taken.size);
      if (left === undefined) return undefined;
    }
    return group;
  });
  const isAllowed = leavesOf(labels.flat()).every((axis) => !splits.has(axis) || canSplit(axis));
  if (!isAllowed || waiting.length > 0 || !groups.every((group) => group !== undefined)) return undefined;
  for (const [axis, parts] of splits) axis.parts = parts;
  return groups;
}

/** Unlike a floor division, it cancels sizes that may be zero. */
export function exactQuotient(whole: Dim, part: Dim): Dim | undefined {
  if (whole === part) return 1;
  const [[coefficient, factors], [divisor, cancelled]] = [whole, part].map(factorsOf);
  for (const factor of cancelled) {
    if (!factors.includes(factor)) return undefined;
    factors.splice(factors.indexOf(factor), 1);
  }
  return coefficient > 0 && coefficient % divisor === 0 ? dims.product([coefficient / divisor, ...factors]) : undefined;
}

function factorsOf(dim: Dim): [coefficient: number, factors: Dim[]] {
  if (typeof dim === 'number') return [dim, []];
  const [term, ...others] = dim.terms;
  return others.length > 0 || dim.constant !== 0 ? [1, [dim]] : [term.coefficient, term.factors.map(dims.ofAtom)];
}

/** The type and sizes of a tensor with these axes. */
export function like(value: Value, axes: readonly Axis[]): Shaped {
  return withShape(
    value,
    axes.map(({ size }) => size),
  );
}

/** How loops over `order` index a tensor that has `axes`. */
export function mapOnto(axes: readonly Axis[], order: readonly Axis[]): AffineMap {
  return AffineMap.select(
    order.length,
    axes.map((axis) => order.indexOf(axis)),
  );
}

/**
 * The old loops in terms of new ones over `order`. No affine map multiplies by a dynamic size, so there is none if such a
 * loop's value is needed: by the body, or by a formula in a map.
 */
export function loopsAfterSplit(nest: LoopNest, loops: Labels, order: readonly Axis[]): AffineMap | undefined {
  const needed = new Set([
    ...nest.op.body.operations.map((op) => linalg.indexOp.match(op)?.dim),
    ...nest.inputs.flatMap(({ map }) => map.results.filter((_, axis) => map.positions[axis] < 0).flatMap(loopsIn)),
  ]);
  const results = loops.map((labels, position) => {
    const leaves = needed.has(position) ? leavesOf(labels) : [];
    const strides = leaves.map((_, at) => sizeOf(leaves.slice(at + 1)));
    const counters = leaves.map((axis) => loop(order.indexOf(axis)));
    return strides.every((stride) => typeof stride === 'number') ? dims.weightedSum(counters, strides) : undefined;
  });
  return results.every((result) => result !== undefined) ? AffineMap.of(order.length, results) : undefined;
}
