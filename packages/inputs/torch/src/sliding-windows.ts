// The arguments by which convolutions and pools say how their window slides.
import { plural } from '@weft/ir-core';
import type { TensorBuilder } from '@weft/tensor-builder';

type Refuser = Pick<TensorBuilder, 'invalid'>;

/** A list with an entry for each of `rank` spatial axes. One entry serves them all. */
export function perAxis<T>(refuser: Refuser, what: string, list: readonly T[], rank: number): T[] {
  if (list.length === 1) return Array<T>(rank).fill(list[0]);
  if (list.length !== rank)
    refuser.invalid(`the ${what} must have 1 or ${plural(rank, 'value')}, but has ${list.length}`);
  return [...list];
}

/** The number of spatial axes that an op's name gives, as `avg_pool2d` does. */
export function spatialRankOf(name: string): number {
  return Number(/(\d)d/.exec(name)?.[1]);
}

/** The same, having checked that `x` has channels before those axes, and perhaps a batch. */
export function checkedSpatialRank(refuser: Refuser, name: string, x: { readonly rank: number }): number {
  const rank = spatialRankOf(name);
  if (x.rank !== rank + 1 && x.rank !== rank + 2)
    refuser.invalid(`${name} needs an input of rank ${rank + 1} or ${rank + 2}, not ${x.rank}`);
  return rank;
}
