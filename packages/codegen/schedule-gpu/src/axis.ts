// Several loops that are counted as one, and taken a few neighbouring steps at a time.
import { dims, type Dim } from '@weft/ir-core';
import { collapse, type Index, type Survey } from '@weft/schedule-core';
import { range } from './sizes.ts';
import type { Point, ThreadWriter } from './thread-writer.ts';

/** A point whose index is along some of a nest's loops. */
export interface Step extends Point {
  readonly loops: readonly number[];
}

export class Axis {
  readonly size: Dim;

  /** `expand` turns a position among `extents` into one among the loops. */
  constructor(
    readonly loops: readonly number[],
    readonly extents: readonly Dim[],
    private readonly expand: (index: Index) => Index = (index) => index,
  ) {
    this.size = dims.product(extents);
  }

  /** Some loops of a nest, with those merged that all of the survey's accesses walk as one. That saves dividing. */
  static merging(loops: readonly number[], extents: readonly Dim[], probes: Index, survey: Survey): Axis {
    const pick = (list: readonly Dim[]): Dim[] => loops.map((loop) => list[loop]);
    const merged = collapse(pick(extents), pick(probes), survey);
    return new Axis(loops, merged.extents, merged.expand);
  }

  /** The same count, with its last loop in panels of `width`. The last panel is taken to be whole. */
  inPanels(width: number): Axis {
    const panels = dims.ceilDiv(this.extents[this.extents.length - 1], width);
    return new Axis(this.loops, [...this.extents.slice(0, -1), panels, width], (index) =>
      this.expand([...index.slice(0, -2), dims.weightedSum(index.slice(-2), [width, 1])]),
    );
  }

  at(k: ThreadWriter, position: Dim): Step {
    return this.block(k, position, 1)[0];
  }

  /** The steps from `block * count` on. Where the extents allow, they differ by constants, so their accesses can merge. */
  block(k: ThreadWriter, block: Dim, count: number): Step[] {
    const sizes = this.#sizesOf(count);
    if (!sizes) return range(count).map((at) => this.at(k, dims.add(dims.mul(block, count), at)));
    const { index: corner, isInside } = k.locate(
      block,
      this.extents.map((extent, axis) => dims.floorDiv(extent, sizes[axis])),
    );
    return pointsOfBlock(k, corner, sizes, this.extents).map((index) => ({
      loops: this.loops,
      index: this.expand(index),
      isInside,
    }));
  }

  /** Whether it is made of whole blocks of `count`. */
  divides(count: number): boolean {
    return this.#sizesOf(count) !== undefined;
  }

  #sizesOf(count: number): number[] | undefined {
    const sizes = this.extents.map(() => 1);
    for (let axis = sizes.length - 1; axis >= 0 && count > 1; axis--) {
      const extent = this.extents[axis];
      if (dims.mod(extent, count) === 0) sizes[axis] = count;
      else if (typeof extent === 'number' && count % extent === 0) sizes[axis] = extent;
      else return undefined;
      count /= sizes[axis];
    }
    return count === 1 ? sizes : undefined;
  }
}

/** In row-major order. `corner` counts blocks. */
export function pointsOfBlock(
  k: ThreadWriter,
  corner: Index,
  sizes: readonly number[],
  extents: readonly Dim[],
): Index[] {
  return sizes.reduce<Index[]>(
    (points, size, axis) =>
      points.flatMap((point) =>
        range(size).map((at) => [...point, k.below(dims.add(dims.mul(corner[axis], size), at), extents[axis])]),
      ),
    [[]],
  );
}

/** The point, among so many loops, that some steps give. Any other loop is at zero. */
export function join(k: ThreadWriter, loopCount: number, ...steps: readonly Step[]): Point {
  const index = Array<Dim>(loopCount).fill(0);
  for (const step of steps) step.loops.forEach((loop, at) => (index[loop] = step.index[at]));
  return { index, isInside: steps.reduce((all, { isInside }) => k.b.and(all, isInside), k.b.constant('i1', 1)) };
}
