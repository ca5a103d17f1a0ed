// A language model's table of embeddings is often its last layer's weights too, perhaps transposed or stored again. The
// gather then reads the packed copy, and the table is dropped.
import { linalg } from '@weft/dialect-linalg';
import { arith, DimEmitter, tensor } from '@weft/dialect-standard';
import { Builder, byteWidth, DenseElements, type Operation, type TensorType, type Value } from '@weft/ir-core';
import { tileSize, type Layout } from './panels.ts';

/** A stored constant: its elements, or the name of its global, or else itself. */
export type Source = DenseElements | string | Value;

export interface PackedCopy {
  readonly source: Source;
  /** What the source was seen as. */
  readonly type: TensorType;
  readonly layout: Layout;
  /** Gives the packed copy, and has no operands. */
  readonly load: Operation;
}

/** Says whether any gather among `ops` was changed. */
export function gatherFromPacked(
  ops: readonly Operation[],
  copies: readonly PackedCopy[],
  sourceOf: (value: Value) => Source | undefined,
): boolean {
  const gathers = ops.flatMap((op) =>
    linalg.generic.is(op) ? op.body.operations.filter((x) => tensor.extract.is(x)) : [],
  );
  let hasChanged = false;
  for (const table of new Set(gathers.map(({ operands }) => operands[0]))) {
    const source = table.tensorType.shape.length === 2 ? sourceOf(table) : undefined;
    const users = table.uses.map(({ user }) => user);
    if (!source || !users.every((user) => tensor.extract.is(user) && linalg.generic.is(user.parent))) continue;
    for (const copy of copies) {
      const axes = AXES.find((each) => holds(copy, source, table.tensorType, each));
      if (!axes) continue;
      for (const gather of users) redirect(gather, copy, axes);
      hasChanged = true;
      break;
    }
  }
  return hasChanged;
}

/** For each axis of the weights, the axis of the table that it may be. */
const AXES = [
  [0, 1],
  [1, 0],
];

function holds(copy: PackedCopy, table: Source, { shape, element }: TensorType, axes: readonly number[]): boolean {
  const { source, type } = copy;
  if (type.element !== element || byteWidth(element) > 4 || `${type.shape}` !== `${axes.map((axis) => shape[axis])}`)
    return false;
  if (source === table && axes[0] === 0) return true;
  if (!(source instanceof DenseElements && table instanceof DenseElements) || table.isSplat) return false;
  return areEqual(table.bytes, source.bytes, shape, byteWidth(element), axes[0] === 1);
}

/** How many rows of the table are compared at a time, so that the transposed reads stay in cache. */
const STRIP = 64;

function areEqual(
  table: Uint8Array,
  weights: Uint8Array,
  [rows, columns]: readonly number[],
  width: number,
  isTransposed: boolean,
): boolean {
  const [x, y] = [table, weights].map((bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  const read = (view: DataView, at: number): number =>
    width === 4 ? view.getInt32(4 * at) : width === 2 ? view.getInt16(2 * at) : view.getInt8(at);
  const [rowStep, columnStep] = isTransposed ? [1, rows] : [columns, 1];
  for (let first = 0; first < rows; first += STRIP) {
    for (let column = 0; column < columns; column++) {
      for (let row = first, end = Math.min(first + STRIP, rows); row < end; row++) {
        if (read(x, row * columns + column) !== read(y, row * rowStep + column * columnStep)) return false;
      }
    }
  }
  return true;
}

function redirect(gather: Operation, { type, layout, load }: PackedCopy, axes: readonly number[]): void {
  const source = Builder.before(gather.parent as Operation).clone(load).result;
  const builder = Builder.before(gather);
  const emitter = new DimEmitter(builder);
  const apply = (op: typeof arith.divui, lhs: Value, rhs: number): Value =>
    op.build(builder, { lhs, rhs: emitter.index(rhs) }).result;
  // An index is clamped first, or it might land in the padding.
  const position = axes.map((axis, at) => {
    const index = tensor.extract.read(gather).indices[axis];
    return tileSize(layout, at) > 1 ? apply(arith.maxsi, apply(arith.minsi, index, type.shape[at] - 1), 0) : index;
  });
  const indices = [
    ...layout.axes.map((at) =>
      tileSize(layout, at) > 1 ? apply(arith.divui, position[at], tileSize(layout, at)) : position[at],
    ),
    ...layout.tiles.map(({ axis, size }) => apply(arith.remui, position[axis], size)),
  ];
  gather.replaceWith(tensor.extract.build(builder, { source, indices }).results);
}
