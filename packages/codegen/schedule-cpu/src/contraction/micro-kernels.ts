// The routines that multiply. Each adds its products to sums in memory, one step of the depth after another.

import { i32, pointerType, type NumberType, type Routine, type Value } from '@weft/kernel-ir';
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
export function rowsByPanel({ type, rows, columns, unroll }: Tile): Routine {
  return {
    name: `rows_by_panel_${type}_${rows}x${columns}x${unroll}`,
    parameters: [pointerType, i32, pointerType, i32, pointerType, i32, i32],
    results: [],
    build(b, [packedRows, rowCount, panel, depth, sums, pitch, summed]) {
      b.loop(0, rowCount, rows, (firstRow) => {
        // The packed rows past the last are copies of it, so their sums may go to its place.
        const rowAt = (row: number) => b.min(b.add(firstRow, row), b.sub(rowCount, 1));
        const places = range(rows).map((row) => b.advance(type, sums, b.mul(rowAt(row), pitch)));
        const earlier = b.if(
          b.eq(summed, 0),
          () => places.map(() => b.constant(type, 0, columns)),
          () => places.map((place) => b.load(type, place, 0, columns)),
        );
        const tileRows = b.advance(type, packedRows, b.mul(firstRow, roundUp(b, depth, GROUP)));
        const initial = [tileRows, panel, ...earlier];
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

/** Takes one packed row, one panel of columns, the depth and the sums. */
export function rowByPanel({ type, columns }: Tile): Routine {
  return {
    name: `row_by_panel_${type}_${columns}`,
    parameters: [pointerType, pointerType, i32, pointerType],
    results: [],
    build(b, [row, panel, depth, sums]) {
      const addStep = (sum: Value, step: Value) =>
        b.mulAdd(b.loadSplat(type, row, step, columns), b.load(type, panel, b.mul(step, columns), columns), sum);
      // Two chains of additions are enough to keep up with memory.
      const paired = b.and(depth, -2);
      const initial = [b.load(type, sums, 0, columns), b.constant(type, 0, columns)];
      const [even, odd] = b.for(0, paired, 2, initial, (step, chains) =>
        chains.map((sum, chain) => addStep(sum, b.add(step, chain))),
      );
      const [total] = b.for(paired, depth, 1, [b.add(even, odd)], (step, [sum]) => [addStep(sum, step)]);
      b.store(type, sums, 0, total);
      return [];
    },
  };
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
