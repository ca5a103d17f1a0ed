// Writes scalar and vector constants.

import type { LaneType, Literal } from '@weft/kernel-ir';
import type { FunctionWriter } from '../encoder/function-writer.ts';
import { scalarRegister } from './instructions.ts';

export function writeScalarConstant(code: FunctionWriter, type: LaneType, literal: Literal): void {
  const register = scalarRegister(type);
  if (register === 'i64') code.i64(BigInt(literal));
  else code[register](Number(literal));
}

/** The bytes of one register, whose lanes hold `literals`, repeated as needed. */
export function vectorBytes(type: LaneType, literals: readonly Literal[]): Uint8Array {
  const bytes = new Uint8Array(16);
  const view = new DataView(bytes.buffer);
  const size = type === 'i64' || type === 'f64' ? 8 : 4;
  for (let offset = 0; offset < 16; offset += size) {
    const literal = literals[(offset / size) % literals.length];
    if (type === 'i64') view.setBigInt64(offset, BigInt(literal), true);
    else if (type === 'f64') view.setFloat64(offset, Number(literal), true);
    else if (type === 'f32') view.setFloat32(offset, Number(literal), true);
    else view.setInt32(offset, type === 'i1' ? -Number(literal) : Number(literal), true);
  }
  return bytes;
}
