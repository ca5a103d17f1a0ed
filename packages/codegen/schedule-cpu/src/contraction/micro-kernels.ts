// The routines that multiply. Each adds its products to sums in memory, one step of the depth after another.

import { i32, pointerType, type KernelBuilder, type NumberType, type Routine, type Value } from '@weft/kernel-ir';
import { factorName, foldGroups, forEachGroup, GROUP, originsAt, range, widen, type Factor } from './factor.ts';
import { blockParameters, roundUp, type Grain } from './pack.ts';

export interface Tile {
  readonly type: NumberType;
  readonly rows: number;
  readonly columns: number;
  readonly unroll: number;
}

/** Takes the sums and how many to clear, which it rounds up to a whole group. */
export function clearSums(type: NumberType): Routine {
  return {
    name: `clear_${type}`,
    parameters: [pointerType, i32],
    results: [],
    build(b, [sums, count]) {
      b.loop(0, count, GROUP, (at) => b.store(type, sums, at, b.constant(type, 0, GROUP)));
      return [];
    },
  };
}

/**
 * Takes packed rows and their count, one panel of columns, the depth, the sums, the pitch of their rows, and how much of
 * the depth they hold already. If that is none, they are not read.
 */
export function rowsByPanel(shape: Tile): Routine {
  const { type, rows, columns, unroll } = shape;
  return {
    name: `rows_by_panel_${type}_${rows}x${columns}x${unroll}`,
    parameters: [pointerType, i32, pointerType, i32, pointerType, i32, i32],
    results: [],
    build(b, [packedRows, rowCount, panel, depth, sums, pitch, summed]) {
      const packedAt = (row: Value) => b.advance(type, packedRows, b.mul(row, roundUp(b, depth, GROUP)));
      const sumsAt = (row: Value) => b.advance(type, sums, b.mul(row, pitch));
      const lastRow = b.sub(rowCount, 1);
      // A row that would have a tile to itself, as a class token does, is quicker without one.
      b.when(b.eq(b.remU(lastRow, rows), 0), () => {
        b.call(rowByPanel(shape, rows), [packedAt(lastRow), panel, depth, sumsAt(lastRow), summed]);
      });
      b.loop(0, lastRow, rows, (firstRow) => {
        // The packed rows past the last are copies of it, so their sums may go to its place.
        const places = range(rows).map((row) => sumsAt(b.min(b.add(firstRow, row), lastRow)));
        const initial = [packedAt(firstRow), panel, ...sumsSoFar(b, type, places, columns, summed)];
        // Counting up to zero makes each test a comparison with a constant.
        const [, , ...totals] = b.forWithExits(b.neg(depth), 0, unroll, initial, (index, carried, exitIf) => {
          const [left, right] = carried;
          let tile = carried.slice(2);
          for (const step of range(unroll)) {
            // Besides ending odd depths, the test keeps V8 from doing every step's loads first, and then spilling.
            if (step > 0) exitIf(b.eq(index, -step), [left, right, ...tile]);
            const scalars = b.advance(type, left, step * rows);
            const vector = b.load(type, right, step * columns, columns);
            tile = tile.map((sum, row) => b.mulAdd(b.loadSplat(type, scalars, row, columns), vector, sum));
          }
          return [b.advance(type, left, unroll * rows), b.advance(type, right, unroll * columns), ...tile];
        });
        places.forEach((place, row) => b.store(type, place, 0, totals[row]));
      });
      return [];
    },
  };
}

/** Takes a packed row whose elements are `spacing` apart, then the rest as above, without the pitch. */
export function rowByPanel({ type, columns }: Tile, spacing: number): Routine {
  return {
    name: `row_by_panel_${type}_${columns}_every_${spacing}`,
    parameters: [pointerType, pointerType, i32, pointerType, i32],
    results: [],
    build(b, [row, panel, depth, sums, summed]) {
      const addStep = (sum: Value, step: Value) => {
        const scalar = b.loadSplat(type, row, b.mul(step, spacing), columns);
        return b.mulAdd(scalar, b.load(type, panel, b.mul(step, columns), columns), sum);
      };
      // Two chains of additions are enough to keep up with memory.
      const paired = b.and(depth, -2);
      const initial = [...sumsSoFar(b, type, [sums], columns, summed), b.constant(type, 0, columns)];
      const [even, odd] = b.for(0, paired, 2, initial, (step, chains) =>
        chains.map((sum, chain) => addStep(sum, b.add(step, chain))),
      );
      const [total] = b.for(paired, depth, 1, [b.add(even, odd)], (step, [sum]) => [addStep(sum, step)]);
      b.store(type, sums, 0, total);
      return [];
    },
  };
}

function sumsSoFar(b: KernelBuilder, type: NumberType, places: readonly Value[], lanes: number, summed: Value) {
  return b.if(
    b.eq(summed, 0),
    () => places.map(() => b.constant(type, 0, lanes)),
    () => places.map((place) => b.load(type, place, 0, lanes)),
  );
}

/** Takes a block of the right operand, which it reads where it lies, then one packed row and the sums. */
export function rowByBlock(factor: Factor, grain: Grain): Routine {
  const { sum: type, storage } = factor;
  return {
    name: `row_by_${factorName(factor)}_along_${grain}`,
    parameters: [...blockParameters, pointerType, pointerType],
    results: [],
    build(b, [source, laneOffsets, lanes, depthOffsets, depth, runs, row, sums]) {
      const grouped = b.and(depth, -GROUP);
      const addScaledRows = (step: Value, count: number) => {
        const origins = originsAt(b, factor, source, depthOffsets, step, count);
        const scales = range(count).map((at) => b.loadSplat(type, row, b.add(step, at), GROUP));
        forEachGroup(b, factor, origins, { offsets: laneOffsets, runs }, lanes, (lane, groups) => {
          const total = groups.reduce(
            (sum, group, at) => b.mulAdd(scales[at], group, sum),
            b.load(type, sums, lane, GROUP),
          );
          b.store(type, sums, lane, total);
        });
      };
      const addDotProducts = (lane: Value) => {
        const origins = originsAt(b, factor, source, laneOffsets, lane);
        const zeros = origins.map(() => b.constant(type, 0, GROUP));
        const partial = foldGroups(
          b,
          factor,
          origins,
          { offsets: depthOffsets, runs },
          grouped,
          zeros,
          (step, groups, chains) => chains.map((sum, at) => b.mulAdd(b.load(type, row, step, GROUP), groups[at], sum)),
        );
        const whole = b.transpose(partial).reduce((sum, part) => b.add(sum, part), b.load(type, sums, lane, GROUP));
        const [total] = b.for(grouped, depth, 1, [whole], (step, [sum]) => {
          const offset = b.load('i32', depthOffsets, step);
          const group = widen(b, factor, b.pack(origins.map((origin) => b.load(storage, origin, offset))));
          return [b.mulAdd(b.loadSplat(type, row, step, GROUP), group, sum)];
        });
        b.store(type, sums, lane, total);
      };
      if (grain === 'depth') b.loop(0, lanes, GROUP, addDotProducts);
      else {
        b.loop(0, grouped, GROUP, (step) => addScaledRows(step, GROUP));
        b.loop(grouped, depth, 1, (step) => addScaledRows(step, 1));
      }
      return [];
    },
  };
}
