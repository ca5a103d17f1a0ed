// The routines that take pixels and filters to the points of a tile, and sums at those points back to results.
// Points are numbered row by row. Each has a matrix product of its own: tiles by channels, times channels by features.
import { i32, pointerType, type KernelBuilder, type Routine, type Value } from '@weft/kernel-ir';
import { range } from '../contraction/factor.ts';
import type { Tile } from '../contraction/micro-kernels.ts';
import { placeInRow, ROW_RUN } from '../contraction/pack.ts';
import type { Algorithm } from './algorithm.ts';
import { combine, rowsThatShare } from './combinations.ts';
import { isImmoderate, magnitudeOf } from './outliers.ts';

export interface Tiling {
  readonly down: Algorithm;
  readonly across: Algorithm;
}

/** How the transformed operands lie, to suit a machine. */
export interface Layout {
  readonly tile: Tile;
  /** Those of the vectors in which they are transformed. */
  readonly lanes: number;
  /** How many panels of features are multiplied at once. */
  readonly panels: number;
  /** The most channels that are transformed and multiplied at once. Half-transformed, a tile of them fits the first cache. */
  readonly mostChannels: number;
}

/** How many of the tiles' rows take turns in memory. */
export const interleavingOf = ({ tile }: Layout): number => (tile.panels ? 1 : tile.rows);

/** Points are this much further apart than their size, so that they don't all fall in one set of the cache. */
export const STAGGER = ROW_RUN;

export const filterPitch = ({ tile, panels, mostChannels }: Layout): number =>
  panels * mostChannels * tile.columns + STAGGER;

export const nameOf = ({ down, across }: Tiling): string => `${down.name}_${across.name}`;

/** `count` pointers that are `pitch` apart. */
function spaced(b: KernelBuilder, first: Value, pitch: Value, count: number): Value[] {
  const pointers = [first];
  while (pointers.length < count) pointers.push(b.advance('f32', pointers[pointers.length - 1], pitch));
  return pointers;
}

/**
 * Takes a tile's packed row at the first point, the pitch of the points, the channels, room for a half-transformed tile,
 * a pixel of zeros, an image, and for each axis the tile's first pixel, the image's size, and its pitch.
 */
export function transformPixels(tiling: Tiling, layout: Layout): Routine {
  const [{ down, across }, { lanes, mostChannels }, rows] = [tiling, layout, interleavingOf(layout)];
  return {
    name: `winograd_pixels_${nameOf(tiling)}_${rows}_${mostChannels}`,
    parameters: [pointerType, i32, i32, pointerType, pointerType, pointerType, ...range(6).map(() => i32)],
    results: [],
    build(b, [packed, pointPitch, channels, half, zeros, image, top, height, rowPitch, left, width, pixelPitch]) {
      const halfRow = across.pixels * mostChannels;
      b.loop(0, across.pixels, 1, (column) => {
        const x = b.add(left, column);
        const within = b.select(b.apply('ltU', x, width), height, 0);
        const first = b.advance('f32', image, b.add(b.mul(top, rowPitch), b.mul(x, pixelPitch)));
        const sources = spaced(b, first, rowPitch, down.pixels).map((pixel, y) =>
          b.select(b.apply('ltU', b.add(top, y), within), pixel, zeros),
        );
        const target = b.advance('f32', half, b.mul(column, mostChannels));
        b.loop(0, channels, lanes, (channel) => {
          const pixels = sources.map((source) => b.load('f32', source, channel, lanes));
          const place = b.advance('f32', target, channel);
          combine(b, down.input, pixels).forEach((value, row) => b.store('f32', place, row * halfRow, value));
        });
      });
      b.loop(0, down.products, 1, (row) => {
        const source = b.advance('f32', half, b.mul(row, halfRow));
        const target = b.advance('f32', packed, b.mul(row, b.mul(pointPitch, across.products)));
        b.loop(0, channels, lanes, (channel) => {
          const from = b.advance('f32', source, channel);
          const pixels = range(across.pixels).map((x) => b.load('f32', from, x * mostChannels, lanes));
          const places = spaced(b, b.advance('f32', target, placeInRow(b, channel, rows)), pointPitch, across.products);
          combine(b, across.input, pixels).forEach((value, at) => b.store('f32', places[at], 0, value));
        });
      });
      return [];
    },
  };
}

