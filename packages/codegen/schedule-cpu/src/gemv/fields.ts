// Takes the codes that share a word out of it with few shifts, which machines have fewer units for than masks. A code comes
// out times a power of two, and its partner in the row is divided by that beforehand.
import type { KernelBuilder, Value } from '@weft/kernel-ir';

/** The first field is in the lowest bits. */
export interface Fields {
  readonly bits: number;
  readonly isSigned: boolean;
}

const WORD = 32;

/**
 * The exponent of that power. A signed field moves to the top of the word. The top unsigned one needs a shift and no mask.
 * Any other is masked where it lies in its half of the word: more masks than that takes would not stay in registers.
 */
export function exponentOf({ bits, isSigned }: Fields, place: number): number {
  if (isSigned) return WORD - bits;
  return (place + 1) * bits === WORD ? 0 : (place * bits) % (WORD / 2);
}

export function fieldAt(b: KernelBuilder, fields: Fields, word: Value, place: number): Value {
  const [{ bits, isSigned }, exponent] = [fields, exponentOf(fields, place)];
  const moved = isSigned ? b.shl(word, exponent - place * bits) : b.shrU(word, place * bits - exponent);
  const isAlone = isSigned ? place === 0 : (place + 1) * bits === WORD;
  return isAlone ? moved : b.and(moved, (2 ** bits - 1) << exponent);
}
