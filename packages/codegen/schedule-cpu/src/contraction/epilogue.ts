// Turns a block of sums into the dispatch's outputs. The sums may lie in one of those, so each is visited just once.
import type { LoopNest } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import { computeType, type NumberType, type Value } from '@weft/kernel-ir';
import { collapse, Evaluation, isZero, probesFor, storageOf, Survey, unflatten } from '@weft/schedule-core';
import type { Collapsed, Dispatch, Index, KernelWriter } from '@weft/schedule-core';
import type { CpuCapabilities } from '../capabilities.ts';
import { chooseLanes, MIN_LANES } from '../loops.ts';
import type { Loops } from './matrices.ts';
import { forEachRun } from './offsets.ts';

/** Part of one matrix of the result. Its rows and columns count through all the `m` and `n` loops. */
export interface SumBlock {
  readonly batch: Value;
  readonly firstRow: Value;
  readonly rows: Value;
  readonly firstColumn: Value;
  readonly columns: Value;
  readonly sums: Value;
  readonly pitch: Value;
}

export class Epilogue {
  /** For each element, in multiply-adds. */
  readonly cost: Dim;
  /** Whether the only output is the sums as they are. */
  readonly onlyStores: boolean;
  private readonly groups: Record<'batch' | 'm' | 'n', Collapsed>;
  /** The extents by which columns are counted. Only the last may be longer than its loop. */
  private readonly columnExtents: readonly Dim[];
  private readonly lanes: number;
  private readonly registerLanes: number;

  /** Blocks begin at multiples of `unit` columns. */
  constructor(
    dispatch: Dispatch,
    private readonly nest: LoopNest,
    private readonly loops: Loops,
    columnExtents: readonly Dim[],
    private readonly type: NumberType,
    private readonly unit: number,
    cpu: CpuCapabilities,
  ) {
    const shape = loops.extents.slice(0, nest.parallelCount);
    const probes = probesFor(shape);
    const survey = new Survey(dispatch, new Set([nest]))
      .element(nest.outputs[0].value, probes)
      .outputs(dispatch.outputs, probes);
    const merged = (group: readonly number[]) =>
      collapse(
        group.map((loop) => shape[loop]),
        group.map((loop) => probes[loop]),
        survey,
      );
    const isPadded = columnExtents.at(-1) !== shape.at(-1);
    const apart = { extents: loops.n.map((loop) => shape[loop]), probes, expand: (index: Index) => [...index] };
    const columns = isPadded || dims.product(columnExtents) === 1 ? apart : merged(loops.n);
    this.groups = { batch: merged(loops.batch), m: merged(loops.m), n: columns };
    this.columnExtents = isPadded ? columnExtents : columns.extents;
    this.cost = survey.cost;
    const [output, ...others] = dispatch.outputs;
    this.onlyStores = others.length === 0 && output.value === nest.op.result && isZero(nest.outputs[0].value);
    this.registerLanes = cpu.lanes;
    this.lanes = Math.min(chooseLanes(cpu, this.length, dims.product(shape), survey.isWide), unit);
  }

  /** The extent of the loop that vectors run along. */
  private get length(): Dim {
    return this.groups.n.extents.at(-1) ?? 1;
  }

  write(k: KernelWriter, block: SumBlock): void {
    const { b } = k;
    const coordinatesOf = (position: Value, extents: readonly Dim[]) =>
      unflatten(
        b,
        position,
        extents.map((extent) => k.value(extent)),
      );
    const countersAt = (position: Value, { extents, expand }: Collapsed) =>
      expand(coordinatesOf(position, extents).map((at, axis) => k.counter(at, extents[axis])));
    const batch = countersAt(block.batch, this.groups.batch);
    b.loop(0, block.rows, 1, (row) => {
      const m = countersAt(b.add(block.firstRow, row), this.groups.m);
      const sums = b.advance(this.type, block.sums, b.mul(row, block.pitch));
      const writeRun = (done: Value, remaining: Value): Value => {
        const column = b.add(block.firstColumn, done);
        const coordinates = coordinatesOf(column, this.columnExtents);
        const [outer, first] = [coordinates.slice(0, -1), coordinates[coordinates.length - 1]];
        const counters = outer.map((at, axis) => k.counter(at, this.columnExtents[axis]));
        let span = b.min(remaining, b.sub(k.value(this.columnExtents[outer.length]), first));
        if (!this.isAligned) span = b.min(span, b.sub(this.unit, b.remU(column, this.unit)));
        this.forEachVector(k, first, b.min(b.add(first, span), k.value(this.length)), (position, lanes) => {
          const sum = b.load(this.type, b.advance(this.type, sums, b.sub(done, first)), position, lanes);
          const last = k.vector(k.counter(position, dims.sub(this.length, lanes - 1)), lanes);
          this.finish(k, [...batch, ...m, ...this.groups.n.expand([...counters, k.below(last, this.length)])], sum);
        });
        return span;
      };
      if (this.columnExtents.length === 1) writeRun(b.index(0), block.columns);
      else forEachRun(b, b.index(0), block.columns, writeRun);
    });
  }

  /**
   * Whether every block begins at a whole vector. If not, runs are cut at each unit, as another sharing of the work would
   * cut them: a function's last bit may depend on how many lanes it is given.
   */
  private get isAligned(): boolean {
    return (
      this.columnExtents.length === 1 || dims.mod(this.columnExtents[this.columnExtents.length - 1], this.lanes) === 0
    );
  }

  private forEachVector(
    k: KernelWriter,
    start: Value,
    end: Value,
    body: (position: Value, lanes: number) => void,
  ): void {
    const { b } = k;
    let left = this.length;
    for (const lanes of new Set(
      [this.lanes, this.registerLanes, MIN_LANES, 1].map((each) => Math.min(each, this.lanes)),
    )) {
      if (this.isAligned && dims.bounds(left).max < lanes) continue;
      const stop = b.add(start, b.and(b.sub(end, start), -lanes));
      b.loop(start, stop, lanes, (position) => body(position, lanes));
      [start, left] = [stop, dims.mod(left, lanes)];
    }
  }

  /** `counters` are those of the batch loops, then of `m`, then of `n`. */
  private finish(k: KernelWriter, counters: Index, sum: Value): void {
    const { batch, m, n } = this.loops;
    const order = [...batch, ...m, ...n];
    const index = order.map((_, loop) => counters[order.indexOf(loop)]);
    const { op, outputs } = this.nest;
    const evaluation = new Evaluation(k);
    const products = k.b.convert(sum, computeType(storageOf(op.result)));
    const [{ value: initial }] = outputs;
    const total = isZero(initial) ? products : k.b.add(products, evaluation.element(initial, index));
    evaluation.define(op.result, index, total).storeOutputs(index);
  }
}
