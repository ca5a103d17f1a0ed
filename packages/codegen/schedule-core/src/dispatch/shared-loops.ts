// Finds the loops over which a whole dispatch can be cut into independent pieces.
import type { Access } from '@weft/dialect-linalg';
import { tensor } from '@weft/dialect-standard';
import type { Dim, Value } from '@weft/ir-core';
import type { Dispatch } from './dispatch.ts';

/**
 * The extents of the leading loops that all the generics and outputs share: the parallel loops of the reductions, or
 * else all the loops. There are none to give if a generic needs another's results from a different step of those loops.
 */
export function sharedExtents(dispatch: Dispatch): readonly Dim[] | undefined {
  const { nests, outputs } = dispatch;
  const leader = nests.find((nest) => !nest.isParallel)?.op.result ?? outputs.at(0)?.value;
  if (!leader || dispatch.ordered) return undefined;
  const shared = dispatch.shapeOf(leader);
  const startsWithShared = (extents: readonly Dim[]): boolean => shared.every((size, axis) => extents[axis] === size);
  const followsShared = ({ map }: Access): boolean => shared.every((_, axis) => map.positions[axis] === axis);
  const readsOwnPart = (access: Access): boolean =>
    followsShared(access) && (access.map.isIdentity || access.map.results.length === shared.length);
  const isReadElsewhere = ({ uses }: Value): boolean =>
    uses.some(({ user }) => tensor.extract.is(user) || tensor.extractSlice.is(user));

  // Two dynamic sizes may be equal without being one symbol. Tensors that one generic indexes alike are known to agree.
  const agreeing = new Set<Value>([leader]);
  const tensorsOf = nests.map(({ op, inputs }) => [
    ...inputs.filter(followsShared).map(({ value }) => value),
    ...op.results,
  ]);
  for (const position of [...[...nests.keys()].reverse(), ...nests.keys()]) {
    const agrees =
      startsWithShared(dispatch.extentsOf(nests[position])) || tensorsOf[position].some((value) => agreeing.has(value));
    if (agrees) for (const value of tensorsOf[position]) agreeing.add(value);
  }

  const fits = nests.every(
    (nest) =>
      agreeing.has(nest.op.result) &&
      !nest.op.results.some(isReadElsewhere) &&
      (nest.isParallel ? nest.loopCount >= shared.length : nest.parallelCount === shared.length) &&
      nest.accesses.every((access) => !dispatch.producerOf(access.value) || readsOwnPart(access)),
  );
  const isCovered = ({ value }: { value: Value }): boolean =>
    agreeing.has(value) || startsWithShared(dispatch.shapeOf(value));
  return fits && outputs.every(isCovered) ? shared : undefined;
}
