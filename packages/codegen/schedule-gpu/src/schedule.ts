// Turns an executable into kernels, with the first template that suits it.
import type { ExecutableLaunch } from '@weft/host-program';
import { dims, elementCount, elementOf, UnsupportedError, walk, type Dim, type Operation } from '@weft/ir-core';
import {
  buildGpuKernel,
  byteWidth,
  countUses,
  gpuParametersOf,
  type GpuKernel,
  type StorageType,
} from '@weft/kernel-ir';
import { Dispatch, paddingOf, storageOf } from '@weft/schedule-core';
import { attention } from './attention/attention.ts';
import type { GpuCapabilities } from './capabilities.ts';
import { Plan, type Stage, type Template } from './plan.ts';
import { contraction } from './products/contraction.ts';
import { elements } from './templates/elements.ts';
import { loopNest } from './templates/loop-nest.ts';
import { rows } from './templates/rows.ts';
import { scan } from './templates/scan.ts';
import { scatter } from './templates/scatter.ts';
import { sort } from './templates/sort.ts';
import { ThreadWriter } from './thread-writer.ts';

const anyDispatch: Template = (dispatch, plan) => TEMPLATES.some((template) => template(dispatch, plan));

/** Tried in order. The last takes anything. */
const TEMPLATES: readonly Template[] = [
  attention(anyDispatch),
  contraction,
  scatter,
  sort,
  scan,
  rows,
  elements,
  loopNest,
];

/** Positions are signed words, and the last workgroups along a line run past its end by less than 2²⁰. */
const LONGEST_LINE = 2 ** 31 - 2 ** 20;

/** What is known of the tensor in a binding. */
export interface BindingFacts {
  readonly storage: StorageType;
  /** In bytes, if that is static. */
  readonly size?: number;
}

export interface ScheduledStage extends Pick<Stage, 'template' | 'groups' | 'rounds'> {
  /** Best first. Only the last does without subgroups. */
  readonly variants: readonly GpuKernel[];
}

/** An executable's kernels, and how to launch them. */
export interface Schedule {
  readonly name: string;
  /** In order. Each is given the dispatch's bindings, then the workspaces. */
  readonly stages: readonly ScheduledStage[];
  /** The symbol that stands, in all the sizes here, for each of the executable's scalar arguments. */
  readonly scalars: readonly Dim[];
  /** In bytes. */
  readonly workspaces: readonly Dim[];
  /** What each call must check before it launches any. */
  readonly limits: ExecutableLaunch['limits'];
  /** Of the dispatch's own. */
  readonly bindings: readonly BindingFacts[];
}

/** Schedules a `flow.executable`. An op or a type that kernels lack gives an `UnsupportedError`. */
export function scheduleExecutable(executable: Operation, gpu: GpuCapabilities): Schedule {
  if (!gpu.hasF64) refuseF64(executable, gpu);
  const dispatch = new Dispatch(executable);
  const plan = new Plan(gpu, dispatch.bindingCount);
  // Masked padding reads some element of its source, so an empty source needs a kernel of its own.
  plan.either(
    gpu.clampsAccesses ? 1 : padsOnlyElements(executable, dispatch),
    () => anyDispatch(dispatch, plan),
    () => plan.skippingPadding(() => (dispatch.ordered ? anyDispatch : loopNest)(dispatch, plan)),
  );
  const limits = limitsOf(plan, executable);
  const stages = plan.stages.map((stage, at): ScheduledStage => {
    const signature = {
      name: plan.stages.length > 1 ? `${dispatch.name}_${at}` : dispatch.name,
      threads: stage.threads,
      bindingCount: dispatch.bindingCount + plan.workspaces.length,
      scalarCount: dispatch.scalars.length + (stage.rounds?.[0].length ?? 0),
    };
    const build = (hasSubgroups: boolean): GpuKernel =>
      buildGpuKernel(signature, (b, parameters) => stage.write(new ThreadWriter(stage, b, parameters, hasSubgroups)));
    const best = build(gpu.hasSubgroups);
    const usesSubgroups = countUses(best)[gpuParametersOf(best).subgroupSize.id] > 0;
    return { ...stage, variants: usesSubgroups ? [best, build(false)] : [best] };
  });
  const bindings = dispatch.bindings.map((value) => {
    const [storage, type] = [storageOf(value), value.tensorType];
    return { storage, size: type.isStatic ? elementCount(type) * byteWidth(storage) : undefined };
  });
  return { name: dispatch.name, stages, scalars: dispatch.scalars, workspaces: plan.workspaces, limits, bindings };
}

/** A line that is sure to be too long is refused at once. */
function limitsOf({ lengths, gpu }: Plan, { location }: Operation): Schedule['limits'] {
  const describe = (count: number | string): string =>
    `a reduction, scan or scatter runs along ${count} elements, but on ${gpu.name} at most ${LONGEST_LINE}; take one axis at a time`;
  return [...lengths].flatMap((size) => {
    if (dims.isAtMost(size, LONGEST_LINE)) return [];
    if (typeof size === 'number') throw new UnsupportedError(describe(size), location);
    return [{ size, most: LONGEST_LINE, message: describe('{0}') }];
  });
}

/** Whether no padded axis is empty, as 0 or 1. */
function padsOnlyElements(executable: Operation, dispatch: Dispatch): Dim {
  const sizes: Dim[] = [];
  walk(executable, ({ results: [result] }) => {
    const padding = result && paddingOf(dispatch, result);
    if (padding) sizes.push(...padding.axes.map((axis) => dispatch.shapeOf(padding.source)[axis]));
  });
  return sizes.reduce((fewest, size) => dims.min(fewest, size), 1);
}

function refuseF64(executable: Operation, { name }: GpuCapabilities): void {
  walk(executable, ({ operands, results, location }) => {
    if (![...operands, ...results].some(({ type }) => elementOf(type).text === 'f64')) return;
    throw new UnsupportedError(`${name} has no f64`, location, [
      'compile with --iree-input-demote-f64-to-f32 to compute in f32',
    ]);
  });
}
