// Recognises what a reducing loop nest computes: a known combiner, or a contraction.
import { loopsIn, type OpDefinition, type Value } from '@weft/ir-core';
import { arith } from '@weft/dialect-standard';
import type { LoopNest } from './loop-nest.ts';

/** Associative and commutative, up to rounding. */
const COMBINERS: ReadonlySet<OpDefinition> = new Set([
  ...[arith.addf, arith.mulf, arith.minimumf, arith.maximumf, arith.minnumf, arith.maxnumf],
  ...[arith.addi, arith.muli, arith.minsi, arith.maxsi, arith.minui, arith.maxui, arith.andi, arith.ori, arith.xori],
]);

/** The op by which a reduction accumulates. */
export interface Combiner {
  readonly definition: OpDefinition;
  /** What the body combines into the accumulator. */
  readonly term: Value;
}

/** Matches an output that is updated as `accumulator op term`, with nothing else using either the old or the new value. */
export function matchCombiner(nest: LoopNest, output: number): Combiner | undefined {
  const { body } = nest.op;
  const accumulator = body.arguments[nest.inputs.length + output];
  const updated = body.terminator.operands[output];
  const op = updated.definingOp;
  if (!op || !COMBINERS.has(op.definition) || !accumulator.hasOneUse || !updated.hasOneUse) return undefined;
  const side = op.operands.indexOf(accumulator);
  return side < 0 ? undefined : { definition: op.definition, term: op.operands[1 - side] };
}

/** A sum of products of two inputs, such as a matmul or a convolution. Each list holds loops, in order. */
export interface Contraction {
  /** The position of the input that the `m` loops index. */
  readonly lhs: number;
  /** Likewise for `n`. If only one input depends on the output's last axis, it is this one. */
  readonly rhs: number;
  /** The parallel loops that both inputs depend on. */
  readonly batch: readonly number[];
  readonly m: readonly number[];
  readonly n: readonly number[];
  /** The reduction loops. */
  readonly k: readonly number[];
}

const WIDENINGS: ReadonlySet<OpDefinition> = new Set([
  arith.extf,
  arith.extsi,
  arith.extui,
  arith.sitofp,
  arith.uitofp,
]);

/** Whether `definition` is a conversion that a contraction's body may apply to an input before multiplying. */
export function isWidening(definition: OpDefinition): boolean {
  return WIDENINGS.has(definition);
}

/** Plain dot products, which have neither `m` nor `n` loops, are not matched: they are ordinary reductions. */
export function matchContraction(nest: LoopNest): Contraction | undefined {
  if (nest.isParallel || nest.inputs.length !== 2 || nest.outputs.length !== 1) return undefined;
  const combiner = matchCombiner(nest, 0);
  const product = combiner?.term.definingOp;
  const isSumOfProducts =
    (combiner?.definition === arith.addf && arith.mulf.is(product)) ||
    (combiner?.definition === arith.addi && arith.muli.is(product));
  const factors = product?.operands.map(beforeWidening);
  if (!isSumOfProducts || !nest.op.body.arguments.slice(0, 2).every((input) => factors?.includes(input)))
    return undefined;

  const uses = nest.inputs.map(({ map }) => map.usedLoops);
  const last = nest.outputs[0].map.results.slice(-1).flatMap(loopsIn)[0];
  const [lhs, rhs] = uses[0].has(last) && !uses[1].has(last) ? [1, 0] : [0, 1];
  const groups = { batch: [] as number[], m: [] as number[], n: [] as number[], k: [] as number[] };
  for (const [loop, kind] of nest.iterators.entries()) {
    const [inLhs, inRhs] = [uses[lhs].has(loop), uses[rhs].has(loop)];
    if (!inLhs && !inRhs) return undefined;
    groups[kind === 'reduction' ? 'k' : inLhs && inRhs ? 'batch' : inLhs ? 'm' : 'n'].push(loop);
  }
  return groups.m.length + groups.n.length > 0 ? { lhs, rhs, ...groups } : undefined;
}

/** The two values that a contraction's body multiplies. The first comes from the input at `position`. */
export function factorsOf(nest: LoopNest, position: number): Value[] {
  const factors = [...(matchCombiner(nest, 0)?.term.definingOp?.operands ?? [])];
  return beforeWidening(factors[0]) === nest.op.body.arguments[position] ? factors : factors.reverse();
}

/** The value that `value` is a widened copy of, or else itself. */
export function beforeWidening(value: Value): Value {
  while (value.definingOp && isWidening(value.definingOp.definition)) value = value.definingOp.operands[0];
  return value;
}
