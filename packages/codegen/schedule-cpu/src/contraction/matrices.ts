// Sees a contraction as a batch of matrix products, whose rows, columns and depth may each be several loops.

import { dims, type Dim } from '@weft/ir-core';
import type { View } from '@weft/schedule-core';
import type { Grain } from './block.ts';
import type { Border } from './border.ts';
import type { Factor } from './factor.ts';
import type { Tile } from './micro-kernels.ts';
import type { Axis } from './offsets.ts';

/** How an operand's element moves with each loop. */
export interface Strides {
  readonly factor: Factor;
  readonly byLoop: readonly Dim[];
  readonly border?: Border;
  /** Whether it is computed, and lies nowhere. Its strides then only order the loops. */
  readonly isDecoded?: boolean;
  /** For packed weights: `loop` moves by its stride within a panel of `width`, and by `stride` between panels. */
  readonly panels?: { readonly loop: number; readonly width: number; readonly stride: Dim };
}

export interface Loops {
  readonly extents: readonly Dim[];
  readonly batch: readonly number[];
  readonly m: readonly number[];
  readonly n: readonly number[];
  readonly k: readonly number[];
}

export interface Matrix {
  readonly factor: Factor;
  readonly batch: readonly Axis<Dim>[];
  /** The rows of the left operand, or the columns of the right one. */
  readonly lanes: readonly Axis<Dim>[];
  readonly depth: readonly Axis<Dim>[];
  readonly grain: Grain;
  readonly border?: Border;
}

export interface MatrixProduct {
  readonly lhs: Matrix;
  readonly rhs: Matrix;
  /** The loops that the depth counts through, from the outside in. */
  readonly depthLoops: readonly number[];
  /** The depth is runs of this many steps, in each of which the left operand has neighbours that are all or none padding. */
  readonly run: Dim;
  /** The extents of the `n` loops. With packed weights, the last includes the padding of its last panel. */
  readonly columnExtents: readonly Dim[];
  /** If the right operand lies as the micro-kernel reads it, the distance from one panel to the next. */
  readonly panelStride: Dim | undefined;
}

export const sizeOf = (axes: readonly Axis<Dim>[]): Dim => dims.product(axes.map(({ extent }) => extent));

/** Any panels must be the right operand's, along the last of the `n` loops. */
export function asMatrixProduct(loops: Loops, lhs: Strides, rhs: Strides, panelWidth: number): MatrixProduct {
  const { extents, batch, m, n } = loops;
  const axesOf = ({ byLoop }: Strides, group: readonly number[]) =>
    group.map((loop) => ({ extent: extents[loop], stride: byLoop[loop] }));
  // Any order of summing will do, so take the one in which the operand that matters most lies.
  const leader = rhs.panels || rhs.isDecoded || m.length === 0 ? rhs : lhs;
  const k = loops.k.toSorted((x, y) => distance(leader.byLoop[y]) - distance(leader.byLoop[x]));
  const matrix = (operand: Strides, lanes: readonly Axis<Dim>[]): Matrix => {
    const [merged, depth] = [merge(lanes), merge(axesOf(operand, k))];
    return {
      factor: operand.factor,
      batch: axesOf(operand, batch),
      lanes: merged,
      depth,
      grain: grainOf(merged, depth),
      border: operand.border,
    };
  };
  const left = matrix(lhs, axesOf(lhs, m));
  const columns = axesOf(rhs, n);
  const columnExtents = n.map((loop) => extents[loop]);
  const unmarked = k.slice(k.findLastIndex((loop) => lhs.border?.variesAlong(loop)) + 1);
  const inner = merge(axesOf(lhs, unmarked)).at(-1);
  const shared = { lhs: left, depthLoops: k, run: inner?.stride === 1 ? inner.extent : 1 };
  if (!rhs.panels) return { ...shared, rhs: matrix(rhs, columns), columnExtents, panelStride: undefined };

  const { loop, width, stride } = rhs.panels;
  const count = dims.ceilDiv(extents[loop], width);
  const panels = merge(columns.with(-1, { extent: count, stride }));
  const right = matrix(rhs, [...panels, { extent: width, stride: rhs.byLoop[loop] }]);
  const { storage, sum } = rhs.factor;
  const isReady =
    storage === sum &&
    width === panelWidth &&
    rhs.byLoop[loop] === 1 &&
    panels.length <= 1 &&
    right.depth.length <= 1 &&
    right.depth.every((axis) => axis.stride === width);
  return {
    ...shared,
    rhs: right,
    columnExtents: columnExtents.with(-1, dims.mul(count, width)),
    panelStride: isReady ? (panels[0]?.stride ?? 0) : undefined,
  };
}

/** An output in which the sums can be kept as they grow. */
export interface SumsInPlace {
  readonly view: View;
  readonly batch: readonly Axis<Dim>[];
  readonly pitch: Dim;
  /** Whether its rows are known to be whole panels. If not, a block that ends in part of one must be summed elsewhere. */
  readonly isWhole: boolean;
}

/**
 * Tiles that store straight to an output wait for its cache lines while the next tile is summed, where a pass of its own
 * would stall on each. The output must be a plain matrix.
 */
export function sumsIn(
  view: View,
  { extents, batch, m, n }: Loops,
  product: MatrixProduct,
  tile: Tile,
): SumsInPlace | undefined {
  const axesOf = (group: readonly number[]) =>
    group.map((loop) => ({ extent: extents[loop], stride: view.strides[loop] }));
  const [rows, columns] = [merge(axesOf(m)), merge(axesOf(n))];
  const isMatrix = view.storage === tile.type && rows.length <= 1 && columns.length === 1 && columns[0].stride === 1;
  const width = sizeOf(columns);
  const hasGaps = n.length > 1 && width !== sizeOf(product.rhs.lanes);
  if (!isMatrix || hasGaps) return undefined;
  const isWhole = width === sizeOf(product.rhs.lanes) && dims.mod(width, tile.columns) === 0;
  return { view, batch: axesOf(batch), pitch: rows.at(0)?.stride ?? 0, isWhole };
}

/** Orders strides. One that is dynamic spans an inner axis, so it counts as long. */
function distance(stride: Dim): number {
  return typeof stride === 'number' ? Math.abs(stride) : dims.MAX_SIZE;
}

/** Joins each loop that carries on where the one inside it ends. */
function merge(axes: readonly Axis<Dim>[]): Axis<Dim>[] {
  const merged: Axis<Dim>[] = [];
  for (const { extent, stride } of axes.filter((axis) => axis.extent !== 1)) {
    const outer = merged.at(-1)?.stride === dims.mul(extent, stride) ? merged.pop() : undefined;
    merged.push({ extent: dims.mul(outer?.extent ?? 1, extent), stride });
  }
  return merged;
}

function grainOf(lanes: readonly Axis<Dim>[], depth: readonly Axis<Dim>[]): Grain {
  const runOf = (axes: readonly Axis<Dim>[]) => {
    const inner = axes.at(-1);
    return inner?.stride === 1 ? distance(inner.extent) : 0;
  };
  return runOf(depth) > runOf(lanes) ? 'depth' : 'lanes';
}
