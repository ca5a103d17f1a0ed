// Random windows for pooling and convolution.
import type { Random } from '../random.ts';
import { derived, leastOf, type Size } from './sizes.ts';

export interface Window {
  readonly size: number;
  readonly stride: number;
  readonly low: number;
  readonly high: number;
  readonly baseDilation: number;
  readonly dilation: number;
}

export const UNIT_WINDOW: Window = { size: 1, stride: 1, low: 0, high: 0, baseDilation: 1, dilation: 1 };

/** Its padding may be negative, and it may not fit. */
export function anyWindow(random: Random, axisSize: Size): Window {
  const length = leastOf(axisSize);
  const size = Math.min(random.pick([1, 2, 3, 3, 3, 5, Math.min(length, 8) || 1]), length + 1);
  const [low, high] = [0, 1].map(() => random.pick([0, 0, size >> 1, size >> 1, length > 4 ? -1 : 1]));
  const [baseDilation, dilation] = [0, 1].map(() => (length > 4 && random.chance(0.12) ? 2 : 1));
  return { size, stride: random.pick([1, 1, 1, 2, 2, 3]), low, high, baseDilation, dilation };
}

export function windowCount(length: Size, { size, stride, low, high, baseDilation, dilation }: Window): Size {
  return derived([length], (n) => {
    const padded = low + (n === 0 ? 0 : (n - 1) * baseDilation + 1) + high;
    return Math.max(0, Math.floor((padded - ((size - 1) * dilation + 1)) / stride) + 1);
  });
}
