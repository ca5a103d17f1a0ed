// Reductions in vectors along the reduced axis, with the elementwise work around them: softmax, norms, losses, argmax.
// An item is one row, which stays in cache from one pass to the next.
import type { LoopNest } from '@weft/dialect-linalg';
import { dims, type Dim, type Value } from '@weft/ir-core';
import {
  canBeReadBack,
  collapse,
  Evaluation,
  planRowPasses,
  prefersColumns,
  probesFor,
  sharedExtents,
  Survey,
} from '@weft/schedule-core';
import type { Dispatch, Index, KernelWriter, RowPass, View } from '@weft/schedule-core';
import type { CpuCapabilities } from '../capabilities.ts';
import { chooseLanes, forEachItem, SCALAR_PENALTY } from '../loops.ts';
import type { Template } from '../template.ts';
import { sweepRow, type Sweep } from './row-sweep.ts';

/** What it costs to start a pass and to merge its lanes. */
const PASS_COST = 100;

export const rows: Template = (dispatch, cpu) => {
  const shared = dispatch.nests.every((nest) => nest.isParallel) ? undefined : sharedExtents(dispatch);
  if (!shared) return undefined;
  const whole = dispatch.outputs.filter(({ view }) => view.strides.length !== shared.length);
  if (whole.some(({ value }) => !dispatch.producerOf(value))) return undefined;
  if (whole.length === 0 && prefersColumns(dispatch, shared)) return undefined;
  const plan = planRows(dispatch, cpu, shared);
  return {
    items: dims.product(shared),
    itemCost: plan.cost,
    scratch: plan.scratch,
    write: (k) => forEachItem(k, shared, (row) => plan.write(k, row)),
  };
};

/** The work on one row. */
export interface RowPlan {
  readonly cost: Dim;
  readonly scratch: Dim;
  /** With `part`, each pass takes only those elements of a row that has one axis. Gives what it has computed. */
  write(k: KernelWriter, row: Index, part?: { readonly first: Dim; readonly length: Dim }): Evaluation;
}

/** `shared` has the extents of the loops that choose a row. */
export function planRows(dispatch: Dispatch, cpu: CpuCapabilities, shared: readonly Dim[]): RowPlan {
  const { passes, scratch } = planRowPasses(dispatch, shared.length);
  const earlier: Earlier = { known: new Set(), stored: new Map() };
  const sweeps = passes.map((pass) => planSweep(dispatch, cpu, shared, pass, earlier));
  const single = dispatch.outputs.filter(({ view }) => view.strides.length === shared.length);
  return {
    cost: dims.sum(sweeps.map(({ cost }) => cost)),
    scratch,
    write(k, row, part) {
      const evaluation = new Evaluation(k);
      for (const sweep of sweeps) {
        for (const { op } of sweep.before) evaluation.element(op.results[0], row);
        const within = part && { extents: [part.length], expand: ([at]: Index) => [dims.add(part.first, at)] };
        sweepRow(evaluation, row, { ...sweep, ...within });
        for (const { value, view } of sweep.stores.filter(canBeReadBack)) evaluation.defineStored(value, view);
      }
      evaluation.storeOutputs(row, single);
      return evaluation;
    },
  };
}

/** What the passes so far have left: the values of the whole row, and the rows that can be read back. */
interface Earlier {
  readonly known: Set<LoopNest>;
  readonly stored: Map<Value, View>;
}

/** Adds what the pass leaves to what is `Earlier`. */
function planSweep(
  dispatch: Dispatch,
  cpu: CpuCapabilities,
  shared: readonly Dim[],
  pass: RowPass,
  { known, stored }: Earlier,
): Sweep & { cost: Dim } {
  for (const nest of pass.before) known.add(nest);
  const [row, along] = [probesFor(shared), probesFor(pass.extents)];
  const survey = new Survey(dispatch, known, (value) => stored.get(value)).outputs(pass.stores, [...row, ...along]);
  for (const nest of pass.reductions) survey.step(nest, [...row, ...along]);
  for (const nest of pass.reductions) known.add(nest);
  for (const { value, view } of pass.stores.filter(canBeReadBack)) stored.set(value, view);

  const { extents, expand } = collapse(pass.extents, along, survey);
  const elements = dims.product(extents);
  const lanes = chooseLanes(cpu, extents.at(-1) ?? 1, dims.product([...shared, elements]), survey.isWide);
  const cost = dims.product([elements, survey.cost, lanes === 1 || pass.isOrdered ? SCALAR_PENALTY : 1]);
  return { ...pass, extents, expand, lanes, cost: dims.add(cost, PASS_COST) };
}
