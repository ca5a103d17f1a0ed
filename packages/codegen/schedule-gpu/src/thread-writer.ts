// The writer of a GPU kernel, which is the code of one thread.
import { dims, type Dim } from '@weft/ir-core';
import type { GpuParameters, KernelBuilder, Value } from '@weft/kernel-ir';
import { KernelWriter, unflatten, type Evaluation, type Index, type Output, type View } from '@weft/schedule-core';
import type { Stage } from './plan.ts';

/** A position that is always valid. Past the end of its loops it repeats another, and must have no effect. */
export interface Point {
  readonly index: Index;
  readonly isInside: Value;
}

export class ThreadWriter extends KernelWriter {
  override readonly avoidsBranches: boolean;
  readonly group: Dim;
  readonly thread: Dim;
  readonly threads: number;
  /** Those of the stage's round. */
  readonly constants: readonly Value[];
  /** Undefined in the variant of a kernel that does without subgroups. */
  readonly subgroupSize: Value | undefined;

  constructor(
    { dispatch, groups, threads, skipsPadding }: Stage,
    b: KernelBuilder,
    parameters: GpuParameters,
    hasSubgroups: boolean,
  ) {
    super(dispatch, b, parameters);
    this.avoidsBranches = !skipsPadding;
    this.group = groups === 1 ? 0 : this.counter(parameters.group, groups);
    this.thread = this.counter(parameters.thread, threads);
    this.threads = threads;
    this.constants = parameters.scalars.slice(dispatch.scalars.length);
    this.subgroupSize = hasSubgroups ? parameters.subgroupSize : undefined;
    for (const binding of dispatch.inputBindings) b.assumeConstant(this.pointer(binding));
  }

  override address({ binding }: View, offset: Dim): [pointer: Value, index: Value] {
    return [this.pointer(binding), this.value(offset)];
  }

  /** Whether `position`, which is not negative, is below `size`. */
  isBelow(position: Dim, size: Dim): Value {
    return this.isWithin(position, size) ? this.b.constant('i1', 1) : this.b.lt(this.value(position), this.value(size));
  }

  /** The coordinates of `position`, which is within the product of `extents`, in row-major order. */
  split(position: Dim, extents: readonly Dim[]): Dim[] {
    const long = extents.filter((extent) => extent !== 1);
    const coordinates = unflatten(
      this.b,
      this.value(position),
      long.map((extent) => this.value(extent)),
    );
    return extents.map((extent) => (extent === 1 ? 0 : this.counter(coordinates.shift() as Value, extent)));
  }

  /** As `split`, for a position that may be past the end, which is not at zero. */
  locate(position: Dim, extents: readonly Dim[]): Point {
    const size = dims.product(extents);
    const isInside = this.isBelow(position, size);
    const safe = isInside.literal
      ? position
      : this.symbol(this.b.min(this.value(position), this.value(dims.sub(size, 1))));
    return { index: this.split(safe, extents), isInside };
  }

  /** Computes the outputs at all the points before it stores any, so that neighbours share their loads and their stores. */
  storeAll(evaluation: Evaluation, points: readonly Point[], outputs: readonly Output[] = this.dispatch.outputs): void {
    if (outputs.length === 0) return;
    const values = new Map(
      points.map((point) => [point, outputs.map(({ value }) => evaluation.element(value, point.index))]),
    );
    for (const run of runsOf(points)) {
      this.b.when(run[0].isInside, () => {
        for (const point of run)
          values.get(point)?.forEach((value, at) => this.store(outputs[at].view, point.index, value));
      });
    }
  }
}

/** Cuts points into runs that are all inside, or all not. */
export function runsOf<P extends Point>(points: readonly P[]): P[][] {
  const runs: P[][] = [];
  for (const point of points) {
    if (runs.at(-1)?.[0].isInside === point.isInside) runs[runs.length - 1].push(point);
    else runs.push([point]);
  }
  return runs;
}
