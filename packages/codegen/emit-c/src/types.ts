// How the kernel IR's values are held in C.
//
// Integers narrower than 32 bits are held sign-extended in i32. An i1 is 0 or 1 as a scalar, and a mask of 32 bits in a
// vector. A vector is cut into pieces that fit a register, since compilers keep wider ones in memory.

import { bitWidth, isFloat, type LaneType, type Literal, type ValueType } from '@weft/kernel-ir';
import { registerBits, type Machine } from './machine.ts';

export const ELEMENTS = {
  i8: 'signed char',
  i16: 'short',
  i32: 'int',
  i64: 'long long',
  u32: 'unsigned',
  u64: 'unsigned long long',
  f32: 'float',
  f64: 'double',
  pointer: 'char *',
} as const;

export type Element = keyof typeof ELEMENTS;

export type HeldElement = 'i32' | 'i64' | 'f32' | 'f64' | 'pointer';

export function heldAs(type: LaneType): HeldElement {
  return type === 'i64' || type === 'pointer' || isFloat(type) ? type : 'i32';
}

/** The signed integers that are as wide as those that hold `type`. */
export const integerFor = (type: LaneType): 'i32' | 'i64' => (bitWidth(type) === 64 ? 'i64' : 'i32');

export const unsignedFor = (type: LaneType): 'u32' | 'u64' => (bitWidth(type) === 64 ? 'u64' : 'u32');

/** The lanes in each piece of a value: a power of two. */
export function pieceLanes(machine: Machine, { type, lanes }: ValueType): number {
  if (lanes > 1 && lanes % 4 !== 0) throw new Error(`a vector must have a multiple of four lanes, not ${lanes}`);
  return Math.min(lanes & -lanes, registerBits(machine) / bitWidth(integerFor(type)));
}

/** 0, `step`, 2 `step` and so on, below `end`. */
export const stepsTo = (end: number, step = 1): number[] => Array.from({ length: end / step }, (_, at) => at * step);

/** A scalar constant, which is safe as the operand of any operator. */
export function formatLiteral(type: LaneType, literal: Literal): string {
  if (type === 'pointer') return `((char *)${literal})`;
  if (!isFloat(type)) {
    // C has no negative constants, and the least integer has no positive twin.
    const suffix = type === 'i64' ? 'LL' : '';
    return literal < 0 ? `(~${-BigInt(literal) - 1n}${suffix})` : `${literal}${suffix}`;
  }
  const [value, suffix] = [Number(literal), type === 'f32' ? 'f' : ''];
  if (Number.isNaN(value)) return `__builtin_nan${suffix}("")`;
  if (value < 0 || Object.is(value, -0)) return `(-${formatLiteral(type, -value)})`;
  if (value === Infinity) return `__builtin_inf${suffix}()`;
  return `${value}${/[.e]/.test(`${value}`) ? '' : '.0'}${suffix}`;
}
