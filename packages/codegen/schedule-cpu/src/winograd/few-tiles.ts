// Multiplies a handful of tiles by a filter that is transformed in registers. With so few to share it, writing the
// transformed filter out and reading it back would take longer than the products do.
import { byteWidth, i32, pointerType, type Routine } from '@weft/kernel-ir';
import { CACHE_LINE } from '../contraction/blocking.ts';
import { range } from '../contraction/factor.ts';
import { accumulate } from '../contraction/micro-kernels.ts';
import { combine } from './combinations.ts';
import { nameOf, type Layout, type Tiling } from './transforms.ts';

/** In elements. They are constants, so that one register addresses all the pixels. */
export interface Pitches {
  /** From one tile's transformed pixels to the next's. */
  readonly tile: number;
  /** From one point to the next, among the pixels and among the sums. */
  readonly pixels: number;
  readonly sums: number;
}

/**
 * Takes transformed pixels, the channels, a panel at the first tap, the pitch of the taps along each axis, the panel's sums,
 * `summed`, and where to prefetch as many weights. Each pass over the channels sums one row of points for all the `tiles`.
 */
export function tilesByFilter(
  tiling: Tiling,
  { tile, lanes, panels }: Layout,
  tiles: number,
  pitches: Pitches,
): Routine {
  const [{ down, across }, { columns }] = [tiling, tile];
  const pace = Math.floor((down.taps * across.taps * lanes) / down.products);
  const lines = Math.ceil((pace * byteWidth('f32')) / CACHE_LINE);
  return {
    name: `winograd_${tiles}_tiles_${nameOf(tiling)}_${panels}x${columns}_${Object.values(pitches).join('_')}`,
    parameters: [pointerType, i32, pointerType, i32, i32, pointerType, i32, pointerType],
    results: [],
    build(b, [pixels, channels, filter, downPitch, acrossPitch, sums, summed, next]) {
      const zeros = range(across.products * tiles).map(() => b.constant('f32', 0, lanes));
      b.for(0, columns, lanes, [next], (column, [first]) => {
        const last = range(down.products).reduce((start, row) => {
          const pointOf = (sum: number): number => row * across.products + Math.floor(sum / tiles);
          const initial = [start, b.advance('f32', filter, column), ...zeros];
          const [end, , ...totals] = b.for(0, channels, 1, initial, (channel, [ahead, panel, ...carried]) => {
            for (const line of range(lines)) b.prefetch(b.advance('i8', ahead, line * CACHE_LINE));
            const tapAt = (y: number, x: number) =>
              b.load('f32', panel, b.add(b.mul(downPitch, y), b.mul(acrossPitch, x)), lanes);
            const halfway = range(across.taps).map((x) => {
              const taps = range(down.taps).map((y) => tapAt(y, x));
              return combine(b, down.filter, taps)[row];
            });
            const [weights, source] = [combine(b, across.filter, halfway), b.advance('f32', pixels, channel)];
            const added = carried.map((total, sum) => {
              const pixel = b.loadSplat(
                'f32',
                source,
                pointOf(sum) * pitches.pixels + (sum % tiles) * pitches.tile,
                lanes,
              );
              return b.mulAdd(pixel, weights[Math.floor(sum / tiles)], total);
            });
            return [b.advance('f32', ahead, pace), b.advance('f32', panel, columns), ...added];
          });
          const own = b.advance('f32', sums, column);
          const places = totals.map((_, sum) =>
            b.advance('f32', own, pointOf(sum) * pitches.sums + (sum % tiles) * panels * columns),
          );
          accumulate(b, 'f32', places, totals, summed);
          return end;
        }, first);
        return [last];
      });
      return [];
    },
  };
}
