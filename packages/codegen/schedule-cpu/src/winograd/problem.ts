// A convolution as Winograd's method takes it, and the scratch memory for one block of its tiles.
import { dims, type Dim } from '@weft/ir-core';
import { evenBlock } from '../contraction/blocking.ts';
import type { Axis } from '../contraction/offsets.ts';
import { ROW_RUN } from '../contraction/pack.ts';
import type { SlidingWindow } from '../sliding.ts';
import type { Choice } from './choice.ts';
import { filterPitch, STAGGER, type Layout } from './transforms.ts';

export interface Problem {
  readonly window: SlidingWindow;
  readonly images: readonly Axis<Dim>[];
  readonly channels: number;
  /** From one tap of a panel to the next, down and across. */
  readonly tapPitches: readonly Dim[];
  readonly choice: Choice;
  readonly layout: Layout;
  /** From one panel of the filter to the next. */
  readonly panelStride: Dim;
  /** From one pixel of the results to the next. */
  readonly pitch: number;
}

export type Region = 'zeros' | 'half' | 'pixels' | 'filter' | 'sums' | 'results';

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

export function layOutScratch({ channels, choice, layout, pitch }: Problem): Scratch {
  const [{ down, across }, { tile, panels, mostChannels }] = [choice, layout];
  const [points, tiles] = [
    down.products * across.products,
    Math.min(dims.bounds(choice.blockTiles).max, choice.mostTiles),
  ];
  const depth = Number(evenBlock(channels, mostChannels, ROW_RUN));
  const [pixelPitch, sumPitch] = [depth, panels * tile.columns].map((length) => tiles * length + STAGGER);
  const [slabs, rowPitch] = [Math.ceil(channels / depth), tiles * across.results * pitch];
  const sizes: Record<Region, number> = {
    zeros: slabs * depth,
    half: down.products * across.pixels * mostChannels,
    pixels: slabs * points * pixelPitch,
    filter: points * filterPitch(layout),
    sums: points * sumPitch,
    results: down.results * rowPitch,
  };
  const starts = { ...sizes };
  let size = 0;
  for (const region of Object.keys(sizes) as Region[]) [starts[region], size] = [size, size + sizes[region]];
  return { starts, size, depth, pixelPitch, sumPitch, rowPitch };
}
