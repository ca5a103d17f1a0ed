// Sums a tile of a product, a stretch of the depth at a time: the workgroup fetches both operands into shared memory, and then multiplies
// them. Each thread ends with the sums for some quads of rows by some quads of columns.
import { dims, type Dim } from '@weft/ir-core';
import type { NumberType, Value } from '@weft/kernel-ir';
import { foldLoops } from '@weft/schedule-core';
import type { Step } from '../axis.ts';
import type { Tile } from '../capabilities.ts';
import type { ThreadWriter } from '../thread-writer.ts';
import type { Operand, Product } from './product.ts';

type Values = readonly Value[];
export type Side = 'lhs' | 'rhs';

/** A sum of floats that may be longer than `limit` is taken in blocks, which bounds its error but doubles its registers. */
const LONG_SUM = { limit: 8192, block: 1024 };

export function threadsOf({ rows, columns, threadRows, threadColumns }: Tile): number {
  return (rows / threadRows) * (columns / threadColumns);
}

export abstract class TiledSum {
  /** The thread's own quads of the tile's rows, and of its columns. */
  abstract readonly quads: Record<Side, readonly Dim[]>;
  protected readonly widths: Record<Side, number>;

  constructor(
    protected readonly k: ThreadWriter,
    protected readonly tile: Tile,
    protected readonly type: NumberType,
  ) {
    this.widths = { lhs: tile.rows, rhs: tile.columns };
  }

  /** Has the workgroup fill one side with a tile of a product's operand. Neighbouring threads read neighbouring memory. */
  abstract fetch(side: Side, product: Product, batch: Step, laneTile: Dim, depthTile: Dim): void;

  /** Adds the product of the two sides, once all threads have filled them. They may be filled again straight afterwards. */
  abstract multiply(sums: Values): Values;

  /** The thread's sums, by rows, before any term. */
  zeros(): Values {
    return Array<Value>(this.tile.threadRows * this.tile.threadColumns).fill(this.k.b.constant(this.type, 0));
  }

  /** The thread's quads in the `block`th tile along a side, as counted through the whole operand. */
  quadsIn(side: Side, block: Dim): Dim[] {
    return this.quads[side].map((quad) => dims.add(dims.mul(block, this.widths[side] / 4), quad));
  }

  /** The thread's sums for one tile of a product, over `count` tiles of its depth from `first` on. */
  sum(product: Product, batch: Step, rowTile: Dim, columnTile: Dim, first: Dim, count: Dim): Values {
    const { k } = this;
    const over = (start: Dim, tiles: Dim): Values =>
      foldLoops(k, [tiles], this.zeros(), [], ([counter], sums) => {
        this.fetch('lhs', product, batch, rowTile, dims.add(start, counter));
        this.fetch('rhs', product, batch, columnTile, dims.add(start, counter));
        return this.multiply(sums);
      });
    if (this.type !== 'f32' || dims.isAtMost(dims.mul(count, this.tile.depth), LONG_SUM.limit))
      return over(first, count);
    const block = Math.ceil(LONG_SUM.block / this.tile.depth);
    return foldLoops(k, [dims.ceilDiv(count, block)], this.zeros(), [], ([counter], sums) => {
      const done = dims.mul(counter, block);
      return over(dims.add(first, done), dims.min(dims.sub(count, done), block)).map((sum, at) =>
        k.b.add(sums[at], sum),
      );
    });
  }

  /**
   * Shares out a tile's blocks, of which there are so many along the lanes and along the depth. `copy` gets a block's place in the tile,
   * and then in the operand.
   */
  protected forEachBlock(
    { liesAlongDepth }: Operand,
    [lanes, depth]: readonly number[],
    [laneTile, depthTile]: readonly Dim[],
    copy: (lane: Dim, step: Dim, lanesBlock: Dim, depthBlock: Dim) => void,
  ): void {
    const { k } = this;
    for (let first = 0; first < lanes * depth; first += k.threads) {
      const item = dims.add(k.thread, first);
      k.b.when(k.isBelow(item, lanes * depth), () => {
        const [lane, step] = liesAlongDepth ? k.split(item, [lanes, depth]) : k.split(item, [depth, lanes]).reverse();
        copy(lane, step, dims.add(dims.mul(laneTile, lanes), lane), dims.add(dims.mul(depthTile, depth), step));
      });
    }
  }
}
