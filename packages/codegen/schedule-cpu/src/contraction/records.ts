// Passes records of values to routines, whose parameters are a flat list. Fields go in the order of their names.

import type { Value } from '@weft/kernel-ir';

const isValue = (field: object): field is Value => 'op' in field;

const fieldsOf = (record: object): [string, unknown][] => Object.entries(record).sort(([x], [y]) => (x < y ? -1 : 1));

/** The values in a record, and in the records within it. */
export function valuesIn(field: unknown): Value[] {
  if (typeof field !== 'object' || field === null) return [];
  return isValue(field) ? [field] : fieldsOf(field).flatMap(([, inner]) => valuesIn(inner));
}

/** A record like `model`, as the routine that was given its values sees it. */
export function restore<T extends object>(model: T, values: readonly Value[]): T {
  let next = 0;
  const rebuild = (field: unknown): unknown => {
    if (typeof field !== 'object' || field === null) return field;
    if (isValue(field)) return values[next++];
    return Object.fromEntries(fieldsOf(field).map(([name, inner]) => [name, rebuild(inner)]));
  };
  return rebuild(model) as T;
}
