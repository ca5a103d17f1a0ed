// Expands `linalg.pack` to a pad, a reshape and a transpose, and `linalg.unpack` to their inverses.
import { pack, unpack, type Tiling } from '@weft/dialect-linalg';
import { joinMixed, mixedDims } from '@weft/dialect-standard';
import { dims, type Dim, type Value } from '@weft/ir-core';
import { conform, pad, range, slice, type Shape } from '@weft/tensor-builder';
import { expand, expansionPass, type Context } from './expansion.ts';

interface Layout {
  readonly plain: Shape;
  /** `plain`, rounded up to whole tiles. */
  readonly padded: Shape;
  /** `padded`, with each axis that is cut as two: the count of tiles, then their size. */
  readonly split: Shape;
  /** For each axis of the packed tensor, the axis of `split` that it is. */
  readonly order: readonly number[];
}

function layoutOf(tiling: Tiling, plainValue: Value, packedValue: Value, { builder, shapes }: Context): Layout {
  const { inner_dims_pos: cut, outer_dims_perm } = tiling;
  const [plain, packed] = [shapes.shapeOf(plainValue), shapes.shapeOf(packedValue)];
  const tiles = mixedDims(joinMixed(tiling.static_inner_tiles, tiling.inner_tiles), shapes);
  const outer = outer_dims_perm.length > 0 ? outer_dims_perm : range(plain.length);
  const explain = (show: (sizes: Shape) => string): string =>
    `the shape ${show(packed)} does not hold ${show(plain)} in tiles of ${show(tiles)}`;
  const groups = plain.map((size, axis): Dim[] => {
    const [count, at] = [packed[outer.indexOf(axis)], cut.indexOf(axis)];
    if (at < 0) return [builder.requireEqual(count, size, explain)];
    const tile = builder.requireEqual(packed[plain.length + at], tiles[at], explain);
    builder.requireAtMost(size, dims.mul(count, tile), explain);
    return [count, tile];
  });
  const start = (axis: number): number => groups.slice(0, axis).flat().length;
  const order = [...outer.map(start), ...cut.map((axis) => start(axis) + 1)];
  return { plain, padded: groups.map(dims.product), split: groups.flat(), order };
}

const expandPack = expand(pack, (fields, context) => {
  const { plain, padded, split, order } = layoutOf(fields, fields.source, fields.destination, context);
  const source = context.tensorOf(fields.source);
  const amounts = { low: plain.map(() => 0), high: plain.map((size, axis) => dims.sub(padded[axis], size)) };
  const whole = fields.padding ? pad(source, context.tensorOf(fields.padding), amounts) : conform(source, padded);
  return whole.reshape(split).transpose(order);
});

const expandUnpack = expand(unpack, (fields, context) => {
  const { plain, padded, order } = layoutOf(fields, fields.destination, fields.source, context);
  const split = context.tensorOf(fields.source).transpose(order.map((_, axis) => order.indexOf(axis)));
  return slice(
    split.reshape(padded),
    plain.map(() => 0),
    plain,
  );
});

export const expandPacking = expansionPass(
  'weft-expand-packing',
  'Expands linalg.pack and linalg.unpack to pads, slices, reshapes and transposes.',
  [expandPack, expandUnpack],
);
