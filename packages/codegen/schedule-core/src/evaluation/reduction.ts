// The loops of a reduction, and what is known about its combiners.
import { matchCombiner, type LoopNest } from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { dims, type Block, type Dim, type OpDefinition } from '@weft/ir-core';
import { bitWidth, type ArithmeticOp, type Literal, type LaneType, type Value } from '@weft/kernel-ir';
import type { Index } from '../dispatch/views.ts';
import type { KernelWriter } from './kernel-writer.ts';
import { subByteWidth } from './sub-byte.ts';

type Values = readonly Value[];

/** A combiner that may take its terms in any order. */
export interface Monoid {
  readonly op: ArithmeticOp;
  readonly identity: (type: LaneType) => Literal;
}

const signBit = (type: LaneType): bigint => 1n << BigInt(bitWidth(type) - 1);

const FLOAT_SUM: Monoid = { op: 'add', identity: () => -0 };

const MONOIDS = new Map<OpDefinition | undefined, Monoid>([
  [arith.addf, FLOAT_SUM],
  [arith.mulf, { op: 'mul', identity: () => 1 }],
  [arith.minimumf, { op: 'min', identity: () => Infinity }],
  [arith.maximumf, { op: 'max', identity: () => -Infinity }],
  [arith.minnumf, { op: 'minNum', identity: () => NaN }],
  [arith.maxnumf, { op: 'maxNum', identity: () => NaN }],
  [arith.addi, { op: 'add', identity: () => 0 }],
  [arith.muli, { op: 'mul', identity: () => 1 }],
  [arith.minsi, { op: 'min', identity: (type) => signBit(type) - 1n }],
  [arith.maxsi, { op: 'max', identity: (type) => -signBit(type) }],
  [arith.minui, { op: 'minU', identity: () => -1 }],
  [arith.maxui, { op: 'maxU', identity: () => 0 }],
  [arith.andi, { op: 'and', identity: () => -1 }],
  [arith.ori, { op: 'or', identity: () => 0 }],
  [arith.xori, { op: 'xor', identity: () => 0 }],
]);

/** One for each output, unless some output depends on the order of its terms. */
export function monoidsOf(nest: LoopNest): Monoid[] | undefined {
  const monoids = nest.outputs.map(({ value }, at) =>
    value.tensorType.element.kind === 'index' || subByteWidth(value)
      ? undefined
      : MONOIDS.get(matchCombiner(nest, at)?.definition),
  );
  return monoids.every((monoid) => monoid !== undefined) ? monoids : undefined;
}

/** Whether a body of two arguments does nothing but join them by such a combiner. */
export function isAssociative({ arguments: terms, terminator }: Block): boolean {
  const [result] = terminator.operands;
  const isPlain = result.type.kind !== 'index' && !subByteWidth(result);
  return (
    isPlain &&
    MONOIDS.has(result.definingOp?.definition) &&
    terms.every((term) => result.definingOp?.operands.includes(term))
  );
}

/** For each output, whether it is a plain sum of floats. */
export function sumsOf(nest: LoopNest): boolean[] {
  return nest.outputs.map((_, at) => matchCombiner(nest, at)?.definition === arith.addf);
}

/** The most terms that a sum takes in one chain. A million equal f32 terms in one chain would be 1% out. */
export const SUM_BLOCK = 512;

/** Carries values through nested loops. Those marked in `sums` are added up in blocks, which bounds their error. */
export function foldLoops(
  k: KernelWriter,
  extents: readonly Dim[],
  initial: Values,
  sums: readonly boolean[],
  next: (counters: Index, carried: Values) => Values,
): Values {
  if (extents.length === 0) return next([], initial);
  const { b } = k;
  const [extent, ...inner] = extents;
  const isLong = (steps: Dim): boolean => sums.includes(true) && !dims.isAtMost(steps, SUM_BLOCK);
  const apart = (carried: Values, run: (start: Values) => Values): Values => {
    const partial = run(carried.map((value, at) => (sums[at] ? b.constant(value.type, -0, value.lanes) : value)));
    return partial.map((value, at) => (sums[at] ? b.add(carried[at], value) : value));
  };
  const loop = (from: Value, to: Value, start: Values): Values =>
    b.for(from, to, 1, start, (step, carried) => {
      const counter = k.counter(step, extent);
      const run = (values: Values): Values =>
        foldLoops(k, inner, values, sums, (rest, last) => next([counter, ...rest], last));
      return inner.length > 0 && isLong(dims.product(extents)) ? apart(carried, run) : run(carried);
    });

  const end = k.value(extent);
  if (!isLong(extent)) return loop(b.index(0), end, initial);
  return b.for(0, end, SUM_BLOCK, initial, (block, carried) =>
    apart(carried, (start) => loop(block, b.min(b.add(block, SUM_BLOCK), end), start)),
  );
}
