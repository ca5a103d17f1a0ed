// Reads a convolution's padded image where it lies, unpadded. Each tap along each padded axis has a bit. A step of the
// depth is marked with the bits of its own taps, and a lane with those of the taps that fall outside the image from there.
// So an element is padding just where its two marks share a bit.
import type { LoopNest } from '@weft/dialect-linalg';
import { dims, loop, type Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { lengthOf, strideAlong, unflatten } from '@weft/schedule-core';
import type { Dispatch, Index, KernelWriter, Padding, View } from '@weft/schedule-core';
import { range } from './factor.ts';

const MARK_BITS = 32;

interface PaddedAxis {
  /** The position in the image, over the loops. */
  readonly index: Dim;
  readonly size: Dim;
  /** The loop over its taps, if it has one. */
  readonly tap: number | undefined;
  readonly tapCount: number;
  readonly firstBit: number;
}

export class Border {
  private constructor(
    private readonly axes: readonly PaddedAxis[],
    private readonly extents: readonly Dim[],
    private readonly lanes: readonly number[],
    /** How many elements the image's binding has. */
    readonly length: Dim,
  ) {}

  /** Undefined unless the marks fit a word, and the padded axes depend on no parallel loop but those in `lanes`. */
  static of(
    dispatch: Dispatch,
    nest: LoopNest,
    padding: Padding,
    index: Index,
    view: View,
    lanes: readonly number[],
  ): Border | undefined {
    const [extents, shape] = [dispatch.extentsOf(nest), dispatch.shapeOf(padding.source)];
    const axes: PaddedAxis[] = [];
    let firstBit = 0;
    for (const axis of padding.axes) {
      const loops = range(nest.loopCount).filter((position) => strideAlong(index[axis], loop(position)) !== 0);
      const [tap, ...others] = loops.filter((position) => !lanes.includes(position));
      const tapCount = tap === undefined ? 1 : extents[tap];
      if (others.length > 0 || tap < nest.parallelCount || typeof tapCount !== 'number') return undefined;
      axes.push({ index: index[axis], size: shape[axis], tap, tapCount, firstBit });
      firstBit += tapCount;
    }
    return firstBit <= MARK_BITS ? new Border(axes, extents, lanes, lengthOf(view, shape)) : undefined;
  }

  /** Whether marks change along a loop that is summed. */
  variesAlong(position: number): boolean {
    return this.axes.some(({ tap }) => tap === position);
  }

  laneMark(k: KernelWriter, position: Value): Value {
    const { b } = k;
    const point = this.pointAt(k, this.lanes, position);
    const bits = this.axes.flatMap(({ index, size, tap, tapCount, firstBit }) =>
      range(tapCount).map((step) => {
        const place = dims.substitute(index, (atom) => (atom.source === tap ? step : point.get(atom.source)));
        return b.select(b.apply('ltU', k.value(place), k.value(size)), b.index(0), b.index(1 << (firstBit + step)));
      }),
    );
    return bits.reduce((mark, bit) => b.or(mark, bit), b.index(0));
  }

  /** The depth counts through `loops`. */
  stepMark(k: KernelWriter, loops: readonly number[], position: Value): Value {
    const point = this.pointAt(k, loops, position);
    const bits = this.axes.map(({ tap, firstBit }) =>
      k.b.shl(k.b.index(1), k.value(dims.add(point.get(tap) ?? 0, firstBit))),
    );
    return bits.reduce((mark, bit) => k.b.or(mark, bit), k.b.index(0));
  }

  private pointAt(k: KernelWriter, loops: readonly number[], position: Value): Map<unknown, Dim> {
    const extents = loops.map((each) => k.value(this.extents[each]));
    return new Map(unflatten(k.b, position, extents).map((at, axis) => [loops[axis], k.symbol(at)]));
  }
}
