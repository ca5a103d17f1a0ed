// The interface between the scheduler and its templates: a dispatch becomes a list of kernels, which share workspaces.
import { dims, type Dim } from '@weft/ir-core';
import type { Dispatch } from '@weft/schedule-core';
import type { GpuCapabilities } from './capabilities.ts';
import type { ThreadWriter } from './thread-writer.ts';

/** The widest wave of common GPUs, and a size of workgroup that they all schedule well. */
const [FEW_THREADS, USUAL_THREADS] = [64, 128];

/** One kernel. Its sizes may depend on `Dispatch.scalars` alone. */
export interface Stage {
  readonly template: string;
  readonly dispatch: Dispatch;
  /** With none, it is not run. */
  readonly groups: Dim;
  /** In each group. */
  readonly threads: number;
  /** It is launched once for each entry, whose numbers are its writer's `constants`. */
  readonly rounds?: readonly (readonly number[])[];
  /** Whether it branches around padding, rather than read some element of the source and mask that. */
  readonly skipsPadding?: boolean;
  write(k: ThreadWriter): void;
}

/** Adds stages to the plan and gives true, or leaves it alone if the dispatch doesn't suit. */
export type Template = (dispatch: Dispatch, plan: Plan) => boolean;

export class Plan {
  readonly stages: Stage[] = [];
  /** In bytes. */
  readonly workspaces: Dim[] = [];
  /** The lengths that its kernels count along in one word. Tensors don't bound them, as a broadcast is never stored. */
  readonly lengths = new Set<Dim>();
  #condition: Dim = 1;

  constructor(
    readonly gpu: GpuCapabilities,
    private readonly bindingCount: number,
  ) {}

  add(stage: Stage): true {
    const groups = dims.mul(stage.groups, this.#condition);
    if (groups !== 0) this.stages.push({ ...stage, groups });
    return true;
  }

  /** Adds a stage with a thread for each of `count` items. `write` gets the item's number. */
  addThreads(
    stage: Omit<Stage, 'groups' | 'threads' | 'write'>,
    count: Dim,
    write: (k: ThreadWriter, item: Dim) => void,
  ): true {
    const threads = dims.isAtMost(count, FEW_THREADS) ? FEW_THREADS : USUAL_THREADS;
    return this.add({
      ...stage,
      groups: dims.ceilDiv(count, threads),
      threads,
      write(k) {
        const item = dims.add(dims.mul(k.group, threads), k.thread);
        k.b.when(k.isBelow(item, count), () => write(k, k.counter(k.value(item), count)));
      },
    });
  }

  /** A buffer that lasts while the dispatch runs, and starts with anything in it. Gives its binding. */
  workspace(bytes: Dim): number {
    return this.bindingCount + this.workspaces.push(dims.mul(bytes, this.#condition)) - 1;
  }

  /** Has the stages that `add` puts in the plan branch around padding. */
  skippingPadding(add: () => void): void {
    const first = this.stages.length;
    add();
    for (let at = first; at < this.stages.length; at++) this.stages[at] = { ...this.stages[at], skipsPadding: true };
  }

  /** Plans both alternatives, of which each call runs one. `condition` is 0 or 1. */
  either(condition: Dim, whenTrue: () => void, otherwise: () => void): true {
    this.when(condition, whenTrue);
    this.when(dims.sub(1, condition), otherwise);
    return true;
  }

  /** What `add` puts in the plan runs only in calls where `condition`, which is 0 or 1, is 1. */
  when(condition: Dim, add: () => void): void {
    const outer = this.#condition;
    this.#condition = dims.mul(outer, condition);
    if (this.#condition !== 0) add();
    this.#condition = outer;
  }
}
