// Products whose rows turn out to be largely zeros, as they are after a ReLU. Each row becomes a list of its other
// elements, and only those are multiplied. The weights are first seen to be finite, so the zeros would have added nothing.
import { byteWidth, i32, pointerType, type KernelBuilder, type Routine, type Value } from '@weft/kernel-ir';
import { GROUP, hasNonFinite, range } from './factor.ts';
import { accumulate, type Tile } from './micro-kernels.ts';
import { packedLength, placeInRow, placeOfRow } from './pack.ts';

/** One row meets this many panels at once, which is as many sums as a tile has. */
export const SPARSE_PANELS = 4;

/** Rows are listed this many steps at a time, so that the weights which they pick from stay in the first cache. */
const LIST_DEPTH = 256;

/** An entry is an element and the offset of its step in a panel. Each list starts with one more, which has its length. */
const ENTRY = 2;

/** In the time of one step of a tile, as measured on Zen 5: an entry, a list's start and end, and listing an element. */
const COSTS = { entry: 1.35, list: 8, listing: 18 };

/** Listing gives up once it is this many full lists over its budget, so dense rows cost it little. */
const SLACK = 3;

/** The share of a row that may be other than zero, if the lists are to save time on so many `columns`. */
export function densestWorthListing(depth: number, columns: number): number {
  return (1 - COSTS.list / Math.min(depth, LIST_DEPTH) - COSTS.listing / columns) / COSTS.entry;
}

/** The most bytes that the lists of so many rows take. They start with whether they are complete. */
export function listBytes(rows: number, depth: number): number {
  const entries = (rows * depth) / COSTS.entry + (SLACK + 1) * LIST_DEPTH + rows * Math.ceil(depth / LIST_DEPTH) + 2;
  return Math.ceil(entries) * ENTRY * byteWidth('f32');
}

/** Takes room for the lists, packed rows, their count and depth, and `densestWorthListing`. The depth is whole groups. */
export function listRows({ rows, columns }: Tile): Routine {
  return {
    name: `list_rows_${rows}x${columns}`,
    parameters: [pointerType, pointerType, i32, i32, { type: 'f32', lanes: 1 }],
    results: [],
    build(b, [lists, packedRows, rowCount, depth, densest]) {
      const length = packedLength(b, depth);
      const listRow = (row: Value, first: Value, steps: Value, start: Value): Value => {
        const source = b.advance('f32', packedRows, placeOfRow(b, row, length, rows));
        const head = b.advance('i32', lists, start);
        const [words] = b.for(0, steps, GROUP, [b.index(ENTRY)], (step, [words]) => {
          const group = b.advance('i32', source, placeInRow(b, b.add(first, step), rows));
          // Each element is written, and the next one overwrites it if it is a zero: a branch would be mispredicted.
          for (const at of range(GROUP)) {
            const [bits, entry] = [b.load('i32', group, at), b.advance('i32', head, words)];
            b.store('i32', entry, 0, bits);
            b.store('i32', entry, 1, b.mul(b.add(step, at), columns * byteWidth('f32')));
            words = b.add(words, b.mul(b.convertU(b.ne(b.shl(bits, 1), 0), 'i32'), ENTRY));
          }
          return [words];
        });
        b.store('i32', head, 0, words);
        return words;
      };
      const [, spare] = b.for(
        0,
        depth,
        LIST_DEPTH,
        [b.index(ENTRY), b.mul(b.min(depth, LIST_DEPTH), SLACK * ENTRY)],
        (first, before) => {
          const steps = b.min(b.sub(depth, first), LIST_DEPTH);
          const allowed = b.mul(b.add(b.convert(b.mul(b.convert(steps, 'f32'), densest), 'i32'), 1), ENTRY);
          return b.forWithExits(0, rowCount, 1, before, (row, [start, spare], exitIf) => {
            exitIf(b.lt(spare, 0), [start, spare]);
            const words = listRow(row, first, steps, start);
            return [b.add(start, words), b.add(spare, b.sub(allowed, words))];
          });
        },
      );
      b.store('i32', lists, 0, b.convertU(b.ge(spare, 0), 'i32'));
      return [];
    },
  };
}

