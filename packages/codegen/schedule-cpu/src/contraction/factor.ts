// The elements of a contraction's operand, and how they reach the type of the sum.

import type { ScalarAttribute } from '@weft/ir-core';
import { bitWidth, computeType, isNarrowFloat, isSubByteInteger } from '@weft/kernel-ir';
import type { KernelBuilder, NumberType, StorageType, Value } from '@weft/kernel-ir';

/** Routines move blocks of this many elements each way. */
export const GROUP = 4;

export const TOP_BITS = 0x80808080;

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
  /** What a padded operand is padded with. */
  readonly filler?: ScalarAttribute;
  /** For words of four bytes: whether the top bit of each is inverted, which turns signed to unsigned and back. */
  readonly flipsBytes?: boolean;
}

/** Spells out all that a routine which reads the factor depends on. */
export function factorName({ storage, widenings, sum, filler, flipsBytes }: Factor): string {
  const steps = widenings.map(({ to, unsigned }) => (unsigned ? `u${to}` : to));
  const padding = filler ? ['padded', BigInt.asUintN(64, filler.kind === 'float' ? filler.bits : filler.value)] : [];
  return [...new Set([storage, ...steps, sum]), ...padding, ...(flipsBytes ? ['flipped'] : [])].join('_');
}

/** Whether a factor of a sum in i32 always fits 16 signed bits, so that two can share a word. */
export function fitsHalfWord({ storage, widenings, sum }: Factor): boolean {
  return sum === 'i32' && widenings.length <= 1 && bitWidth(storage) + Number(widenings.at(0)?.unsigned ?? 0) <= 16;
}

/** Whether the elements can be multiplied as they lie, by a tile that may be `paired`. */
export function isHeldAsSum({ storage, sum, flipsBytes }: Factor, { paired }: { readonly paired: boolean }): boolean {
  return storage === sum && !flipsBytes && !paired;
}

export function widen(b: KernelBuilder, { storage, widenings, sum, flipsBytes }: Factor, loaded: Value): Value {
  if (flipsBytes) return b.xor(loaded, TOP_BITS);
  const widened = widenings.reduce((held, { to, unsigned }, at) => {
    const from = at > 0 ? widenings[at - 1].to : storage;
    const value = isSubByteInteger(from) ? b.extendBits(held, bitWidth(from), !unsigned) : held;
    const convert = (type: NumberType) => (unsigned ? b.convertU(value, type) : b.convert(value, type));
    // An f64 holds an integer on its way to a narrow float without rounding it twice.
    return isNarrowFloat(to) && !isNarrowFloat(from) ? b.roundTo(to, convert('f64')) : convert(computeType(to));
  }, loaded);
  return b.convert(widened, sum);
}

/** Whether any lane is an infinity or a NaN. */
export function hasNonFinite(b: KernelBuilder, floats: Value): Value {
  return b.any(b.ne(b.mul(floats, 0), 0));
}
