// Checks that many verifiers share.
import { DYNAMIC, plural, typeListText, type Type, type Value } from '@weft/ir-core';

/** The type of each value. */
export function typesOf(values: readonly Value[]): Type[] {
  return values.map((value) => value.type);
}

/** Says how the types of `values`, which are the op's `what`, differ from `expected`. */
export function verifyTypes(what: string, values: readonly Value[], expected: readonly Type[]): string | undefined {
  const agree =
    values.length === expected.length && values.every((value, position) => value.type === expected[position]);
  return agree
    ? undefined
    : `needs ${what} of types (${typeListText(expected)}), but has (${typeListText(typesOf(values))})`;
}

/** Checks that `values` are `count` indices. */
export function verifyIndices(what: string, values: readonly Value[], count: number): string | undefined {
  const agree = values.length === count && values.every((value) => value.type.kind === 'index');
  return agree ? undefined : `needs ${plural(count, 'index value')} for its ${what}`;
}

/** How many of the sizes are `DYNAMIC`. */
export function dynamicCount(sizes: readonly number[]): number {
  return sizes.filter((size) => size === DYNAMIC).length;
}
