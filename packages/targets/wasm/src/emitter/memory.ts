// Writes loads and stores. Their indices are constants, which become the instructions' offsets.

import type { LaneType, Store, Value } from '@weft/kernel-ir';
import { bitWidth } from '@weft/kernel-ir';
import type { Frame } from './frame.ts';
import { lanesPerRegister, registerCount, scalarRegister } from './instructions.ts';

function byteOffset(type: LaneType, index: Value, register: number): number {
  return ((Number(index.literal) + register * lanesPerRegister(type)) * bitWidth(type)) / 8;
}

export function writeLoad(
  frame: Frame,
  { op, type, lanes, operands: [pointer, index] }: Value,
  register: number,
): void {
  const { code } = frame.push(pointer);
  const offset = byteOffset(type, index, op === 'load' ? register : 0);
  if (op === 'loadSplat') code.memory(bitWidth(type) === 64 ? 'v128.load64_splat' : 'v128.load32_splat', offset);
  else if (type === 'i16') code.memory(lanes === 1 ? 'i32.load16_s' : 'v128.load16x4_s', offset);
  else if (type !== 'i8') code.memory(lanes === 1 ? `${scalarRegister(type)}.load` : 'v128.load', offset);
  else if (lanes === 1) code.memory('i32.load8_s', offset);
  else code.memory('v128.load32_zero', offset).op('i16x8.extend_low_i8x16_s').op('i32x4.extend_low_i16x8_s');
}

export function writeStore(frame: Frame, { pointer, index, value: stored }: Store): void {
  const { code } = frame;
  const { type, lanes } = stored;
  // A store keeps only the low bits, so a word need not be cut down first.
  const isCut = stored.op === 'convert' && bitWidth(type) < 32 && stored.operands[0].type === 'i32';
  const value = isCut && frame.isWaiting(stored) ? stored.operands[0] : stored;
  const narrowVector = lanes > 1 && bitWidth(type) < 32;
  if (registerCount(value) > 1) frame.pin(pointer);
  if (narrowVector) frame.pin(value);
  for (let register = 0; register < registerCount(value); register++) {
    const offset = byteOffset(type, index, register);
    frame.push(pointer).push(value, register);
    if (narrowVector) {
      frame.push(value, register).code.shuffle(type === 'i8' ? lowBytes : lowHalfWords);
      code.memoryLane(type === 'i8' ? 'v128.store32_lane' : 'v128.store64_lane', offset, 0);
    } else if (lanes > 1) code.memory('v128.store', offset);
    else if (bitWidth(type) < 32) code.memory(type === 'i8' ? 'i32.store8' : 'i32.store16', offset);
    else code.memory(`${scalarRegister(type)}.store`, offset);
  }
}

const lowBytes = [0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12];
const lowHalfWords = [0, 1, 4, 5, 8, 9, 12, 13, 0, 1, 4, 5, 8, 9, 12, 13];
