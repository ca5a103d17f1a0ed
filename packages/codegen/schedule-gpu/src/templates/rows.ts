// Reductions with a team of threads for each row, and the elementwise work around them: softmax, norms, losses, argmax. A few
// very long rows are cut into parts, whose results a second kernel joins.
import type { LoopNest } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import { computeType } from '@weft/kernel-ir';
import { Evaluation, monoidsOf, planRowPasses, prefersColumns, probesFor, sharedExtents } from '@weft/schedule-core';
import { storageOf, Survey, type Dispatch, type Index, type RowPass } from '@weft/schedule-core';
import { Axis } from '../axis.ts';
import type { GpuCapabilities } from '../capabilities.ts';
import type { Plan, Template } from '../plan.ts';
import { clamp, guess, powerOfTwo, range } from '../sizes.ts';
import { launchOf, Team, type TeamShape } from '../team.ts';
import type { ThreadWriter } from '../thread-writer.ts';
import { loadWords, storeWords, wordCount } from '../words.ts';
import { defineResults, finishSweep, partialSweep, sweepRow, type Sweep } from './row-sweep.ts';

/** One thread takes a row no longer than this, so short sums keep their order. */
const SHORT_ROW = 32;

/** A dynamic length is taken to be this, if the rows are known to be few. */
const LONG_ROW = 4096;

/** A part of a row has at least this many elements for each thread, and a row has at most this many parts. */
const PARTS = { elements: 64, most: 128 };

export const rows: Template = (dispatch, plan) => {
  const shared = dispatch.nests.every((nest) => nest.isParallel) ? undefined : sharedExtents(dispatch);
  if (!shared) return false;
  const single = dispatch.outputs.filter(({ view }) => view.strides.length === shared.length);
  const whole = dispatch.outputs.filter((output) => !single.includes(output));
  if (whole.some(({ value }) => !dispatch.producerOf(value))) return false;
  const { passes } = planRowPasses(dispatch, shared.length, false);
  const shape = chooseTeams(dispatch, shared, passes, plan.gpu);
  if (shape.size === 1 && whole.length === 0) return false;

  const known = new Set<LoopNest>();
  const sweeps = passes.map((pass) => planSweep(dispatch, shared, pass, shape, known));
  if (
    whole.length === 0 &&
    sweeps.length === 1 &&
    !sweeps[0].isOrdered &&
    inParts(dispatch, plan, shared, sweeps[0], shape)
  )
    return true;
  return plan.add({
    template: 'rows',
    dispatch,
    ...launchOf(shape, dims.product(shared), plan.gpu.maxThreads),
    write(k) {
      const [team, evaluation] = [new Team(k, shape), new Evaluation(k)];
      const row = k.locate(team.id, shared);
      for (const sweep of sweeps) sweepRow(evaluation, team, row, sweep);
      k.storeAll(evaluation, [{ ...row, isInside: k.b.and(row.isInside, k.isBelow(team.lane, 1)) }], single);
    },
  });
};

function chooseTeams(
  dispatch: Dispatch,
  shared: readonly Dim[],
  passes: readonly RowPass[],
  gpu: GpuCapabilities,
): TeamShape {
  const count = guess(dims.product(shared));
  const lengths = passes.map(({ extents }) => dims.product(extents));
  const isInterleaved = prefersColumns(dispatch, shared);
  if (lengths.every((length) => dims.isAtMost(length, SHORT_ROW))) return { size: 1, isInterleaved };
  const dynamic = count < SHORT_ROW ? LONG_ROW : 8 * SHORT_ROW;
  const length = Math.max(...lengths.map((each) => (typeof each === 'number' ? each : Math.max(guess(each), dynamic))));
  // Where each thread may as well have a row, more of them help only until the GPU is full.
  const filling = powerOfTwo(Math.min(gpu.busyThreads / count, length / 16));
  if (isInterleaved) return { size: Math.min(filling, gpu.maxThreads / powerOfTwo(count, 16)), isInterleaved };
  const isOrdered = passes.some((pass) => pass.isOrdered);
  const size = isOrdered ? (length < 4 * SHORT_ROW ? 1 : filling) : powerOfTwo(length / 8);
  return { size: Math.min(size, gpu.maxThreads), isInterleaved };
}

