// Turns an executable into a kernel, with the first template that suits it.
import type { Dim, Operation } from '@weft/ir-core';
import { buildKernel, type Kernel } from '@weft/kernel-ir';
import { Dispatch } from '@weft/schedule-core';
import { ItemWriter } from './item-writer.ts';
import { attention } from './attention/attention.ts';
import type { CpuCapabilities } from './capabilities.ts';
import { contraction } from './contraction/contraction.ts';
import { gemv } from './gemv/gemv.ts';
import type { Plan, Template } from './template.ts';
import { interleave } from './templates/interleave.ts';
import { loopNest } from './templates/loop-nest.ts';
import { paddedWindows } from './templates/padded-windows.ts';
import { pointwise } from './templates/pointwise.ts';
import { rows } from './templates/rows.ts';
import { scan } from './templates/scan.ts';
import { scatter } from './templates/scatter.ts';
import { shortRows } from './templates/short-rows.ts';
import { sort } from './templates/sort.ts';
import { transpose } from './templates/transpose.ts';
import { windowStrips } from './templates/window-strips.ts';
import { winograd } from './winograd/winograd.ts';

/** Tried in order. `loopNest` takes what all of them decline. */
const TEMPLATES: Readonly<Record<string, Template>> = {
  attention,
  winograd,
  windowStrips,
  gemv,
  contraction,
  scatter,
  sort,
  scan,
  shortRows,
  rows,
  transpose,
  interleave,
  paddedWindows,
  pointwise,
};

/** A kernel, and how to launch it. */
export interface Schedule {
  readonly kernel: Kernel;
  /** The name of the template that made it. */
  readonly template: string;
  /** The symbol that stands, in the sizes below, for each of the kernel's scalar arguments. */
  readonly scalars: readonly Dim[];
  readonly items: Dim;
  /** In multiply-adds. */
  readonly itemCost: Dim;
  /** Bytes for each thread. */
  readonly scratch: Dim;
}

/** Schedules a `flow.executable`. An op or a type that kernels lack gives an `UnsupportedError`. */
export function scheduleExecutable(executable: Operation, cpu: CpuCapabilities): Schedule {
  const dispatch = new Dispatch(executable);
  const { name, bindingCount, scalars } = dispatch;
  const [template, plan] = choosePlan(dispatch, cpu);
  const kernel = buildKernel({ name, bindings: bindingCount, scalars: scalars.length }, (b, parameters) => {
    if (plan.items !== 0) plan.write(new ItemWriter(dispatch, b, parameters));
  });
  return { kernel, template, scalars, items: plan.items, itemCost: plan.itemCost, scratch: plan.scratch ?? 0 };
}

function choosePlan(dispatch: Dispatch, cpu: CpuCapabilities): [name: string, plan: Plan] {
  for (const [name, template] of Object.entries(TEMPLATES)) {
    const plan = template(dispatch, cpu);
    if (plan) return [name, plan];
  }
  return ['loopNest', loopNest(dispatch)];
}
