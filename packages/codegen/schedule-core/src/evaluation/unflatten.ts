// From a count through several axes to a position along each.
import type { KernelBuilder, Value } from '@weft/kernel-ir';

/** The coordinates of the point at `position`, among loops of these extents in row-major order. */
export function unflatten(b: KernelBuilder, position: Value, extents: readonly Value[]): Value[] {
  const coordinates = new Array<Value>(extents.length);
  for (let axis = extents.length - 1; axis >= 0; axis--) {
    const outer = axis > 0 ? b.divU(position, extents[axis]) : b.index(0);
    coordinates[axis] = b.sub(position, b.mul(outer, extents[axis]));
    position = outer;
  }
  return coordinates;
}
