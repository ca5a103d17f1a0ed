// Multiplies a handful of rows by a matrix that is read where it lies, as when the grouped queries of one token meet a cache
// of keys or values. Packing that matrix would take as long as multiplying by it.
import { dims } from '@weft/ir-core';
import { i32, pointerType, type KernelBuilder, type Routine, type Value } from '@weft/kernel-ir';
import type { KernelWriter } from '@weft/schedule-core';
import { FEW_ROWS, type Blocking } from './blocking.ts';
import type { SumBlock } from './epilogue.ts';
import { factorName, GROUP, range, widen, type Factor } from './factor.ts';
import type { Matrix, MatrixProduct } from './matrices.ts';
import { accumulate, type Tile } from './micro-kernels.ts';
import { offsetAt } from './offsets.ts';

/** Rows are taken three or four at a time, whichever wastes fewer, in up to two passes. A third costs more than packing. */
const MOST_ROWS = 8;

/** With two vectors for each of three or four rows, or four for a lone row, the sums hide each other's latency. */
const vectorsFor = (height: number): number => (height === 1 ? 4 : 2);

/** Columns that lie side by side come in multiples of this. */
const NARROWEST_STRIP = 2 * GROUP;

/** Other ways to take one or two rows read a group at a time, so they are only as good while a register holds no more. */
const takesFewRows = ({ lanes }: Tile): boolean => lanes > GROUP;

/** The longest sums that are taken without blocks, which bounds their rounding error. */
const MOST_DEPTH = 32_768;

/**
 * A matrix that lies along its columns is read in strips, a patch at a time. The prefetcher follows that only if the patch
 * is small: 16 steps measured 1.8 times as slow as 4 to 8.
 */
const PATCH = { steps: 6, columns: 256 };

interface Operands {
  readonly right: Value;
  /** From one of its lines to the next. */
  readonly rightPitch: Value;
  readonly columns: Value;
  readonly depth: Value;
  readonly rows: readonly Value[];
  /** Where each row's sums go. */
  readonly sums: readonly Value[];
}

/** Whether the product has so few rows, if it is of a form that `multiplyUnpacked` takes at all. */
export function suitsUnpacked(
  k: KernelWriter,
  { lhs, rhs, panelStride }: MatrixProduct,
  { rows, depth, columns, tile }: Blocking,
): Value {
  const isPlain = ({ factor, border, depth }: Matrix): boolean => factor.sum === 'f32' && !border && depth.length === 1;
  const [isAlongDepth, isAlongColumns] = [
    rhs.depth[0]?.stride === 1 && typeof depth === 'number' && depth % GROUP === 0,
    rhs.lanes[0]?.stride === 1 &&
      dims.mod(columns, NARROWEST_STRIP) === 0 &&
      (takesFewRows(tile) || dims.isAtMost(columns, PATCH.columns)),
  ];
  const suits = rhs.grain === 'depth' ? isAlongDepth : isAlongColumns;
  const { b } = k;
  if (
    !suits ||
    rhs.lanes.length !== 1 ||
    ![lhs, rhs].every(isPlain) ||
    lhs.depth[0].stride !== 1 ||
    panelStride !== undefined
  )
    return b.constant('i1', 0);
  const isHandful = b.and(b.gt(k.value(rows), takesFewRows(tile) ? 0 : FEW_ROWS), b.le(k.value(rows), MOST_ROWS));
  return b.and(isHandful, b.le(k.value(depth), MOST_DEPTH));
}

/** Sets a block of sums to the products of the steps `from` up to `to`. The sources are the matrices of its batch. */
export function multiplyUnpacked(
  k: KernelWriter,
  { lhs, rhs }: MatrixProduct,
  { tile, rows: rowCount }: Blocking,
  [left, right]: readonly Value[],
  block: SumBlock,
  { from, to }: { readonly from: Value; readonly to: Value },
): void {
  const { b } = k;
  const [laneStride, stepStride] = [rhs.lanes, rhs.depth].map(([{ stride }]) => k.value(stride));
  const start = b.advance(
    rhs.factor.storage,
    right,
    b.add(b.mul(block.firstColumn, laneStride), b.mul(from, stepStride)),
  );
  const rest = [start, rhs.grain === 'depth' ? laneStride : stepStride, block.columns, b.sub(to, from)];
  const axes = lhs.lanes.map(({ extent, stride }) => ({ extent: k.value(extent), stride: k.value(stride) }));
  const multiply = (height: number) => () =>
    b.loop(0, block.rows, height, (first) => {
      // Rows past the last repeat it.
      const numbers = range(height).map((row) => b.min(b.add(first, row), b.sub(block.rows, 1)));
      const offsets = numbers.map((row) => b.add(offsetAt(b, b.add(block.firstRow, row), axes), from));
      const rows = offsets.map((offset) => b.advance(lhs.factor.storage, left, offset));
      const sums = numbers.map((row) => b.advance('f32', block.sums, b.mul(row, block.pitch)));
      b.call(rowsByUnpacked(lhs.factor, rhs, height, tile.lanes), [...rest, ...rows, ...sums]);
    });
  const passes = (height: number): Value => b.divU(b.add(block.rows, height - 1), height);
  const isAlone = takesFewRows(tile) ? b.eq(k.value(rowCount), 1) : b.constant('i1', 0);
  b.when(isAlone, multiply(1), () => b.when(b.eq(passes(3), passes(4)), multiply(3), multiply(4)));
}

