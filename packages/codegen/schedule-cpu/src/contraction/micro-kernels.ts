// The routines that multiply. Each takes one block of the depth, and `summed`, how much of the depth came before it. It
// sums its block from zero and only then adds what came before, which bounds the rounding error of a long sum.

import { i32, pointerType, type KernelBuilder, type NumberType, type Routine, type Value } from '@weft/kernel-ir';
import { acrossOrigins, blockFrom, blockParameters, foldGroups, forEachGroup, originsAt, type Grain } from './block.ts';
import { factorName, GROUP, range, type Factor } from './factor.ts';
import { roundUp } from './pack.ts';

/** The sums that stay in registers, and how many steps along the depth one turn of their loop takes. */
export interface Tile {
  readonly type: NumberType;
  readonly rows: number;
  readonly columns: number;
  readonly unroll: number;
  /** Whether each packed word holds two steps of 16-bit integers, which one instruction multiplies and adds. */
  readonly paired: boolean;
}

const typeName = ({ type, paired }: Tile): string => (paired ? 'i16_pairs' : type);

function addProduct(b: KernelBuilder, { paired }: Tile, x: Value, y: Value, sum: Value): Value {
  return paired ? b.add(b.apply('dotHalves', x, y), sum) : b.mulAdd(x, y, sum);
}

/** Takes packed rows and their count, one panel of columns, the depth, the sums, their rows' pitch, and `summed`. */
export function rowsByPanel(tile: Tile): Routine {
  const { type, rows, columns, unroll } = tile;
  return {
    name: `rows_by_panel_${typeName(tile)}_${rows}x${columns}x${unroll}`,
    parameters: [pointerType, i32, pointerType, i32, pointerType, i32, i32],
    results: [],
    build(b, [packedRows, rowCount, panel, depth, sums, pitch, summed]) {
      const packedAt = (row: Value) => b.advance(type, packedRows, b.mul(row, roundUp(b, depth, GROUP)));
      const sumsAt = (row: Value) => b.advance(type, sums, b.mul(row, pitch));
      const lastRow = b.sub(rowCount, 1);
      // A row that would have a tile to itself, as a class token does, is quicker without one.
      b.when(b.eq(b.remU(lastRow, rows), 0), () => {
        b.call(rowByPanel(tile, rows), [packedAt(lastRow), panel, depth, sumsAt(lastRow), summed]);
      });
      b.loop(0, lastRow, rows, (firstRow) => {
        const totals = sumTile(b, tile, packedAt(firstRow), panel, depth);
        // The packed rows past the last are copies of it, so their sums may go to its place.
        const places = range(rows).map((row) => sumsAt(b.min(b.add(firstRow, row), lastRow)));
        accumulate(b, type, places, totals, summed);
      });
      return [];
    },
  };
}

function sumTile(b: KernelBuilder, tile: Tile, left: Value, right: Value, depth: Value) {
  const { type, rows, columns, unroll } = tile;
  const initial = [left, right, ...range(rows).map(() => b.constant(type, 0, columns))];
  // Counting up to zero makes each test a comparison with a constant.
  const results = b.forWithExits(b.neg(depth), 0, unroll, initial, (index, [left, right, ...sums], exitIf) => {
    for (const step of range(unroll)) {
      // Besides ending odd depths, the test keeps V8 from doing every step's loads first, and then spilling.
      if (step > 0) exitIf(b.eq(index, -step), [left, right, ...sums]);
      // V8 keeps a register for each distinct offset of a splat, so all steps use the same few.
      const scalars = b.advance(type, left, step * rows);
      const vector = b.load(type, right, step * columns, columns);
      sums = sums.map((sum, row) => addProduct(b, tile, b.loadSplat(type, scalars, row, columns), vector, sum));
    }
    return [b.advance(type, left, unroll * rows), b.advance(type, right, unroll * columns), ...sums];
  });
  return results.slice(2);
}

/** Takes a packed row whose elements are `spacing` apart, one panel of columns, the depth, the sums, and `summed`. */
export function rowByPanel(tile: Tile, spacing: number): Routine {
  const { type, columns } = tile;
  return {
    name: `row_by_panel_${typeName(tile)}_${columns}_every_${spacing}`,
    parameters: [pointerType, pointerType, i32, pointerType, i32],
    results: [],
    build(b, [row, panel, depth, sums, summed]) {
      const addStep = (sum: Value, step: Value) => {
        const scalar = b.loadSplat(type, row, b.mul(step, spacing), columns);
        return addProduct(b, tile, scalar, b.load(type, panel, b.mul(step, columns), columns), sum);
      };
      // Two chains of additions are enough to keep up with memory.
      const [paired, zero] = [b.and(depth, -2), b.constant(type, 0, columns)];
      const [even, odd] = b.for(0, paired, 2, [zero, zero], (step, chains) =>
        chains.map((sum, chain) => addStep(sum, b.add(step, chain))),
      );
      const totals = b.for(paired, depth, 1, [b.add(even, odd)], (step, [sum]) => [addStep(sum, step)]);
      accumulate(b, type, [sums], totals, summed);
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
