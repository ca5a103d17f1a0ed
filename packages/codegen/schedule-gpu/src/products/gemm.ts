// Matrix products and convolutions, a tile of the result to a workgroup. Where there are too few tiles to fill the GPU, the depth
// is cut into parts, whose sums a second kernel adds up.
import { dims, type Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import type { GpuCapabilities, Tile } from '../capabilities.ts';
import type { Plan } from '../plan.ts';
import { clamp, guess, least, range } from '../sizes.ts';
import type { ThreadWriter } from '../thread-writer.ts';
import type { Product } from './product.ts';
import { fitsTensorCores, TensorCoreTiles } from './tensor-cores.ts';
import { threadsOf } from './tiled-sum.ts';
import { Tiles } from './tiles.ts';

/** A part of the depth is at least this many tiles, to repay the second launch, and there are at most this many parts. */
const PARTS = { tiles: 8, most: 32 };

/** RDNA multiplies and adds integers in 64 bits, so a thread with more spills its registers. */
const MOST_INTEGER_SUMS = 32;

export function gemm(product: Product, plan: Plan): void {
  const { dispatch, type, result } = product;
  const fitsRegisters = (each: Tile): boolean =>
    type === 'f32' || each.threadRows * each.threadColumns <= MOST_INTEGER_SUMS;
  const halfType = plan.gpu.hasTensorCores && type === 'f32' ? product.halfType : undefined;
  const tile = halfType
    ? fastestTile(product, plan.gpu.tiles.filter(fitsTensorCores), plan.gpu)
    : withinDepth(fastestTile(product, plan.gpu.tiles.filter(fitsRegisters), plan.gpu), product);
  const grid = [
    result.batch.size,
    dims.ceilDiv(result.rows.size, tile.rows),
    dims.ceilDiv(result.columns.size, tile.columns),
  ];
  const [threads, depthTiles] = [threadsOf(tile), dims.ceilDiv(product.depth.size, tile.depth)];
  const filling = dims.floorDiv(Math.floor(plan.gpu.busyThreads / threads), dims.product(grid));
  const hasRoom = dispatch.bindingCount < plan.gpu.maxBindings;
  const parts = hasRoom ? clamp(dims.min(filling, dims.floorDiv(depthTiles, PARTS.tiles)), 1, PARTS.most) : 1;
  const isParted = dims.less(1, parts);

  // Partial sums lie by part, matrix and row, in whole quads of columns.
  const partials = [parts, result.batch.size, result.rows.size, dims.ceilDiv(result.columns.size, 4)];
  const workspace = isParted === 0 ? -1 : plan.workspace(dims.product([isParted, ...partials, 16]));
  const placeOf = (k: ThreadWriter, index: readonly Dim[]): Value =>
    k.value(
      dims.mul(
        index.reduce((outer, position, axis) => dims.add(dims.mul(outer, partials[axis]), position), 0),
        4,
      ),
    );

  plan.add({
    template: 'gemm',
    dispatch,
    groups: dims.product([parts, ...grid]),
    threads,
    write(k) {
      const [{ b }, tiles] = [k, halfType ? new TensorCoreTiles(k, tile, halfType) : new Tiles(k, tile, type)];
      const [part, matrix, rowTile, columnTile] = k.split(k.group, [parts, ...grid]);
      const each = dims.min(dims.ceilDiv(depthTiles, parts), depthTiles);
      const sums = tiles.sum(product, product.batch.at(k, matrix), rowTile, columnTile, dims.mul(part, each), each);
      const [rowQuads, columnQuads] = [tiles.quadsIn('lhs', rowTile), tiles.quadsIn('rhs', columnTile)];
      const finish = (): void => {
        const rows = rowQuads.flatMap((quad) => result.rows.block(k, quad, 4));
        const columns = columnQuads.flatMap((quad) => result.columns.block(k, quad, 4));
        product.finish(k, result.batch.at(k, matrix), rows, columns, sums);
      };
      const keep = (): void => {
        const rest = [...sums];
        for (const row of rowQuads.flatMap((quad) => range(4).map((at) => dims.add(dims.mul(quad, 4), at)))) {
          for (const quad of columnQuads) {
            const [own, first] = [rest.splice(0, 4), placeOf(k, [part, matrix, row, quad])];
            b.when(b.and(k.isBelow(row, partials[2]), k.isBelow(quad, partials[3])), () =>
              own.forEach((sum, at) => b.store(type, k.pointer(workspace), b.add(first, at), sum)),
            );
          }
        }
      };
      b.when(b.ne(k.value(isParted), 0), keep, finish);
    },
  });

  plan.when(isParted, () =>
    plan.addThreads({ template: 'joinSums', dispatch }, dims.product(partials.slice(1)), (k, item) => {
      const [{ b }, [matrix, row, quad]] = [k, k.split(item, partials.slice(1))];
      const sums = b.for(0, k.value(parts), 1, Array<Value>(4).fill(b.constant(type, 0)), (part, carried) => {
        const first = placeOf(k, [k.counter(part, parts), matrix, row, quad]);
        return carried.map((sum, at) => b.add(sum, b.load(type, k.pointer(workspace), b.add(first, at))));
      });
      product.finish(k, result.batch.at(k, matrix), [result.rows.at(k, row)], result.columns.block(k, quad, 4), sums);
    }),
  );
}

/** What a multiply-add's worth of reading costs: from shared memory for each thread, and from a binding for each workgroup. */
const READ_COSTS = { shared: 1, binding: 8 };

/** A dynamic count of rows is nearly always a batch times a length, which a guess for each would overstate. */
const TYPICAL_ROWS = 256;

/** The tile whose busiest thread should finish first. */
function fastestTile({ result }: Product, tiles: readonly Tile[], { busyThreads }: GpuCapabilities): Tile {
  const rows = Math.max(least(result.rows.size), Math.min(guess(result.rows.size), TYPICAL_ROWS));
  const timeOf = (tile: Tile): number => {
    const [threads, sums] = [threadsOf(tile), tile.threadRows * tile.threadColumns];
    const groups =
      guess(result.batch.size) * Math.ceil(rows / tile.rows) * Math.ceil(guess(result.columns.size) / tile.columns);
    const reads =
      READ_COSTS.shared * (tile.threadRows + tile.threadColumns) +
      (READ_COSTS.binding * (tile.rows + tile.columns)) / threads;
    return (sums + reads) * (1 + (groups * threads) / busyThreads);
  };
  return tiles.reduce((x, y) => (timeOf(y) < timeOf(x) ? y : x));
}

function withinDepth(tile: Tile, { depth: { size } }: Product): Tile {
  return typeof size === 'number' ? { ...tile, depth: Math.min(tile.depth, 4 * Math.ceil(size / 4)) } : tile;
}
