// Multiplies a handful of rows by a matrix that is read where it lies, as when the grouped queries of one token meet a cache
// of keys or values. Packing that matrix would take as long as multiplying by it.
import { dims } from '@weft/ir-core';
import { i32, pointerType, type KernelBuilder, type Routine, type Value } from '@weft/kernel-ir';
import type { KernelWriter } from '../evaluation/kernel-writer.ts';
import { FEW_ROWS, type Blocking } from './blocking.ts';
import type { SumBlock } from './epilogue.ts';
import { factorName, GROUP, range, widen, type Factor } from './factor.ts';
import type { Matrix, MatrixProduct } from './matrices.ts';
import { accumulate } from './micro-kernels.ts';
import { offsetAt } from './offsets.ts';

/** Rows are taken three or four at a time, whichever wastes fewer, in up to two passes. A third costs more than packing. */
const MOST_ROWS = 8;

/** With two vectors for each row, eight sums stay in registers. */
const VECTORS = 2;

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
  { rows, depth, columns }: Blocking,
): Value {
  const isPlain = ({ factor, border, depth }: Matrix): boolean => factor.sum === 'f32' && !border && depth.length === 1;
  const [isAlongDepth, isAlongColumns] = [
    rhs.depth[0]?.stride === 1 && typeof depth === 'number' && depth % GROUP === 0,
    rhs.lanes[0]?.stride === 1 && dims.mod(columns, VECTORS * GROUP) === 0 && dims.isAtMost(columns, PATCH.columns),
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
  const isHandful = b.and(b.gt(k.value(rows), FEW_ROWS), b.le(k.value(rows), MOST_ROWS));
  return b.and(isHandful, b.le(k.value(depth), MOST_DEPTH));
}

/** Sets a block of sums to the products of the steps `from` up to `to`. The sources are the matrices of its batch. */
export function multiplyUnpacked(
  k: KernelWriter,
  { lhs, rhs }: MatrixProduct,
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
      b.call(rowsByUnpacked(lhs.factor, rhs, height), [...rest, ...rows, ...sums]);
    });
  const passes = (height: number): Value => b.divU(b.add(block.rows, height - 1), height);
  b.when(b.eq(passes(3), passes(4)), multiply(3), multiply(4));
}

/** Takes the `Operands`, in order. */
function rowsByUnpacked(left: Factor, { factor, grain }: Matrix, height: number): Routine {
  return {
    name: `rows_${height}_${factorName(left)}_by_${factorName(factor)}_along_${grain}`,
    parameters: [pointerType, i32, i32, i32, ...range(2 * height).map(() => pointerType)],
    results: [],
    build(b, [right, rightPitch, columns, depth, ...pointers]) {
      const [rows, sums] = [pointers.slice(0, height), pointers.slice(height)];
      (grain === 'depth' ? dotProducts : scaledLines)(b, left, factor, {
        right,
        rightPitch,
        columns,
        depth,
        rows,
        sums,
      });
      return [];
    },
  };
}

/** Each column of the right operand is a line. */
function dotProducts(b: KernelBuilder, left: Factor, factor: Factor, operands: Operands): void {
  const { rows, right, rightPitch, columns, depth, sums } = operands;
  const load = (from: Factor, pointer: Value, step: Value): Value =>
    widen(b, from, b.load(from.storage, pointer, step, GROUP));
  const zeros = range(VECTORS * rows.length).map(() => b.constant('f32', 0, GROUP));
  b.loop(0, columns, VECTORS, (first) => {
    const numbers = range(VECTORS).map((at) => b.min(b.add(first, at), b.sub(columns, 1)));
    const lines = numbers.map((column) => b.advance(factor.storage, right, b.mul(column, rightPitch)));
    const parts = b.for(0, depth, GROUP, zeros, (step, chains) => {
      const [ys, xs] = [lines.map((line) => load(factor, line, step)), rows.map((row) => load(left, row, step))];
      return chains.map((sum, at) => b.mulAdd(xs[at % rows.length], ys[Math.floor(at / rows.length)], sum));
    });
    numbers.forEach((column, at) => {
      const own = range(GROUP).map((row) => parts[at * rows.length + Math.min(row, rows.length - 1)]);
      const totals = b.transpose(own).reduce((sum, part) => b.add(sum, part));
      sums.forEach((row, lane) => b.store('f32', row, column, b.extract(totals, lane)));
    });
  });
}

/** Each step of the right operand is a line. */
function scaledLines(b: KernelBuilder, left: Factor, factor: Factor, operands: Operands): void {
  const { rows, right, rightPitch, columns, depth, sums } = operands;
  const lanes = VECTORS * GROUP;
  const zeros = rows.map(() => b.constant('f32', 0, lanes));
  // With no depth at all, the sums must still be set to zero.
  b.loop(0, b.max(depth, 1), PATCH.steps, (first) => {
    const end = b.min(b.add(first, PATCH.steps), depth);
    b.loop(0, columns, lanes, (column) => {
      const start = b.advance(factor.storage, right, b.add(b.mul(first, rightPitch), column));
      const [, ...totals] = b.for(first, end, 1, [start, ...zeros], (step, [line, ...chains]) => {
        const y = widen(b, factor, b.load(factor.storage, line, 0, lanes));
        const xs = rows.map((row) => widen(b, left, b.loadSplat(left.storage, row, step, lanes)));
        return [b.advance(factor.storage, line, rightPitch), ...chains.map((sum, at) => b.mulAdd(xs[at], y, sum))];
      });
      const places = sums.map((row) => b.advance('f32', row, column));
      accumulate(b, 'f32', places, totals, first);
    });
  });
}
