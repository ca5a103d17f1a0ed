// Finds where a contraction's operands lie, and how their elements reach the type of the sum.
import { isWidening, matchCombiner, type LoopNest } from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { dims, loop, type Dim, type Value } from '@weft/ir-core';
import { bitWidth, computeType, type NumberType } from '@weft/kernel-ir';
import type { Dispatch } from '../dispatch/dispatch.ts';
import { offsetAt, storageOf, strideAlong, type View } from '../dispatch/views.ts';
import { range, type Widening } from './factor.ts';
import type { Strides } from './matrices.ts';

export interface Operand extends Strides {
  /** Its offset is that of the element which the first step of the loops reads. */
  readonly view: View;
}

/** Sums of narrow integers wrap to the same bits when they are taken in 32. */
export function sumTypeOf(nest: LoopNest): NumberType | undefined {
  const { result } = nest.op;
  const type = computeType(storageOf(result));
  if (type === 'i1' || result.tensorType.element.kind === 'index') return undefined;
  return bitWidth(type) < 32 ? 'i32' : type;
}

/** An input that is in memory, and that each loop walks in even steps, or else the last parallel loop in panels. */
export function operandOf(
  dispatch: Dispatch,
  nest: LoopNest,
  input: number,
  sum: NumberType,
  width: number,
): Operand | undefined {
  const { value, map } = nest.inputs[input];
  const view = dispatch.viewOf(value);
  if (!view) return undefined;
  const column = nest.parallelCount - 1;
  const across = map.results.indexOf(dims.floorDiv(loop(column), width));
  const within = map.results.indexOf(dims.mod(loop(column), width));
  const isPacked = within >= 0 && dispatch.shapeOf(value)[within] === width;
  const index = map.results.map((result, axis) =>
    !isPacked ? result : axis === within ? loop(column) : axis === across ? 0 : result,
  );
  if (isPacked && index.some((result, axis) => axis !== within && strideAlong(result, loop(column)) !== 0))
    return undefined;
  const offset = offsetAt(view, index);
  const byLoop = range(nest.loopCount).map((position) => strideAlong(offset, loop(position)));
  if (!byLoop.every((stride): stride is Dim => stride !== undefined)) return undefined;
  return {
    view: { ...view, offset: offsetAt(view, map.apply(byLoop.map(() => 0))) },
    factor: { storage: view.storage, widenings: wideningsOf(nest, input), sum },
    byLoop,
    panels: isPacked ? { loop: column, width, stride: across < 0 ? 0 : view.strides[across] } : undefined,
  };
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
