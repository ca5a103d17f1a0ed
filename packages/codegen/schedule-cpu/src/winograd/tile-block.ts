// Writes the steps that take a block of consecutive tiles from pixels to results in scratch memory.
import { dims } from '@weft/ir-core';
import type { KernelBuilder, Operand, Value } from '@weft/kernel-ir';
import type { KernelWriter } from '@weft/schedule-core';
import { unflatten } from '@weft/schedule-core';
import type { SumBlock } from '../contraction/epilogue.ts';
import { multiplyDirectly } from '../contraction/direct-kernels.ts';
import { rowByPanel, rowsByPanel } from '../contraction/micro-kernels.ts';
import { valuesOf } from '../contraction/multiply.ts';
import { forEachRun, offsetAt } from '../contraction/offsets.ts';
import { packedLength, placeOfRow } from '../contraction/pack.ts';
import type { SlidingAxis } from '../sliding.ts';
import { tilesByFilter } from './few-tiles.ts';
import { isUnreliable, magnitudeOf } from './outliers.ts';
import type { Problem, Region, Scratch } from './problem.ts';
import { filterPitch, interleavingOf, transformFilter, transformPixels, transformSums } from './transforms.ts';

/** Some of the channels. */
interface Slab {
  /** How many come before them. */
  readonly summed: Value;
  readonly depth: Value;
  readonly pixels: Value;
  /** Their weights at the first panel's first tap, and as many weights that will be wanted next. */
  readonly taps: Value;
  readonly ahead: Value;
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
    const [{ b, k }, { window, channels, choice, layout }] = [this, this.problem];
    const [zeros, half, interleaved] = [this.region('zeros'), this.region('half'), interleavingOf(layout)];
    b.loop(0, channels, layout.lanes, (channel) => b.store('f32', zeros, channel, b.constant('f32', 0, layout.lanes)));
    // The micro-kernel takes the rows past the last to be copies of it, unless that row is alone in its tile.
    const rest = b.remU(this.count, interleaved);
    const rows = b.add(this.count, b.select(b.gt(rest, 1), b.sub(interleaved, rest), 0));
    b.loop(0, rows, 1, (row) => {
      const { image, corner } = this.locate(b.min(row, b.sub(this.count, 1)));
      const axes = [window.down, window.across].flatMap(({ size, pitch }, at) => [
        corner[at],
        k.value(size),
        k.value(pitch),
      ]);
      this.forEachSlab((first, depth, pixels) => {
        const packed = b.advance('f32', pixels, placeOfRow(b, row, this.lengthOf(depth), interleaved));
        const slab = [packed, this.scratch.pixelPitch, depth, half, zeros, b.advance('f32', image, first)];
        b.call(transformPixels(choice, layout), [...slab, ...axes]);
      });
    });
  }

  /** Computes the results for the panels from `filter` on, as the columns from `column` on, and prefetches the `next`. */
  convolve(filter: Value, next: Value, column: Value): void {
    const [{ b, k, count }, { choice, layout, pitch }, { sumPitch, rowPitch }] = [this, this.problem, this.scratch];
    const [{ columns }, sums, panelStride] = [layout.tile, this.region('sums'), k.value(this.problem.panelStride)];
    this.forEachSlab((summed, depth, pixels) => {
      const [taps, ahead] = [this.at(filter, summed, columns), this.at(next, summed, this.weights)];
      const slab = { summed, depth, pixels, taps, ahead };
      if (choice.fewTiles) this.multiplyFew(slab, choice.fewTiles);
      else this.multiplyMany(slab);
    });
    const results = b.advance('f32', this.region('results'), column);
    const [isSuspect] = b.call(transformSums(choice, layout), [sums, sumPitch, count, results, rowPitch, pitch]);
    b.when(isSuspect, () =>
      b.loop(0, b.mul(count, layout.panels), 1, (each) => {
        const [own, panel] = unflatten(b, each, [count, b.index(layout.panels)]);
        const place = this.at(results, panel, columns);
        b.when(this.isUnreliable(own, place), () =>
          this.convolvePlainly(own, this.at(filter, panel, panelStride), place),
        );
      }),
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

  private multiplyFew({ summed, depth, pixels, taps, ahead }: Slab, tiles: number): void {
    const [{ b, k, scratch }, { choice, layout, tapPitches, panelStride }] = [this, this.problem];
    const pitches = { tile: scratch.depth, pixels: scratch.pixelPitch, sums: scratch.sumPitch };
    b.loop(0, layout.panels, 1, (panel) => {
      const [own, next] = [taps, ahead].map((first) => this.at(first, panel, k.value(panelStride)));
      const sums = this.at(this.region('sums'), panel, layout.tile.columns);
      const filter = [own, ...tapPitches.map((each) => k.value(each))];
      b.call(tilesByFilter(choice, layout, tiles, pitches), [pixels, depth, ...filter, sums, summed, next]);
    });
  }

  private multiplyMany({ summed, depth, pixels, taps, ahead }: Slab): void {
    const [{ b, k, count, scratch }, { choice, layout, tapPitches }] = [this, this.problem];
    const [{ tile }, panels, panelStride] = [layout, this.region('filter'), k.value(this.problem.panelStride)];
    const [stride, pitch] = [layout.mostChannels, layout.panels].map((each) => b.index(each * tile.columns));
    b.loop(0, layout.panels, 1, (panel) => {
      const filter = [this.at(taps, panel, panelStride), ...tapPitches.map((each) => k.value(each))];
      b.call(transformFilter(choice, layout), [this.at(panels, panel, stride), depth, ...filter]);
    });
    const length = b.divU(b.mul(depth, this.weights), this.points);
    b.loop(0, this.points, 1, (point) => {
      const [source, first] = [this.at(pixels, point, scratch.pixelPitch), this.at(panels, point, filterPitch(layout))];
      const [sums, next] = [this.at(this.region('sums'), point, scratch.sumPitch), this.at(ahead, point, length)];
      if (tile.panels) {
        const rows = { walk: 'plain', source, pitch: this.lengthOf(depth) } as const;
        const factors = { first, stride, depth, sums, pitch, summed };
        multiplyDirectly(b, tile, layout.panels, rows, count, factors, { first: next, stride: panelStride, length });
      } else b.call(rowsByPanel(tile), [source, count, first, depth, sums, pitch, summed, next, length]);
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
        const own = b.reduce(magnitudeOf(b, b.load('f32', place, 0, this.problem.layout.tile.columns)), 'max');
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
    const [{ b, k }, { window, channels, layout, tapPitches }] = [this, this.problem];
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
        b.call(rowByPanel(layout.tile, 1), [row, panel, channels, place, tap]);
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

  /** The room that each tile's transformed pixels take at one point. */
  private lengthOf(depth: Value): Value {
    return this.problem.layout.tile.panels ? this.b.index(this.scratch.depth) : packedLength(this.b, depth);
  }

  private get points(): number {
    return this.problem.choice.down.products * this.problem.choice.across.products;
  }

  /** How many a panel has for each channel. */
  private get weights(): number {
    const { choice, layout } = this.problem;
    return choice.down.taps * choice.across.taps * layout.tile.columns;
  }

  private at(start: Value, index: Value, step: Operand): Value {
    return this.b.advance('f32', start, this.b.mul(index, step));
  }

  private region(name: Region): Value {
    return this.b.advance('f32', this.k.pointer('scratch'), this.scratch.starts[name]);
  }
}

const pair = <T>(make: (axis: number) => T): [T, T] => [make(0), make(1)];
