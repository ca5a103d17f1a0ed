// Merges neighbouring loops that every access walks as one, so that vectors run across the ends of short rows.
import { dims, type Dim } from '@weft/ir-core';
import type { Survey } from './survey.ts';
import { strideAlong, type Index } from './views.ts';

const LONGEST_LOOP = 2 ** 31 - 1;

/** A loop nest after its loops have been merged. */
export interface Collapsed {
  readonly extents: readonly Dim[];
  /** The probe of the innermost original loop in each merged one. Strides along it are those along the merged loop. */
  readonly probes: Index;
  /**
   * A position in the original loops that touches the same memory. The innermost of each merged run takes the whole
   * count, past its own extent, and the others stay at zero: no division is needed.
   */
  readonly expand: (index: Index) => Dim[];
}

/** `survey` must have been made at `probes`. Loops of one step are dropped. */
export function collapse(extents: readonly Dim[], probes: Index, { reads, writes }: Survey): Collapsed {
  const touches = [...reads, ...writes];
  const runs: { axis: number; extent: Dim }[] = [];
  const continues = (outer: number, inner: number): boolean =>
    touches.every(({ offset }) => {
      const stride = strideAlong(offset, probes[inner]);
      return stride !== undefined && strideAlong(offset, probes[outer]) === dims.mul(stride, extents[inner]);
    });
  // A run that walks through memory is no longer than a tensor. Any other could outgrow a 32-bit counter.
  const staysCountable = (length: Dim, inner: number): boolean =>
    dims.isAtMost(length, LONGEST_LOOP) || touches.some(({ offset }) => strideAlong(offset, probes[inner]) !== 0);
  extents.forEach((extent, axis) => {
    if (extent === 1) return;
    const last = runs.at(-1);
    const merged = dims.mul(last?.extent ?? 1, extent);
    if (last && continues(last.axis, axis) && staysCountable(merged, axis))
      Object.assign(last, { axis, extent: merged });
    else runs.push({ axis, extent });
  });
  const axes = runs.map(({ axis }) => axis);
  return {
    extents: runs.map(({ extent }) => extent),
    probes: axes.map((axis) => probes[axis]),
    expand: (index) => extents.map((_, axis) => index[axes.indexOf(axis)] ?? 0),
  };
}
