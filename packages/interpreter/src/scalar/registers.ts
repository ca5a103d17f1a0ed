// The registers of a scalar program, and moves between them and tensors.
import type { ScalarType } from '@weft/ir-core';
import { decodeNarrowFloat, encodeNarrowFloat, type NarrowFloatType, type Tensor } from '@weft/module-format';
import { bitsOf } from '../storage.ts';

export type Step = () => void;

/** Moves one element between a register and this offset in a tensor. */
export type Transfer = (offset: number) => void;

export interface Register {
  readonly type: ScalarType;
  readonly slot: number;
}

/**
 * Eight bytes a slot, seen four ways. Integers of up to 32 bits are sign-extended words, so true is -1. An `index` is a
 * double, which is exact for any size and much faster than a bigint. `f16` and `bf16` are held as singles.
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

  /** Where any register but an `i64` is found as a number. */
  numberAt({ type, slot }: Register): [Int32Array | Float32Array | Float64Array, number] {
    if (type.width === 64) return [this.doubles, slot];
    return [type.kind === 'float' ? this.singles : this.words, 2 * slot];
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
    const [{ words, doubles, longs }, bits, at] = [this, bitsOf(tensor), 2 * slot];
    if (bits instanceof BigInt64Array) {
      if (type.kind === 'index') return (offset) => void (doubles[slot] = Number(bits[offset]));
      return (offset) => void (longs[slot] = bits[offset]);
    }
    if (bits instanceof Int32Array) return (offset) => void (words[at] = bits[offset]);
    const narrow = narrowFloatType(type);
    if (narrow) return (offset) => this.setNarrowBits(narrow, slot, bits[offset]);
    const spare = 32 - type.width;
    return (offset) => void (words[at] = (bits[offset] << spare) >> spare);
  }

  storer({ type, slot }: Register, tensor: Tensor): Transfer {
    const [{ words, doubles, longs }, bits, at] = [this, bitsOf(tensor), 2 * slot];
    if (bits instanceof BigInt64Array) {
      if (type.kind === 'index') return (offset) => void (bits[offset] = BigInt(doubles[slot]));
      return (offset) => void (bits[offset] = longs[slot]);
    }
    if (bits instanceof Int32Array) return (offset) => void (bits[offset] = words[at]);
    const narrow = narrowFloatType(type);
    if (narrow) return (offset) => void (bits[offset] = this.narrowBits(narrow, slot));
    const mask = 2 ** type.width - 1;
    return (offset) => void (bits[offset] = words[at] & mask);
  }

  /** Widens exactly, keeping a NaN's sign and payload. */
  setNarrowBits(type: NarrowFloatType, slot: number, bits: number): void {
    if (type === 'bf16') this.words[2 * slot] = bits << 16;
    else if ((bits & 0x7fff) > 0x7c00)
      this.words[2 * slot] = ((bits & 0x8000) << 16) | 0x7f800000 | ((bits & 0x3ff) << 13);
    else this.singles[2 * slot] = decodeNarrowFloat(type, bits);
  }

  /** Rounds to nearest. It undoes `setNarrowBits` even for a NaN. */
  narrowBits(type: NarrowFloatType, slot: number): number {
    const [value, word] = [this.singles[2 * slot], this.words[2 * slot]];
    if (!Number.isNaN(value)) return encodeNarrowFloat(type, value);
    const [infinity, payload] = type === 'f16' ? [0x7c00, (word >> 13) & 0x3ff] : [0x7f80, (word >> 16) & 0x7f];
    return ((word >> 16) & 0x8000) | (payload === 0 ? encodeNarrowFloat(type, NaN) : infinity | payload);
  }
}

export function narrowFloatType({ text }: ScalarType): NarrowFloatType | undefined {
  return text === 'f16' || text === 'bf16' ? text : undefined;
}

/** One step that takes `steps` in turn. */
export function sequence(steps: readonly Step[]): Step {
  if (steps.length === 1) return steps[0];
  return () => {
    for (let at = 0; at < steps.length; at++) steps[at]();
  };
}
