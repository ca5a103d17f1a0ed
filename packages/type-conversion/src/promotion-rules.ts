// Promoting a 16-bit float to f32. Every value fits, so only an op that reads or makes its bits is spared.
import { arith } from '@weft/dialect-standard';
import { DenseElements, f32, scalarAttribute, type FloatType, type TensorType } from '@weft/ir-core';
import { decodeNarrowFloat, type NarrowFloatType } from '@weft/module-format';
import { convertType, type Rules } from './conversion.ts';

const PATTERNS = 2 ** 16;

export function promotionRules(from: FloatType): Rules {
  return {
    factsOf: () => 0,
    needsOldType: ({ op }) => arith.bitcast.is(op),
    isWorthSparing: () => false,
    convertConstant(constant) {
      if (constant.kind !== 'dense') return scalarAttribute(f32, constant.value);
      const type = convertType(constant.type, { from, to: f32 }) as TensorType;
      return new DenseElements(type, constant.isSplat, () => widened(constant.bytes, from.text as NarrowFloatType));
    },
  };
}

function widened(bytes: Uint8Array, type: NarrowFloatType): Uint8Array {
  const values = new Float32Array(bytes.length / 2);
  const decode = (bits: number): number => decodeNarrowFloat(type, bits);
  const table =
    values.length > PATTERNS ? Float32Array.from({ length: PATTERNS }, (_, bits) => decode(bits)) : undefined;
  for (let at = 0; at < values.length; at++) {
    const bits = bytes[2 * at] | (bytes[2 * at + 1] << 8);
    values[at] = table ? table[bits] : decode(bits);
  }
  return new Uint8Array(values.buffer);
}
