// Writes the tests by which attention leaves out the keys that its mask hides from a whole block of queries. Between them
// they show that such a key's weight would have been zero, and would have added nothing: no result depends on a guess.
import type { AttentionProduct } from '@weft/dialect-linalg';
import { dims, type Dim, type Value as Source } from '@weft/ir-core';
import { computeType, type Value } from '@weft/kernel-ir';
import { Evaluation, foldLoops, probesFor, storageOf, Survey } from '@weft/schedule-core';
import type { Index, KernelWriter } from '@weft/schedule-core';
import { GROUP } from '../contraction/factor.ts';
import { vectorAt } from '../loops.ts';
import type { Masking } from './masking.ts';

/** Keys are left out this many at a time, which is whole panels. */
export const KEY_STEP = 16;

/** A masked score of no more than this is hidden. It takes in the -1e9 that many programs use. */
const HIDDEN = -(2 ** 24);

/** Raw scores must be no larger than this, so that adding -1e9 hides any of them. */
const LARGEST_SCORE = 2 ** 26;

/** Keys from `from` up to `to`. */
export interface KeyRange {
  readonly from: Value;
  readonly to: Value;
}

/**
 * The keys from the first to the last that any of so many `rows` can see, given that raw scores are within their limit.
 * `rowAt` gives each row's index. There must be at least a step of keys, and a step of them is always left.
 */
export function visibleKeys(
  k: KernelWriter,
  { raw, masked }: Masking,
  rows: Value,
  rowAt: (row: Value) => Index,
): KeyRange {
  const [{ b }, keys] = [k, k.dispatch.shapeOf(raw).at(-1) ?? 0];
  const steps = dims.ceilDiv(keys, KEY_STEP);
  const isHidden = (row: Index, step: Value): Value => {
    const point = [...row, vectorAt(k, k.counter(step, steps), KEY_STEP, keys)];
    const ends = [-LARGEST_SCORE, LARGEST_SCORE].map((score) =>
      b.le(new Evaluation(k).define(raw, point, b.constant('f32', score)).element(masked, point), HIDDEN),
    );
    return b.not(b.any(b.not(b.and(ends[0], ends[1]))));
  };
  /** Moves from `start` by `direction` for as long as steps are hidden, but no further than `limit`. */
  const skip = (row: Index, start: Value, direction: number, limit: Value): Value => {
    const goesOn = ([step]: readonly Value[]): Value =>
      b.if(
        b.ne(step, limit),
        () => [isHidden(row, step)],
        () => [b.constant('i1', 0)],
      )[0];
    return b.while([start], goesOn, ([step]) => [b.add(step, direction)])[0];
  };
  // Each row is searched only outside what the others are known to see. Without a mask, that ends with the first.
  const end = k.value(dims.sub(steps, 1));
  const [, first, last] = b.while(
    [b.index(0), end, b.index(0)],
    ([row, first, last]) => b.and(b.lt(row, rows), b.or(b.gt(first, 0), b.lt(last, end))),
    ([row, first, last]) => {
      const index = rowAt(row);
      return [b.add(row, 1), skip(index, b.index(0), 1, first), skip(index, end, -1, last)];
    },
  );
  return { from: b.mul(b.min(first, last), KEY_STEP), to: b.min(b.mul(b.add(last, 1), KEY_STEP), k.value(keys)) };
}

/** Whether a row's softmax, which `done` has taken over the visible keys, would have given the others no part. */
export function ignoresHidden(done: Evaluation, { masked, peak, shifts, sums, weights }: Masking, row: Index): Value {
  const [{ k }, point] = [done, [...row, 0]];
  const [{ b }, probe] = [k, new Evaluation(k)];
  const constantLike = (tensor: Source, value: number): Value => b.constant(computeType(storageOf(tensor)), value);
  for (const value of [peak, ...sums.map(({ op }) => op.result)]) probe.define(value, row, done.element(value, row));
  probe.define(masked, point, constantLike(masked, HIDDEN));
  const terms = sums.flatMap((nest) => probe.step(nest, point, [constantLike(nest.op.result, 0)]));
  const tests = [
    ...[peak, ...shifts].map((value) => b.gt(probe.element(value, row), HIDDEN / 2)),
    ...[...terms, probe.element(weights, point)].map((value) => b.eq(value, 0)),
  ];
  return tests.reduce((all, test) => b.and(all, test));
}

/** Whether the raw scores of one `head`, which has an entry for each batch loop, are within their limit and its values finite. */
export function isTame(k: KernelWriter, scores: AttentionProduct, output: AttentionProduct, head: Index): Value {
  const { b } = k;
  const [query, key] = [0, 1].map((input) => largestOf(k, scores, input, head));
  const depth = dims.product(k.dispatch.extentsOf(scores.nest).slice(scores.nest.parallelCount));
  const score = b.mul(b.mul(query, key), b.convert(k.value(depth), 'f32'));
  return b.and(b.le(score, LARGEST_SCORE / 2), b.lt(largestOf(k, output, 1 - output.lhs, head), Infinity));
}

/** The largest magnitude that one head has in an operand, or else a NaN, whose bits are larger still. */
function largestOf(
  k: KernelWriter,
  { nest }: AttentionProduct,
  input: number,
  head: readonly (Dim | undefined)[],
): Value {
  const [{ b, dispatch }, { value, map }] = [k, nest.inputs[input]];
  const extents = dispatch.extentsOf(nest);
  const probes = probesFor(extents);
  const survey = new Survey(dispatch).element(value, map.apply(probes));
  const isDense = (loop: number): number => Number(extents[loop] !== 1 && survey.readStrides(probes[loop])[0] === 1);
  const loops = [...map.usedLoops].filter((loop) => head[loop] === undefined).sort((x, y) => isDense(x) - isDense(y));
  const length = loops.length > 0 ? extents[loops[loops.length - 1]] : 1;
  const inSteps = (lanes: number) => (): Value[] => {
    const counts = loops.map((loop, at) => (at === loops.length - 1 ? dims.ceilDiv(length, lanes) : extents[loop]));
    const [most] = foldLoops(k, counts, [b.constant('i32', 0, lanes)], [], (counters, [before]) => {
      const own = counters.map((at, axis) => (axis === loops.length - 1 ? vectorAt(k, at, lanes, length) : at));
      const point = extents.map((_, loop) => head[loop] ?? own[loops.indexOf(loop)] ?? 0);
      const element = b.convert(new Evaluation(k).element(value, map.apply(point)), 'f32');
      return [b.max(before, b.bitcast(b.abs(element), 'i32'))];
    });
    return [b.reduce(most, 'max')];
  };
  return b.bitcast(b.if(b.ge(k.value(length), GROUP), inSteps(GROUP), inSteps(1))[0], 'f32');
}
