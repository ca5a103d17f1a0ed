// The routines that multiply. Each takes one block of the depth, and `summed`, how much of the depth came before it. It
// sums its block from zero and only then adds what came before, which bounds the rounding error of a long sum.

import { byteWidth, i32, pointerType } from '@weft/kernel-ir';
import type { KernelBuilder, NumberType, Routine, Value } from '@weft/kernel-ir';
import { acrossOrigins, blockFrom, blockParameters, foldGroups, forEachGroup, originsAt, type Grain } from './block.ts';
import { factorName, GROUP, range, type Factor } from './factor.ts';
import { packedLength, placeInRow, placeOfRow, ROW_RUN } from './pack.ts';
import type { ContractionTiling } from './tiling.ts';

/** The sums that stay in registers. */
export interface Tile extends Pick<ContractionTiling, 'hasSpareRegisters' | 'growsIfFused'> {
  /** Given if rows are read where they lie: how many panels they then meet at once. */
  readonly panels?: number;
  readonly type: NumberType;
  /** The 32-bit lanes in a register. */
  readonly lanes: number;
  readonly rows: number;
  readonly columns: number;
  /** Whether each packed word holds two steps of 16-bit integers, which one instruction multiplies and adds. */
  readonly paired: boolean;
  /** Whether each word holds four steps of bytes instead, for `dotBytes`. */
  readonly holdsQuads?: boolean;
}

/** Prefetches that are further apart than this many bytes, as they are for few rows, measured 8% slower than none. */
const FASTEST_PACE = 128;

/** A turn of the loop over a taller tile has enough work in a few steps, and that keeps its code small. */
const stepsPerTurn = ({ rows }: Tile, height: number): number => (height > rows ? 4 : ROW_RUN);

/** Whether `mulAdd` rounds only once, given any count that is not a constant. */
function isFused(b: KernelBuilder, unknown: Value): Value {
  const x = b.pack([b.convert(b.min(unknown, 0), 'f32'), 0, 0, 0]);
  const nearOne = b.add(x, 1 + 2 ** -12);
  return b.any(b.ne(b.mulAdd(nearOne, nearOne, -(1 + 2 ** -11)), 0));
}

export const typeName = ({ type, paired, holdsQuads }: Tile): string =>
  holdsQuads ? 'i8_quads' : paired ? 'i16_pairs' : type;

export function addProduct(b: KernelBuilder, { paired, holdsQuads }: Tile, x: Value, y: Value, sum: Value): Value {
  if (holdsQuads) return b.apply('dotBytes', y, x, sum);
  return paired ? b.add(b.apply('dotHalves', x, y), sum) : b.mulAdd(x, y, sum);
}

/**
 * Takes packed rows and their count, one panel of columns, the depth, the sums, their rows' pitch, `summed`, and the start and
 * the length of what will be wanted next.
 */
export function rowsByPanel(tile: Tile): Routine {
  const { type, rows, columns, hasSpareRegisters } = tile;
  return {
    name: `rows_by_panel_${typeName(tile)}_${rows}x${columns}`,
    parameters: [pointerType, i32, pointerType, i32, pointerType, i32, i32, pointerType, i32],
    results: [],
    build(b, [packedRows, rowCount, panel, depth, sums, pitch, summed, next, nextLength]) {
      const length = packedLength(b, depth);
      const packedAt = (row: Value) => b.advance(type, packedRows, b.mul(row, length));
      const sumsAt = (row: Value) => b.advance(type, sums, b.mul(row, pitch));
      // A row that would have a tile to itself, as a class token does, is quicker without one.
      const tiled = b.sub(rowCount, b.convertU(b.eq(b.remU(rowCount, rows), 1), 'i32'));
      const multiply = (height: number, first: Value, end: Value): void =>
        b.when(b.lt(first, end), () => {
          // What comes next is fetched evenly over the turns of all the tiles, so memory works while the multipliers do.
          const count = b.sub(end, first);
          const turns = b.mul(b.divU(b.add(count, height - 1), height), b.divU(length, stepsPerTurn(tile, height)));
          const pace = b.divU(b.mul(nextLength, byteWidth(type)), b.max(turns, 1));
          const step = b.select(b.le(pace, FASTEST_PACE), pace, 0);
          const operands = [packedAt(first), count, panel, depth, sumsAt(first), pitch, summed, next, step];
          b.call(tilesByPanel(tile, height), operands);
        });
      let done = b.index(0);
      const takeWhere = (condition: Value, height: number, multiple: number): void => {
        const end = b.select(b.and(condition, b.eq(done, 0)), b.sub(tiled, b.remU(tiled, multiple)), done);
        multiply(height, done, end);
        done = end;
      };
      if (hasSpareRegisters) takeWhere(hasSpareRegisters(b, depth), 2 * rows, 2 * rows);
      if (tile.growsIfFused && type === 'f32') takeWhere(isFused(b, depth), 1.5 * rows, 3 * rows);
      multiply(rows, done, tiled);
      b.when(b.lt(tiled, rowCount), () => {
        b.call(rowByPanel(tile, rows), [packedAt(tiled), panel, depth, sumsAt(tiled), summed]);
      });
      return [];
    },
  };
}

