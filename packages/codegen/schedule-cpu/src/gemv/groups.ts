// Cuts the depth of a product into groups of steps. Each is summed from zero, and has one scale and one zero point.
import { dims, type Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import type { Index, KernelWriter } from '@weft/schedule-core';
import { unflatten } from '@weft/schedule-core';
import type { Loops } from '../contraction/matrices.ts';

export interface Group {
  readonly number: Value;
  /** How many steps come before it. */
  readonly start: Value;
  readonly turns: Value;
  /** The counters of the loops, for one step of a turn. */
  at(turn: Dim, place: Dim): Index;
}

export interface Grouping {
  /** The steps in a turn. It divides the last loop, and takes its place if they are equal and not 1. */
  readonly span: number;
  /** Whether a group runs along the last of the loops that are left. If not, it is one turn. */
  readonly hasRun: boolean;
  readonly mostSteps: number;
}

export class Groups {
  readonly span: number;
  /** The turns in the loop that groups run along. */
  readonly run: number;
  readonly count: number;
  readonly steps: number;
  private readonly outer: readonly number[];
  private readonly mostTurns: number;
  private readonly groupsInRun: number;
  private readonly spansLoop: boolean;
  private readonly hasRun: boolean;

  constructor({ extents: all, k }: Loops, { span, hasRun, mostSteps }: Grouping) {
    const extents = k.map((loop) => Number(all[loop]));
    this.span = span;
    this.spansLoop = span > 1 && extents.at(-1) === span;
    const outer = this.spansLoop ? extents.slice(0, -1) : extents.with(-1, extents[k.length - 1] / span);
    this.hasRun = hasRun && outer.length > 0;
    this.run = (this.hasRun && outer.pop()) || 1;
    this.outer = outer;
    this.mostTurns = Math.min(this.run, mostSteps / span);
    this.groupsInRun = Math.ceil(this.run / this.mostTurns);
    this.count = outer.reduce((count, extent) => count * extent, this.groupsInRun);
    this.steps = extents.reduce((count, extent) => count * extent, 1);
  }

  fold(
    k: KernelWriter,
    initial: readonly Value[],
    next: (group: Group, carried: readonly Value[]) => readonly Value[],
  ): readonly Value[] {
    const [{ b }, { outer, run, mostTurns, groupsInRun, span }] = [k, this];
    return b.for(0, this.count, 1, initial, (number, carried) => {
      const runs = outer.length > 0 ? b.divU(number, groupsInRun) : b.index(0);
      const first = b.mul(b.sub(number, b.mul(runs, groupsInRun)), mostTurns);
      const sizes = outer.map((extent) => b.index(extent));
      const counters = unflatten(b, runs, sizes).map((at, axis) => k.counter(at, outer[axis]));
      const offset = k.counter(first, (groupsInRun - 1) * mostTurns + 1);
      const group: Group = {
        number,
        start: b.mul(b.add(b.mul(runs, run), first), this.span),
        turns: run % mostTurns === 0 ? b.index(mostTurns) : b.min(b.sub(run, first), mostTurns),
        at: (turn, place) => {
          const turns = this.hasRun ? [...counters, dims.add(offset, turn)] : counters;
          return this.spansLoop
            ? [...turns, place]
            : turns.with(-1, dims.add(dims.mul(turns[turns.length - 1], span), place));
        },
      };
      return next(group, carried);
    });
  }

  /** A symbol for the first of `lanes` turns of a group. */
  turnAt(k: KernelWriter, turn: Value, lanes = 1): Dim {
    return k.counter(turn, this.mostTurns - lanes + 1);
  }
}
