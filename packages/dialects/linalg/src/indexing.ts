// The rules that tie a structured op's indexing maps to its operands.
import { dims, DYNAMIC, loopsIn, plural, type AffineMap, type Dim, type Value } from '@weft/ir-core';

function shapeOf({ type }: Value): readonly number[] {
  return type.kind === 'tensor' ? type.shape : [];
}

/** A scalar has rank 0. */
export function rankOf(value: Value): number {
  return shapeOf(value).length;
}

export function verifyAccesses(
  operands: readonly Value[],
  maps: readonly AffineMap[],
  loopCount = maps[0]?.loopCount,
): string | undefined {
  if (maps.length !== operands.length) return `needs ${plural(operands.length, 'indexing map')}`;
  const misfit = maps.findIndex(
    (map, at) => map.loopCount !== loopCount || map.results.length !== rankOf(operands[at]),
  );
  if (misfit >= 0) return `has a map that doesn't lead from its loops to the axes of operand ${misfit}`;
  for (let loop = 0; loop < loopCount; loop++) {
    if (!maps.some((map) => map.positions.includes(loop)))
      return `has no operand that gives the extent of loop d${loop}`;
  }
  return verifySizes(operands, maps, loopCount);
}

/** Checks, as far as sizes are static, that the operands agree on each loop's extent and are indexed within bounds. */
function verifySizes(operands: readonly Value[], maps: readonly AffineMap[], loopCount: number): string | undefined {
  const extents = new Array<number>(loopCount).fill(DYNAMIC);
  for (const [at, map] of maps.entries()) {
    for (const [axis, size] of shapeOf(operands[at]).entries()) {
      const loop = map.positions[axis];
      if (loop < 0 || size === DYNAMIC) continue;
      if (extents[loop] !== DYNAMIC && extents[loop] !== size)
        return `gives loop d${loop} both ${extents[loop]} and ${size} steps`;
      extents[loop] = size;
    }
  }
  if (extents.includes(0)) return undefined;
  for (const [at, map] of maps.entries()) {
    if (!map.positions.includes(-1)) continue;
    const reach = map.apply(extents.map((extent): Dim => dims.symbol(undefined, { max: extent - 1 })));
    const outside = shapeOf(operands[at]).findIndex((size, axis) => {
      if (size === DYNAMIC || loopsIn(map.results[axis]).some((loop) => extents[loop] === DYNAMIC)) return false;
      return dims.bounds(reach[axis]).min < 0 || dims.bounds(reach[axis]).max >= size;
    });
    if (outside >= 0) return `reads past the end of axis ${outside} of operand ${at}`;
  }
  return undefined;
}