/**
 * As `rowsByPanel`, but it is told how many bytes of what comes next to prefetch in each turn. It keeps `height` rows in
 * registers: one tile, two, or one and a half. Taller ones must be filled, and those with a half must come in pairs.
 */
function tilesByPanel(tile: Tile, height: number): Routine {
  const { type, rows, columns } = tile;
  return {
    name: `tiles_by_panel_${typeName(tile)}_${height}x${columns}`,
    parameters: [pointerType, i32, pointerType, i32, pointerType, i32, i32, pointerType, i32],
    results: [],
    build(b, [packedRows, rowCount, panel, depth, sums, pitch, summed, next, pace]) {
      const length = packedLength(b, depth);
      const lastStart = b.mul(b.sub(rowCount, 1), pitch);
      b.for(0, rowCount, height, [next], (firstRow, [ahead]) => {
        // The second of a pair has its half first. It is taken last, so that both have the same code.
        const startsWithHalf = height % rows === 0 ? b.constant('i1', 0) : b.ne(b.remU(firstRow, rows), 0);
        const firsts = [
          b.select(startsWithHalf, b.add(firstRow, rows / 2), firstRow),
          b.select(startsWithHalf, firstRow, b.add(firstRow, rows)),
        ].slice(0, Math.ceil(height / rows));
        const lefts = firsts.map((row) =>
          b.advance(type, packedRows, height % rows === 0 ? b.mul(row, length) : placeOfRow(b, row, length, rows)),
        );
        const [further, ...totals] = sumRows(b, tile, height, lefts, panel, depth, { ahead, pace });
        const starts: Value[] = [];
        for (const row of range(height)) {
          const start = row % rows === 0 ? b.mul(firsts[row / rows], pitch) : b.add(starts[row - 1], pitch);
          // The packed rows past the last are copies of it, so their sums may go to its place.
          starts.push(height === rows && row > 0 ? b.min(start, lastStart) : start);
        }
        const places = starts.map((start) => b.advance(type, sums, start));
        accumulate(b, type, places, totals, summed);
        return [further];
      });
      return [];
    },
  };
}

/** Prefetches at `ahead`, which moves on by `pace` bytes in each turn. Gives where it has got to, and then the sums. */
function sumRows(
  b: KernelBuilder,
  tile: Tile,
  height: number,
  lefts: readonly Value[],
  right: Value,
  depth: Value,
  { ahead, pace }: { ahead: Value; pace: Value },
): readonly Value[] {
  const { type, rows, columns } = tile;
  const [pointers, unroll] = [[right, ...lefts], stepsPerTurn(tile, height)];
  const initial = [...pointers, ahead, ...range(height).map(() => b.constant(type, 0, columns))];
  // Counting up to zero makes each test a comparison with a constant.
  const results = b.forWithExits(b.neg(depth), 0, unroll, initial, (index, carried, exitIf) => {
    const [right, ...lefts] = carried.slice(0, pointers.length);
    const sums = carried.slice(pointers.length + 1);
    b.prefetch(carried[pointers.length]);
    const further = b.advance('i8', carried[pointers.length], pace);
    const exitAt = (position: number) => exitIf(b.eq(index, position), [right, ...lefts, further, ...sums]);
    for (const step of range(unroll)) {
      // Besides ending odd depths, the test keeps V8 from doing every step's loads first, and then spilling.
      if (step > 0) exitAt(-step);
      const vector = b.load(type, right, step * columns, columns);
      for (const row of range(height)) {
        // A tile and a half leaves only one register for splats, so each has such a test, which never holds.
        if (row > 0 && height % rows !== 0) exitAt(step * height + row);
        // V8 keeps a register for each distinct offset of a splat, so all steps use the same few.
        const scalars = b.advance(type, lefts[Math.floor(row / rows)], step);
        sums[row] = addProduct(b, tile, b.loadSplat(type, scalars, (row % rows) * ROW_RUN, columns), vector, sums[row]);
      }
    }
    const endsRun =
      unroll === ROW_RUN ? b.constant('i1', 1) : b.eq(b.remU(b.add(b.add(index, depth), unroll), ROW_RUN), 0);
    const next = lefts.map((left) => b.advance(type, left, b.select(endsRun, unroll + ROW_RUN * (rows - 1), unroll)));
    return [b.advance(type, right, unroll * columns), ...next, further, ...sums];
  });
  return results.slice(pointers.length);
}

