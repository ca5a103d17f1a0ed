// The registers of a scalar program, and moves between them and tensors.
import type { ScalarType } from '@weft/ir-core';
import { decodeNarrowFloat, encodeNarrowFloat, isNarrowFloat, NARROW_FLOATS } from '@weft/module-format';
import type { NarrowFloatType, Tensor } from '@weft/module-format';
import { bitsOf } from '../storage.ts';

/** The payload of a plain NaN in a single. */
const QUIET = 1 << 22;

export type Step = () => void;

/** Moves one element between a register and this offset in a tensor. */
export type Transfer = (offset: number) => void;

export interface Register {
  readonly type: ScalarType;
  readonly slot: number;
}

/**
 * Eight bytes a slot, seen four ways. Integers of up to 32 bits are sign-extended words, so true is -1. An `index` is an
 * `i64`. Narrow floats are held as singles.
 */
export class Registers {
  readonly words: Int32Array;
  readonly singles: Float32Array;
  readonly doubles: Float64Array;
  readonly longs: BigInt64Array;
  private used = 0;

  constructor(capacity: number) {
    const buffer = new ArrayBuffer(8 * capacity);
    this.words = new Int32Array(buffer);
    this.singles = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.longs = new BigInt64Array(buffer);
  }

  allocate(type: ScalarType): Register {
    return { type, slot: this.used++ };
  }

  /** Where any register but a 64-bit integer is found as a number. */
  numberAt({ type, slot }: Register): [Int32Array | Float32Array | Float64Array, number] {
    if (type.width === 64) return [this.doubles, slot];
    return [type.kind === 'float' ? this.singles : this.words, 2 * slot];
  }

  /** A 64-bit integer as a number, which is exact up to 2^53, and much quicker to make than a bigint. */
  longAt(slot: number): number {
    return this.words[2 * slot + 1] * 2 ** 32 + (this.words[2 * slot] >>> 0);
  }

  /** `value` must be a safe integer. */
  setLong(slot: number, value: number): void {
    this.words[2 * slot] = value;
    this.words[2 * slot + 1] = Math.floor(value / 2 ** 32);
  }

  /** Copies all the bits. */
  move(target: Register, source: Register): Step {
    const [{ words }, to, from] = [this, 2 * target.slot, 2 * source.slot];
    return () => {
      words[to] = words[from];
      words[to + 1] = words[from + 1];
    };
  }

  loader({ type, slot }: Register, tensor: Tensor): Transfer {
    const [{ words, longs }, bits, at] = [this, bitsOf(tensor), 2 * slot];
    if (bits instanceof BigInt64Array) return (offset) => void (longs[slot] = bits[offset]);
    if (bits instanceof Int32Array) return (offset) => void (words[at] = bits[offset]);
    const narrow = narrowFloatType(type);
    if (narrow) return (offset) => this.setNarrowBits(narrow, slot, bits[offset]);
    const spare = 32 - type.width;
    return (offset) => void (words[at] = (bits[offset] << spare) >> spare);
  }

  storer({ type, slot }: Register, tensor: Tensor): Transfer {
    const [{ words, longs }, bits, at] = [this, bitsOf(tensor), 2 * slot];
    if (bits instanceof BigInt64Array) return (offset) => void (bits[offset] = longs[slot]);
    if (bits instanceof Int32Array) return (offset) => void (bits[offset] = words[at]);
    const narrow = narrowFloatType(type);
    if (narrow) return (offset) => void (bits[offset] = this.narrowBits(narrow, slot));
    const mask = 2 ** type.width - 1;
    return (offset) => void (bits[offset] = words[at] & mask);
  }

  /** Widens exactly, keeping a NaN's sign and payload. */
  setNarrowBits(type: NarrowFloatType, slot: number, bits: number): void {
    const value = decodeNarrowFloat(type, bits);
    if (!Number.isNaN(value)) {
      this.singles[2 * slot] = value;
      return;
    }
    const { mantissaBits, specials, signBit } = NARROW_FLOATS[type];
    const payload = specials === 'ieee' ? bits << (23 - mantissaBits) : QUIET;
    this.words[2 * slot] = (bits & signBit ? 1 << 31 : 0) | 0x7f800000 | (payload & 0x7fffff);
  }

  /** Rounds to nearest. It undoes `setNarrowBits` even for a NaN. */
  narrowBits(type: NarrowFloatType, slot: number): number {
    const [value, word] = [this.singles[2 * slot], this.words[2 * slot]];
    if (!Number.isNaN(value)) return encodeNarrowFloat(type, value);
    const { mantissaBits, specials, signBit, overflow, nan } = NARROW_FLOATS[type];
    const payload = specials === 'ieee' ? (word & 0x7fffff) >> (23 - mantissaBits) : 0;
    return (word < 0 ? signBit : 0) | (payload === 0 ? nan : overflow | payload);
  }
}

export function narrowFloatType({ text }: ScalarType): NarrowFloatType | undefined {
  return isNarrowFloat(text) ? text : undefined;
}

/** One step that takes `steps` in turn. */
export function sequence(steps: readonly Step[]): Step {
  if (steps.length === 1) return steps[0];
  return () => {
    for (let at = 0; at < steps.length; at++) steps[at]();
  };
}
