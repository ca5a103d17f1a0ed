// Writes the steps that take a block of consecutive tiles from pixels to results in scratch memory.
import { dims, type Dim } from '@weft/ir-core';
import type { KernelBuilder, Value } from '@weft/kernel-ir';
import { evenBlock } from '../contraction/blocking.ts';
import type { SumBlock } from '../contraction/epilogue.ts';
import { GROUP } from '../contraction/factor.ts';
import { rowByPanel, rowsByPanel, type Tile } from '../contraction/micro-kernels.ts';
import { valuesOf } from '../contraction/multiply.ts';
import { forEachRun, offsetAt, unflatten, type Axis } from '../contraction/offsets.ts';
import { packedLength, placeOfRow, ROW_RUN } from '../contraction/pack.ts';
import type { SlidingAxis, SlidingWindow } from '../dispatch/sliding.ts';
import type { KernelWriter } from '../evaluation/kernel-writer.ts';
import type { Choice } from './choice.ts';
import { isUnreliable, magnitudeOf } from './outliers.ts';
import { filterPitch, MOST_CHANNELS, STAGGER, transformFilter, transformPixels, transformSums } from './transforms.ts';

export interface Problem {
  readonly window: SlidingWindow;
  readonly images: readonly Axis<Dim>[];
  readonly channels: number;
  /** From one tap of a panel to the next, down and across. */
  readonly tapPitches: readonly Dim[];
  readonly choice: Choice;
  readonly tile: Tile;
  /** From one pixel of the results to the next. */
  readonly pitch: number;
}

type Region = 'zeros' | 'half' | 'pixels' | 'filter' | 'sums' | 'results';

/** In elements. */
export interface Scratch {
  readonly starts: Readonly<Record<Region, number>>;
  readonly size: number;
  /** The channels are taken this many at a time. */
  readonly depth: number;
  /** From one point to the next, among the transformed pixels and the sums. */
  readonly pixelPitch: number;
  readonly sumPitch: number;
  /** Results lie as the tiles' first rows, end to end, then their second rows this much further on, and so on. */
  readonly rowPitch: number;
}

export function layOutScratch({ channels, choice, tile, pitch }: Problem): Scratch {
  const { down, across } = choice;
  const [points, tiles] = [
    down.products * across.products,
    Math.min(dims.bounds(choice.blockTiles).max, choice.mostTiles),
  ];
  const depth = Number(evenBlock(channels, MOST_CHANNELS, ROW_RUN));
  const [pixelPitch, sumPitch] = [depth, tile.columns].map((length) => tiles * length + STAGGER);
  const [slabs, rowPitch] = [Math.ceil(channels / depth), tiles * across.results * pitch];
  const sizes: Record<Region, number> = {
    zeros: slabs * depth,
    half: down.products * across.pixels * MOST_CHANNELS,
    pixels: slabs * points * pixelPitch,
    filter: points * filterPitch(tile),
    sums: points * sumPitch,
    results: down.results * rowPitch,
  };
  const starts = { ...sizes };
  let size = 0;
  for (const region of Object.keys(sizes) as Region[]) [starts[region], size] = [size, size + sizes[region]];
  return { starts, size, depth, pixelPitch, sumPitch, rowPitch };
}

export class TileBlock {
  private readonly b: KernelBuilder;

  /** Tiles are numbered through all the images, the first of which is at `source`. */
  constructor(
    private readonly k: KernelWriter,
    private readonly problem: Problem,
    private readonly scratch: Scratch,
    private readonly source: Value,
    private readonly firstTile: Value,
    private readonly count: Value,
  ) {
    this.b = k.b;
  }

