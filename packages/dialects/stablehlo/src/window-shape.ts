// The shape that sliding a window gives, for convolutions and window reductions alike.
import type { Padding } from './attributes.ts';
import { ifStatic, type Constraints } from './constraints.ts';

export interface WindowAttributes {
  readonly window_strides?: readonly number[];
  readonly padding?: Padding;
  readonly base_dilations?: readonly number[];
  readonly window_dilations?: readonly number[];
}

/** Checks the attributes, and gives the number of places of a window of `sizes` along each axis of `shape`. */
export function windowCounts(
  check: Constraints,
  shape: readonly number[],
  sizes: readonly number[],
  { window_strides, padding, base_dilations, window_dilations }: WindowAttributes,
): number[] {
  check.positive('window strides', window_strides, shape.length);
  check.positive('input dilations', base_dilations, shape.length);
  check.positive('window dilations', window_dilations, shape.length);
  check.count('padding', padding, shape.length);
  const dilated = (size: number, dilation = 1): number => (size === 0 ? 0 : (size - 1) * dilation + 1);
  return shape.map((_, axis) =>
    ifStatic([shape[axis], sizes[axis]], (size, window) => {
      const [low, high] = padding?.[axis] ?? [0, 0];
      const padded = low + dilated(size, base_dilations?.[axis]) + high;
      const slack = padded - dilated(window, window_dilations?.[axis]);
      return padded === 0 || slack < 0 ? 0 : Math.floor(slack / (window_strides?.[axis] ?? 1)) + 1;
    }),
  );
}
