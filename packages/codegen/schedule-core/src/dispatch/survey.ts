// A dry run of one step of a loop nest: where it reads and writes, and what it costs. Templates choose by it.
import { linalg, type LoopNest } from '@weft/dialect-linalg';
import { arith, math, tensor } from '@weft/dialect-standard';
import { dims, type Block, type Dim, type OpDefinition, type Value } from '@weft/ir-core';
import type { Dispatch, Output } from './dispatch.ts';
import { paddingOf } from './padding.ts';
import { offsetAt, positionInWhole, strideAlong, type Index, type View } from './views.ts';

/** Costs are for one element of a vector, in multiply-adds. Most ops cost one. */
export const MEMORY_COST = 3;
const costing = (cost: number, ...ops: OpDefinition[]) => ops.map((op) => [op, cost] as const);
const COSTS = new Map<OpDefinition, number>([
  ...costing(0, arith.constant, linalg.yieldOp),
  ...costing(4, arith.divf, math.sqrt, math.rsqrt),
  ...costing(12, tensor.extract),
  ...costing(20, math.exp, math.expm1, math.log, math.log1p, math.tanh, math.erf),
  ...costing(30, arith.divsi, arith.divui, arith.remsi, arith.remui, arith.floordivsi),
  ...costing(50, math.erfc, math.sin, math.cos, math.tan, math.cbrt, math.atan2, math.powf, arith.remf),
]);

/** An estimate of the work in one run of a body. An op counts as 1, unless it is known to cost more. */
export function costOf(body: Block): number {
  let cost = 0;
  for (let op = body.first; op; op = op.next) cost += COSTS.get(op.definition) ?? 1;
  return cost;
}

/** Without a view, it is a body or a pad that asks for its position, which constrains the loops as a load does. */
export interface Touch {
  readonly view?: View;
  readonly offset: Dim;
}

/** The reads, writes and cost of one step. */
export class Survey {
  readonly reads: Touch[] = [];
  readonly writes: Touch[] = [];
  cost: Dim = 0;
  /** Whether any value takes 64 bits, and so twice the registers. */
  isWide = false;
  private readonly seen = new Set<string>();

  /**
   * The generics in `known` are taken as computed already, and a tensor with a `storedView` as read from that. Loops are
   * merged on the strength of a survey, so it must see all that the evaluation will touch.
   */
  constructor(
    private readonly dispatch: Dispatch,
    private readonly known: ReadonlySet<LoopNest> = new Set(),
    private readonly storedView?: (value: Value) => View | undefined,
  ) {}

  /** Notes the computing of one element, `times` over. */
  element(value: Value, index: Index, times: Dim = 1): this {
    const view = this.storedView?.(value) ?? this.dispatch.viewOf(value);
    if (view) return this.touch(this.reads, view, index, times);
    const [nest, op] = [this.dispatch.producerOf(value), value.definingOp];
    if (op && tensor.extractSlice.is(op))
      return this.element(op.operands[0], positionInWhole(this.dispatch.windowOf(op), index), times);
    const padding = nest ? undefined : paddingOf(this.dispatch, value);
    if (padding) {
      const position = padding.within(index);
      for (const axis of padding.axes) this.reads.push({ offset: position[axis] });
      return this.element(padding.source, position, times);
    }
    if (!nest) return this;
    const key = `${this.dispatch.nests.indexOf(nest)} ${keyOf(index)}`;
    if (this.known.has(nest) || this.seen.has(key)) return this;
    this.seen.add(key);
    nest.outputs.forEach((initial) => this.element(initial.value, index, times));
    const reduced = this.dispatch.extentsOf(nest).slice(nest.parallelCount);
    return this.step(nest, [...index, ...probesFor(reduced)], dims.product([times, ...reduced]));
  }

  /** Notes one run of a generic's body. */
  step(nest: LoopNest, point: Index, times: Dim = 1): this {
    const { body } = nest.op;
    this.cost = dims.add(this.cost, dims.mul(times, costOf(body)));
    nest.inputs.forEach(({ value, map }, at) => nest.reads(at) && this.element(value, map.apply(point), times));
    for (let op = body.first; op; op = op.next) {
      if (linalg.indexOp.is(op)) this.reads.push({ offset: point[linalg.indexOp.read(op).dim] });
      this.isWide ||= op.results.some(({ type }) => type.text === 'f64' || type.text === 'i64');
    }
    return this;
  }

  /** Notes the computing and storing of one element of each output. */
  outputs(outputs: readonly Output[], index: Index): this {
    for (const { value, view } of outputs) this.element(value, index).touch(this.writes, view, index, 1);
    return this;
  }

  /** The stride of each read of memory along one counter. */
  readStrides(counter: Dim): (Dim | undefined)[] {
    return this.reads.filter(({ view }) => view).map(({ offset }) => strideAlong(offset, counter));
  }

  private touch(list: Touch[], view: View, index: Index, times: Dim): this {
    list.push({ view, offset: offsetAt(view, index) });
    this.cost = dims.add(this.cost, dims.mul(times, MEMORY_COST));
    this.isWide ||= view.storage === 'f64' || view.storage === 'i64';
    return this;
  }
}

/** A symbol for each loop. They have no useful bounds, so what a survey finds with them holds at any position. */
export function probesFor(extents: readonly Dim[]): Dim[] {
  return extents.map(() => dims.symbol(undefined));
}

/** Equal for equal indices. */
export function keyOf(index: Index): string {
  return index.map((dim) => (typeof dim === 'number' ? dim : `#${dim.id}`)).join();
}
