// The template for convolutions that Winograd's method makes cheaper. A block of tiles is transformed once, and then meets
// one panel of features after another. Filters are transformed as they are needed: stored so, a 3×3 one would be four
// times the size, and would take longer to fetch than it does to compute.
import { matchContraction } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import { byteWidth, type Value } from '@weft/kernel-ir';
import { sharedExtents, sumTypeOf, type View } from '@weft/schedule-core';
import { quotientAbove, tileFor } from '../contraction/blocking.ts';
import { Epilogue } from '../contraction/epilogue.ts';
import { forEachItemRun } from '../contraction/items.ts';
import { asMatrixProduct, sizeOf } from '../contraction/matrices.ts';
import { valuesOf } from '../contraction/multiply.ts';
import { offsetAt } from '../contraction/offsets.ts';
import { operandOf } from '../contraction/operands.ts';
import { slidingWindow } from '../sliding.ts';
import type { Template } from '../template.ts';
import { chooseTiling } from './choice.ts';
import { layOutScratch, type Problem } from './problem.ts';
import { TileBlock } from './tile-block.ts';

/** A work item is this many panels wide, and up to this many items have their epilogue together. */
const PANELS_PER_ITEM = 2;
const ITEMS_PER_RUN = 4;

export const winograd: Template = (dispatch, cpu) => {
  const [nest, ...others] = dispatch.nests.filter(({ isParallel }) => !isParallel);
  const groups = cpu.usesWinograd && nest && others.length === 0 ? matchContraction(nest) : undefined;
  if (!groups?.n.includes(nest.parallelCount - 1) || groups.k.length < 2 || sumTypeOf(nest) !== 'f32') return undefined;
  const extents = dispatch.extentsOf(nest);
  const [places, summed] = [groups.m, groups.k].map((group) => group.filter((loop) => extents[loop] !== 1));
  const window = slidingWindow(dispatch, nest, nest.inputs[groups.lhs], places.slice(-2));
  if (!window || !sharedExtents(dispatch)) return undefined;
  if (dispatch.outputs.some(({ view }) => view.strides.length !== nest.parallelCount)) return undefined;
  const { down, across, byLoop, filler } = window;
  const [channel, ...further] = summed.filter((loop) => loop !== down.tapLoop && loop !== across.tapLoop);
  const channels = extents[channel];
  if (further.length > 0 || typeof channels !== 'number' || byLoop[channel] !== 1) return undefined;
  if (down.dilation * across.dilation > 1 || (filler && (filler.kind !== 'float' || filler.bits !== 0n)))
    return undefined;

  const lhs = operandOf(dispatch, nest, groups.lhs, groups.m, 'f32', cpu.panelWidth);
  const rhs = operandOf(dispatch, nest, groups.rhs, groups.n, 'f32', cpu.panelWidth);
  if (lhs?.view.storage !== 'f32' || lhs.factor.widenings.length > 0 || !rhs) return undefined;
  const loops = { ...groups, extents };
  const product = asMatrixProduct(loops, lhs, rhs, cpu.panelWidth);
  const [tile, features, { panelStride }] = [tileFor('f32', cpu, false), sizeOf(product.rhs.lanes), product];
  if (panelStride === undefined || rhs.byLoop[channel] !== tile.columns || typeof features !== 'number')
    return undefined;
  const images = places.slice(0, -2).map((loop) => ({ extent: extents[loop], stride: byLoop[loop] }));
  const { mostChannels, mostPanels } = cpu.winograd;
  const panels = Math.min(mostPanels, (features / tile.columns) & -(features / tile.columns));
  const layout = { tile, lanes: cpu.lanes, panels, mostChannels };
  const choice = chooseTiling({ down, across, images: sizeOf(images), channels, features }, cpu.winograd);
  if (!choice) return undefined;

  const unit = Math.max(PANELS_PER_ITEM, panels) * tile.columns;
  const tapPitches = [down, across].map(({ tapLoop }) => (tapLoop === undefined ? 0 : rhs.byLoop[tapLoop]));
  const problem: Problem = {
    window,
    images,
    channels,
    tapPitches,
    choice,
    layout,
    panelStride,
    pitch: ITEMS_PER_RUN * unit,
  };
  const scratch = layOutScratch(problem);
  const epilogue = new Epilogue(dispatch, nest, loops, product.columnExtents, 'f32', unit, cpu);
  const tiles = dims.product(choice.grid);
  const itemExtents = [
    sizeOf(product.lhs.batch),
    quotientAbove(tiles, choice.blockTiles),
    Math.ceil(features / unit),
  ] as const;
  const tileCost = dims.add(
    Math.ceil(choice.cost),
    dims.mul(epilogue.cost, choice.down.results * choice.across.results),
  );
  return {
    items: dims.product(itemExtents),
    itemCost: dims.product([dims.min(tiles, choice.blockTiles), unit, tileCost]),
    scratch: scratch.size * byteWidth('f32'),
    write(k) {
      const { b } = k;
      forEachItemRun(k, itemExtents, ITEMS_PER_RUN, ({ batch, rowBlock, firstUnit, units, isResumed }) => {
        const startOf = ({ binding, offset }: View, axes: readonly { extent: Dim; stride: Dim }[]): Value =>
          b.advance('f32', k.pointer(binding), b.add(k.value(offset), offsetAt(b, batch, valuesOf(k, axes))));
        const [firstTile, firstColumn] = [b.mul(rowBlock, k.value(choice.blockTiles)), b.mul(firstUnit, unit)];
        const count = b.min(b.sub(k.value(tiles), firstTile), k.value(choice.blockTiles));
        const columns = b.min(b.sub(features, firstColumn), b.mul(units, unit));
        const block = new TileBlock(k, problem, scratch, startOf(window.view, product.lhs.batch), firstTile, count);
        b.when(b.not(isResumed), () => block.transformPixels());
        const filter = startOf(rhs.view, product.rhs.batch);
        const panelAt = (column: Value) =>
          b.advance('f32', filter, b.mul(b.divU(column, tile.columns), k.value(panelStride)));
        const width = panels * tile.columns;
        b.loop(0, columns, width, (column) => {
          const own = b.add(firstColumn, column);
          block.convolve(panelAt(own), panelAt(b.min(b.add(own, width), features - width)), column);
        });
        block.forEachStretch((rows) => epilogue.write(k, { ...rows, batch, firstColumn, columns }));
      });
    },
  };
};
