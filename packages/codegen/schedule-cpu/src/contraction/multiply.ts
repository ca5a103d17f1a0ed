// Writes the calls that add one block of a matrix product to its sums.
import { dims, type Dim } from '@weft/ir-core';
import type { KernelBuilder, Value } from '@weft/kernel-ir';
import type { KernelWriter } from '../evaluation/kernel-writer.ts';
import { FEW_ROWS, type Blocking } from './blocking.ts';
import type { SumBlock } from './epilogue.ts';
import { GROUP, originsAt } from './factor.ts';
import type { MatrixProduct } from './matrices.ts';
import { clearSums, rowByBlock, rowByPanel, rowsByPanel } from './micro-kernels.ts';
import { fillOffsets, offsetAt, type Axis } from './offsets.ts';
import { blockArguments, packPanels, packRow, roundUp, type Block } from './pack.ts';

/** Part of the depth, and the operands' blocks for it. */
interface Slab {
  readonly firstStep: Value;
  readonly depth: Value;
  readonly left: Block;
  readonly right: Block;
}

/** `origins` are the operands' first elements. */
export function multiplyBlock(
  k: KernelWriter,
  product: MatrixProduct,
  blocking: Blocking,
  origins: readonly Value[],
  block: SumBlock,
): void {
  new Multiplier(k, product, blocking, block).write(origins);
}

export function regionOf(k: KernelWriter, { regions }: Blocking, region: keyof Blocking['regions']): Value {
  return k.b.advance('i8', k.pointer('scratch'), regions[region]);
}

class Multiplier {
  private readonly b: KernelBuilder;

  constructor(
    private readonly k: KernelWriter,
    private readonly product: MatrixProduct,
    private readonly blocking: Blocking,
    private readonly block: SumBlock,
  ) {
    this.b = k.b;
  }

  write(origins: readonly Value[]): void {
    const { b, k, blocking, block } = this;
    const { lhs, rhs, panelStride } = this.product;
    const { tile } = blocking;
    const [lhsSource, rhsSource] = [lhs, rhs].map(({ factor, batch }, side) =>
      b.advance(factor.storage, origins[side], offsetAt(b, block.batch, this.valuesOf(batch))),
    );
    const rows = this.offsets('rowOffsets', lhs.lanes, block.firstRow, block.rows, tile.rows);
    const isReady = panelStride !== undefined;
    const columns = isReady
      ? rows
      : this.offsets('columnOffsets', rhs.lanes, block.firstColumn, block.columns, tile.columns);
    const isFew = b.le(k.value(blocking.rows), FEW_ROWS);
    const height = b.select(isFew, block.rows, roundUp(b, block.rows, tile.rows));
    b.call(clearSums(tile.type), [block.sums, b.mul(height, block.pitch)]);

    const [wholeDepth, blockDepth] = [k.value(blocking.depth), k.value(blocking.blockDepth)];
    b.loop(0, wholeDepth, blockDepth, (firstStep) => {
      const depth = b.min(b.sub(wholeDepth, firstStep), blockDepth);
      const lhsOffsets = this.offsets('lhsOffsets', lhs.depth, firstStep, depth, GROUP);
      const rhsOffsets = isReady ? lhsOffsets : this.offsets('rhsOffsets', rhs.depth, firstStep, depth, GROUP);
      const left = { source: lhsSource, laneOffsets: rows, lanes: block.rows, depthOffsets: lhsOffsets, depth };
      const right = { source: rhsSource, laneOffsets: columns, lanes: block.columns, depthOffsets: rhsOffsets, depth };
      const slab = { firstStep, depth, left, right };
      if (dims.isAtMost(blocking.rows, FEW_ROWS)) this.rowByRow(slab);
      else
        b.when(
          isFew,
          () => this.rowByRow(slab),
          () => this.inTiles(slab),
        );
    });
  }

  private inTiles(slab: Slab): void {
    const { b, block } = this;
    const { lhs, rhs, panelStride } = this.product;
    const { tile, packingColumns } = this.blocking;
    const { depth, left, right } = slab;
    const packedRows = this.region('packedRows');
    b.call(packPanels(lhs.factor, lhs.grain, tile.rows), [...blockArguments(left), packedRows]);
    const multiply = (panel: Value, column: Value) => {
      const sums = b.advance(tile.type, block.sums, column);
      b.call(rowsByPanel(tile), [packedRows, block.rows, panel, depth, sums, block.pitch]);
    };
    if (panelStride !== undefined) return this.forEachReadyPanel(slab, panelStride, multiply);

    const packed = this.region('packedColumns');
    b.loop(0, block.columns, packingColumns, (first) => {
      const lanes = b.min(b.sub(block.columns, first), packingColumns);
      const part = { ...right, laneOffsets: b.advance('i32', right.laneOffsets, first), lanes };
      b.call(packPanels(rhs.factor, rhs.grain, tile.columns), [...blockArguments(part), packed]);
      b.loop(0, lanes, tile.columns, (column) =>
        multiply(b.advance(tile.type, packed, b.mul(column, roundUp(b, depth, GROUP))), b.add(first, column)),
      );
    });
  }

  private rowByRow(slab: Slab): void {
    const { b, block } = this;
    const { lhs, rhs, panelStride } = this.product;
    const { tile } = this.blocking;
    const { depth, left, right } = slab;
    const packedRow = this.region('packedRows');
    b.loop(0, block.rows, 1, (row) => {
      const [origin] = originsAt(b, lhs.factor, left.source, left.laneOffsets, row, 1);
      b.call(packRow(lhs.factor), [origin, left.depthOffsets, depth, packedRow]);
      const sums = b.advance(tile.type, block.sums, b.mul(row, block.pitch));
      if (panelStride === undefined)
        b.call(rowByBlock(rhs.factor, rhs.grain), [...blockArguments(right), packedRow, sums]);
      else {
        this.forEachReadyPanel(slab, panelStride, (panel, column) => {
          b.call(rowByPanel(tile), [packedRow, panel, depth, b.advance(tile.type, sums, column)]);
        });
      }
    });
  }

  private forEachReadyPanel(
    { right, firstStep }: Slab,
    stride: Dim,
    body: (panel: Value, column: Value) => void,
  ): void {
    const { b, k, block } = this;
    const { type, columns: width } = this.blocking.tile;
    b.loop(0, block.columns, width, (column) => {
      const panel = b.divU(b.add(block.firstColumn, column), width);
      body(b.advance(type, right.source, b.add(b.mul(firstStep, width), b.mul(panel, k.value(stride)))), column);
    });
  }

  private offsets(
    region: keyof Blocking['regions'],
    axes: readonly Axis<Dim>[],
    start: Value,
    count: Value,
    padding: number,
  ): Value {
    const table = this.region(region);
    fillOffsets(this.b, table, this.valuesOf(axes), start, count, padding);
    return table;
  }

  private valuesOf(axes: readonly Axis<Dim>[]): Axis<Value>[] {
    return axes.map(({ extent, stride }) => ({ extent: this.k.value(extent), stride: this.k.value(stride) }));
  }

  private region(name: keyof Blocking['regions']): Value {
    return regionOf(this.k, this.blocking, name);
  }
}
