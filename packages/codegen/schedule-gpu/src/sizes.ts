// Arithmetic on the sizes by which templates choose their shapes.
import { dims, type Dim } from '@weft/ir-core';

/** What a dynamic size is taken to be, where a choice can't wait for the call. */
const TYPICAL_SIZE = 32;

export function guess(size: Dim): number {
  return Number(dims.substitute(size, (atom) => Math.min(TYPICAL_SIZE, dims.bounds(dims.ofAtom(atom)).max)));
}

/** With each dynamic factor at 1, as a batch often is. Too few threads cost far more than too many. */
export function least(size: Dim): number {
  return Math.max(Number(dims.substitute(size, () => 1)), 1);
}

/** Whether `size` is at least `bound`, as 0 or 1. */
export function reaches(size: Dim, bound: number): Dim {
  return dims.less(Math.ceil(bound) - 1, size);
}

/** The least power of two that is at least `wanted`, from 1 up to `most`. */
export function powerOfTwo(wanted: number, most = Infinity): number {
  return Math.min(2 ** Math.ceil(Math.log2(Math.max(wanted, 1))), most);
}

export function clamp(size: Dim, low: number, high: number): Dim {
  return dims.max(dims.min(size, high), low);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, at) => at);
}

/** `list`, cut into pieces of `length`. */
export function chunks<T>(list: readonly T[], length: number): T[][] {
  return range(Math.ceil(list.length / length)).map((at) => list.slice(at * length, (at + 1) * length));
}
