// Tells each sort how much of its order is read, so that taking the first few of many is a selection.
import { linalgExt } from '@weft/dialect-linalg';
import { sliceOf, tensor } from '@weft/dialect-standard';
import { i64, scalarAttribute, type Operation, type Pass } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';

export const limitSorts: Pass = {
  name: 'weft-limit-sorts',
  summary: 'Marks the sorts of which only the first elements are read.',
  run(module) {
    for (const op of hostOps(module)) {
      if (!linalgExt.sort.is(op)) continue;
      const { dimension } = linalgExt.sort.read(op);
      const users = op.results.flatMap(({ uses }) => uses.map(({ user }) => user));
      const prefix = Math.max(1, ...users.map((user) => reachOf(user, dimension)));
      if (prefix < Infinity) op.attributes = { ...op.attributes, 'weft.prefix': scalarAttribute(i64, prefix) };
    }
  },
};

/** The end of the positions along `axis` that `user` may read. */
function reachOf(user: Operation, axis: number): number {
  if (!tensor.extractSlice.is(user)) return Infinity;
  const { offsets, sizes, strides } = sliceOf(tensor.extractSlice.read(user));
  const [offset, size, stride] = [offsets[axis], sizes[axis], strides[axis]];
  if (typeof offset !== 'number' || typeof size !== 'number' || typeof stride !== 'number') return Infinity;
  return Math.max(offset, offset + (size - 1) * stride) + 1;
}
