// Evenly spaced numbers, and identity matrices.
import { dims, f64, i32, type Dim } from '@weft/ir-core';
import { isIntegral, type ElementType } from '../element-types.ts';
import { generate, map } from '../ops/elementwise.ts';
import { readIntegers } from '../read-back.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';

/** How many steps from `start` stay short of `limit`. Each has rank 0. Integers that are sizes give a formula. */
export function stepCount(start: Tensor, limit: Tensor, step: Tensor): Dim {
  const { builder } = start;
  const explain = (): string => 'the step of a range must not be zero';
  if ([start, limit, step].every(({ type }) => isIntegral(type))) {
    const [from, to, by] = [start, limit, step].map((bound) => readIntegers(bound)[0]);
    const magnitude = dims.max(by, dims.mul(by, -1));
    builder.requireAtMost(1, magnitude, explain);
    const distance = dims.mul(dims.sub(to, from), dims.sub(dims.mul(dims.less(0, by), 2), 1));
    return dims.ceilDiv(builder.isAtMost(0, distance) ? distance : dims.max(distance, 0), dims.max(magnitude, 1));
  }
  const operands = [start, limit, step].map((bound) => bound.convert(f64));
  const [count] = readIntegers(
    map(operands, (from, to, by) => by.eq(0).select(-1, to.sub(from).div(by).ceil().max(0).convert(i32))),
  );
  builder.requireAtMost(0, count, explain);
  return dims.max(count, 0);
}

/** `start + i * step` for each `i` below `count`, computed in the type of those two and given in `type`. */
export function progression(start: Tensor, step: Tensor, count: Dim, type: ElementType = start.type): Tensor {
  return generate(start.builder, [count], ([i]) => {
    const [first, stride, steps] = [start.at([]), step.at([]), i.convert(start.type)];
    const offset = Number(stride.constant) === 1 ? steps : steps.mul(stride);
    return (Number(first.constant) === 0 ? offset : first.add(offset)).convert(type);
  });
}

/** Ones on the diagonal that is `offset` above the main one. */
export function eye(builder: TensorBuilder, rows: Dim, columns: Dim, type: ElementType, offset = 0): Tensor {
  const reachable = Math.max(-dims.MAX_SIZE, Math.min(offset, dims.MAX_SIZE));
  return generate(builder, [rows, columns], ([row, column]) => column.sub(row).eq(reachable).convert(type));
}
