// Multiplies tiles of f16 or bf16 on tensor cores. Which rows, columns and steps of the depth make up one of their matrices is ours to
// choose. They are chosen so that a thread reads a whole vector of each of its rows and columns, and ends with quads of sums.
import { dims, type Dim } from '@weft/ir-core';
import type { KernelBuilder, Value } from '@weft/kernel-ir';
import type { Step } from '../axis.ts';
import type { Tile } from '../capabilities.ts';
import { chunks, range } from '../sizes.ts';
import type { ThreadWriter } from '../thread-writer.ts';
import type { Product } from './product.ts';
import { TiledSum, type Side } from './tiled-sum.ts';

type Values = readonly Value[];
type HalfType = 'f16' | 'bf16';

/** A subgroup is eight threads down by four across. */
const [DOWN, ACROSS] = [8, 4];

/** The steps of the depth in a vector. The four threads across take one vector each, which serves two products. */
const RUN = 8;

export function fitsTensorCores({ rows, columns, depth, threadRows, threadColumns }: Tile): boolean {
  return rows >= DOWN * threadRows && columns >= ACROSS * threadColumns && depth === ACROSS * RUN;
}

export class TensorCoreTiles extends TiledSum {
  readonly quads: Record<Side, readonly Dim[]>;
  readonly #memories: Record<Side, Value>;
  /** The thread's place in its subgroup. */
  readonly #down: Dim;
  readonly #across: Dim;
  /** The first quad of the subgroup's columns. */
  readonly #firstColumns: Dim;

  constructor(
    k: ThreadWriter,
    tile: Tile,
    private readonly halfType: HalfType,
  ) {
    super(k, tile, 'f32');
    const { rows, columns, depth, threadRows, threadColumns } = tile;
    const subgroups = [rows / (DOWN * threadRows), columns / (ACROSS * threadColumns)];
    const [row, column, down, across] = k.split(k.thread, [...subgroups, DOWN, ACROSS]);
    const firstRows = dims.mul(row, (DOWN * threadRows) / 4);
    [this.#down, this.#across, this.#firstColumns] = [down, across, dims.mul(column, (ACROSS * threadColumns) / 4)];
    this.quads = {
      lhs: range(threadRows / 4).map((at) => dims.add(dims.add(firstRows, down), at * DOWN)),
      rhs: range(threadColumns / 4).map((at) => dims.add(dims.add(this.#firstColumns, across), at * ACROSS)),
    };
    this.#memories = { lhs: k.b.shared((rows * depth) / 2), rhs: k.b.shared((columns * depth) / 2) };
  }

  fetch(side: Side, product: Product, batch: Step, laneTile: Dim, depthTile: Dim): void {
    const [{ k }, { b }, operand] = [this, this.k, product[side]];
    const count = operand.liesAlongDepth ? 1 : 4;
    this.forEachBlock(operand, [this.widths[side] / count, ACROSS], [laneTile, depthTile], (block, run, ...place) =>
      product.block(k, operand, batch, place, [count, RUN]).forEach((steps, at) => {
        const [quad, member] = count === 1 ? k.split(block, [this.widths[side] / 4, 4]) : [block, at];
        const first = this.#address(side, quad, member, run);
        chunks(steps, 2).forEach((pair, word) =>
          b.store('i32', this.#memories[side], b.add(first, word), wordOf(b, this.halfType, pair)),
        );
      }),
    );
  }

  multiply(sums: Values): Values {
    const [{ k }, { b }, { threadColumns }] = [this, this.k, this.tile];
    const read = (side: Side, quad: Dim, member: Dim): Value[] => {
      const first = this.#address(side, quad, member, this.#across);
      return range(4).map((word) => b.load('i32', this.#memories[side], b.add(first, word)));
    };
    b.barrier();
    const rows = this.quads.lhs.flatMap((quad) => range(4).map((member) => read('lhs', quad, member)));
    // The threads down supply the eight columns of a matrix, which are a pair from the quad of each thread across.
    const [owner, member] = k.split(this.#down, [ACROSS, 2]);
    const columns = range(threadColumns / 4).flatMap((at) =>
      [0, 2].map((pair) =>
        read('rhs', dims.add(dims.add(this.#firstColumns, owner), at * ACROSS), dims.add(member, pair)),
      ),
    );
    const next = [...sums];
    for (const word of [0, 2]) {
      chunks(rows, 2).forEach(([upper, lower], rowPair) =>
        columns.forEach((column, columnPair) => {
          const first = 2 * (rowPair * threadColumns + columnPair);
          const places = [first, first + 1, first + threadColumns, first + threadColumns + 1];
          const lhs = [upper[word], lower[word], upper[word + 1], lower[word + 1]];
          const old = places.map((place) => next[place]);
          b.multiplyMatrices(this.halfType, lhs, column.slice(word, word + 2), old).forEach(
            (sum, at) => (next[places[at]] = sum),
          );
        }),
      );
    }
    b.barrier();
    return next;
  }

  /** Lanes that neighbouring threads down read are neighbours, so that the eight threads which read together meet in no bank. */
  #address(side: Side, quad: Dim, member: Dim, run: Dim): Value {
    const strides = side === 'lhs' ? [1, this.widths.lhs / 4] : [4, 1];
    return this.k.value(dims.weightedSum([dims.weightedSum([quad, member], strides), run], [4 * ACROSS, 4]));
  }
}

function wordOf(b: KernelBuilder, type: HalfType, [low, high]: Values): Value {
  // An element is a widened half, or else padding. Looking through the choice lets the widening and the rounding cancel.
  const bitsOf = (element: Value): Value => {
    const [condition, ...choices] = element.operands;
    return element.op === 'select'
      ? b.select(condition, bitsOf(choices[0]), bitsOf(choices[1]))
      : b.toBits(type, element);
  };
  return b.or(b.convertU(bitsOf(low), 'i32'), b.shl(b.convertU(bitsOf(high), 'i32'), 16));
}
