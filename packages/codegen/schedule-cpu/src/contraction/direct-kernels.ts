// The routines that multiply rows where they lie, by several adjacent panels at once. With wide vectors, packing the rows
// would take a large share of the time, and a native compiler has the registers to point at each of them.
//
// Every sum is one chain along the depth, so it is the same whatever the shape of the tile that it falls in.

import { byteWidth, i32, pointerType, type KernelBuilder, type Routine, type Value } from '@weft/kernel-ir';
import { range } from './factor.ts';
import { accumulate, addProduct, typeName, type Tile } from './micro-kernels.ts';
import { restore, valuesIn } from './records.ts';

/** Rows of consecutive elements that start `pitch` apart. */
export interface PlainRows {
  readonly walk: 'plain';
  readonly source: Value;
  readonly pitch: Value;
}

/** Rows whose elements are at an offset for the row plus one for the step. */
export interface TabledRows {
  /** With `runs`, steps are consecutive elements with equal marks, `firstRun` of them and then `run` at a time. */
  readonly walk: 'runs' | 'steps';
  readonly source: Value;
  readonly rowOffsets: Value;
  readonly stepOffsets: Value;
  readonly firstRun: Value;
  readonly run: Value;
  /** The marks of a `Border`, and a run of what it is padded with. */
  readonly padding?: { readonly rowMarks: Value; readonly stepMarks: Value; readonly filler: Value };
}

export type Rows = PlainRows | TabledRows;

/** One block of the depth of some adjacent panels, and the sums that it adds to. */
export interface Panels {
  readonly first: Value;
  /** From one panel to the next. */
  readonly stride: Value;
  readonly depth: Value;
  readonly sums: Value;
  readonly pitch: Value;
  /** How much of the depth is in the sums already. */
  readonly summed: Value;
}

/** Memory that will be wanted next, and is prefetched meanwhile: `length` elements for each panel, `stride` apart. */
export interface Ahead {
  readonly first: Value;
  readonly stride: Value;
  readonly length: Value;
}

/** Adds the products of `rowCount` rows and `count` panels to the sums. */
export function multiplyDirectly(
  b: KernelBuilder,
  tile: Tile,
  count: number,
  rows: Rows,
  rowCount: Value,
  panels: Panels,
  ahead: Ahead,
): void {
  const factors = valuesIn({ rows, panels });
  const routine: Routine = {
    name: `rows_${nameOf(tile, count, rows)}_${tile.rows}`,
    parameters: [i32, pointerType, i32, i32, ...factors],
    results: [],
    build(b, [rowCount, next, nextStride, nextLength, ...factors]) {
      const { depth } = restore({ rows, panels }, factors).panels;
      const heights = heightsOf(tile, count);
      const tiles = b.divU(b.add(rowCount, heights[0] - 1), heights[0]);
      // The tiles take turns with what comes next, so memory works evenly while the multipliers do.
      const parts = b.max(b.divU(tiles, count), 1);
      const pace = b.divU(
        b.add(b.divU(b.mul(nextLength, byteWidth(tile.type)), b.max(depth, 1)), b.sub(parts, 1)),
        parts,
      );
      b.for(0, tiles, 1, [b.index(0)], (turn, [firstRow]) => {
        const part = b.min(b.divU(turn, count), b.sub(parts, 1));
        const panel = b.advance(tile.type, next, b.mul(b.remU(turn, count), nextStride));
        const [left, turns] = [b.sub(rowCount, firstRow), b.sub(tiles, turn)];
        const operands = [
          firstRow,
          b.sub(rowCount, 1),
          b.advance('i8', panel, b.mul(part, b.mul(pace, depth))),
          pace,
          ...factors,
        ];
        // A shorter tile is taken where that leaves no more rows than the remaining turns can have.
        const take = ([height, ...shorter]: readonly number[]): readonly Value[] => {
          const multiply = (): Value[] => {
            b.call(tileRoutine(tile, height, count, rows, panels), operands);
            return [b.add(firstRow, height)];
          };
          if (shorter.length === 0) return multiply();
          const needed = b.select(b.eq(turns, 2), b.divU(b.add(left, 1), 2), left);
          return b.if(b.gt(needed, shorter[0]), multiply, () => take(shorter));
        };
        return take(heights);
      });
      return [];
    },
  };
  b.call(routine, [rowCount, ahead.first, ahead.stride, ahead.length, ...factors]);
}

/** With more, the rows' pointers no longer fit the registers of x64. */
const MOST_ROWS = 8;

