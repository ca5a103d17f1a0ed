// Writes one pass along a row.
import { dims, type Dim } from '@weft/ir-core';
import { isFloat, type KernelBuilder, type Value } from '@weft/kernel-ir';
import { foldLoops, monoidsOf, sumsOf } from '@weft/schedule-core';
import type { Evaluation, Index, KernelWriter, RowPass } from '@weft/schedule-core';
import { vectorAt } from '../loops.ts';

type Values = readonly Value[];

/** A pass whose loops have been collapsed. */
export interface Sweep extends RowPass {
  readonly expand: (index: Index) => Dim[];
  readonly lanes: number;
}

/** Takes in the elements at `counters`, and gives the next accumulators of all the reductions. */
type Step = (counters: Index, accumulators: Values) => Values;

/** On a shorter row, most blocks hold a new maximum. */
const WORTH_SKIPPING = 128;

/** Stores the pass's rows, and defines the results of its reductions in `evaluation`. */
export function sweepRow(evaluation: Evaluation, row: Index, sweep: Sweep): void {
  const { k } = evaluation;
  const { extents, reductions, stores, lanes } = sweep;
  const step: Step = (counters, accumulators) => {
    const [inner, point, rest] = [evaluation.nested(), [...row, ...sweep.expand(counters)], [...accumulators]];
    const next = reductions.flatMap((nest) => inner.step(nest, point, rest.splice(0, nest.outputs.length)));
    inner.storeOutputs(point, stores);
    return next;
  };
  const initial = reductions.flatMap(({ outputs }) => outputs.map(({ value }) => evaluation.element(value, row)));
  const singly = (): Values => foldLoops(k, extents, initial, reductions.flatMap(sumsOf), step);
  const inVectors = (): Values => (sweep.isOrdered ? foldSkipping : foldLanes)(k, sweep, initial, step);

  const length = extents.at(-1) ?? 1;
  const least = sweep.isOrdered ? WORTH_SKIPPING : lanes;
  const results = lanes === 1 ? singly() : k.b.if(k.b.ge(k.value(length), least), inVectors, singly);
  reductions.flatMap(({ op }) => op.results).forEach((result, at) => evaluation.define(result, row, results[at]));
}

/** Each lane has its own accumulator, and they are merged at the end. */
function foldLanes(k: KernelWriter, { extents, reductions, lanes }: Sweep, initial: Values, step: Step): Values {
  const { b } = k;
  const monoids = reductions.flatMap((nest) => monoidsOf(nest) ?? []);
  const sums = reductions.flatMap(sumsOf);
  const [outer, length] = [extents.slice(0, -1), extents[extents.length - 1]];
  const whole = dims.floorDiv(length, lanes);
  const identities = monoids.map(({ identity }, at) => b.constant(initial[at].type, identity(initial[at].type), lanes));

  const partial = foldLoops(k, outer, identities, sums, (counters, start) => {
    // Taking an element twice does no harm to a store, a minimum or a maximum.
    if (monoids.every(({ op }) => op !== 'add' && op !== 'mul' && op !== 'xor')) {
      return foldLoops(k, [dims.ceilDiv(length, lanes)], start, sums, ([at], carried) =>
        step([...counters, vectorAt(k, at, lanes, length)], carried),
      );
    }
    const main = foldLoops(k, [whole], start, sums, ([at], carried) =>
      step([...counters, k.below(k.vector(dims.mul(at, lanes), lanes), length)], carried),
    );
    const left = k.value(dims.mod(length, lanes));
    const takeLeft = (): Values => {
      const isNew = b.ge(b.iota(lanes), b.sub(lanes, left));
      const next = step([...counters, k.below(k.vector(dims.sub(length, lanes), lanes), length)], main);
      return next.map((value, at) => b.select(isNew, value, main[at]));
    };
    return b.if(b.gt(left, 0), takeLeft, () => main);
  });
  return monoids.map(({ op }, at) =>
    b.apply(
      op,
      initial[at],
      mergeLanes(b, partial[at], (x, y) => b.apply(op, x, y)),
    ),
  );
}

/** Halves a long vector by whole registers before shuffling within one. */
function mergeLanes(b: KernelBuilder, vector: Value, combine: (x: Value, y: Value) => Value): Value {
  if (vector.lanes <= 4) return b.reduce(vector, combine);
  const half = (from: number): Value =>
    b.shuffle(
      vector,
      vector,
      Array.from({ length: vector.lanes / 2 }, (_, lane) => from + lane),
    );
  return mergeLanes(b, combine(half(0), half(vector.lanes / 2)), combine);
}

/**
 * For a body that must see its terms in order, such as argmax. If no element of a block would change the accumulators,
 * then neither does the block, and one vector step shows that. Other blocks are taken an element at a time.
 */
function foldSkipping(k: KernelWriter, { extents, lanes }: Sweep, initial: Values, step: Step): Values {
  const { b } = k;
  const [outer, length] = [extents.slice(0, -1), extents[extents.length - 1]];
  const bitsOf = (value: Value): Value =>
    isFloat(value.type) ? b.bitcast(value, value.type === 'f32' ? 'i32' : 'i64') : value;
  return foldLoops(k, [...outer, dims.ceilDiv(length, lanes)], initial, [], (counters, carried) => {
    const block = counters[outer.length];
    const tried = step(
      counters.with(-1, vectorAt(k, block, lanes, length)),
      carried.map((value) => b.splat(value, lanes)),
    );
    const changes = tried.map((value, at) => b.ne(bitsOf(value), bitsOf(carried[at]))).reduce((x, y) => b.or(x, y));
    const first = k.value(dims.mul(block, lanes));
    const singly = (): Values =>
      b.for(first, b.min(b.add(first, lanes), k.value(length)), 1, carried, (at, values) =>
        step(counters.with(-1, k.counter(at, length)), values),
      );
    return b.if(b.any(changes), singly, () => carried);
  });
}