/** Whether `listRows` has finished its lists. */
export function areListed(b: KernelBuilder, lists: Value): Value {
  return b.ne(b.load('i32', lists, 0), 0);
}

/**
 * Takes lists and their count of rows, the first of several panels, the distance between those, the depth, the sums, their
 * rows' pitch, `summed`, and the first of as many panels to prefetch. Gives false, having done nothing, if a weight is not finite.
 */
export function listsByPanels(tile: Tile): Routine {
  const { columns } = tile;
  return {
    name: `lists_by_panels_${SPARSE_PANELS}x${columns}`,
    parameters: [pointerType, i32, pointerType, i32, i32, pointerType, i32, i32, pointerType],
    results: [{ type: 'i1', lanes: 1 }],
    build(b, [lists, rowCount, panel, stride, depth, sums, pitch, summed, next]) {
      // A sum of the weights is finite only if they all are.
      const zeros = range(SPARSE_PANELS / 2).map(() => b.constant('f32', 0, columns));
      const totals = b.for(0, b.mul(depth, columns), columns, zeros, (step, chains) => {
        const weights = panelsFrom(b, panel, stride).map((each) => b.load('f32', each, step, columns));
        return chains.map((total, at) => b.add(total, b.add(weights[2 * at], weights[2 * at + 1])));
      });
      const isFinite = b.not(hasNonFinite(b, b.add(totals[0], totals[1])));
      b.when(isFinite, () =>
        b.for(0, depth, LIST_DEPTH, [b.advance('i32', lists, ENTRY)], (first, start) => {
          const operands = [b.advance('f32', panel, b.mul(first, columns)), stride, sums, pitch, b.add(summed, first)];
          const pace = b.divU(b.mul(b.min(b.sub(depth, first), LIST_DEPTH), columns), rowCount);
          return b.call(listsByPart(tile), [
            ...start,
            rowCount,
            ...operands,
            b.advance('f32', next, b.mul(first, columns)),
            pace,
          ]);
        }),
      );
      return [isFinite];
    },
  };
}

/** One list of each row. It prefetches `pace` elements further into each next panel for each row, and gives the end of the lists. */
function listsByPart({ columns }: Tile): Routine {
  return {
    name: `lists_by_part_${SPARSE_PANELS}x${columns}`,
    parameters: [pointerType, i32, pointerType, i32, pointerType, i32, i32, pointerType, i32],
    results: [pointerType],
    build(b, [lists, rowCount, panel, stride, sums, pitch, summed, next, pace]) {
      const zeros = range(SPARSE_PANELS).map(() => b.constant('f32', 0, columns));
      return b.for(0, rowCount, 1, [lists], (row, [list]) => {
        for (const ahead of panelsFrom(b, b.advance('f32', next, b.mul(row, pace)), stride)) b.prefetch(ahead);
        const words = b.load('i32', list, 0);
        const end = b.advance('i32', list, words);
        const totals = b.forWithExits(b.sub(ENTRY, words), 0, ENTRY, zeros, (back, carried, exitIf) => {
          const [entry, totals] = [b.advance('i32', end, back), [...carried]];
          const [scalar, offset] = [b.loadSplat('f32', entry, 0, columns), b.load('i32', entry, 1)];
          panelsFrom(b, panel, stride).forEach((each, at) => {
            // This exit is never taken. It keeps V8 from doing all the loads first, and then spilling.
            if (at === SPARSE_PANELS / 2) exitIf(b.eq(back, 1), [...totals]);
            totals[at] = b.mulAdd(scalar, b.load('f32', b.advance('i8', each, offset), 0, columns), totals[at]);
          });
          return totals;
        });
        const place = b.advance('f32', sums, b.mul(row, pitch));
        const places = totals.map((_, at) => b.advance('f32', place, at * columns));
        accumulate(b, 'f32', places, totals, summed);
        return [end];
      });
    },
  };
}

function panelsFrom(b: KernelBuilder, first: Value, stride: Value): Value[] {
  return range(SPARSE_PANELS).map((at) => b.advance('f32', first, b.mul(stride, at)));
}
