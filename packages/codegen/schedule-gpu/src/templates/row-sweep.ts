// Writes one pass of a team along its row.
import { dims, type Dim } from '@weft/ir-core';
import { computeType, isFloat, type ArithmeticOp, type NumberType, type Value } from '@weft/kernel-ir';
import { monoidsOf, storageOf, sumsOf } from '@weft/schedule-core';
import type { Dispatch, Evaluation, Output, RowPass } from '@weft/schedule-core';
import type { Axis, Step } from '../axis.ts';
import type { Team, TeamShape } from '../team.ts';
import type { Point } from '../thread-writer.ts';

type Values = readonly Value[];

export interface Sweep extends RowPass {
  readonly axis: Axis;
  /** How many neighbouring elements a thread takes at a time. */
  readonly width: number;
}

export interface Rows {
  readonly dispatch: Dispatch;
  /** The extents of the loops that choose a row. */
  readonly shared: readonly Dim[];
  readonly shape: TeamShape;
  readonly sweeps: readonly Sweep[];
  /** The outputs with one element for each row. The sweeps store the others. */
  readonly single: readonly Output[];
}

/** Stores the pass's rows, and defines the results of its reductions in `evaluation`, for every thread of the team. */
export function sweepRow(evaluation: Evaluation, team: Team, row: Point, sweep: Sweep): void {
  if (team.size > 1 && !sweep.isOrdered)
    return finishSweep(evaluation, row, sweep, partialSweep(evaluation, team, row, sweep));
  const initial = begin(evaluation, row, sweep);
  defineResults(evaluation, row, sweep, (team.size > 1 ? foldSkipping : fold)(evaluation, team, row, sweep, initial));
}

/** The reductions of the row, or of one of its parts, without their initial values. */
export function partialSweep(
  evaluation: Evaluation,
  team: Team,
  row: Point,
  sweep: Sweep,
  part?: readonly Dim[],
): Values {
  begin(evaluation, row, sweep);
  return team.combine(fold(evaluation, team, row, sweep, identitiesOf(team, sweep), part), opsOf(sweep));
}

/** Defines the results of the reductions, from what `partialSweep` gives for the whole row. */
export function finishSweep(evaluation: Evaluation, row: Point, sweep: Sweep, partial: Values): void {
  const [initial, ops] = [begin(evaluation, row, sweep), opsOf(sweep)];
  const results = initial.map((value, at) => evaluation.k.b.apply(ops[at], value, partial[at]));
  defineResults(evaluation, row, sweep, results);
}

export function storeResults(evaluation: Evaluation, { k, lane }: Team, row: Point, outputs: readonly Output[]): void {
  k.storeAll(evaluation, [{ ...row, isInside: k.b.and(row.isInside, k.isBelow(lane, 1)) }], outputs);
}

export function typesOf({ reductions }: Sweep): NumberType[] {
  return reductions.flatMap(({ op }) => op.results.map((result) => computeType(storageOf(result))));
}

export function opsOf({ reductions }: Sweep): ArithmeticOp[] {
  return reductions.flatMap((nest) => monoidsOf(nest) ?? []).map(({ op }) => op);
}

export function identitiesOf({ k }: Team, sweep: Sweep): Values {
  const [types, monoids] = [typesOf(sweep), sweep.reductions.flatMap((nest) => monoidsOf(nest) ?? [])];
  return monoids.map(({ identity }, at) => k.b.constant(types[at], identity(types[at])));
}

/** Computes what the whole row shares, and gives the initial values of the reductions. */
function begin(evaluation: Evaluation, { index }: Point, { before, reductions }: Sweep): Values {
  for (const { op } of before) evaluation.element(op.results[0], index);
  return reductions.flatMap(({ outputs }) => outputs.map(({ value }) => evaluation.element(value, index)));
}

function defineResults(evaluation: Evaluation, { index }: Point, { reductions }: Sweep, results: Values): void {
  reductions.flatMap(({ op }) => op.results).forEach((result, at) => evaluation.define(result, index, results[at]));
}

/** The next accumulators of all the reductions. */
function takeIn(evaluation: Evaluation, row: Point, { reductions }: Sweep, step: Step, accumulators: Values): Values {
  const rest = [...accumulators];
  return reductions.flatMap((nest) =>
    evaluation.step(nest, [...row.index, ...step.index], rest.splice(0, nest.outputs.length)),
  );
}

function fold(
  evaluation: Evaluation,
  team: Team,
  row: Point,
  sweep: Sweep,
  initial: Values,
  part?: readonly Dim[],
): Values {
  const next = (steps: readonly Step[], carried: Values): Values => {
    const [{ k }, inner] = [team, evaluation.nested()];
    const results = steps.reduce((values, step) => takeIn(inner, row, sweep, step, values), carried);
    const isInside = k.b.and(row.isInside, steps[0].isInside);
    k.storeAll(
      inner,
      steps.map(({ index }) => ({ index: [...row.index, ...index], isInside })),
      sweep.stores,
    );
    return results;
  };
  return team.sweep(sweep.axis, sweep.width, initial, sweep.reductions.flatMap(sumsOf), next, part);
}

/**
 * For a body that must see its terms in order, such as argmax. Each thread tries one element of a block. Those before the first
 * that would change the accumulators can be skipped, and most blocks have none. Every thread then takes the rest in order.
 */
function foldSkipping(evaluation: Evaluation, team: Team, row: Point, sweep: Sweep, initial: Values): Values {
  const [{ k }, { axis }] = [team, sweep];
  const { b } = k;
  const end = k.value(axis.size);
  const bitsOf = (value: Value): Value =>
    isFloat(value.type) ? b.bitcast(value, value.type === 'f32' ? 'i32' : 'i64') : value;
  return b.for(0, end, team.size, initial, (start, carried) => {
    const own = dims.add(k.counter(start, axis.size), team.lane);
    const tried = takeIn(evaluation.nested(), row, sweep, axis.at(k, own), carried);
    const changes = tried.map((value, at) => b.ne(bitsOf(value), bitsOf(carried[at]))).reduce((x, y) => b.or(x, y));
    const [first] = team.combine([b.select(changes, k.value(own), end)], ['min']);
    return b.for(first, b.min(b.add(start, team.size), end), 1, carried, (position, values) =>
      takeIn(evaluation.nested(), row, sweep, axis.at(k, k.counter(position, axis.size)), values),
    );
  });
}
