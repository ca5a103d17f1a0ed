// Tells each sort how much of its order is read, so that taking the first few of many is a selection.
import { linalgExt } from '@weft/dialect-linalg';
import { tensor } from '@weft/dialect-standard';
import { dims, i64, scalarAttribute, ShapeAnalysis, type Operation, type Pass } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { windowOf } from '../views.ts';

/** Any dynamic size has some bound. A greater one than this says little of what is read. */
const LONGEST_DYNAMIC = 1024;

export const limitSorts: Pass = {
  name: 'weft-limit-sorts',
  summary: 'Marks the sorts of which only the first elements are read.',
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      if (!linalgExt.sort.is(op)) continue;
      const { dimension } = linalgExt.sort.read(op);
      const users = op.results.flatMap(({ uses }) => uses.map(({ user }) => user));
      const prefix = Math.max(1, ...users.map((user) => reachOf(user, dimension, shapes)));
      if (prefix < Infinity) op.attributes = { ...op.attributes, 'weft.prefix': scalarAttribute(i64, prefix) };
    }
  },
};

/** The end of the positions along `axis` that `user` may read. */
function reachOf(user: Operation, axis: number, shapes: ShapeAnalysis): number {
  if (!tensor.extractSlice.is(user)) return Infinity;
  const { offsets, sizes, strides } = windowOf(shapes, user);
  const [offset, size, stride] = [offsets[axis], dims.bounds(sizes[axis]).max, strides[axis]];
  const isOpen = typeof sizes[axis] !== 'number' && size > LONGEST_DYNAMIC;
  if (typeof offset !== 'number' || isOpen || typeof stride !== 'number') return Infinity;
  return Math.max(offset, offset + (size - 1) * stride) + 1;
}
