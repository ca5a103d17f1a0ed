// The right operand of a contraction with quantised weights. It never lies in memory whole: each kernel decodes it on
// its way into panels or, for a few rows, straight into the sums.
import { factorsOf, type Contraction, type DecodingContraction, type LoopNest } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import { bitWidth, byteWidth, isFloat, type KernelBuilder, type NumberType, type Value } from '@weft/kernel-ir';
import { Evaluation, unflatten, type Dispatch, type KernelWriter } from '@weft/schedule-core';
import type { CpuCapabilities } from '../capabilities.ts';
import type { Ahead } from './direct-kernels.ts';
import { GROUP, hasNonFinite, range, type Factor } from './factor.ts';
import type { Strides } from './matrices.ts';
import type { Tile } from './micro-kernels.ts';
import { factorOf } from './operands.ts';
import { packedSteps, roundUp } from './pack.ts';
import { PackedInputs, pointAt } from './packed-inputs.ts';

/** Part of the weights. */
export interface Patch {
  readonly firstStep: Value;
  readonly depth: Value;
  readonly firstColumn: Value;
  readonly columns: Value;
}

/** How many codes a word may hold. A last loop of such an extent is unrolled, so that each shift is a constant. */
export const CODES_PER_WORD: readonly Dim[] = [4, 8, 16];

export class Decoder {
  /** The steps along the depth that are decoded together. A patch begins and ends at a multiple of it. */
  readonly span: number;
  /** They only give the order of the loops. */
  readonly strides: Strides;
  private readonly type: NumberType;

  /**
   * For a product that decodes its weights, or whose weights lie in quads. Where vectors are wider than those of the shared
   * packing routines, it also widens any narrow weights that lie in panels.
   */
  static of(
    dispatch: Dispatch,
    nest: LoopNest,
    match: Contraction | DecodingContraction,
    type: NumberType,
    { panelWidth, lanes }: CpuCapabilities,
  ): Decoder | undefined {
    const packed = bitWidth(type) === 32 ? PackedInputs.of(dispatch, nest, panelWidth) : undefined;
    const factor = 'rhs' in match ? factorOf(nest, match.rhs, type) : { storage: type, widenings: [], sum: type };
    const isCoded = packed && (packed.quads || (lanes > GROUP && type === 'f32' && factor.storage !== type));
    if ('rhs' in match && !(isCoded && match.batch.length === 0 && match.n.length === 1)) return undefined;
    const decoding = { ...match, weight: factorsOf(nest, match.lhs)[1], k: packed?.depthLoops ?? match.k };
    return new Decoder(nest, decoding, dispatch.extentsOf(nest), factor, packed);
  }

  private constructor(
    private readonly nest: LoopNest,
    private readonly match: DecodingContraction,
    private readonly extents: readonly Dim[],
    factor: Factor,
    private readonly packed: PackedInputs | undefined,
  ) {
    const last = extents[match.k[match.k.length - 1]];
    this.type = factor.sum;
    this.span = CODES_PER_WORD.includes(last) ? Number(last) : dims.mod(last, GROUP) === 0 ? GROUP : 1;
    const order = [...match.n, ...match.k].reverse();
    this.strides = { factor, byLoop: extents.map((_, loop) => order.indexOf(loop) + 1), isDecoded: true };
  }

  get liesInPanels(): boolean {
    return this.packed !== undefined;
  }

