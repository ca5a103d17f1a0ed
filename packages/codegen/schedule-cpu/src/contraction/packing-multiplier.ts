// Multiplies a slab by packing its rows, which then meet one panel after another.
import type { Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { blockArguments } from './block.ts';
import { GROUP } from './factor.ts';
import { rowsByPanel } from './micro-kernels.ts';
import { Multiplier, type PanelVisitor, type Slab } from './multiplier.ts';
import { packedSteps, packRows, roundUp } from './pack.ts';
import { areListed, listRows, listsByPanels, SPARSE_PANELS } from './sparse-rows.ts';

export class PackingMultiplier extends Multiplier {
  protected inTiles(slab: Slab): void {
    const { b, block } = this;
    const { lhs, panelStride } = this.product;
    const { tile, packingColumns, densest } = this.blocking;
    const { summed, depth, left } = slab;
    const [packedRows, lists] = [this.keptPart('packedRows', slab), this.keptPart('lists', slab)];
    const steps = packedSteps(b, depth, tile.paired);
    b.when(b.not(this.areRowsKept(slab)), () => {
      b.call(packRows(lhs.factor, lhs.grain, tile.rows, tile.paired), [packedRows, ...blockArguments(left, lhs.grain)]);
      if (densest) b.call(listRows(tile), [lists, packedRows, block.rows, depth, densest]);
    });
    const multiply = (panel: Value, column: Value, next = panel, nextLength = b.mul(steps, tile.columns)) => {
      const sums = b.advance(tile.type, block.sums, column);
      b.call(rowsByPanel(tile), [packedRows, block.rows, panel, steps, sums, block.pitch, summed, next, nextLength]);
    };
    if (panelStride !== undefined && densest) return this.asListsOrTiles(slab, panelStride, lists, multiply);
    if (panelStride !== undefined) return this.forEachReadyPanel(slab, panelStride, multiply);

    const packed = this.region('packedColumns');
    const { decoder } = this;
    if (decoder?.liesInPanels) {
      return b.loop(0, block.columns, tile.columns, (column) => {
        const patch = this.patchOf(slab, column, b.index(tile.columns));
        decoder.pack(this.k, patch, tile, packed);
        const next = decoder.codesOf(this.k, { ...patch, firstColumn: b.add(patch.firstColumn, tile.columns) });
        multiply(packed, column, next?.first, next?.length);
      });
    }
    b.loop(0, block.columns, packingColumns, (first) => {
      const lanes = b.min(b.sub(block.columns, first), packingColumns);
      this.packColumns(slab, first, lanes, packed);
      b.loop(0, lanes, tile.columns, (column) =>
        multiply(b.advance(tile.type, packed, b.mul(column, roundUp(b, steps, GROUP))), b.add(first, column)),
      );
    });
  }

  /** A unit of columns is always taken the same way, wherever its block begins. */
  private asListsOrTiles(slab: Slab, stride: Dim, lists: Value, inTiles: PanelVisitor): void {
    const [{ b, k, block }, { tile, columns }] = [this, this.blocking];
    const width = SPARSE_PANELS * tile.columns;
    b.loop(0, block.columns, width, (column) => {
      const [first, end] = [b.add(block.firstColumn, column), b.min(b.add(column, width), block.columns)];
      const asLists = () => {
        const next = b.min(b.add(first, width), b.sub(k.value(columns), width));
        const factors = [lists, block.rows, this.panelAt(slab, stride, first), k.value(stride), slab.depth];
        const sums = [b.advance('f32', block.sums, column), block.pitch, slab.summed];
        return b.call(listsByPanels(tile), [...factors, ...sums, this.panelAt(slab, stride, next)]);
      };
      const [isDone] = b.if(b.and(areListed(b, lists), b.eq(b.sub(end, column), width)), asLists, () => [
        b.constant('i1', 0),
      ]);
      b.when(b.not(isDone), () => this.forEachReadyPanel(slab, stride, inTiles, column, end));
    });
  }
}
