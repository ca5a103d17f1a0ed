// A `tensor.pad` in a dispatch. It lies nowhere: a kernel reads its source, and masks the positions outside that.
import type { Access } from '@weft/dialect-linalg';
import { arith, joinMixed, tensor } from '@weft/dialect-standard';
import { dims, loop, UnsupportedError, type Dim, type ScalarAttribute, type Value } from '@weft/ir-core';
import type { Dispatch } from './dispatch.ts';
import { positionInWhole, strideAlong, type Index } from './views.ts';

/** A pad, as a kernel needs to know it. */
export interface Padding {
  readonly source: Value;
  readonly filler: ScalarAttribute;
  /** The axes of the source that are padded. */
  readonly axes: readonly number[];
  /** The position in the source, which along those axes may be outside it. */
  within(index: Index): Dim[];
}

/** Undefined unless `value` is a pad, or a slice of one. */
export function paddingOf(dispatch: Dispatch, value: Value): Padding | undefined {
  const op = value.definingOp;
  if (op && tensor.extractSlice.is(op)) {
    const whole = paddingOf(dispatch, op.operands[0]);
    return whole && { ...whole, within: (index) => whole.within(positionInWhole(dispatch.windowOf(op), index)) };
  }
  const pad = tensor.pad.match(value);
  if (!pad) return undefined;
  const filler = arith.constant.match(op?.body.terminator.operands[0])?.value;
  if (!filler || filler.kind === 'dense') {
    const note = 'run iree-flow-pad-tensor-to-subtensor-insert first';
    throw new UnsupportedError('a kernel can pad only with a constant', value.location, [note]);
  }
  const low = joinMixed(pad.static_low, pad.low).map((each) =>
    typeof each === 'number' ? each : dispatch.integerOf(each),
  );
  return {
    source: pad.source,
    filler,
    axes: [...low.keys()].filter((axis) => low[axis] !== 0 || pad.static_high[axis] !== 0),
    within: (index) => index.map((position, axis) => dims.sub(position, low[axis])),
  };
}

/** Whether no loop steps backwards or unevenly, so that the first and last steps bound what is read. */
export function movesForward({ map }: Access): boolean {
  const strides = map.results.flatMap((result) => [...map.usedLoops].map((at) => strideAlong(result, loop(at))));
  return strides.every((stride) => typeof stride === 'number' && stride >= 0);
}
