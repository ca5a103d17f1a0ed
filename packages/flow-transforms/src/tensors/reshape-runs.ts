// What a reshape does to each axis, and to the window of a slice.
import { dims, type Dim } from '@weft/ir-core';
import type { Window } from '../views.ts';
import { exactQuotient } from './axes.ts';

/** Axes of a reshape's source and of its result that hold the same elements. None has size 1. */
export interface Run {
  readonly from: readonly number[];
  readonly to: readonly number[];
}

/** One axis of a tensor, and what a slice takes of it. */
type Cut = Readonly<Record<'whole' | 'offset' | 'size' | 'stride', Dim>>;

/** The shape of the whole tensor, and the window on it, that give the same elements in `shape`, but for axes of size 1. */
export function reshapeWindow(
  source: readonly Dim[],
  { offsets, sizes, strides }: Window,
  shape: readonly Dim[],
): { whole: Dim[]; window: Window } | undefined {
  const runs = runsOf(sizes, shape);
  if (!runs) return undefined;
  const before = source.map((whole, axis): Cut => ({
    whole,
    offset: offsets[axis],
    size: sizes[axis],
    stride: strides[axis],
  }));
  const cuts: Cut[] = [];
  let [nextFrom, nextTo] = [0, 0];
  // Between runs lie the axes of which the slice takes one position, and the result's axes of size 1.
  const skipTo = (from: number, to: number): void => {
    cuts.push(
      ...before.slice(nextFrom, from).filter(({ whole }) => whole !== 1),
      ...shape.slice(nextTo, to).map(uncut),
    );
  };
  for (const { from, to } of runs) {
    skipTo(from[0], to[0]);
    [nextFrom, nextTo] = [from[from.length - 1] + 1, to[to.length - 1] + 1];
    const after = recut(before.slice(from[0], nextFrom), shape.slice(to[0], nextTo));
    if (!after) return undefined;
    cuts.push(...after);
  }
  skipTo(before.length, shape.length);
  const all = (key: keyof Cut): Dim[] => cuts.map((cut) => cut[key]);
  const window = { offsets: all('offset'), sizes: all('size'), strides: all('stride') };
  return { whole: all('whole'), window };
}

const uncut = (size: Dim): Cut => ({ whole: size, offset: 0, size, stride: 1 });

/** The cuts of a run after it is reshaped. Only its outermost axis may be cut, and only at a step of the new one. */
function recut([outer, ...inner]: readonly Cut[], [size, ...others]: readonly Dim[]): Cut[] | undefined {
  if (inner.length === 0 && others.length === 0) return [outer];
  const isWhole = (cut: Cut): boolean => cut.size === cut.whole && cut.offset === 0 && cut.stride === 1;
  if (outer.stride !== 1 || typeof outer.offset !== 'number' || !inner.every(isWhole)) return undefined;
  const [oldStep, newStep] = [dims.product(inner.map((cut) => cut.size)), dims.product(others)];
  const inSteps = (count: Dim): Dim | undefined => (count === 0 ? 0 : exactQuotient(dims.mul(count, oldStep), newStep));
  const [whole, offset] = [outer.whole, outer.offset].map(inSteps);
  return whole === undefined || offset === undefined
    ? undefined
    : [{ whole, offset, size, stride: 1 }, ...others.map(uncut)];
}

/** The shortest runs into which a reshape falls, if its sizes are known to agree. */
export function runsOf(source: readonly Dim[], result: readonly Dim[]): Run[] | undefined {
  if (source.includes(0) || dims.product(source) !== dims.product(result)) return undefined;
  const [from, to] = [source, result].map((shape) => [...shape.keys()].filter((axis) => shape[axis] !== 1));
  const ends = to.map((axis) => dims.product(result.slice(0, axis + 1)));
  const runs: Run[] = [];
  let [fromStart, toStart] = [0, 0];
  from.forEach((axis, at) => {
    const toEnd = ends.indexOf(dims.product(source.slice(0, axis + 1))) + 1;
    if (toEnd === 0) return;
    runs.push({ from: from.slice(fromStart, at + 1), to: to.slice(toStart, toEnd) });
    [fromStart, toStart] = [at + 1, toEnd];
  });
  return runs;
}
