// Cuts the depth of one block of a matrix product into slabs, and finds the operands of each.
import { dims, type Dim } from '@weft/ir-core';
import type { KernelBuilder, Value } from '@weft/kernel-ir';
import type { KernelWriter, View } from '@weft/schedule-core';
import { blockArguments, type Block, type Grain, type Table } from './block.ts';
import { FEW_ROWS, type Blocking, type Region } from './blocking.ts';
import type { Decoder, Patch } from './decoder.ts';
import type { SumBlock } from './epilogue.ts';
import { GROUP, range } from './factor.ts';
import type { Matrix, MatrixProduct } from './matrices.ts';
import { accumulate, rowByBlock, rowByPanel } from './micro-kernels.ts';
import { fillOffsets, offsetAt, type Axis } from './offsets.ts';
import { packPanels, packRow } from './pack.ts';
import { multiplyUnpacked, suitsUnpacked } from './unpacked.ts';

type Source = Pick<Block, 'source' | 'bounds'>;

export type PanelVisitor = (panel: Value, column: Value, next: Value) => void;

/** Part of the depth, and the operands' blocks for it. */
export interface Slab {
  readonly firstStep: Value;
  /** How many steps are in the sums already. */
  readonly summed: Value;
  readonly depth: Value;
  readonly left: Block;
  readonly right: Block;
}

export interface Job extends SumBlock {
  /** Whether the block that was last multiplied in this scratch memory had the same rows. */
  readonly isResumed?: Value;
  /** Whether its columns may end anywhere, and not only with a unit or with the product. */
  readonly isPartial?: boolean;
  /** The part of the depth to sum, if not all of it. */
  readonly steps?: { readonly from: Value; readonly to: Value };
}

export function regionOf(k: KernelWriter, { regions }: Blocking, region: Region): Value {
  return k.b.advance('i8', k.pointer('scratch'), regions[region].start);
}

export function valuesOf(k: KernelWriter, axes: readonly Axis<Dim>[]): Axis<Value>[] {
  return axes.map(({ extent, stride }) => ({ extent: k.value(extent), stride: k.value(stride) }));
}

/** Subclasses multiply a slab of more than a few rows. */
export abstract class Multiplier {
  protected readonly b: KernelBuilder;

  constructor(
    protected readonly k: KernelWriter,
    protected readonly product: MatrixProduct,
    protected readonly blocking: Blocking,
    protected readonly block: Job,
    protected readonly decoder: Decoder | undefined,
  ) {
    this.b = k.b;
  }

  write(views: readonly View[]): void {
    const { b, k, product, blocking, block } = this;
    const sources = views.map((view, side) => this.sourceOf(view, [product.lhs, product.rhs][side]));
    const steps = block.steps ?? { from: b.index(0), to: k.value(blocking.depth) };
    const pointers = sources.map(({ source }) => source);
    b.when(
      this.decoder ? b.constant('i1', 0) : suitsUnpacked(k, product, blocking),
      () => multiplyUnpacked(k, product, blocking, pointers, block, steps),
      () => this.inSlabs(sources, steps),
    );
  }

  protected abstract inTiles(slab: Slab): void;

  private inSlabs([lhsSource, rhsSource = lhsSource]: readonly Source[], { from, to }: Required<Job>['steps']): void {
    const { b, k, blocking, block } = this;
    const { lhs, rhs, panelStride } = this.product;
    const { tile } = blocking;
    const rowTable = this.fill('rowTable', lhs, 'lanes', block.firstRow, block.rows, tile.rows);
    // Panels that are ready are found without tables, and so are weights that are decoded.
    const isReady = panelStride !== undefined || this.decoder !== undefined;
    const columnTable = isReady
      ? rowTable
      : this.fill('columnTable', rhs, 'lanes', block.firstColumn, block.columns, tile.columns);
    const blockDepth = k.value(blocking.blockDepth);
    // With no depth at all, the sums must still be set to zero.
    b.loop(from, b.max(to, 1), blockDepth, (firstStep) => {
      const depth = b.min(b.sub(to, firstStep), blockDepth);
      const lhsTable = this.fill('lhsTable', lhs, 'depth', firstStep, depth, GROUP);
      const rhsTable = isReady ? lhsTable : this.fill('rhsTable', rhs, 'depth', firstStep, depth, GROUP);
      const left = { ...lhsSource, laneTable: rowTable, lanes: block.rows, depthTable: lhsTable, depth };
      const right = { ...rhsSource, laneTable: columnTable, lanes: block.columns, depthTable: rhsTable, depth };
      const slab = { firstStep, summed: b.sub(firstStep, from), depth, left, right };
      const isFew = dims.isAtMost(blocking.rows, FEW_ROWS)
        ? b.constant('i1', 1)
        : b.and(b.le(k.value(blocking.rows), FEW_ROWS), Number(blocking.takesFewRows ?? true));
      b.when(
        isFew,
        () => this.rowByRow(slab),
        () => this.inTiles(slab),
      );
    });
  }

  protected areRowsKept({ depth }: Slab): Value {
    const { b, k, block, blocking } = this;
    const isKept = blocking.keptBlocks > 1 ? b.constant('i1', 1) : b.eq(depth, k.value(blocking.depth));
    return b.and(block.isResumed ?? b.constant('i1', 0), isKept);
  }