/** Takes the first of `interleaved` packed rows, one panel of columns, the depth, the sums, and `summed`. */
export function rowByPanel(tile: Tile, interleaved: number): Routine {
  const { type, columns } = tile;
  return {
    name: `row_by_panel_${typeName(tile)}_${columns}_of_${interleaved}`,
    parameters: [pointerType, pointerType, i32, pointerType, i32],
    results: [],
    build(b, [row, panel, depth, sums, summed]) {
      const addSteps = (first: Value, chains: readonly Value[]): Value[] => {
        const left = b.advance(type, row, placeInRow(b, first, interleaved));
        const right = b.advance(type, panel, b.mul(first, columns));
        return chains.map((sum, at) =>
          addProduct(b, tile, b.loadSplat(type, left, at, columns), b.load(type, right, at * columns, columns), sum),
        );
      };
      // Two chains of additions are enough to keep up with memory.
      const [even, zero] = [b.and(depth, -2), b.constant(type, 0, columns)];
      const [first, second] = b.for(0, even, 2, [zero, zero], addSteps);
      accumulate(b, type, [sums], b.for(even, depth, 1, [b.add(first, second)], addSteps), summed);
      return [];
    },
  };
}

/**
 * Takes a packed row, the sums, `summed`, room for as many sums again, and a block of the right operand, which it reads
 * where it lies.
 */
export function rowByBlock(factor: Factor, grain: Grain): Routine {
  const { sum: type } = factor;
  return {
    name: `row_by_${factorName(factor)}_along_${grain}`,
    parameters: [pointerType, pointerType, i32, pointerType, ...blockParameters(factor)],
    results: [],
    build(b, [row, sums, summed, partial, ...rest]) {
      const block = blockFrom(rest);
      const { laneTable, lanes, depthTable, depth } = block;
      const [grouped, zero] = [b.and(depth, -GROUP), b.constant(type, 0, GROUP)];
      const addScaledRows = (step: Value, count: number) => {
        const origins = originsAt(b, factor, block, depthTable, step, count);
        const scales = range(count).map((at) => b.loadSplat(type, row, b.add(step, at), GROUP));
        forEachGroup(b, factor, origins, laneTable, lanes, (lane, groups) => {
          const earlier = b.load(type, partial, lane, GROUP);
          const total = groups.reduce((sum, group, at) => b.mulAdd(scales[at], group, sum), earlier);
          b.store(type, partial, lane, total);
        });
      };
      const dotProducts = (lane: Value) => {
        const origins = originsAt(b, factor, block, laneTable, lane);
        const zeros = origins.map(() => zero);
        const parts = foldGroups(b, factor, origins, depthTable, grouped, zeros, (step, groups, chains) =>
          chains.map((sum, at) => b.mulAdd(b.load(type, row, step, GROUP), groups[at], sum)),
        );
        const whole = b.transpose(parts).reduce((sum, part) => b.add(sum, part));
        return b.for(grouped, depth, 1, [whole], (step, [sum]) => {
          const group = acrossOrigins(b, factor, origins, depthTable, step);
          return [b.mulAdd(b.loadSplat(type, row, step, GROUP), group, sum)];
        });
      };
      if (grain === 'lanes') {
        b.loop(0, lanes, GROUP, (lane) => b.store(type, partial, lane, zero));
        b.loop(0, grouped, GROUP, (step) => addScaledRows(step, GROUP));
        b.loop(grouped, depth, 1, (step) => addScaledRows(step, 1));
      }
      b.loop(0, lanes, GROUP, (lane) => {
        const totals = grain === 'lanes' ? [b.load(type, partial, lane, GROUP)] : dotProducts(lane);
        accumulate(b, type, [b.advance(type, sums, lane)], totals, summed);
      });
      return [];
    },
  };
}

/** Adds to the sums at `places`, which are not read if nothing has been summed. Two places may be the same. */
export function accumulate(
  b: KernelBuilder,
  type: NumberType,
  places: readonly Value[],
  terms: readonly Value[],
  summed: Value,
) {
  const added = () => terms.map((term, at) => b.add(term, b.load(type, places[at], 0, term.lanes)));
  b.if(b.eq(summed, 0), () => terms, added).forEach((sum, at) => b.store(type, places[at], 0, sum));
}