  /** Where the codes of a patch lie, in words, if that is known. Past the last panel, it is that one's. */
  codesOf(k: KernelWriter, { firstColumn, firstStep, depth }: Omit<Patch, 'columns'>): Ahead | undefined {
    const [{ b }, { packed, extents, match }] = [k, this];
    const [panels, steps] = [packed?.panelsIn(k.dispatch), dims.product(match.k.map((loop) => extents[loop]))];
    if (!packed || !panels || typeof steps !== 'number' || steps === 0) return undefined;
    const stepBytes = Math.floor(panels.bytes / steps);
    const panel = b.min(b.divU(firstColumn, packed.width), panels.count - 1);
    const first = b.advance(
      'i8',
      k.pointer(panels.binding),
      b.add(b.mul(panel, panels.bytes), b.mul(firstStep, stepBytes)),
    );
    const inWords = (bytes: Value): Value => b.divU(bytes, byteWidth(this.type));
    return { first, stride: inWords(b.index(panels.bytes)), length: inWords(b.mul(depth, stepBytes)) };
  }

  /** Writes panels as `packPanels` does. Columns past the last may be left as they were. */
  pack(k: KernelWriter, patch: Patch, { columns: width, paired }: Tile, destination: Value): void {
    const { b } = k;
    const paddedDepth = roundUp(b, packedSteps(b, patch.depth, paired), GROUP);
    this.forEachSpan(k, patch, (step) => (column, weights) => {
      const within = this.packed ? 0 : b.remU(column, width);
      const panel = b.advance(this.type, destination, b.add(b.mul(b.sub(column, within), paddedDepth), within));
      const place = b.advance(this.type, panel, b.mul(step, paired ? width / 2 : width));
      const pairAt = (at: number): Value => b.or(b.and(weights[2 * at], 0xffff), b.shl(weights[2 * at + 1], 16));
      const words = paired ? range(weights.length / 2).map(pairAt) : weights;
      words.forEach((word, at) => b.store(this.type, place, at * width, word));
    });
  }

  /** Sets `sums` to the product of a packed row and a patch. They must have room for whole panels. */
  multiply(k: KernelWriter, patch: Patch, row: Value, sums: Value): void {
    const [{ b }, { type }, width] = [k, this, this.packed?.width ?? GROUP];
    let isRescaled = false;
    this.sumSpans(k, patch, row, sums, (factors, weights) => {
      const rescaled = rescaledDot(b, factors, weights);
      isRescaled ||= rescaled !== undefined;
      return rescaled ?? plainDot(b, factors, weights);
    });
    if (!isRescaled || !isFloat(type)) return;
    // A sum of codes can overflow before it is scaled, and taking a zero point from it turns an infinity into NaN.
    b.loop(0, patch.columns, width, (column) => {
      const place = b.advance(type, sums, column);
      b.when(hasNonFinite(b, b.load(type, place, 0, width)), () => {
        const [firstColumn, columns] = [b.add(patch.firstColumn, column), b.min(b.sub(patch.columns, column), width)];
        this.sumSpans(k, { ...patch, firstColumn, columns }, row, place, (...terms) => plainDot(b, ...terms));
      });
    });
  }

  private sumSpans(
    k: KernelWriter,
    patch: Patch,
    row: Value,
    sums: Value,
    dot: (factors: readonly Value[], weights: readonly Value[]) => Value,
  ): void {
    const [{ b }, { type }, width] = [k, this, this.packed?.width ?? GROUP];
    b.loop(0, patch.columns, width, (column) => b.store(type, sums, column, b.constant(type, 0, width)));
    this.forEachSpan(k, patch, (step) => {
      const factors = range(this.span).map((at) => b.load(type, b.advance(type, row, step), at));
      return (column, weights) => {
        const earlier = b.load(type, sums, column, weights[0].lanes);
        b.store(type, sums, column, b.add(earlier, dot(factors, weights)));
      };
    });
  }

