// Evaluates the ops that only move a constant's elements: transposing, padding and packing weights. A kernel would do it
// no faster, and would need each weight copied into a module, into its memory, and out again.
import { flowTensor } from '@weft/dialect-flow';
import { LoopNest } from '@weft/dialect-linalg';
import { arith, denseValueOf, tensor } from '@weft/dialect-standard';
import { Builder, byteWidth, DenseElements, dims, elementCount, type Dim, type Operation } from '@weft/ir-core';
import type { AffineMap, TensorType } from '@weft/ir-core';

/** Where the elements at each point of some loops lie in an array, in bytes. */
interface Strided {
  readonly bytes: Uint8Array;
  readonly offset: number;
  readonly strides: readonly number[];
}

/** Replaces each such op in the body of `initializer` with its result. */
export function rearrangeConstants(initializer: Operation): void {
  for (const op of initializer.body.operations) {
    const source = op.results.length === 1 && op.operands.length > 0 ? denseValueOf(op.operands[0]) : undefined;
    const type = source && !source.isSplat ? op.result.type : undefined;
    if (!source || type?.kind !== 'tensor' || !type.isStatic || elementCount(type) === 0) continue;
    const bytes = flowTensor.reshape.is(op) ? source.bytes : (copied(op, source, type) ?? padded(op, source, type));
    if (!bytes) continue;
    const constant = op.operands[0].definingOp;
    op.replaceWith(arith.constant.build(Builder.before(op), { value: DenseElements.fromBytes(type, bytes) }).results);
    if (constant && !constant.result.isUsed) constant.erase();
  }
}

function copied(op: Operation, source: DenseElements, type: TensorType): Uint8Array | undefined {
  const nest = LoopNest.of(op);
  if (nest?.inputs.length !== 1 || !nest.outputs[0].map.isPermutation) return undefined;
  if (op.body.first !== op.body.last || op.body.terminator.operands[0] !== op.body.arguments[0]) return undefined;
  const map = nest.inputs[0].map.compose(nest.outputs[0].map.inverse());
  const from = stridedRead(source, map, type.shape);
  if (!from) return undefined;
  const bytes = new Uint8Array(elementCount(type) * byteWidth(type.element));
  copy(from, { bytes, offset: 0, strides: stridesOf(type) }, type.shape, byteWidth(type.element));
  return bytes;
}

function padded(op: Operation, source: DenseElements, type: TensorType): Uint8Array | undefined {
  const pad = tensor.pad.match(op);
  if (!pad || op.operands.length > 1 || [...pad.static_low, ...pad.static_high].some((size) => size < 0))
    return undefined;
  const filler = arith.constant.match(op.body.terminator.operands[0])?.value;
  if (!filler || filler.kind === 'dense' || (filler.kind === 'float' ? filler.bits : filler.value) !== 0n)
    return undefined;
  const [strides, width] = [stridesOf(type), byteWidth(type.element)];
  const bytes = new Uint8Array(elementCount(type) * width);
  const offset = pad.static_low.reduce((sum, low, axis) => sum + low * strides[axis], 0);
  const from = { bytes: source.bytes, offset: 0, strides: stridesOf(source.type) };
  copy(from, { bytes, offset, strides }, source.type.shape, width);
  return bytes;
}

function stridesOf({ shape, element }: TensorType): number[] {
  return shape.map((_, axis) => shape.slice(axis + 1).reduce((stride, size) => stride * size, byteWidth(element)));
}

/** Undefined unless the map is linear, and stays within the source. */
function stridedRead(source: DenseElements, map: AffineMap, extents: readonly number[]): Strided | undefined {
  const isLinear = (result: Dim): boolean =>
    typeof result === 'number' ||
    result.terms.every(({ factors }) => factors.length === 1 && factors[0].kind === 'symbol');
  if (!map.results.every(isLinear)) return undefined;
  const addressOf = (point: readonly number[]): number =>
    Number(dims.weightedSum(map.apply(point), stridesOf(source.type)));
  const offset = addressOf(extents.map(() => 0));
  const strides = extents.map((_, loop) => addressOf(extents.map((_, other) => Number(other === loop))) - offset);
  const reach = (pick: (a: number, b: number) => number): number =>
    strides.reduce((sum, stride, loop) => sum + pick(0, stride * (extents[loop] - 1)), offset);
  const isWithin = reach(Math.min) >= 0 && reach(Math.max) < source.bytes.length;
  return isWithin ? { bytes: source.bytes, offset, strides } : undefined;
}

interface Loop {
  readonly count: number;
  /** Steps, in bytes. */
  readonly read: number;
  readonly write: number;
}

/** How many far-apart rows of the source are read at a time: few enough to stay in cache until the next pass over them. */
const STRIP = 64;

function copy(from: Strided, to: Strided, extents: readonly number[], width: number): void {
  // The source may be a view of a file, at any alignment.
  const [source, target] = [from, to].map(({ bytes }) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  const loops: Loop[] = extents
    .map((count, at) => ({ count, read: from.strides[at], write: to.strides[at] }))
    .filter(({ count }) => count !== 1);
  if (width > 4) loops.push({ count: width / 4, read: 4, write: 4 });
  while (loops.length < 2) loops.unshift({ count: 1, read: 0, write: 0 });
  const inner = loops.length - 2;
  const copyFrom = (depth: number, read: number, write: number): void => {
    const loop = loops[depth];
    if (depth === inner) return copyTile(source, read, target, write, loop, loops[inner + 1], width);
    for (let at = 0; at < loop.count; at++) copyFrom(depth + 1, read + at * loop.read, write + at * loop.write);
  };
  const far = Math.abs(loops[inner].read) >= Math.abs(loops[inner + 1].read) ? inner : inner + 1;
  const whole = loops[far];
  for (let start = 0; start < whole.count; start += STRIP) {
    loops[far] = { count: Math.min(STRIP, whole.count - start), read: whole.read, write: whole.write };
    copyFrom(0, from.offset + start * whole.read, to.offset + start * whole.write);
  }
}

function copyTile(
  source: DataView,
  from: number,
  target: DataView,
  to: number,
  rows: Loop,
  row: Loop,
  width: number,
): void {
  const { count, read: readStep, write: writeStep } = row;
  for (let at = 0; at < rows.count; at++) {
    let read = from + at * rows.read;
    let write = to + at * rows.write;
    for (let left = count; left > 0; left--, read += readStep, write += writeStep) {
      if (width >= 4) target.setInt32(write, source.getInt32(read, true), true);
      else if (width === 2) target.setInt16(write, source.getInt16(read, true), true);
      else target.setInt8(write, source.getInt8(read));
    }
  }
}
