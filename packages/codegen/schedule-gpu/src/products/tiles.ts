// Multiplies tiles through shared memory. Both lie with their lanes side by side, a step of the depth after another, so a thread
// reads a vector of each and adds their outer product to its sums.
import { dims, type Dim } from '@weft/ir-core';
import type { NumberType, Value } from '@weft/kernel-ir';
import { foldLoops } from '@weft/schedule-core';
import type { Step } from '../axis.ts';
import type { Tile } from '../capabilities.ts';
import { range } from '../sizes.ts';
import type { ThreadWriter } from '../thread-writer.ts';
import type { Product } from './product.ts';

type Values = readonly Value[];
export type Side = 'lhs' | 'rhs';

/** A sum of floats that may be longer than `limit` is taken in blocks, which bounds its error but doubles its registers. */
const LONG_SUM = { limit: 8192, block: 1024 };

export function threadsOf({ rows, columns, threadRows, threadColumns }: Tile): number {
  return (rows / threadRows) * (columns / threadColumns);
}

export class Tiles {
  /** The thread's own quads of the tile's rows, and of its columns. They are spread out, so that a wave reads neighbours. */
  readonly quads: Record<Side, readonly Dim[]>;
  readonly #widths: Record<Side, number>;
  readonly #memories: Record<Side, Value>;

  constructor(
    private readonly k: ThreadWriter,
    private readonly tile: Tile,
    private readonly type: NumberType,
  ) {
    const { rows, columns, depth, threadRows, threadColumns } = tile;
    const [down, across] = [rows / threadRows, columns / threadColumns];
    const [row, column] = k.split(k.thread, [down, across]);
    this.quads = {
      lhs: range(threadRows / 4).map((at) => dims.add(row, at * down)),
      rhs: range(threadColumns / 4).map((at) => dims.add(column, at * across)),
    };
    this.#widths = { lhs: rows, rhs: columns };
    this.#memories = { lhs: k.b.shared(rows * depth), rhs: k.b.shared(columns * depth) };
  }

  /** The thread's sums, by rows, before any term. */
  zeros(): Values {
    return Array<Value>(this.tile.threadRows * this.tile.threadColumns).fill(this.k.b.constant(this.type, 0));
  }

  /** The thread's quads in the `block`th tile along a side, as counted through the whole operand. */
  quadsIn(side: Side, block: Dim): Dim[] {
    return this.quads[side].map((quad) => dims.add(dims.mul(block, this.#widths[side] / 4), quad));
  }

  /** Stores four lanes by four steps of the depth. */
  put(side: Side, laneQuad: Dim, depthQuad: Dim, elements: readonly Values[]): void {
    const { b } = this.k;
    for (const step of range(4)) {
      const first = this.#address(side, laneQuad, this.k.value(depthQuad), step);
      elements.forEach((lane, at) => b.store(this.type, this.#memories[side], b.add(first, at), lane[step]));
    }
  }

  /** Has the workgroup fill one side with a tile of a product's operand. Neighbouring threads read neighbouring memory. */
  fetch(side: Side, product: Product, batch: Step, laneTile: Dim, depthTile: Dim): void {
    const [{ k }, operand] = [this, product[side]];
    const [lanes, depth] = [this.#widths[side] / 4, this.tile.depth / 4];
    for (let first = 0; first < lanes * depth; first += k.threads) {
      const item = dims.add(k.thread, first);
      k.b.when(k.isBelow(item, lanes * depth), () => {
        const [lane, step] = operand.liesAlongDepth
          ? k.split(item, [lanes, depth])
          : k.split(item, [depth, lanes]).reverse();
        const [laneQuad, depthQuad] = [
          dims.add(dims.mul(laneTile, lanes), lane),
          dims.add(dims.mul(depthTile, depth), step),
        ];
        this.put(side, lane, step, product.quad(k, operand, batch, laneQuad, depthQuad));
      });
    }
  }

  /** Adds the product of the two sides, once all threads have filled them. They may be filled again straight afterwards. */
  multiply(sums: Values): Values {
    const { b } = this.k;
    const read = (side: Side, depthQuad: Value, step: number): Value[] =>
      this.quads[side].flatMap((quad) => {
        const first = this.#address(side, quad, depthQuad, step);
        return range(4).map((at) => b.load(this.type, this.#memories[side], b.add(first, at)));
      });
    b.barrier();
    const next = b.for(0, this.tile.depth / 4, 1, sums, (depthQuad, carried) =>
      range(4).reduce((values, step) => {
        const [rows, columns] = [read('lhs', depthQuad, step), read('rhs', depthQuad, step)];
        return values.map((sum, at) =>
          b.mulAdd(rows[Math.floor(at / columns.length)], columns[at % columns.length], sum),
        );
      }, carried),
    );
    b.barrier();
    return next;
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

  /** Lanes are permuted by the depth, or threads that store down a column would all meet in one bank. */
  #address(side: Side, laneQuad: Dim, depthQuad: Value, step: number): Value {
    const [{ b }, width] = [this.k, this.#widths[side]];
    const permuted = b.xor(this.k.value(laneQuad), b.and(depthQuad, width / 4 - 1));
    return b.add(b.add(b.mul(depthQuad, 4 * width), b.mul(permuted, 4)), step * width);
  }
}