/** Adds the pass's reductions to `known`. */
function planSweep(
  dispatch: Dispatch,
  shared: readonly Dim[],
  pass: RowPass,
  shape: TeamShape,
  known: Set<LoopNest>,
): Sweep {
  for (const nest of pass.before) known.add(nest);
  const extents = [...shared, ...pass.extents];
  const probes = probesFor(extents);
  const survey = new Survey(dispatch, known).outputs(pass.stores, probes);
  for (const nest of pass.reductions) survey.step(nest, probes);
  for (const nest of pass.reductions) known.add(nest);
  const axis = Axis.merging(range(extents.length).slice(shared.length), extents, probes, survey);
  return { ...pass, axis, width: !shape.isInterleaved && axis.divides(4) ? 4 : 1 };
}

/** Gives false, and plans nothing, if no call would have more than one part. */
function inParts(dispatch: Dispatch, plan: Plan, shared: readonly Dim[], sweep: Sweep, shape: TeamShape): boolean {
  const { gpu } = plan;
  const count = dims.product(shared);
  const filling = dims.floorDiv(Math.floor((4 * gpu.busyThreads) / shape.size), count);
  const parts = clamp(dims.min(filling, dims.floorDiv(sweep.axis.size, shape.size * PARTS.elements)), 1, PARTS.most);
  if (dims.isAtMost(parts, 1) || typeof count !== 'number' || dispatch.bindingCount >= gpu.maxBindings) return false;

  const types = sweep.reductions.flatMap(({ op }) =>
    op.results.map((result) => ({ type: computeType(storageOf(result)) })),
  );
  const ops = sweep.reductions.flatMap((nest) => monoidsOf(nest) ?? []).map(({ op }) => op);
  const workspace = plan.workspace(dims.product([parts, count, 4 * wordCount(types)]));
  const placeOf = (k: ThreadWriter, part: Dim, row: Dim) =>
    k.value(dims.mul(dims.add(dims.mul(part, count), row), wordCount(types)));
  const prepare = (k: ThreadWriter, row: Index): Evaluation => {
    const evaluation = new Evaluation(k);
    for (const { op } of sweep.before) evaluation.element(op.results[0], row);
    return evaluation;
  };
  plan.add({
    template: 'rowParts',
    dispatch,
    ...launchOf(shape, dims.mul(parts, count), gpu.maxThreads),
    write(k) {
      const team = new Team(k, shape);
      const { index, isInside } = k.locate(team.id, [parts, count]);
      const row = { index: k.split(index[1], shared), isInside };
      const partial = partialSweep(prepare(k, row.index), team, row, sweep, [index[0], parts]);
      k.b.when(k.b.and(isInside, k.isBelow(team.lane, 1)), () =>
        storeWords(k.b, k.pointer(workspace), placeOf(k, index[0], index[1]), partial),
      );
    },
  });
  return plan.addThreads({ template: 'joinParts', dispatch, isAuxiliary: true }, count, (k, item) => {
    const row = k.split(item, shared);
    const partAt = (part: Dim) => loadWords(k.b, k.pointer(workspace), placeOf(k, part, item), types);
    const joined = k.b.for(1, k.value(parts), 1, partAt(0), (part, carried) =>
      partAt(k.counter(part, parts)).map((value, at) => k.b.apply(ops[at], carried[at], value)),
    );
    const evaluation = prepare(k, row);
    defineResults(evaluation, row, sweep, finishSweep(evaluation, row, sweep, joined));
    evaluation.storeOutputs(row);
  });
}
