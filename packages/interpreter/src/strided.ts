// Loops over the positions of a shape, and copies between strided parts of tensors.
import { elementCount, type Tensor } from '@weft/module-format';
import { bitsOf, stridesOf } from './storage.ts';

/** Visits positions in row-major order. `position` is reused from one visit to the next. */
export function forEachPosition(
  shape: readonly number[],
  visit: (position: readonly number[], ordinal: number) => void,
): void {
  const position = shape.map(() => 0);
  for (let ordinal = 0, count = elementCount(shape); ordinal < count; ordinal++) {
    visit(position, ordinal);
    for (let axis = shape.length - 1; axis >= 0 && ++position[axis] === shape[axis]; axis--) position[axis] = 0;
  }
}

export function offsetOf(position: readonly number[], strides: readonly number[]): number {
  let offset = 0;
  for (let axis = 0; axis < position.length; axis++) offset += position[axis] * strides[axis];
  return offset;
}

/** The elements of a tensor from `offsets` on, `strides` apart. By default, all of them. */
export interface Window {
  readonly tensor: Tensor;
  readonly offsets?: readonly number[];
  readonly strides?: readonly number[];
}

export function copyWindow(target: Window, source: Window, sizes: readonly number[]): void {
  const [to, from] = [target, source].map(({ tensor, offsets = [], strides = [] }) => {
    const dense = stridesOf(tensor.shape);
    const steps = dense.map((stride, axis) => stride * (strides[axis] ?? 1));
    return { bits: bitsOf(tensor), start: offsetOf(offsets, dense), steps, step: steps.at(-1) ?? 1 };
  });
  const length = sizes.at(-1) ?? 1;
  forEachPosition(sizes.slice(0, -1), (row) => {
    const [toRow, fromRow] = [to.start + offsetOf(row, to.steps), from.start + offsetOf(row, from.steps)];
    for (let at = 0; at < length; at++) to.bits[toRow + at * to.step] = from.bits[fromRow + at * from.step];
  });
}