  transformPixels(): void {
    const [{ b, k }, { window, channels, choice, tile }] = [this, this.problem];
    const [zeros, half] = [this.region('zeros'), this.region('half')];
    b.loop(0, channels, GROUP, (channel) => b.store('f32', zeros, channel, b.constant('f32', 0, GROUP)));
    // The micro-kernel takes the rows past the last to be copies of it, unless that row is alone in its tile.
    const rest = b.remU(this.count, tile.rows);
    const rows = b.add(this.count, b.select(b.gt(rest, 1), b.sub(tile.rows, rest), 0));
    b.loop(0, rows, 1, (row) => {
      const { image, corner } = this.locate(b.min(row, b.sub(this.count, 1)));
      const axes = [window.down, window.across].flatMap(({ size, pitch }, at) => [
        corner[at],
        k.value(size),
        k.value(pitch),
      ]);
      this.forEachSlab((first, depth, pixels) => {
        const packed = b.advance('f32', pixels, placeOfRow(b, row, packedLength(b, depth), tile.rows));
        const slab = [packed, this.scratch.pixelPitch, depth, half, zeros, b.advance('f32', image, first)];
        b.call(transformPixels(choice, tile), [...slab, ...axes]);
      });
    });
  }

  /** Computes the results for the panel at `filter`, as the columns from `column` on, and prefetches the `next`. */
  convolve(filter: Value, next: Value, column: Value): void {
    const [{ b, k, count }, { choice, tile, tapPitches, pitch }] = [this, this.problem];
    const { pixelPitch, sumPitch, rowPitch } = this.scratch;
    const [panels, sums] = [this.region('filter'), this.region('sums')];
    const weights = choice.down.taps * choice.across.taps * tile.columns;
    this.forEachSlab((first, depth, pixels) => {
      const taps = b.advance('f32', filter, b.mul(first, tile.columns));
      b.call(transformFilter(choice, tile), [panels, depth, taps, ...tapPitches.map((each) => k.value(each))]);
      const share = b.divU(b.mul(depth, weights), this.points);
      b.loop(0, this.points, 1, (point) => {
        const at = (start: Value, step: number): Value => b.advance('f32', start, b.mul(point, step));
        const ahead = b.advance('f32', next, b.add(b.mul(first, weights), b.mul(point, share)));
        const factors = [at(pixels, pixelPitch), count, at(panels, filterPitch(tile)), depth];
        b.call(rowsByPanel(tile), [...factors, at(sums, sumPitch), tile.columns, first, ahead, share]);
      });
    });
    const results = b.advance('f32', this.region('results'), column);
    const [isSuspect] = b.call(transformSums(choice, tile), [sums, sumPitch, count, results, rowPitch, pitch]);
    b.when(isSuspect, () =>
      b.loop(0, count, 1, (own) =>
        b.when(this.isUnreliable(own, results), () => this.convolvePlainly(own, filter, results)),
      ),
    );
  }

  /** Visits the results, as runs of consecutive rows of the matrix product. */
  forEachStretch(visit: (rows: Pick<SumBlock, 'firstRow' | 'rows' | 'sums' | 'pitch'>) => void): void {
    const [{ b, k }, { window, choice, pitch }] = [this, this.problem];
    const [height, width] = [window.down, window.across].map(({ results }) => k.value(results));
    const [tall, wide] = [choice.down.results, choice.across.results];
    forEachRun(b, b.index(0), this.count, (tile, remaining) => {
      const [image, y, x] = this.coordinatesOf(tile);
      const tiles = b.min(remaining, b.sub(k.value(choice.grid[2]), x));
      const [top, left] = [b.mul(y, tall), b.mul(x, wide)];
      b.loop(0, b.min(b.sub(height, top), tall), 1, (row) => {
        const place = b.add(b.mul(row, this.scratch.rowPitch), b.mul(tile, wide * pitch));
        visit({
          firstRow: b.add(b.mul(b.add(b.mul(image, height), b.add(top, row)), width), left),
          rows: b.min(b.mul(tiles, wide), b.sub(width, left)),
          sums: b.advance('f32', this.region('results'), place),
          pitch: b.index(pitch),
        });
      });
      return tiles;
    });
  }

  /** Visits each result of a tile, with its row and column there and its place among `results`. */
  private foldResults(
    tile: Value,
    results: Value,
    initial: readonly Value[],
    next: (within: Value[], place: Value, carried: readonly Value[]) => Value[],
  ): readonly Value[] {
    const [{ b }, { choice, pitch }] = [this, this.problem];
    const [tall, wide] = [choice.down.results, choice.across.results];
    return b.for(0, tall * wide, 1, initial, (result, carried) => {
      const within = unflatten(b, result, [b.index(tall), b.index(wide)]);
      const place = b.add(b.mul(within[0], this.scratch.rowPitch), b.mul(b.add(b.mul(tile, wide), within[1]), pitch));
      return next(within, b.advance('f32', results, place), carried);
    });
  }

