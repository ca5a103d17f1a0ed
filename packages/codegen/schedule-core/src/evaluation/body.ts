// One run of a region's scalar ops. Each value has as many lanes as what it depends on.
import { linalg } from '@weft/dialect-linalg';
import { arith, scalarValueOf, tensor } from '@weft/dialect-standard';
import { dims, UnsupportedError } from '@weft/ir-core';
import type { Block, Dim, OpDefinition, Operation, Value as Source } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { storageOf, type Index } from '../dispatch/views.ts';
import type { Evaluation } from './evaluation.ts';
import { extract } from './extract.ts';
import { idiomFor } from './idioms.ts';
import { WORD } from './kernel-writer.ts';
import { constantElement, LOWERINGS, toIndex } from './scalar-ops.ts';

/** An index is a `Dim`, so that a `tensor.extract` can tell when its lanes are neighbours. */
type Scalar = Value | Dim;

const isValue = (scalar: Scalar): scalar is Value => typeof scalar === 'object' && 'op' in scalar;

type Symbolic = (x: Dim, y: Dim) => Dim;

/** Only these stay symbolic. They wrap as 32-bit arithmetic does, so a result with narrow bounds is exact. */
const POLYNOMIAL = new Map<OpDefinition, Symbolic>([
  [arith.addi, dims.add],
  [arith.subi, dims.sub],
  [arith.muli, dims.mul],
]);

/** These are computed, but their results have useful bounds. */
const BOUNDED = new Map<OpDefinition, Symbolic>([
  [arith.minsi, dims.min],
  [arith.maxsi, dims.max],
]);

/** Past this, a product of sums would grow faster than the code that computes it directly. */
const MAX_TERMS = 8;

/** Gives the kernel's value for each scalar of a region. */
export class Body {
  private readonly scalars = new Map<Source, Scalar>();

  /** `point` is what `linalg.index` gives. */
  constructor(
    private readonly evaluation: Evaluation,
    private readonly point: Index = [],
  ) {}

  /** What `block` yields, as elements of tensors. `argument` is asked at each argument's first use. */
  run(block: Block, argument: (position: number) => Value): Value[] {
    return this.lowerAll(block, argument).map((source) => this.element(source));
  }

  /** One value in `block`, for which only the ops that it needs are run. */
  runFor(block: Block, source: Source, argument: (position: number) => Value): Value {
    const needed = new Set([source]);
    for (const each of needed) {
      if (each.owner === block) this.scalars.set(each, argument(each.index));
      else if (each.definingOp?.block === block) for (const operand of each.definingOp.operands) needed.add(operand);
    }
    return this.element(source);
  }

  /** Runs a block that takes a position and yields one. */
  locate(block: Block, index: Index): Dim[] {
    return this.lowerAll(block, (axis) => index[axis]).map((source) => this.index(source));
  }

  /** A scalar as an element of a tensor, where an index takes 64 bits. */
  element(source: Source): Value {
    const value = this.value(source);
    return source.type.kind === 'index' ? this.evaluation.k.b.convert(value, 'i64') : value;
  }

  private lowerAll(block: Block, argument: (position: number) => Scalar): readonly Source[] {
    for (let op = block.first; op; op = op.next) {
      for (const operand of op.operands) {
        if (operand.owner === block && !this.scalars.has(operand)) this.scalars.set(operand, argument(operand.index));
      }
      if (op.next) this.scalars.set(op.results[0], this.lower(op));
    }
    return block.terminator.operands;
  }

  /** What the block has not defined is computed from the kernel's arguments. */
  private scalar(source: Source): Scalar {
    const op = source.definingOp;
    const scalar = this.scalars.get(source) ?? (op ? this.lower(op) : this.evaluation.k.dispatch.integerOf(source));
    this.scalars.set(source, scalar);
    return scalar;
  }

  private value(source: Source): Value {
    const [{ k }, scalar] = [this.evaluation, this.scalar(source)];
    if (!isValue(scalar)) return k.value(scalar);
    return source.type.kind === 'index' ? toIndex(k.b, scalar) : scalar;
  }

  private index(source: Source): Dim {
    const scalar = this.scalar(source);
    if (!isValue(scalar)) return scalar;
    const symbol = this.evaluation.k.symbol(this.value(source));
    this.scalars.set(source, symbol);
    return symbol;
  }

  private lower(op: Operation): Scalar {
    const { k } = this.evaluation;
    const lowering = idiomFor(k.dispatch, op) ?? LOWERINGS.get(op.definition);
    if (lowering) {
      const compute = (): Value =>
        lowering(
          k.b,
          op.operands.map((operand) => this.value(operand)),
          op,
        );
      return op.result.type.kind === 'index' ? this.lowerIndex(op, compute) : compute();
    }
    const constant = arith.constant.match(op)?.value;
    if (constant && constant.kind !== 'dense') {
      if (constant.type.kind === 'index') return Math.max(Math.min(Number(constant.value), WORD.max), WORD.min);
      return constantElement(k.b, constant, storageOf(op.result));
    }
    if (linalg.indexOp.is(op)) return this.point[linalg.indexOp.read(op).dim];
    if (tensor.dim.is(op)) return k.dispatch.shapeOf(op.operands[0])[Number(scalarValueOf(op.operands[1]))];
    if (tensor.extract.is(op)) {
      const { source, indices } = tensor.extract.read(op);
      return extract(
        this.evaluation,
        source,
        indices.map((position) => this.index(position)),
      );
    }
    throw new UnsupportedError(`'${op.name}' is not supported in the body of an op`, op.location);
  }

  private lowerIndex(op: Operation, compute: () => Value): Scalar {
    const [polynomial, bounded] = [POLYNOMIAL.get(op.definition), BOUNDED.get(op.definition)];
    if (!polynomial && !bounded) return compute();
    const [x, y] = op.operands.map((operand) => this.index(operand));
    if (bounded) {
      const [first, second] = [x, y].map((dim) => dims.symbol(undefined, fitsWord(dim) ? dims.bounds(dim) : WORD));
      const { min, max } = dims.bounds(bounded(first, second));
      // With zero in every range, no position is known to be small while its terms are large enough to overflow an address.
      return this.evaluation.k.symbol(compute(), { min: Math.min(min, 0), max: Math.max(max, 0) });
    }
    const result = polynomial?.(x, y);
    return result !== undefined && isSimple(result) ? result : compute();
  }
}

function fitsWord(dim: Dim): boolean {
  return dims.bounds(dim).min >= WORD.min && dims.bounds(dim).max <= WORD.max;
}

function isSimple(dim: Dim): boolean {
  if (typeof dim === 'number') return fitsWord(dim);
  const isSmall = ({ coefficient, factors }: dims.Term): boolean =>
    fitsWord(coefficient) && factors.length <= MAX_TERMS;
  return dim.terms.length <= MAX_TERMS && fitsWord(dim.constant) && dim.terms.every(isSmall);
}
