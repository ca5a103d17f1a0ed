// How the shared routines read an operand: four elements at a time, wherever a table of offsets says that they are.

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

export function widen(b: KernelBuilder, { widenings, sum }: Factor, loaded: Value): Value {
  const widened = widenings.reduce((value, { to, unsigned }) => {
    const convert = (type: NumberType) => (unsigned ? b.convertU(value, type) : b.convert(value, type));
    // Only an integer is widened to a narrow float. An f64 holds it without rounding it twice.
    return to === 'f16' || to === 'bf16' ? b.roundTo(to, convert('f64')) : convert(to);
  }, loaded);
  return b.convert(widened, sum);
}

/** From each of `origins`, loads the group of elements whose offsets are in `table` from `position` on. */
export function loadGroups(
  b: KernelBuilder,
  factor: Factor,
  origins: readonly Value[],
  table: Value,
  position: Value,
): Value[] {
  const { storage } = factor;
  const entries = b.advance('i32', table, position);
  const first = b.load('i32', entries, 0);
  const isScattered = b.any(
    b.ne(b.load('i32', entries, 0, GROUP), b.add(b.loadSplat('i32', entries, 0, GROUP), b.iota(GROUP))),
  );
  const gather = () => {
    const offsets = b.pack(range(GROUP).map((lane) => b.load('i32', entries, lane)));
    return origins.map((origin) => b.gather(storage, origin, offsets));
  };
  const groups = b.if(isScattered, gather, () => origins.map((origin) => b.load(storage, origin, first, GROUP)));
  return groups.map((group) => widen(b, factor, group));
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
