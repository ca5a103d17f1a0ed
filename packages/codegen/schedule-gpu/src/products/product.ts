// Sees a contraction as a batch of matrix products, whose rows, columns and depth may each be several loops. Its factors are
// evaluated like any other value, so windows, padding and the decoding of weights need no code here.
import {
  beforeWidening,
  factorsOf,
  loopsBehind,
  matchContraction,
  matchDecodingContraction,
} from '@weft/dialect-linalg';
import type { Access, Contraction, LoopNest } from '@weft/dialect-linalg';
import { dims, loop, type Dim, type Value as Source } from '@weft/ir-core';
import { computeType, type NumberType, type Value } from '@weft/kernel-ir';
import { Evaluation, isZero, probesFor, sharedExtents, storageOf, sumTypeOf, Survey } from '@weft/schedule-core';
import { strideAlong, type Dispatch } from '@weft/schedule-core';
import { Axis, join, type Step } from '../axis.ts';
import type { ThreadWriter } from '../thread-writer.ts';

export interface Operand {
  /** The value in the body that is multiplied. */
  readonly factor: Source;
  /** The rows of the left operand, or the columns of the right one. */
  readonly lanes: Axis;
  /** Whether its neighbours in memory are along the depth, and not along its lanes. */
  readonly liesAlongDepth: boolean;
}

type Loops = Omit<Contraction, 'rhs'>;

/** By the fields in an element of codes: two or four in a byte, and more in a word. */
const DEPTH_RUNS = new Map<Dim, number>([
  [2, 8],
  [4, 16],
  [8, 8],
  [16, 16],
]);

export class Product {
  readonly batch: Axis;
  readonly depth: Axis;
  readonly lhs: Operand;
  readonly rhs: Operand;
  /** The same counts, as the outputs are indexed. */
  readonly result: Record<'batch' | 'rows' | 'columns', Axis>;
  /** How many steps of the depth a word of codes spans, or a vector of other weights. */
  readonly depthRun: number;

  /** The dispatch's one contraction, if it has that and an epilogue alone, and sums in words. */
  static of(dispatch: Dispatch, panelWidth: number): Product | undefined {
    const [nest, ...others] = dispatch.nests.filter(({ isParallel }) => !isParallel);
    const loops = nest && others.length === 0 ? (matchContraction(nest) ?? matchDecodingContraction(nest)) : undefined;
    const type = loops && sumTypeOf(nest);
    if (!loops || (type !== 'f32' && type !== 'i32') || !sharedExtents(dispatch)) return undefined;
    if (dispatch.outputs.some(({ view }) => view.strides.length !== nest.parallelCount)) return undefined;
    if (nest.inputs.some(({ value }) => dispatch.producerOf(value))) return undefined;
    return new Product(dispatch, nest, loops, type, panelWidth);
  }

  constructor(
    readonly dispatch: Dispatch,
    readonly nest: LoopNest,
    loops: Loops,
    readonly type: NumberType,
    panelWidth: number,
  ) {
    const extents = dispatch.extentsOf(nest);
    const probes = probesFor(extents);
    const others = new Set(dispatch.nests.filter((other) => other !== nest));
    const survey = new Survey(dispatch, others).step(nest, probes);
    const stridesOf = (inputs: LoopNest['inputs'], at: number): (Dim | undefined)[] =>
      inputs.flatMap(({ value, map }) =>
        new Survey(dispatch, others).element(value, map.apply(probes)).readStrides(probes[at]),
      );
    const [left, right] = [[nest.inputs[loops.lhs]], nest.inputs.filter((_, at) => at !== loops.lhs)];
    // Packed weights follow the left operand's order too.
    const distanceOf = (at: number): number => distance(stridesOf(left, at)[0]);
    const depthLoops = loops.k.toSorted((x, y) => distanceOf(y) - distanceOf(x));
    const axisOf = (group: readonly number[]): Axis => Axis.merging(group, extents, probes, survey);
    const [innermost, factors] = [depthLoops.findLast((at) => extents[at] !== 1), factorsOf(nest, loops.lhs)];
    const liesAlongDepth = (inputs: LoopNest['inputs']): boolean =>
      innermost !== undefined && stridesOf(inputs, innermost).includes(1);

    [this.batch, this.depth] = [axisOf(loops.batch), axisOf(depthLoops)];
    this.lhs = { factor: factors[0], lanes: axisOf(loops.m), liesAlongDepth: liesAlongDepth(left) };
    const [columns, last] = [axisOf(loops.n), loops.n.at(-1) ?? -1];
    const readers = right.filter(({ map }) => map.usedLoops.has(last));
    const isPacked =
      readers.length > 0 &&
      readers.every((reader) => isInPanels(dispatch, reader, last, panelWidth)) &&
      columns.extents.at(-1) === extents[last] &&
      (columns.extents.length === 1 || dims.mod(extents[last], panelWidth) === 0);
    this.rhs = {
      factor: factors[1],
      lanes: isPacked ? columns.inPanels(panelWidth) : columns,
      liesAlongDepth: !isPacked && liesAlongDepth(right),
    };
    const picksField =
      innermost !== undefined &&
      loopsBehind(nest, factors[1]).has(innermost) &&
      !right.some(({ map }) => map.usedLoops.has(innermost));
    const fields = picksField ? extents[innermost] : 1;
    this.depthRun = DEPTH_RUNS.get(fields) ?? 4;

    const place = probes.slice(0, nest.parallelCount);
    const epilogue = new Survey(dispatch, new Set([nest]))
      .element(nest.outputs[0].value, place)
      .outputs(dispatch.outputs, place);
    const [batch, rows, results] = [loops.batch, loops.m, loops.n].map((group) =>
      Axis.merging(group, extents, probes, epilogue),
    );
    this.result = { batch, rows, columns: results };
  }

