// How the shared routines read an operand: four elements at a time, wherever tables of offsets say that they are.
import { i32, pointerType, type KernelBuilder, type Value, type ValueType } from '@weft/kernel-ir';
import { constantElement } from '@weft/schedule-core';
import { GROUP, range, widen, type Factor } from './factor.ts';

/** Which way an operand's neighbours in memory lie: along its rows or columns, or along the loops that are summed. */
export type Grain = 'lanes' | 'depth';

/** For each point along some loops, an i32 in each table. */
export interface Table {
  /** Where the point's element is. */
  readonly offsets: Value;
  /** How many points from this one on are neighbours in memory. It may be less than the truth, and zero. */
  readonly runs: Value;
  /** For a padded operand, the marks of its `Border`. */
  readonly marks?: Value;
}

/** The offsets from some pointer that are within the operand's memory. Those of padding may not be. */
export interface Bounds {
  readonly least: Value;
  readonly end: Value;
}

/** Part of an operand. Its lanes are the rows of a left operand, or the columns of a right one. */
export interface Block {
  readonly source: Value;
  readonly laneTable: Table;
  readonly lanes: Value;
  readonly depthTable: Table;
  readonly depth: Value;
  /** Only a padded operand has them. */
  readonly bounds?: Bounds;
}

/** A routine that takes a block has these parameters last. It is told the runs along its grain alone. */
export function blockParameters({ filler }: Factor): ValueType[] {
  const padding = filler ? [pointerType, pointerType, i32, i32] : [];
  return [pointerType, pointerType, i32, pointerType, i32, pointerType, ...padding];
}

export function blockArguments({ source, laneTable, lanes, depthTable, depth, bounds }: Block, grain: Grain): Value[] {
  const { runs } = grain === 'lanes' ? laneTable : depthTable;
  const padding = [laneTable.marks, depthTable.marks, bounds?.least, bounds?.end].filter(
    (value) => value !== undefined,
  );
  return [source, laneTable.offsets, lanes, depthTable.offsets, depth, runs, ...(bounds ? padding : [])];
}

/** The block that a routine was given. */
export function blockFrom(values: readonly Value[]): Block {
  const [source, laneOffsets, lanes, depthOffsets, depth, runs, laneMarks, depthMarks, least, end] = values;
  return {
    source,
    laneTable: { offsets: laneOffsets, runs, marks: laneMarks },
    lanes,
    depthTable: { offsets: depthOffsets, runs, marks: depthMarks },
    depth,
    bounds: least && { least, end },
  };
}

/** A lane or a step of the depth, from which the other table's offsets count. */
interface Origin {
  readonly pointer: Value;
  readonly padded?: Bounds & { readonly mark: Value };
}

/** The origins of `count` entries of one of the block's tables, from `position` on. */
export function originsAt(
  b: KernelBuilder,
  { storage }: Factor,
  { source, bounds }: Block,
  { offsets, marks }: Table,
  position: Value,
  count = GROUP,
): Origin[] {
  const entryOf = (table: Value, entry: number): Value => b.load('i32', b.advance('i32', table, position), entry);
  return range(count).map((entry) => {
    const offset = entryOf(offsets, entry);
    const pointer = b.advance(storage, source, offset);
    if (!marks || !bounds) return { pointer };
    const [least, end] = [bounds.least, bounds.end].map((bound) => b.sub(bound, offset));
    return { pointer, padded: { least, end, mark: entryOf(marks, entry) } };
  });
}

/** Widens what `load` gives, and puts the filler in the lanes whose `marks` share a bit with `own`. */
function masked(
  b: KernelBuilder,
  factor: Factor,
  own: Value | undefined,
  marks: Value | undefined,
  load: (isInside?: Value) => Value,
): Value {
  if (!own || !marks || !factor.filler) return widen(b, factor, load());
  const isInside = b.eq(b.and(marks, own), 0);
  const filler = widen(b, factor, constantElement(b, factor.filler, factor.storage));
  return b.select(isInside, widen(b, factor, load(isInside)), filler);
}

