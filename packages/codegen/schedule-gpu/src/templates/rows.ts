// Reductions with a team of threads for each row, and the elementwise work around them: softmax, norms, losses, argmax.
import type { LoopNest } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import { Evaluation, planRowPasses, prefersColumns, probesFor, sharedExtents, Survey } from '@weft/schedule-core';
import type { Dispatch, RowPass } from '@weft/schedule-core';
import { Axis } from '../axis.ts';
import type { GpuCapabilities } from '../capabilities.ts';
import type { Plan, Template } from '../plan.ts';
import { clamp, guess, powerOfTwo, range } from '../sizes.ts';
import { fillingSize, launchOf, Team, type TeamShape } from '../team.ts';
import { planParts } from './row-parts.ts';
import { storeResults, sweepRow, type Rows, type Sweep } from './row-sweep.ts';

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
  for (const { axis } of sweeps) plan.lengths.add(axis.size);
  const problem = { dispatch, shared, shape, sweeps, single };
  const parts = countParts(problem, plan.gpu);
  return plan.either(
    dims.less(parts, 2),
    () => planWhole(problem, plan),
    () => planParts(problem, parts, plan),
  );
};

function planWhole({ dispatch, shared, shape, sweeps, single }: Rows, plan: Plan): void {
  plan.add({
    template: 'rows',
    dispatch,
    ...launchOf(shape, dims.product(shared), plan.gpu.maxThreads),
    write(k) {
      const [team, evaluation] = [new Team(k, shape), new Evaluation(k)];
      const row = k.locate(team.id, shared);
      for (const sweep of sweeps) sweepRow(evaluation, team, row, sweep);
      storeResults(evaluation, team, row, single);
    },
  });
}

/** Into how many parts to cut each row, so that a few long ones fill the GPU. */
function countParts({ dispatch, shared, shape, sweeps }: Rows, gpu: GpuCapabilities): Dim {
  const [count, length] = [dims.product(shared), sweeps.map(({ axis }) => axis.size).reduce((x, y) => dims.max(x, y))];
  // Parts take a kernel for each sweep, which is not worth building for every dynamic row.
  const mayBeLong =
    guess(length) >= LONG_ROW || typeof length === 'number' || (sweeps.length === 1 && typeof count === 'number');
  if (!mayBeLong || sweeps.some(({ isOrdered }) => isOrdered) || dispatch.bindingCount >= gpu.maxBindings) return 1;
  const filling = dims.floorDiv(Math.floor((4 * gpu.busyThreads) / shape.size), dims.max(count, 1));
  return clamp(dims.min(filling, dims.floorDiv(length, shape.size * PARTS.elements)), 1, PARTS.most);
}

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
  const filling = fillingSize(dims.product(shared), length, gpu);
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