/** Takes the `Operands`, in order. */
function rowsByUnpacked(left: Factor, { factor, grain }: Matrix, height: number, lanes: number): Routine {
  return {
    name: `rows_${height}_${factorName(left)}_by_${factorName(factor)}_along_${grain}_${lanes}`,
    parameters: [pointerType, i32, i32, i32, ...range(2 * height).map(() => pointerType)],
    results: [],
    build(b, [right, rightPitch, columns, depth, ...pointers]) {
      const [rows, sums] = [pointers.slice(0, height), pointers.slice(height)];
      (grain === 'depth' ? dotProducts : scaledLines)(
        b,
        left,
        factor,
        {
          right,
          rightPitch,
          columns,
          depth,
          rows,
          sums,
        },
        lanes,
      );
      return [];
    },
  };
}

/** Each column of the right operand is a line. */
function dotProducts(b: KernelBuilder, left: Factor, factor: Factor, operands: Operands, lanes: number): void {
  const { rows, right, rightPitch, columns, depth, sums } = operands;
  const count = vectorsFor(rows.length);
  const zeros = range(count * rows.length).map(() => b.constant('f32', 0, lanes));
  b.loop(0, columns, count, (first) => {
    const numbers = range(count).map((at) => b.min(b.add(first, at), b.sub(columns, 1)));
    const lines = numbers.map((column) => b.advance(factor.storage, right, b.mul(column, rightPitch)));
    const addSteps = (from: Value, to: Value, initial: readonly Value[]): readonly Value[] => {
      const [{ lanes }] = initial;
      return b.for(from, to, lanes, initial, (step, chains) => {
        const load = (of: Factor) => (pointer: Value) => widen(b, of, b.load(of.storage, pointer, step, lanes));
        const [ys, xs] = [lines.map(load(factor)), rows.map(load(left))];
        return chains.map((sum, at) => b.mulAdd(xs[at % rows.length], ys[Math.floor(at / rows.length)], sum));
      });
    };
    const whole = lanes > GROUP ? b.and(depth, -lanes) : b.index(0);
    const begun = lanes > GROUP ? addSteps(b.index(0), whole, zeros).map((sum) => foldToGroup(b, sum)) : zeros;
    const parts = addSteps(whole, depth, begun);
    const totalsOf = (vectors: readonly Value[]): Value =>
      b.transpose(range(GROUP).map((at) => vectors[Math.min(at, vectors.length - 1)])).reduce((x, y) => b.add(x, y));
    numbers.forEach((column, at) => {
      const [totals, start] =
        rows.length === 1
          ? [totalsOf(parts), at]
          : [totalsOf(parts.slice(at * rows.length, (at + 1) * rows.length)), 0];
      sums.forEach((row, lane) => b.store('f32', row, column, b.extract(totals, start + lane)));
    });
  });
}

/** Adds the halves of a vector, until it is a group. */
function foldToGroup(b: KernelBuilder, vector: Value): Value {
  if (vector.lanes === GROUP) return vector;
  const half = vector.lanes / 2;
  const [low, high] = [0, half].map((from) =>
    b.shuffle(
      vector,
      vector,
      range(half).map((lane) => from + lane),
    ),
  );
  return foldToGroup(b, b.add(low, high));
}

/** Each step of the right operand is a line. */
function scaledLines(b: KernelBuilder, left: Factor, factor: Factor, operands: Operands, lanes: number): void {
  const { rows, right, rightPitch, columns, depth, sums } = operands;
  const widths = new Set([vectorsFor(rows.length) * lanes, NARROWEST_STRIP]);
  // With no depth at all, the sums must still be set to zero.
  b.loop(0, b.max(depth, 1), PATCH.steps, (first) => {
    const end = b.min(b.add(first, PATCH.steps), depth);
    let done = b.index(0);
    for (const width of widths) {
      const [zeros, whole] = [rows.map(() => b.constant('f32', 0, width)), b.and(columns, -width)];
      b.loop(done, whole, width, (column) => {
        const start = b.advance(factor.storage, right, b.add(b.mul(first, rightPitch), column));
        const [, ...totals] = b.for(first, end, 1, [start, ...zeros], (step, [line, ...chains]) => {
          const y = widen(b, factor, b.load(factor.storage, line, 0, width));
          const xs = rows.map((row) => widen(b, left, b.loadSplat(left.storage, row, step, width)));
          return [b.advance(factor.storage, line, rightPitch), ...chains.map((sum, at) => b.mulAdd(xs[at], y, sum))];
        });
        const places = sums.map((row) => b.advance('f32', row, column));
        accumulate(b, 'f32', places, totals, first);
      });
      done = whole;
    }
  });
}