/** The element at one point of `table` as seen from each of `origins`, in the lanes of a vector. */
export function acrossOrigins(
  b: KernelBuilder,
  factor: Factor,
  origins: readonly Origin[],
  table: Table,
  position: Value,
): Value {
  const offset = b.load('i32', table.offsets, position);
  const mark = table.marks && b.load('i32', table.marks, position);
  return b.pack(
    origins.map(({ pointer, padded }) =>
      masked(b, factor, padded?.mark, mark, (isInside) =>
        b.load(factor.storage, pointer, isInside && padded ? b.select(isInside, offset, padded.least) : offset),
      ),
    ),
  );
}

type Fold = (position: Value, groups: readonly Value[], carried: readonly Value[]) => readonly Value[];

/**
 * Visits the first `count` points of a table a group at a time, carrying values. `next` is given the group's elements
 * as seen from each of `origins`.
 */
export function foldGroups(
  b: KernelBuilder,
  factor: Factor,
  origins: readonly Origin[],
  table: Table,
  count: Value,
  initial: readonly Value[],
  next: Fold,
): readonly Value[] {
  const fold = (from: readonly Origin[]) => () => foldRuns(b, factor, from, table, count, initial, next);
  const marks = origins.flatMap(({ padded }) => padded?.mark ?? []);
  if (marks.length === 0) return fold(origins)();
  // Most windows lie wholly inside the image.
  const isInterior = b.eq(
    marks.reduce((all, mark) => b.or(all, mark)),
    0,
  );
  return b.if(isInterior, fold(origins.map(({ pointer }) => ({ pointer }))), fold(origins));
}

function foldRuns(
  b: KernelBuilder,
  factor: Factor,
  origins: readonly Origin[],
  { offsets, runs, marks }: Table,
  count: Value,
  initial: readonly Value[],
  next: Fold,
): readonly Value[] {
  const { storage } = factor;
  const ownMarks = origins.map(({ padded }) => padded && b.splat(padded.mark, GROUP));
  const step = (position: Value, carried: readonly Value[], load: (origin: Origin, isInside?: Value) => Value) => {
    const group = ownMarks[0] && marks && b.load('i32', marks, position, GROUP);
    const elementsFrom = (origin: Origin, at: number) =>
      masked(b, factor, ownMarks[at], group, (isInside) => load(origin, isInside));
    return next(position, origins.map(elementsFrom), carried);
  };
  const bounds = origins.flatMap(({ padded }) => padded ?? []);
  const common =
    bounds.length === 0
      ? undefined
      : bounds.reduce((x: Bounds, y) => ({ least: b.max(x.least, y.least), end: b.min(x.end, y.end) }), bounds[0]);
  /** A run reads on through padding, into the next row, as long as it stays within memory. */
  const runAt = (start: Value): Value => {
    const run = b.load('i32', runs, start);
    if (!common) return run;
    const first = b.load('i32', offsets, start);
    return b.select(b.lt(first, common.least), b.index(0), b.min(run, b.sub(common.end, first)));
  };
  const advance = ([start, ...carried]: readonly Value[]) => {
    const entries = b.advance('i32', offsets, start);
    const stop = b.min(b.add(start, b.and(runAt(start), -GROUP)), count);
    const inRun = () => {
      const shift = b.sub(b.load('i32', entries, 0), start);
      const loadAt = (position: Value) => (origin: Origin) =>
        b.load(storage, b.advance(storage, origin.pointer, shift), position, GROUP);
      return [
        stop,
        ...b.for(start, stop, GROUP, carried, (position, values) => step(position, values, loadAt(position))),
      ];
    };
    const scattered = () => {
      const places = b.pack(range(GROUP).map((lane) => b.load('i32', entries, lane)));
      const gather = ({ pointer, padded }: Origin, isInside?: Value) =>
        b.gather(storage, pointer, isInside && padded ? b.select(isInside, places, padded.least) : places);
      return [b.add(start, GROUP), ...step(start, carried, gather)];
    };
    return b.if(b.lt(start, stop), inRun, scattered);
  };
  return b.while([b.index(0), ...initial], ([start]) => b.lt(start, count), advance).slice(1);
}

/** As `foldGroups`, with nothing to carry. */
export function forEachGroup(
  b: KernelBuilder,
  factor: Factor,
  origins: readonly Origin[],
  table: Table,
  count: Value,
  body: (position: Value, groups: readonly Value[]) => void,
): void {
  foldGroups(b, factor, origins, table, count, [], (position, groups) => {
    body(position, groups);
    return [];
  });
}
