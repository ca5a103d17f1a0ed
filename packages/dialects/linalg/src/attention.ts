// Recognises the generics of one dispatch as attention: a product that gives scores, work on each row of them, and a
// product that sums along those rows. A block of rows can then go through all three before the next block starts.
import { tensor } from '@weft/dialect-standard';
import { AffineMap, type Value } from '@weft/ir-core';
import type { Access, LoopNest } from './loop-nest.ts';
import { matchContraction } from './reduction.ts';

/** One of attention's two products. */
export interface AttentionProduct {
  readonly nest: LoopNest;
  /** The position of the input that has the queries, or the weights. The other has the keys, or the values. */
  readonly lhs: number;
}

/** The loop nests that `matchAttention` recognises. */
export interface AttentionNests {
  /** Its loops are the rows, the keys, and the depth. */
  readonly scores: AttentionProduct;
  /** Reductions along the keys, and elementwise work around them. */
  readonly softmax: readonly LoopNest[];
  /** Its loops are the rows, the columns of the values, and the keys. */
  readonly output: AttentionProduct;
  /** Elementwise work on the output. */
  readonly epilogue: readonly LoopNest[];
  /** The loops over rows along which keys or values change. */
  readonly batch: readonly number[];
  /** The other loops over rows: the queries, and heads that share their keys. */
  readonly queries: readonly number[];
}

/** `nests` must be in order, and have their reductions last. */
export function matchAttention(nests: readonly LoopNest[]): AttentionNests | undefined {
  const [first, second, ...others] = nests.filter((nest) => matchContraction(nest));
  if (!second || others.length > 0 || first !== nests[0]) return undefined;
  const [softmax, epilogue] = [nests.slice(1, nests.indexOf(second)), nests.slice(nests.indexOf(second) + 1)];
  const [rank, key] = [first.parallelCount - 1, second.loopCount - 1];
  const isPlain = ({ map }: Access): boolean => map.isProjectedPermutation;
  if (![first, second].every(({ inputs }) => inputs.every(isPlain)) || second.parallelCount !== key) return undefined;
  if (key <= rank || epilogue.some(({ isParallel }) => !isParallel)) return undefined;

  const rows = Array.from({ length: rank }, (_, position) => position);
  const inner = new Set<Value>([first, ...softmax].flatMap(({ op }) => op.results));
  const weights = second.inputs.findIndex(({ value }) => inner.has(value) && value !== first.op.result);
  const query = first.inputs.findIndex(({ map }) => !map.usedLoops.has(rank));
  if (query < 0 || second.inputs[weights]?.map !== AffineMap.select(key + 1, [...rows, key])) return undefined;

  const members = new Map(softmax.map((nest) => [nest.op, nest]));
  const isOnRows = ({ isParallel, parallelCount, loopCount }: LoopNest): boolean =>
    loopCount === rank + 1 ? parallelCount >= rank : loopCount === rank && isParallel;
  const staysInRow = ({ uses, tensorType }: Value): boolean =>
    uses.every(({ user, index }) => {
      if (user === second.op) return index === weights;
      const map = members.get(user)?.inputs[index]?.map;
      return tensor.dim.is(user) || (map && map === AffineMap.identity(map.loopCount, tensorType.shape.length));
    });
  if (softmax.every(({ isParallel }) => isParallel) || !softmax.every(isOnRows) || ![...inner].every(staysInRow))
    return undefined;

  const keysAndValues = [first.inputs[1 - query], second.inputs[1 - weights]];
  const isBatch = (position: number): boolean => keysAndValues.some(({ map }) => map.usedLoops.has(position));
  return {
    scores: { nest: first, lhs: query },
    softmax,
    output: { nest: second, lhs: weights },
    epilogue,
    batch: rows.filter(isBatch),
    queries: rows.filter((position) => !isBatch(position)),
  };
}