/** Tallest first. A tile of fewer panels has room for more rows, and needs them to keep the multipliers busy. */
function heightsOf({ rows, panels = 1 }: Tile, count: number): number[] {
  const tallest = Math.min(Math.floor((rows * panels) / count), MOST_ROWS);
  return [...new Set([tallest, Math.ceil((tallest * 2) / 3), Math.ceil(tallest / 2)])];
}

function nameOf(tile: Tile, count: number, rows: Rows): string {
  const padding = rows.walk !== 'plain' && rows.padding ? '_padded' : '';
  return `${rows.walk}${padding}_by_${typeName(tile)}_${count}x${tile.columns}`;
}

/** Takes the tile's first row, the last row of all, where to prefetch and how many bytes in each step, and the factors. */
function tileRoutine(tile: Tile, height: number, count: number, rows: Rows, panels: Panels): Routine {
  const { type, columns } = tile;
  return {
    name: `tile_${height}_${nameOf(tile, count, rows)}`,
    parameters: [i32, i32, pointerType, i32, ...valuesIn({ rows, panels })],
    results: [],
    build(b, [firstRow, lastRow, next, pace, ...factors]) {
      const own = restore({ rows, panels }, factors);
      const { first, stride, depth, sums, pitch, summed } = own.panels;
      // Rows past the last are copies of it, so their sums may go to its place.
      const numbers = range(height).map((row) => b.min(b.add(firstRow, row), lastRow));
      const addStep: Step = (elements, [panel, ahead, ...totals]) => {
        b.prefetch(ahead);
        const vectors = range(count).map((at) => b.load(type, b.advance(type, panel, b.mul(stride, at)), 0, columns));
        const added = range(height).flatMap((row) => {
          const scalar = b.loadSplat(type, ...elements(row), columns);
          return vectors.map((vector, at) => addProduct(b, tile, scalar, vector, totals[row * count + at]));
        });
        return [b.advance(type, panel, columns), b.advance('i8', ahead, pace), ...added];
      };
      const initial = [first, next, ...range(height * count).map(() => b.constant(type, 0, columns))];
      const totals = walk(b, tile, own.rows, numbers, depth, initial, addStep).slice(2);
      const places = numbers.flatMap((row) =>
        range(count).map((at) => b.advance(type, b.advance(type, sums, b.mul(row, pitch)), at * columns)),
      );
      accumulate(b, type, places, totals, summed);
      return [];
    },
  };
}

/** Is told where each row's element is. */
type Step = (elements: (row: number) => [pointer: Value, index: Value], carried: readonly Value[]) => readonly Value[];

function walk(
  b: KernelBuilder,
  { type }: Tile,
  rows: Rows,
  numbers: readonly Value[],
  depth: Value,
  initial: readonly Value[],
  addStep: Step,
): readonly Value[] {
  const along = (starts: readonly Value[], length: Value, before: readonly Value[]) =>
    b.for(0, length, 1, before, (step, carried) => addStep((row) => [starts[row], step], carried));
  if (rows.walk === 'plain') {
    const starts = numbers.map((row) => b.advance(type, rows.source, b.mul(row, rows.pitch)));
    return along(starts, depth, initial);
  }
  const { source, rowOffsets, stepOffsets, padding } = rows;
  const originsNow = (): Value[] => numbers.map((row) => b.advance(type, source, b.load('i32', rowOffsets, row)));
  const startsAt = (step: Value, origins: readonly Value[]): Value[] => {
    const starts = origins.map((origin) => b.advance(type, origin, b.load('i32', stepOffsets, step)));
    if (!padding) return starts;
    const mark = b.load('i32', padding.stepMarks, step);
    const isInside = (row: Value): Value => b.eq(b.and(b.load('i32', padding.rowMarks, row), mark), 0);
    return starts.map((start, at) => b.select(isInside(numbers[at]), start, padding.filler));
  };
  if (rows.walk === 'runs') {
    return b.for(b.sub(rows.firstRun, rows.run), depth, rows.run, initial, (start, carried) => {
      const [from, to] = [b.max(start, 0), b.min(b.add(start, rows.run), depth)];
      return along(startsAt(from, originsNow()), b.sub(to, from), carried);
    });
  }
  const origins = originsNow();
  const inside = () =>
    b.for(0, depth, 1, initial, (step, carried) => {
      const offset = b.load('i32', stepOffsets, step);
      return addStep((row) => [origins[row], offset], carried);
    });
  if (!padding) return inside();
  const atBorder = () =>
    b.for(0, depth, 1, initial, (step, carried) => {
      const starts = startsAt(step, origins);
      return addStep((row) => [starts[row], b.index(0)], carried);
    });
  const marks = numbers.map((row) => b.load('i32', padding.rowMarks, row)).reduce((all, mark) => b.or(all, mark));
  return b.if(b.eq(marks, 0), inside, atBorder);
}