  protected packColumns(slab: Slab, first: Value, lanes: Value, packed: Value): void {
    const [{ b, decoder }, { factor, grain }, { tile }] = [this, this.product.rhs, this.blocking];
    if (decoder) return decoder.pack(this.k, this.patchOf(slab, first, lanes), tile, packed);
    const { offsets, runs, marks } = slab.right.laneTable;
    const rest = (table: Value): Value => b.advance('i32', table, first);
    const laneTable = { offsets: rest(offsets), runs: rest(runs), marks: marks && rest(marks) };
    const part = { ...slab.right, laneTable, lanes };
    b.call(packPanels(factor, grain, tile.columns, tile.paired), [packed, ...blockArguments(part, grain)]);
  }

  protected patchOf({ firstStep, depth }: Slab, first: Value, columns: Value): Patch {
    return { firstStep, depth, firstColumn: this.b.add(this.block.firstColumn, first), columns };
  }

  private rowByDecoded(decoder: Decoder, slab: Slab, row: Value, sums: Value): void {
    const [{ b, block }, { type }, partial] = [this, this.blocking.tile, this.region('partialSums')];
    decoder.multiply(this.k, this.patchOf(slab, b.index(0), block.columns), row, partial);
    b.loop(0, block.columns, GROUP, (column) =>
      accumulate(b, type, [b.advance(type, sums, column)], [b.load(type, partial, column, GROUP)], slab.summed),
    );
  }

  private rowByRow(slab: Slab): void {
    const { b, block } = this;
    const { lhs, rhs, panelStride } = this.product;
    const { tile } = this.blocking;
    const { summed, depth, left, right } = slab;
    const packedRow = this.region('packedRows');
    b.loop(0, block.rows, 1, (row) => {
      b.call(packRow(lhs.factor), [packedRow, row, ...blockArguments(left, 'depth')]);
      const sums = b.advance(tile.type, block.sums, b.mul(row, block.pitch));
      if (this.decoder) return this.rowByDecoded(this.decoder, slab, packedRow, sums);
      if (panelStride !== undefined) {
        return this.forEachReadyPanel(slab, panelStride, (panel, column) => {
          b.call(rowByPanel(tile, 1), [packedRow, panel, depth, b.advance(tile.type, sums, column), summed]);
        });
      }
      const rest = [packedRow, sums, summed, this.region('partialSums')];
      b.call(rowByBlock(rhs.factor, rhs.grain), [...rest, ...blockArguments(right, rhs.grain)]);
    });
  }

  protected forEachReadyPanel(
    slab: Slab,
    stride: Dim,
    visit: PanelVisitor,
    from = this.b.index(0),
    to = this.block.columns,
  ): void {
    const [{ b, k, block }, width] = [this, this.blocking.tile.columns];
    b.loop(from, to, width, (column) => {
      const own = b.add(block.firstColumn, column);
      const next = b.min(b.add(own, width), b.sub(k.value(this.blocking.columns), 1));
      visit(this.panelAt(slab, stride, own), column, this.panelAt(slab, stride, next));
    });
  }

  /** The part for a slab of the ready panel that holds a column. */
  protected panelAt({ right, firstStep }: Slab, stride: Dim, column: Value): Value {
    const [{ b, k }, { type, columns: width }] = [this, this.blocking.tile];
    return b.advance(type, right.source, b.add(b.mul(firstStep, width), b.mul(b.divU(column, width), k.value(stride))));
  }

  /** The part of a region that belongs to a slab. */
  protected keptPart(name: Region, { summed }: Slab): Value {
    const [{ b, k }, { regions, keptBlocks, blockDepth }] = [this, this.blocking];
    const index = keptBlocks > 1 ? b.divU(summed, k.value(blockDepth)) : 0;
    return b.advance('i8', this.region(name), b.mul(index, regions[name].size / keptBlocks));
  }

  /** Where the matrix of the present batch starts. */
  private sourceOf(view: View, { factor, batch, border }: Matrix): Source {
    const { b, k } = this;
    const start = b.add(k.value(view.offset), offsetAt(b, this.block.batch, valuesOf(k, batch)));
    const base = k.pointer(view.binding);
    if (!border) return { source: b.advance(factor.storage, base, start) };
    // Lanes of padding read the first element and discard it, so something must stand in for an image that has none.
    const length = k.value(border.length);
    const [memory] = b.if(
      b.gt(length, 0),
      () => [base],
      () => [k.pointer('scratch')],
    );
    return {
      source: b.advance(factor.storage, memory, start),
      bounds: { least: b.sub(0, start), end: b.sub(length, start) },
    };
  }

  private fill(name: Region, matrix: Matrix, along: Grain, start: Value, count: Value, padding: number): Table {
    const [{ b, k, blocking }, { border }] = [this, matrix];
    const [offsets, runs, marks] = range(blocking.tables).map((at) =>
      b.advance('i8', this.region(name), (at * blocking.regions[name].size) / blocking.tables),
    );
    fillOffsets(b, { offsets, runs }, valuesOf(k, matrix[along]), start, count, padding);
    if (!border) return { offsets, runs };
    b.loop(0, b.add(count, padding), 1, (entry) => {
      const position = b.add(start, b.min(entry, b.sub(count, 1)));
      const mark =
        along === 'lanes' ? border.laneMark(k, position) : border.stepMark(k, this.product.depthLoops, position);
      b.store('i32', marks, entry, mark);
    });
    return { offsets, runs, marks };
  }

  protected region(name: Region): Value {
    return regionOf(this.k, this.blocking, name);
  }
}
