// Multiplies tiles through shared memory. Both lie with their lanes side by side, a step of the depth after another, so a thread
// reads a vector of each and adds their outer product to its sums.
import { dims, type Dim } from '@weft/ir-core';
import type { NumberType, Value } from '@weft/kernel-ir';
import type { Step } from '../axis.ts';
import type { Tile } from '../capabilities.ts';
import { range } from '../sizes.ts';
import type { ThreadWriter } from '../thread-writer.ts';
import type { Product } from './product.ts';
import { TiledSum, type Side } from './tiled-sum.ts';

type Values = readonly Value[];

export class Tiles extends TiledSum {
  /** They are spread out, so that a wave reads neighbours. */
  readonly quads: Record<Side, readonly Dim[]>;
  readonly #memories: Record<Side, Value>;

  constructor(k: ThreadWriter, tile: Tile, type: NumberType) {
    super(k, tile, type);
    const { rows, columns, depth, threadRows, threadColumns } = tile;
    const [down, across] = [rows / threadRows, columns / threadColumns];
    const [row, column] = k.split(k.thread, [down, across]);
    this.quads = {
      lhs: range(threadRows / 4).map((at) => dims.add(row, at * down)),
      rhs: range(threadColumns / 4).map((at) => dims.add(column, at * across)),
    };
    this.#memories = { lhs: k.b.shared(rows * depth), rhs: k.b.shared(columns * depth) };
  }

  /** Stores four lanes by four steps of the depth. */
  put(side: Side, laneQuad: Dim, depthQuad: Dim, elements: readonly Values[]): void {
    const { b } = this.k;
    for (const step of range(4)) {
      const first = this.#address(side, laneQuad, this.k.value(depthQuad), step);
      elements.forEach((lane, at) => b.store(this.type, this.#memories[side], b.add(first, at), lane[step]));
    }
  }

  fetch(side: Side, product: Product, batch: Step, laneTile: Dim, depthTile: Dim): void {
    const counts = [this.widths[side] / 4, this.tile.depth / 4];
    this.forEachBlock(product[side], counts, [laneTile, depthTile], (lane, step, ...place) =>
      this.put(side, lane, step, product.block(this.k, product[side], batch, place, [4, 4])),
    );
  }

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

  /** Lanes are permuted by the depth, or threads that store down a column would all meet in one bank. */
  #address(side: Side, laneQuad: Dim, depthQuad: Value, step: number): Value {
    const [{ b }, width] = [this.k, this.widths[side]];
    const permuted = b.xor(this.k.value(laneQuad), b.and(depthQuad, width / 4 - 1));
    return b.add(b.add(b.mul(depthQuad, 4 * width), b.mul(permuted, 4)), step * width);
  }
}
