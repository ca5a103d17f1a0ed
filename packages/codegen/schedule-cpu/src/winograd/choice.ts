// Chooses the size of the tiles and of the blocks of them, and whether they beat a plain convolution.
import { dims, type Dim } from '@weft/ir-core';
import { evenBlock } from '../contraction/blocking.ts';
import { range } from '../contraction/factor.ts';
import type { SlidingAxis, SlidingWindow } from '../sliding.ts';
import { minimalFiltering, MOST_RESULTS } from './algorithm.ts';
import { type Layout, type Tiling } from './transforms.ts';

export interface Convolution extends Pick<SlidingWindow, 'down' | 'across'> {
  readonly images: Dim;
  readonly channels: number;
  readonly features: number;
}

export interface Choice extends Tiling {
  /** How many tiles there are of images, down and across. */
  readonly grid: readonly Dim[];
  readonly blockTiles: Dim;
  readonly mostTiles: number;
  /** How many tiles there are in all, if they are one block, and so few that the filter is transformed in registers. */
  readonly fewTiles?: number;
  /** For each tile and feature, in multiply-adds. */
  readonly cost: number;
}

/** The parameters by which a target fits the method to its registers and caches. */
export interface WinogradTuning extends Pick<Layout, 'mostChannels'> {
  /** A power of two, and no more than a tile has. */
  readonly mostPanels: number;
  /** A block's transformed pixels are read again for all features, and so should stay within about the second cache. */
  readonly blockBytes: number;
  /** The tiles that the micro-kernel takes are rounded up to a multiple of this. */
  readonly rowMultiple: number;
  /** What a transform costs for each value that it stores, in multiply-adds. */
  readonly costs: Readonly<Record<'pixel' | 'filter' | 'sum', number>>;
  /** Given if a filter may be transformed in registers: how many of those can hold sums, and the cost of each value then. */
  readonly inRegisters?: { readonly sums: number; readonly cost: number };
}

/** The micro-kernel takes this many steps' time to start and finish a tile. */
const TILE_OVERHEAD = 6;
/** A smaller gain is not worth the further rounding error and code. */
const LEAST_GAIN = 1.25;
/** With more, a transform's values no longer fit the registers. */
const MOST_PRODUCTS = 11;
/** Taken for the size of an image that is known only at run time. */
const USUAL_SIZE = 48;

/** Each block transforms the filter again, which costs as much as three or four tiles. */
const BLOCK_TILES = { least: 16, most: 64 };

export function chooseTiling(convolution: Convolution, tuning: WinogradTuning): Choice | undefined {
  const { down, across, channels } = convolution;
  const [downs, acrosses] = [down, across].map(({ taps, stride }) =>
    range(taps === 1 ? 1 : MOST_RESULTS)
      .map((less) => minimalFiltering(less + 1, taps, stride))
      .filter(({ products, pixels }) => Math.max(products, pixels) <= MOST_PRODUCTS),
  );
  const [height, width] = [down, across].map(usualResults);
  let [best, least]: [Choice | undefined, number] = [
    undefined,
    (height * width * down.taps * across.taps * channels) / LEAST_GAIN,
  ];
  for (const tiling of downs.flatMap((each) => acrosses.map((other) => ({ down: each, across: other })))) {
    const tiles = Math.ceil(height / tiling.down.results) * Math.ceil(width / tiling.across.results);
    const choice = blocked(convolution, tiling, tuning, tiles);
    if (choice.cost * tiles < least) [best, least] = [choice, choice.cost * tiles];
  }
  return best;
}

const usualResults = ({ results }: SlidingAxis): number => (typeof results === 'number' ? results : USUAL_SIZE);

/** The cost is that for one image of so many `tiles`, so the batch has no say in the size of a tile, unless it has few. */
function blocked(convolution: Convolution, { down, across }: Tiling, tuning: WinogradTuning, tiles: number): Choice {
  const { blockBytes, rowMultiple, mostChannels, costs: each, inRegisters } = tuning;
  const { images, channels, features } = convolution;
  const points = down.products * across.products;
  const fitting =
    Math.floor(blockBytes / (Float32Array.BYTES_PER_ELEMENT * points * channels * rowMultiple)) * rowMultiple;
  const mostTiles = Math.min(Math.max(fitting, BLOCK_TILES.least), BLOCK_TILES.most);
  const grid = [
    images,
    dims.ceilDiv(convolution.down.results, down.results),
    dims.ceilDiv(convolution.across.results, across.results),
  ];
  const all = dims.product(grid);
  const mostFew = Math.min((inRegisters?.sums ?? 0) / across.products, mostTiles);
  const fewTiles = typeof all === 'number' && all > 0 && all <= mostFew ? all : undefined;
  const filterCost = inRegisters && fewTiles ? inRegisters.cost : each.filter;
  const rows = fewTiles ? tiles : tiles % rowMultiple === 1 ? tiles + 1 : Math.ceil(tiles / rowMultiple) * rowMultiple;
  const depth = channels + TILE_OVERHEAD * Math.ceil(channels / mostChannels);
  const costs = [
    (points * depth * rows) / tiles,
    (each.pixel * (points + down.products * across.pixels) * channels) / features,
    (filterCost * points * channels * Math.ceil(tiles / mostTiles)) / tiles,
    each.sum * down.results * (across.products + across.results),
  ];
  const blockTiles = evenBlock(all, mostTiles, rowMultiple);
  return { down, across, grid, blockTiles, mostTiles, fewTiles, cost: costs.reduce((sum, part) => sum + part) };
}