/** Takes room for a panel at each point, the channels, a panel at the first tap, and the pitch of the taps along each axis. */
export function transformFilter(tiling: Tiling, layout: Layout): Routine {
  const [{ down, across }, { tile, lanes }] = [tiling, layout];
  return {
    name: `winograd_filter_${nameOf(tiling)}_${tile.columns}_${filterPitch(layout)}`,
    parameters: [pointerType, i32, pointerType, i32, i32],
    results: [],
    build(b, [panels, channels, filter, downPitch, acrossPitch]) {
      b.loop(0, b.mul(channels, tile.columns), lanes, (element) => {
        const taps = spaced(b, b.advance('f32', filter, element), acrossPitch, across.taps).map((first) =>
          spaced(b, first, downPitch, down.taps),
        );
        const place = b.advance('f32', panels, element);
        // Loading the taps again for each few rows is quicker than keeping them, which spills.
        for (const rows of rowsThatShare(down.filter)) {
          const columns = taps.map((column) =>
            combine(
              b,
              down.filter,
              column.map((tap) => b.load('f32', tap, 0, lanes)),
            ),
          );
          const values = rows.flatMap((row) =>
            combine(
              b,
              across.filter,
              columns.map((column) => column[row]),
            ),
          );
          values.forEach((value, at) =>
            b.store('f32', place, (rows[0] * across.products + at) * filterPitch(layout), value),
          );
        }
      });
      return [];
    },
  };
}

/**
 * Takes the sums of some tiles for the layout's panels, which it overwrites, the pitch of the points, the count of tiles, where the
 * results go, and the pitch of their rows and of their pixels. Gives whether any of them is immoderate.
 */
export function transformSums(tiling: Tiling, { tile, lanes, panels }: Layout): Routine {
  const [{ down, across }, columns] = [tiling, panels * tile.columns];
  return {
    name: `winograd_sums_${nameOf(tiling)}_${columns}`,
    parameters: [pointerType, i32, i32, pointerType, i32, i32],
    results: [{ type: 'i1', lanes: 1 }],
    build(b, [sums, pointPitch, tiles, results, rowPitch, pixelPitch]) {
      const [length, pointRow] = [b.mul(tiles, columns), b.mul(pointPitch, across.products)];
      const loadAll = (places: readonly Value[]) => places.map((place) => b.load('f32', place, 0, lanes));
      b.loop(0, across.products, 1, (column) => {
        const first = b.advance('f32', sums, b.mul(column, pointPitch));
        b.loop(0, length, lanes, (element) => {
          const places = spaced(b, b.advance('f32', first, element), pointRow, down.products);
          combine(b, down.output, loadAll(places)).forEach((value, row) => b.store('f32', places[row], 0, value));
        });
      });
      const [largest] = b.for(0, down.results, 1, [b.constant('i32', 0, lanes)], (row, above) => {
        const [source, target] = [
          b.advance('f32', sums, b.mul(row, pointRow)),
          b.advance('f32', results, b.mul(row, rowPitch)),
        ];
        return b.for(0, length, lanes, above, (element, [before]) => {
          const places = spaced(b, b.advance('f32', source, element), pointPitch, across.products);
          const values = combine(b, across.output, loadAll(places));
          const own = b.mul(b.divU(element, columns), b.mul(pixelPitch, across.results));
          const first = b.advance('f32', target, b.add(own, b.remU(element, columns)));
          spaced(b, first, pixelPitch, across.results).forEach((place, at) => b.store('f32', place, 0, values[at]));
          return [values.reduce((most, value) => b.max(most, magnitudeOf(b, value)), before)];
        });
      });
      return [b.any(isImmoderate(b, largest))];
    },
  };
}
