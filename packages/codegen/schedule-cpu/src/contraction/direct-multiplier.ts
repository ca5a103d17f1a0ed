// Multiplies a slab's rows by several panels at once. Rows are packed only if their elements need widening.
import { dims, type Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { constantElement } from '@weft/schedule-core';
import { blockArguments } from './block.ts';
import { multiplyDirectly, type Ahead, type Panels, type Rows } from './direct-kernels.ts';
import { GROUP, isHeldAsSum, range } from './factor.ts';
import { Multiplier, type Slab } from './multiplier.ts';
import { packedLength, packedSteps, packRows, roundUp } from './pack.ts';

/** Shorter runs than this take longer to set up than it takes to look up each step. */
const SHORTEST_RUN = 8;

type Found = Pick<Panels, 'first' | 'stride'> & { readonly ahead: Ahead };

export class DirectMultiplier extends Multiplier {
  protected inTiles(slab: Slab): void {
    const { b, block } = this;
    const [{ tile }, { panelStride }] = [this.blocking, this.product];
    const [rows, depth] = [this.rowsOf(slab), packedSteps(b, slab.depth, tile.paired)];
    b.loop(0, block.columns, this.width, (column) => {
      const columns = b.min(b.sub(block.columns, column), this.width);
      const { ahead, ...found } =
        panelStride === undefined ? this.packed(slab, column, columns) : this.ready(slab, column, panelStride);
      const sums = { sums: b.advance(tile.type, block.sums, column), pitch: block.pitch, summed: slab.summed };
      for (const count of this.counts) {
        b.when(b.eq(b.divU(b.add(columns, tile.columns - 1), tile.columns), count), () =>
          multiplyDirectly(b, tile, count, rows, block.rows, { ...found, depth, ...sums }, ahead),
        );
      }
    });
  }

  private get width(): number {
    const { columns, panels = 1 } = this.blocking.tile;
    return columns * panels;
  }

  /** How many panels may be met at once. Only the product's last columns are fewer than a tile has, unless the job is partial. */
  private get counts(): number[] {
    const { columns, panels: most = 1 } = this.blocking.tile;
    const [all, total] = [range(most).map((less) => most - less), dims.ceilDiv(this.blocking.columns, columns)];
    if (typeof total !== 'number' || this.block.isPartial) return all;
    return all.filter((count) => (count === most ? total >= most : count === total % most));
  }

  /** After the block's last columns comes its next slab, and after the last of those, most likely, the next block. */
  private after({ firstStep, depth }: Slab, column: Value): [firstStep: Value, column: Value] {
    const { b, k, block, blocking } = this;
    const [following, nextStep] = [b.add(column, this.width), b.add(firstStep, depth)];
    const [isWithin, deepens] = [b.lt(following, block.columns), b.lt(nextStep, k.value(blocking.depth))];
    const zero = b.index(0);
    return [
      b.select(isWithin, firstStep, b.select(deepens, nextStep, zero)),
      b.select(b.or(isWithin, b.not(deepens)), following, zero),
    ];
  }

  private ready(slab: Slab, column: Value, stride: Dim): Found {
    const { b, k, block, blocking } = this;
    const panelAt = (firstStep: Value, within: Value): Value =>
      this.panelAt({ ...slab, firstStep }, stride, b.add(block.firstColumn, within));
    const next = panelAt(...this.after(slab, column));
    const ahead = { first: next, stride: k.value(stride), length: b.mul(slab.depth, blocking.tile.columns) };
    return { first: panelAt(slab.firstStep, column), stride: ahead.stride, ahead };
  }

  private packed(slab: Slab, column: Value, columns: Value): Found {
    const [{ b, k, decoder }, { tile }, first] = [this, this.blocking, this.region('packedColumns')];
    const stride = b.mul(roundUp(b, packedSteps(b, slab.depth, tile.paired), GROUP), tile.columns);
    if (decoder?.liesInPanels) {
      b.loop(0, columns, tile.columns, (own) => {
        const panel = b.advance(tile.type, first, b.mul(b.divU(own, tile.columns), stride));
        decoder.pack(k, this.patchOf(slab, b.add(column, own), b.index(tile.columns)), tile, panel);
      });
    } else this.packColumns(slab, column, columns, first);
    const [firstStep, following] = this.after(slab, column);
    const codes = decoder?.codesOf(k, this.patchOf({ ...slab, firstStep }, following, columns));
    return { first, stride, ahead: codes ?? { first, stride: b.index(0), length: b.index(0) } };
  }

  private rowsOf(slab: Slab): Rows {
    const { b, k, block, blocking } = this;
    const [{ lhs, run }, { tile }, { left, firstStep, depth }] = [this.product, blocking, slab];
    const { source, laneTable, depthTable } = left;
    if (!isHeldAsSum(lhs.factor, tile)) {
      const packed = this.keptPart('packedRows', slab);
      b.when(b.not(this.areRowsKept(slab)), () => {
        b.call(packRows(lhs.factor, lhs.grain, 1, tile.paired), [packed, ...blockArguments(left, lhs.grain)]);
      });
      return { walk: 'plain', source: packed, pitch: packedLength(b, packedSteps(b, depth, tile.paired)) };
    }
    if (run === blocking.depth && lhs.lanes.length <= 1 && !lhs.border) {
      const pitch = k.value(lhs.lanes.at(0)?.stride ?? 0);
      const start = b.add(b.mul(block.firstRow, pitch), firstStep);
      return { walk: 'plain', source: b.advance(tile.type, source, start), pitch };
    }
    const walk = dims.isAtMost(run, SHORTEST_RUN - 1) ? 'steps' : 'runs';
    const length = b.max(k.value(run), 1);
    const tables = { source, rowOffsets: laneTable.offsets, stepOffsets: depthTable.offsets };
    const rows = { walk, ...tables, firstRun: b.sub(length, b.remU(firstStep, length)), run: length } as const;
    if (!laneTable.marks || !depthTable.marks || !lhs.factor.filler) return rows;
    const [filler, value] = [this.region('packedRows'), constantElement(b, lhs.factor.filler, lhs.factor.storage)];
    b.loop(0, b.min(length, depth), GROUP, (step) => b.store(tile.type, filler, step, b.splat(value, GROUP)));
    return { ...rows, padding: { rowMarks: laneTable.marks, stepMarks: depthTable.marks, filler } };
  }
}
