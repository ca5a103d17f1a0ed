// Finds where a contraction's operands lie, and how their elements reach the type of the sum.
import { isWidening, matchCombiner, type LoopNest } from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { dims, loop, type Dim, type Value } from '@weft/ir-core';
import type { NumberType } from '@weft/kernel-ir';
import { offsetAt, paddingOf, storageOf, strideAlong, type Dispatch, type View } from '@weft/schedule-core';
import { Border } from './border.ts';
import { range, type Factor, type Widening } from './factor.ts';
import type { Strides } from './matrices.ts';

export interface Operand extends Strides {
  /** Its offset is that of the element which the first step of the loops reads. */
  readonly view: View;
}

/**
 * An input that is in memory, perhaps but for its padding, and that each loop walks in even steps, or else the last
 * parallel loop in panels. `lanes` are the parallel loops that are its own.
 */
export function operandOf(
  dispatch: Dispatch,
  nest: LoopNest,
  input: number,
  lanes: readonly number[],
  sum: NumberType,
  width: number,
): Operand | undefined {
  const access = nest.inputs[input];
  const padding = paddingOf(dispatch, access.value);
  const value = padding?.source ?? access.value;
  const indices = padding?.within(access.map.results) ?? access.map.results;
  const view = dispatch.viewOf(value);
  if (!view) return undefined;
  const column = nest.parallelCount - 1;
  const across = indices.indexOf(dims.floorDiv(loop(column), width));
  const within = indices.indexOf(dims.mod(loop(column), width));
  const isPacked = within >= 0 && dispatch.shapeOf(value)[within] === width;
  const index = indices.map((result, axis) =>
    !isPacked ? result : axis === within ? loop(column) : axis === across ? 0 : result,
  );
  if (isPacked && index.some((result, axis) => axis !== within && strideAlong(result, loop(column)) !== 0))
    return undefined;
  const offset = offsetAt(view, index);
  const byLoop = range(nest.loopCount).map((position) => strideAlong(offset, loop(position)));
  if (!byLoop.every((stride): stride is Dim => stride !== undefined)) return undefined;
  const border = padding && !isPacked ? Border.of(dispatch, nest, padding, index, view, lanes) : undefined;
  if (padding && !border) return undefined;
  const first = access.map.apply(byLoop.map(() => 0));
  return {
    view: { ...view, offset: offsetAt(view, padding?.within(first) ?? first) },
    factor: { ...factorOf(nest, input, sum), filler: padding?.filler },
    border,
    byLoop,
    panels: isPacked ? { loop: column, width, stride: across < 0 ? 0 : view.strides[across] } : undefined,
  };
}

export function factorOf(nest: LoopNest, input: number, sum: NumberType): Factor {
  return { storage: storageOf(nest.inputs[input].value), widenings: wideningsOf(nest, input), sum };
}

function wideningsOf(nest: LoopNest, input: number): Widening[] {
  const stepsTo = (value: Value): Widening[] | undefined => {
    const op = value.definingOp;
    if (!op || !isWidening(op.definition)) return value === nest.op.body.arguments[input] ? [] : undefined;
    const step = { to: storageOf(value), unsigned: arith.extui.is(op) || arith.uitofp.is(op) };
    return stepsTo(op.operands[0])?.concat(step);
  };
  const factors = matchCombiner(nest, 0)?.term.definingOp?.operands ?? [];
  return factors.flatMap((factor) => stepsTo(factor) ?? []);
}
