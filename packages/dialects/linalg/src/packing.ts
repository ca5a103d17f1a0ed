// `linalg.pack` and `linalg.unpack`, which cut some axes into tiles and put them together again.
import { attr, defineOp, type Fields, type TensorType } from '@weft/ir-core';
import { dynamicCount, mixedFormat, verifyIndices } from '@weft/dialect-standard';

const attributes = {
  /** The axes that are cut, in the order of the tile's axes. */
  inner_dims_pos: attr.integers,
  static_inner_tiles: attr.staticIndices,
  /** Transposes the axes that count tiles. */
  outer_dims_perm: attr.withDefault(attr.integers, []),
};

/** The fields that `pack` and `unpack` share. */
export type Tiling = Fields<{ inner_tiles: 'many' }, typeof attributes>;

const tilingFormat = [
  '[ `outer_dims_perm` `=` $outer_dims_perm ] `inner_dims_pos` `=` $inner_dims_pos `inner_tiles` `=`',
  mixedFormat('inner_tiles'),
  '`into` $destination attr-dict `:` type($source) `->` type($destination)',
];

function verifyTiling(tiling: Tiling, plain: TensorType, packed: TensorType): string | undefined {
  const { inner_dims_pos: axes, static_inner_tiles: tiles, outer_dims_perm: order } = tiling;
  const areAxes = (list: readonly number[]): boolean =>
    new Set(list).size === list.length && list.every((axis) => axis in plain.shape);
  if (!areAxes(axes) || tiles.length !== axes.length || tiles.includes(0))
    return `needs distinct axes of ${plain.text}, and a positive tile size for each`;
  if (!areAxes(order) || (order.length > 0 && order.length !== plain.shape.length))
    return 'needs outer_dims_perm to be a permutation';
  if (packed.element !== plain.element || packed.shape.length !== plain.shape.length + axes.length)
    return `can't hold the tiles of ${plain.text} in ${packed.text}`;
  return verifyIndices('tiles', tiling.inner_tiles, dynamicCount(tiles));
}

/** Without `padding`, the tiles must divide their axes. */
export const pack = defineOp({
  name: 'linalg.pack',
  operands: { source: 'one', destination: 'one', padding: 'optional', inner_tiles: 'many' },
  attributes,
  traits: ['pure'],
  format: ['$source [ `padding_value` `(` $padding `:` type($padding) `)` ]', ...tilingFormat],
  infer: ({ destination }) => [destination.type],
  verify: (fields) => verifyTiling(fields, fields.source.tensorType, fields.destination.tensorType),
});

/** Undoes a `pack`. */
export const unpack = defineOp({
  name: 'linalg.unpack',
  operands: { source: 'one', destination: 'one', inner_tiles: 'many' },
  attributes,
  traits: ['pure'],
  format: ['$source', ...tilingFormat],
  infer: ({ destination }) => [destination.type],
  verify: (fields) => verifyTiling(fields, fields.destination.tensorType, fields.source.tensorType),
});
