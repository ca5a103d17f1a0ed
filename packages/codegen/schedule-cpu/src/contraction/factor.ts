// How the shared routines read an operand: four elements at a time, wherever a table of offsets says that they are.

import { bitWidth, computeType, isNarrowFloat, isSubByteInteger } from '@weft/kernel-ir';
import type { KernelBuilder, NumberType, StorageType, Value } from '@weft/kernel-ir';

/** Routines move blocks of this many elements each way. */
export const GROUP = 4;

export const range = (length: number): number[] => Array.from({ length }, (_, at) => at);

/** One conversion on the way from an operand's memory to the type of the sum. */
export interface Widening {
  readonly to: StorageType;
  readonly unsigned: boolean;
}

/** The type of an operand's elements. */
export interface Factor {
  readonly storage: StorageType;
  readonly widenings: readonly Widening[];
  /** What products are summed in. */
  readonly sum: NumberType;
}

/** Spells out all that a routine which reads the factor depends on. */
export function factorName({ storage, widenings, sum }: Factor): string {
  const steps = widenings.map(({ to, unsigned }) => (unsigned ? `u${to}` : to));
  return [...new Set([storage, ...steps, sum])].join('_');
}

/** Whether a factor of a sum in i32 always fits 16 signed bits, so that two can share a word. */
export function fitsHalfWord({ storage, widenings, sum }: Factor): boolean {
  return sum === 'i32' && widenings.length <= 1 && bitWidth(storage) + Number(widenings.at(0)?.unsigned ?? 0) <= 16;
}

export function widen(b: KernelBuilder, { storage, widenings, sum }: Factor, loaded: Value): Value {
  const widened = widenings.reduce((held, { to, unsigned }, at) => {
    const from = at > 0 ? widenings[at - 1].to : storage;
    const value = isSubByteInteger(from) ? b.extendBits(held, bitWidth(from), !unsigned) : held;
    const convert = (type: NumberType) => (unsigned ? b.convertU(value, type) : b.convert(value, type));
    // An f64 holds an integer on its way to a narrow float without rounding it twice.
    return isNarrowFloat(to) && !isNarrowFloat(from) ? b.roundTo(to, convert('f64')) : convert(computeType(to));
  }, loaded);
  return b.convert(widened, sum);
}

/** For each point along some loops, an i32 in each of two tables. */
export interface Table {
  /** Where the point's element is. */
  readonly offsets: Value;
  /** How many points from this one on are neighbours in memory. It may be less than the truth, and zero. */
  readonly runs: Value;
}

/**
 * Visits the first `count` points of a table a group at a time, carrying values. `next` is given the group's elements
 * as seen from each of `origins`.
 */
export function foldGroups(
  b: KernelBuilder,
  factor: Factor,
  origins: readonly Value[],
  { offsets, runs }: Table,
  count: Value,
  initial: readonly Value[],
  next: (position: Value, groups: readonly Value[], carried: readonly Value[]) => readonly Value[],
): readonly Value[] {
  const { storage } = factor;
  const step = (position: Value, carried: readonly Value[], load: (origin: Value) => Value) =>
    next(
      position,
      origins.map((origin) => widen(b, factor, load(origin))),
      carried,
    );
  const advance = ([start, ...carried]: readonly Value[]) => {
    const entries = b.advance('i32', offsets, start);
    const stop = b.min(b.add(start, b.and(b.load('i32', runs, start), -GROUP)), count);
    const inRun = () => {
      const shift = b.sub(b.load('i32', entries, 0), start);
      const loadAt = (position: Value) => (origin: Value) =>
        b.load(storage, b.advance(storage, origin, shift), position, GROUP);
      return [
        stop,
        ...b.for(start, stop, GROUP, carried, (position, values) => step(position, values, loadAt(position))),
      ];
    };
    const scattered = () => {
      const places = b.pack(range(GROUP).map((lane) => b.load('i32', entries, lane)));
      return [b.add(start, GROUP), ...step(start, carried, (origin) => b.gather(storage, origin, places))];
    };
    return b.if(b.lt(start, stop), inRun, scattered);
  };
  return b.while([b.index(0), ...initial], ([start]) => b.lt(start, count), advance).slice(1);
}

/** As `foldGroups`, with nothing to carry. */
export function forEachGroup(
  b: KernelBuilder,
  factor: Factor,
  origins: readonly Value[],
  table: Table,
  count: Value,
  body: (position: Value, groups: readonly Value[]) => void,
): void {
  foldGroups(b, factor, origins, table, count, [], (position, groups) => {
    body(position, groups);
    return [];
  });
}

/** The places in `source` that `count` entries of `table` give, from `position` on. */
export function originsAt(
  b: KernelBuilder,
  { storage }: Factor,
  source: Value,
  table: Value,
  position: Value,
  count = GROUP,
): Value[] {
  const entries = b.advance('i32', table, position);
  return range(count).map((entry) => b.advance(storage, source, b.load('i32', entries, entry)));
}
