// Rounds float constants to another type.
import { byteWidth, DenseElements, f16, f32, f64, floatFromBits, floatToBits, scalarAttribute } from '@weft/ir-core';
import type { FloatType, TensorType, Use } from '@weft/ir-core';
import { encodeNarrowFloat } from '@weft/module-format';
import { convertType, type Constant } from './conversion.ts';
import type { Node } from './dataflow.ts';
import { misfit } from './misfit.ts';

export interface FloatDemotion {
  readonly from: FloatType;
  readonly to: FloatType;
  /** The greatest finite value of each type, and the least positive one of the new. */
  readonly oldGreatest: number;
  readonly greatest: number;
  readonly least: number;
  /** Below this, the new type has fewer digits. */
  readonly leastNormal: number;
  /** Whether everyday numbers, such as counts and masks, are beyond the new type's range, and must be put up with. */
  readonly isLenient: boolean;
}

export function floatDemotion(from: FloatType, to: FloatType): FloatDemotion {
  const [oldGreatest, greatest] = [from, to].map((type) => floatFromBits(floatToBits(Infinity, type) - 1n, type));
  // The bits of infinity are those of the exponent.
  const exponent = floatToBits(Infinity, to);
  const [least, leastNormal] = [1n, exponent & -exponent].map((bits) => floatFromBits(bits, to));
  return { from, to, oldGreatest, greatest, least, leastNormal, isLenient: to === f16 };
}

/** What programs in f32 write for a score that attention must ignore. */
const MASK = -1e9;

/** A `limit` is at the end of the old type's range, and stands for the end of any. JAX masks with -0.7 of it. */
export function standingOf(value: number, demotion: FloatDemotion): 'fits' | 'tiny' | 'huge' | 'mask' | 'limit' {
  const size = Math.abs(value);
  if (size > 0 && size <= demotion.least / 2) return 'tiny';
  if (!(size > demotion.greatest) || size === Infinity) return 'fits';
  if (size / demotion.oldGreatest > (value < 0 ? 0.69 : 0.99999)) return 'limit';
  if (floatToBits(size, demotion.to) === floatToBits(demotion.greatest, demotion.to)) return 'fits';
  return demotion.isLenient && value <= MASK ? 'mask' : 'huge';
}

export function convertFloats(constant: Constant, demotion: FloatDemotion, node: Node, uses: readonly Use[]): Constant {
  const { from, to } = demotion;
  // Weights may round to zero, but a lone number that small is there to keep something from being zero.
  const isLone = constant.kind !== 'dense' || constant.isSplat;
  const narrow = (value: number): number => {
    const standing = standingOf(value, demotion);
    if (standing === 'huge') throw misfit(from === f32 ? Number(value.toPrecision(7)) : value, to.text, node, uses);
    if (standing === 'tiny') return isLone ? Math.sign(value) * demotion.least : value;
    return standing === 'fits' ? value : Math.sign(value) * demotion.greatest;
  };
  if (constant.kind !== 'dense') return scalarAttribute(to, narrow(Number(constant.value)));

  const source = new DataView(constant.bytes.buffer, constant.bytes.byteOffset, constant.bytes.length);
  const count = source.byteLength / byteWidth(from);
  const result = to === f32 ? new Float32Array(count) : new Uint16Array(count);
  for (let at = 0; at < count; at++) {
    if (from === f64) result[at] = narrow(source.getFloat64(8 * at, true));
    else {
      const half = normalHalf(source.getUint32(4 * at, true));
      result[at] = half >= 0 ? half : encodeNarrowFloat('f16', narrow(source.getFloat32(4 * at, true)));
    }
  }
  const type = convertType(constant.type, demotion) as TensorType;
  return new DenseElements(type, constant.isSplat, new Uint8Array(result.buffer));
}

/** The bits of the f16 nearest to the f32 that has these, if that is zero or normal, as nearly all weights are. Else -1. */
function normalHalf(bits: number): number {
  const [sign, size] = [(bits >>> 16) & 0x8000, bits & 0x7fffffff];
  if (size === 0) return sign;
  const half = ((size + 0xfff + ((size >>> 13) & 1)) >>> 13) - ((127 - 15) << 10);
  return half > 0x400 && half < 0x7c00 ? sign | half : -1;
}
