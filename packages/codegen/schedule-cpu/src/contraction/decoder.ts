// The right operand of a contraction with quantised weights. It never lies in memory whole: each kernel decodes it on
// its way into panels or, for a few rows, straight into the sums.
import type { DecodingContraction, LoopNest } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import type { KernelBuilder, NumberType, Value } from '@weft/kernel-ir';
import type { Index } from '../dispatch/views.ts';
import { Body } from '../evaluation/body.ts';
import { Evaluation } from '../evaluation/evaluation.ts';
import type { KernelWriter } from '../evaluation/kernel-writer.ts';
import { GROUP, range } from './factor.ts';
import type { Strides } from './matrices.ts';
import { unflatten } from './offsets.ts';
import { roundUp } from './pack.ts';

/** Part of the weights. */
export interface Patch {
  readonly firstStep: Value;
  readonly depth: Value;
  readonly firstColumn: Value;
  readonly columns: Value;
}

/** How many codes a word may hold. A last loop of such an extent is unrolled, so that each shift is a constant. */
const CODES_PER_WORD: readonly Dim[] = [4, 8, 16];

export class Decoder {
  /** The steps along the depth that are decoded together. A patch begins and ends at a multiple of it. */
  readonly span: number;
  /** As if the weights lay in the order of their loops. */
  readonly strides: Strides;

  constructor(
    private readonly nest: LoopNest,
    private readonly match: DecodingContraction,
    private readonly extents: readonly Dim[],
    private readonly type: NumberType,
  ) {
    const last = extents[extents.length - 1];
    this.span = CODES_PER_WORD.includes(last) ? Number(last) : dims.mod(last, GROUP) === 0 ? GROUP : 1;
    const byLoop = extents.map((_, loop) => (match.m.includes(loop) ? 0 : extents.length - loop));
    this.strides = { factor: { storage: type, widenings: [], sum: type }, byLoop, isDecoded: true };
  }

  /** Writes panels of `width` columns, as `packPanels` does. Columns past the last are left as they were. */
  pack(k: KernelWriter, patch: Patch, width: number, destination: Value): void {
    const { b } = k;
    const paddedDepth = roundUp(b, patch.depth, GROUP);
    this.forEachSpan(k, patch, (step) => (column, weights) => {
      const within = b.remU(column, width);
      const start = b.advance(this.type, destination, b.mul(step, width));
      const place = b.advance(this.type, start, b.add(b.mul(b.sub(column, within), paddedDepth), within));
      weights.forEach((weight, at) => b.store(this.type, place, at * width, weight));
    });
  }

  /** Adds the product of a packed row and a patch to `sums`. */
  addProduct(k: KernelWriter, patch: Patch, row: Value, sums: Value): void {
    const [{ b }, { type }] = [k, this];
    this.forEachSpan(k, patch, (step) => {
      const factors = range(this.span).map((at) => b.load(type, b.advance(type, row, step), at));
      return (column, weights) => {
        const earlier = b.load(type, sums, column, weights[0].lanes);
        b.store(type, sums, column, b.add(earlier, dotProduct(b, factors, weights)));
      };
    });
  }

  /** `visit` is told of each span, and what it gives is told of each vector of columns in that span. */
  private forEachSpan(
    k: KernelWriter,
    { firstStep, depth, firstColumn, columns }: Patch,
    visit: (step: Value) => (column: Value, weights: readonly Value[]) => void,
  ): void {
    const [{ b }, { span, match }] = [k, this];
    const width = this.extents[match.n[0]];
    const depthExtents = match.k.map((loop) => this.extents[loop]);
    const spans = depthExtents.with(-1, dims.floorDiv(depthExtents[depthExtents.length - 1], span));
    b.loop(0, depth, span, (step) => {
      const sizes = spans.map((extent) => k.value(extent));
      const counters = unflatten(b, b.divU(b.add(firstStep, step), span), sizes).map((at, axis) =>
        spans[axis] === 1 ? 0 : k.counter(at, spans[axis]),
      );
      const steps = range(span).map((at) =>
        counters.with(-1, dims.add(dims.mul(counters[spans.length - 1], span), at)),
      );
      const accept = visit(step);
      const cover = (from: Value, to: Value, lanes: number): void =>
        b.loop(from, to, lanes, (column) => {
          const first = k.counter(b.add(firstColumn, column), dims.sub(width, lanes - 1));
          const outer = [...match.m.map(() => 0), k.below(k.vector(first, lanes), width)];
          const evaluation = new Evaluation(k);
          accept(
            column,
            steps.map((inner) => b.splat(this.weightAt(evaluation, [...outer, ...inner]), lanes)),
          );
        });
      const whole = b.and(columns, -GROUP);
      if (dims.bounds(width).max >= GROUP) cover(b.index(0), whole, GROUP);
      if (dims.mod(width, GROUP) !== 0) cover(whole, columns, 1);
    });
  }

  /** The rest of the body is never used, and so leaves no code. */
  private weightAt(evaluation: Evaluation, point: Index): Value {
    const { accesses, op } = this.nest;
    const body = new Body(evaluation, point);
    body.run(op.body, (at) => evaluation.element(accesses[at].value, accesses[at].map.apply(point)));
    return body.element(this.match.weight);
  }
}

/** A scale or a zero point that all the weights share is applied once, to the sum. */
function dotProduct(b: KernelBuilder, factors: readonly Value[], weights: readonly Value[]): Value {
  const [{ op, operands }] = weights;
  const isAlike = weights.length > 1 && weights.every((weight) => weight.op === op);
  const scale = isAlike && op === 'mul' && operands.find((x) => weights.every((each) => each.operands.includes(x)));
  if (scale) {
    const unscaled = weights.map((weight) => weight.operands[1 - weight.operands.lastIndexOf(scale)]);
    return b.mul(dotProduct(b, factors, unscaled), scale);
  }
  // Larger numbers would lose their difference from the zero point in the rounding of their sum.
  if (isAlike && op === 'sub' && weights.every(({ operands: [x, zero] }) => isByte(x) && zero === operands[1])) {
    const codes = weights.map((weight) => weight.operands[0]);
    const total = factors.reduce((sum, x) => b.add(sum, x));
    return b.sub(dotProduct(b, factors, codes), b.mul(operands[1], total));
  }
  const first = b.mul(factors[0], weights[0]);
  return weights.slice(1).reduce((sum, weight, at) => b.mulAdd(factors[at + 1], weight, sum), first);
}

/** Whether a float is known to be made from an integer of eight bits or fewer. */
function isByte({ op, operands: [code] }: Value): boolean {
  if (op !== 'convert' && op !== 'convertU') return false;
  const isMask = ({ literal }: Value): boolean => literal !== undefined && literal >= 0 && literal <= 0xff;
  return code.type === 'i8' || (code.op === 'and' && code.operands.some(isMask));
}