  /** f16 or bf16, if both factors are elements of that type as they lie in memory. */
  get halfType(): 'f16' | 'bf16' | undefined {
    const [left, right] = [this.lhs, this.rhs].map(({ factor }) => beforeWidening(factor));
    const areElements = [left, right].every((value) => this.nest.op.body.arguments.includes(value));
    const { text } = left.type;
    return areElements && left.type === right.type && (text === 'f16' || text === 'bf16') ? text : undefined;
  }

  /** An element of an operand, in the type of the sum. */
  element(evaluation: Evaluation, k: ThreadWriter, { factor }: Operand, ...steps: readonly Step[]): Value {
    return k.b.convert(evaluation.within(this.nest, join(k, this.nest.loopCount, ...steps).index, factor), this.type);
  }

  /** A block of so many lanes by so many steps of the depth, whose place counts such blocks. Past the end of the depth it holds zeros. */
  block(
    k: ThreadWriter,
    operand: Operand,
    batch: Step,
    [lanes, depth]: readonly Dim[],
    sizes: readonly number[],
  ): Value[][] {
    const [evaluation, steps] = [new Evaluation(k), this.depth.block(k, depth, sizes[1])];
    return operand.lanes
      .block(k, lanes, sizes[0])
      .map((lane) =>
        steps.map((step) => k.b.select(step.isInside, this.element(evaluation, k, operand, batch, lane, step), 0)),
      );
  }

  /** Runs the epilogue on a block of sums, which are by rows, and stores the outputs. The steps are along `result`'s axes. */
  finish(k: ThreadWriter, batch: Step, rows: readonly Step[], columns: readonly Step[], sums: readonly Value[]): void {
    const { op, outputs, parallelCount } = this.nest;
    const [evaluation, [{ value: initial }]] = [new Evaluation(k), outputs];
    const points = rows.flatMap((row) => columns.map((column) => join(k, parallelCount, batch, row, column)));
    points.forEach(({ index }, at) => {
      const sum = k.b.convert(sums[at], computeType(storageOf(op.result)));
      evaluation.define(op.result, index, isZero(initial) ? sum : k.b.add(sum, evaluation.element(initial, index)));
    });
    k.storeAll(evaluation, points);
  }
}

/** Whether an input has a loop only as a panel and a place in it, so that all of its last panel can be read. */
function isInPanels(dispatch: Dispatch, { value, map }: Access, position: number, width: number): boolean {
  const [panel, place] = [dims.floorDiv, dims.mod].map((divide) => divide(loop(position), width));
  const isWhole = (result: Dim, axis: number): boolean =>
    result === place
      ? dispatch.shapeOf(value)[axis] === width
      : result === panel || strideAlong(result, loop(position)) === 0;
  return dispatch.viewOf(value) !== undefined && map.results.includes(place) && map.results.every(isWhole);
}

/** Orders strides. One that is dynamic spans an inner axis, so it counts as long. */
function distance(stride: Dim | undefined): number {
  return typeof stride === 'number' ? Math.abs(stride) : dims.MAX_SIZE;
}
