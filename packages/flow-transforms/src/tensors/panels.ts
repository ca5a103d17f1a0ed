// A layout in which some axes of a tensor are cut into tiles: how to index it, and how to make it.
import { LoopNest } from '@weft/dialect-linalg';
import { DimEmitter } from '@weft/dialect-standard';
import { AffineMap, dims, loop, scalarAttribute, ShapeAnalysis } from '@weft/ir-core';
import type { Builder, ScalarType, Value } from '@weft/ir-core';
import { buildPad } from '../views.ts';

/** The axes of the weights in their packed order, and then those that are cut into tiles, which come last. */
export interface Layout {
  readonly axes: readonly number[];
  readonly tiles: readonly { readonly axis: number; readonly size: number }[];
}

export const tileSize = ({ tiles }: Layout, axis: number): number =>
  tiles.find((tile) => tile.axis === axis)?.size ?? 1;

export function packedMap({ loopCount, results }: AffineMap, layout: Layout): AffineMap {
  return AffineMap.of(loopCount, [
    ...layout.axes.map((axis) => dims.floorDiv(results[axis], tileSize(layout, axis))),
    ...layout.tiles.map(({ axis, size }) => dims.mod(results[axis], size)),
  ]);
}

export function pack(builder: Builder, weights: Value, layout: Layout): Value {
  const [{ axes, tiles }, { shape, element }] = [layout, weights.tensorType];
  const high = shape.map((size, axis) => dims.mod(-size, tileSize(layout, axis)));
  const padding = { low: shape.map(() => 0), high, filler: scalarAttribute(element as ScalarType, 0) };
  const source = buildPad(builder, new ShapeAnalysis(), weights, padding);
  const reads = shape.map((_, axis) => {
    const [outer, tile] = [loop(axes.indexOf(axis)), tiles.findIndex((each) => each.axis === axis)];
    return tile < 0 ? outer : dims.add(dims.mul(outer, tiles[tile].size), loop(axes.length + tile));
  });
  const input = { value: source, map: AffineMap.of(axes.length + tiles.length, reads) };
  const counts = axes.map((axis) => Math.ceil(shape[axis] / tileSize(layout, axis)));
  const output = new DimEmitter(builder).empty([...counts, ...tiles.map(({ size }) => size)], element);
  return LoopNest.buildParallel(builder, [input], output, (_, [value]) => value);
}