  private isUnreliable(tile: Value, results: Value): Value {
    const [{ b, k }, { window, choice }] = [this, this.problem];
    const [, ...coordinates] = this.coordinatesOf(tile);
    const [largest, smallest] = this.foldResults(
      tile,
      results,
      [b.index(0), b.index(dims.MAX_SIZE)],
      (within, place, [most, least]) => {
        const own = b.reduce(magnitudeOf(b, b.load('f32', place, 0, this.problem.tile.columns)), 'max');
        // A tile may hang over the edge of the results.
        const exists = (['down', 'across'] as const).map((axis, at) =>
          b.lt(b.add(b.mul(coordinates[at], choice[axis].results), within[at]), k.value(window[axis].results)),
        );
        return [b.max(most, own), b.select(b.and(exists[0], exists[1]), b.min(least, own), least)];
      },
    );
    return isUnreliable(b, largest, smallest);
  }

  private convolvePlainly(own: Value, filter: Value, results: Value): void {
    const [{ b, k }, { window, channels, tile, tapPitches }] = [this, this.problem];
    const [axes, { image, corner }] = [[window.down, window.across], this.locate(own)];
    this.foldResults(own, results, [], (within, place) => {
      b.loop(0, axes[0].taps * axes[1].taps, 1, (tap) => {
        const taps = unflatten(
          b,
          tap,
          axes.map((axis) => b.index(axis.taps)),
        );
        const position = axes.map(({ stride }, at) => b.add(b.add(corner[at], b.mul(within[at], stride)), taps[at]));
        const isInside = b.and(...pair((at) => b.apply('ltU', position[at], k.value(axes[at].size))));
        const pixel = b.advance('f32', image, b.add(...pair((at) => b.mul(position[at], k.value(axes[at].pitch)))));
        const panel = b.advance('f32', filter, b.add(...pair((at) => b.mul(taps[at], k.value(tapPitches[at])))));
        const row = b.select(isInside, pixel, this.region('zeros'));
        b.call(rowByPanel(tile, 1), [row, panel, channels, place, tap]);
      });
      return [];
    });
  }

  /** `visit` is given the first channel, how many there are, and their transformed pixels. */
  private forEachSlab(visit: (first: Value, depth: Value, pixels: Value) => void): void {
    const [{ b }, { channels }, { depth, pixelPitch }] = [this, this.problem, this.scratch];
    b.loop(0, Math.ceil(channels / depth), 1, (slab) => {
      const [first, start] = [b.mul(slab, depth), b.mul(slab, this.points * pixelPitch)];
      visit(first, b.min(b.sub(channels, first), depth), b.advance('f32', this.region('pixels'), start));
    });
  }

  /** The image that a tile of the block is in, and the position there of its first pixel. */
  private locate(tile: Value): { image: Value; corner: Value[] } {
    const [{ b, k }, { window, images, choice }] = [this, this.problem];
    const [image, y, x] = this.coordinatesOf(tile);
    const firstPixel = ({ first, stride }: SlidingAxis, place: Value, results: number): Value =>
      b.add(b.mul(place, results * stride), k.value(first));
    return {
      image: b.advance('f32', this.source, offsetAt(b, image, valuesOf(k, images))),
      corner: [firstPixel(window.down, y, choice.down.results), firstPixel(window.across, x, choice.across.results)],
    };
  }

  private coordinatesOf(tile: Value): Value[] {
    const extents = this.problem.choice.grid.map((extent) => this.k.value(extent));
    return unflatten(this.b, this.b.add(this.firstTile, tile), extents);
  }

  private get points(): number {
    return this.problem.choice.down.products * this.problem.choice.across.products;
  }

  private region(name: Region): Value {
    return this.b.advance('f32', this.k.pointer('scratch'), this.scratch.starts[name]);
  }
}

const pair = <T>(make: (axis: number) => T): [T, T] => [make(0), make(1)];
