// What a profile says of a dispatch: where it came from, and how much arithmetic it does.

import { entryPointOf } from '@weft/dialect-flow';
import { LoopNest } from '@weft/dialect-linalg';
import { describeOrigin, ShapeAnalysis, walk } from '@weft/ir-core';
import type { Operation } from '@weft/ir-core';
import type { DispatchSite } from '@weft/module-format';

/** No file's folder is kept, nor the source's name, so that a module doesn't depend on where it was made. */
export function sourceOf({ location }: Operation): DispatchSite {
  const { source, offset } = location;
  const origin = describeOrigin(location);
  return source?.isText ? { line: source.position(offset).line, origin: origin?.replace(/^.*[/\\]/, '') } : { origin };
}

/** Each arithmetic op or function on floats counts once, so a multiply-add is two. Undefined if a loop's extent is no scalar. */
export function flopsOf(executable: Operation): DispatchSite['flops'] {
  const { body } = entryPointOf(executable);
  const shapes = new ShapeAnalysis();
  const scalars = body.arguments.filter(({ type }) => type.kind !== 'tensor').map((value) => shapes.integerOf(value));
  const terms = body.operations.flatMap((op) => {
    const [nest, count] = [LoopNest.of(op), countArithmetic(op)];
    if (!nest || count === 0) return [];
    const extents = nest.extents(shapes);
    const factor = extents.reduce<number>(
      (product, size) => (typeof size === 'number' ? product * size : product),
      count,
    );
    return [[factor, ...extents.filter((size) => typeof size !== 'number').map((size) => scalars.indexOf(size))]];
  });
  return terms.length > 0 && !terms.flat().includes(-1) ? terms : undefined;
}

const ARITHMETIC = /^(math\.|arith\.(add|sub|mul|div|rem|neg|max|min))/;

function countArithmetic(nest: Operation): number {
  let count = 0;
  walk(nest, ({ name, results }) => (count += Number(results.at(0)?.type.kind === 'float' && ARITHMETIC.test(name))));
  return count;
}