  /** `visit` is told of each span, and what it gives is told of each vector of columns in that span. */
  private forEachSpan(
    k: KernelWriter,
    { firstStep, depth, firstColumn, columns }: Patch,
    visit: (step: Value) => (column: Value, weights: readonly Value[]) => void,
  ): void {
    const [{ b }, { span, match, packed, type }] = [k, this];
    const width = this.extents[match.n[0]];
    const depthExtents = match.k.map((loop) => this.extents[loop]);
    const spans = depthExtents.with(-1, dims.floorDiv(depthExtents[depthExtents.length - 1], span));
    const decodeAt = (step: Value) => {
      const sizes = spans.map((extent) => k.value(extent));
      const counters = unflatten(b, b.divU(b.add(firstStep, step), span), sizes).map((at, axis) =>
        spans[axis] === 1 ? 0 : k.counter(at, spans[axis]),
      );
      const steps = range(span).map((at) =>
        counters.with(-1, dims.add(dims.mul(counters[spans.length - 1], span), at)),
      );
      const accept = visit(step);
      return (column: Value, positions: Dim): void => {
        const points = steps.map((inner) => pointAt({ extents: this.extents, k: match.k }, [], positions, inner));
        const evaluation = packed?.evaluationAt(k, points) ?? new Evaluation(k);
        const weights = points.map((point) => b.convert(evaluation.within(this.nest, point, match.weight), type));
        accept(
          column,
          weights.map((weight) => b.splat(weight, k.lanesOf([positions]))),
        );
      };
    };
    if (packed) {
      const { width: panelWidth } = packed;
      return b.loop(0, columns, panelWidth, (column) => {
        const panel = k.counter(b.divU(b.add(firstColumn, column), panelWidth), dims.ceilDiv(width, panelWidth));
        b.loop(0, depth, span, (step) => decodeAt(step)(column, k.vector(dims.mul(panel, panelWidth), panelWidth)));
      });
    }
    b.loop(0, depth, span, (step) => {
      const decode = decodeAt(step);
      const cover = (from: Value, to: Value, lanes: number): void =>
        b.loop(from, to, lanes, (column) => {
          const first = k.counter(b.add(firstColumn, column), dims.sub(width, lanes - 1));
          decode(column, k.below(k.vector(first, lanes), width));
        });
      const whole = b.and(columns, -GROUP);
      if (dims.bounds(width).max >= GROUP) cover(b.index(0), whole, GROUP);
      if (dims.mod(width, GROUP) !== 0) cover(whole, columns, 1);
    });
  }
}

/** Given if all the weights share a scale or a zero point, which is then applied once, to the sum. */
function rescaledDot(b: KernelBuilder, factors: readonly Value[], weights: readonly Value[]): Value | undefined {
  const [{ op, operands }] = weights;
  const isAlike = weights.length > 1 && weights.every((weight) => weight.op === op);
  const scale = isAlike && op === 'mul' && operands.find((x) => weights.every((each) => each.operands.includes(x)));
  if (scale) {
    const unscaled = weights.map((weight) => weight.operands[1 - weight.operands.lastIndexOf(scale)]);
    return b.mul(rescaledDot(b, factors, unscaled) ?? plainDot(b, factors, unscaled), scale);
  }
  // Larger numbers would lose their difference from the zero point in the rounding of their sum.
  if (isAlike && op === 'sub' && weights.every(({ operands: [x, zero] }) => isByte(x) && zero === operands[1])) {
    const codes = weights.map((weight) => weight.operands[0]);
    const total = factors.reduce((sum, x) => b.add(sum, x));
    return b.sub(plainDot(b, factors, codes), b.mul(operands[1], total));
  }
  return undefined;
}

function plainDot(b: KernelBuilder, factors: readonly Value[], weights: readonly Value[]): Value {
  const first = b.mul(factors[0], weights[0]);
  return weights.slice(1).reduce((sum, weight, at) => b.mulAdd(factors[at + 1], weight, sum), first);
}

/** Whether a float is known to be made from an integer of eight bits or fewer. */
function isByte({ op, operands: [code] }: Value): boolean {
  if (op !== 'convert' && op !== 'convertU') return false;
  const isMask = ({ literal }: Value): boolean => literal !== undefined && literal >= 0 && literal <= 0xff;
  return code.type === 'i8' || (code.op === 'and' && code.operands.some(isMask));
}
