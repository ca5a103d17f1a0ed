// Writes the instructions that leave one register of a legal expression on the stack.

import { bitWidth, type Value } from '@weft/kernel-ir';
import type { PlainInstruction } from '../encoder/opcodes.ts';
import { vectorBytes, writeScalarConstant } from './constants.ts';
import type { Frame } from './frame.ts';
import { arithmeticInstruction, conversionInstruction, isShift, lanesPerRegister } from './instructions.ts';
import { registerCount, scalarRegister, vectorShapes } from './instructions.ts';
import { writeLoad } from './memory.ts';

export function writeExpression(frame: Frame, value: Value, register: number): void {
  const { code } = frame;
  const { op, type, operands, immediates } = value;
  const [x, y] = operands;
  switch (op) {
    case 'load':
    case 'loadSplat':
      return writeLoad(frame, value, register);
    case 'advance':
      frame.push(x);
      if (y.literal !== undefined) code.i32(Number(y.literal) * immediates[0]);
      else if (immediates[0] === 1) frame.push(y);
      else frame.push(y).code.i32(Math.log2(immediates[0])).op('i32.shl');
      code.op('i32.add');
      return;
    case 'splat':
      pushAsLane(frame, x);
      code.op(`${vectorShapes[scalarRegister(type)]}.splat`);
      return;
    case 'pack':
      return writePack(frame, value, register);
    case 'extract':
      pushLane(frame, x, immediates[0]);
      if (type === 'i1') code.i32(1).op('i32.and');
      return;
    case 'shuffle':
      return writeShuffle(frame, value, register);
    case 'any':
      frame.pushAll([x]);
      for (let merged = 1; merged < registerCount(x); merged++) code.op('v128.or');
      code.op('v128.any_true');
      return;
    case 'mulAdd': {
      const shape = type === 'f32' ? 'f32x4' : 'f64x2';
      frame.push(x, register).push(y, register).code.relaxable(`${shape}.mul`);
      frame.push(operands[2], register).code.relaxable(`${shape}.add`, `${shape}.relaxed_madd`);
      return;
    }
    case 'dotBytes':
      for (const factor of [x, y]) frame.push(factor, register).code.relaxable('drop');
      frame.push(operands[2], register).code.relaxable('nop', 'i32x4.relaxed_dot_i8x16_i7x16_add_s');
      return;
    case 'select':
      return writeSelect(frame, value, register);
    case 'convert':
    case 'convertU':
    case 'bitcast':
      return writeConversion(frame, value, register);
    default:
      return writeArithmetic(frame, value, register);
  }
}

/** Shuffles by 32-bit words, counting through both operands. */
const words = (...picks: number[]): number[] => picks.flatMap((word) => [0, 1, 2, 3].map((byte) => 4 * word + byte));
const evenWords = words(0, 2, 4, 6);
const lowHalves = words(0, 1, 4, 5);
const highHalf = words(2, 3, 2, 3);

function required(instruction: PlainInstruction | undefined, { op, operands }: Value): PlainInstruction {
  if (!instruction) throw new Error(`'${op}' on ${operands[0].type} was not legalised`);
  return instruction;
}

function writeArithmetic(frame: Frame, value: Value, register: number): void {
  const { code } = frame;
  const { op, lanes, operands } = value;
  const instruction = required(arithmeticInstruction(value), value);
  // A comparison of 64-bit lanes makes one mask from two registers.
  const parts = registerCount(operands[0]) / registerCount(value);
  for (let part = 0; part < parts; part++) {
    if (lanes > 1 && isShift(op)) {
      frame.push(operands[0], register);
      pushShiftAmount(frame, operands[1]);
    } else for (const operand of operands) frame.push(operand, register * parts + part);
    code.op(instruction);
  }
  if (parts === 2) code.shuffle(evenWords);
}

function pushShiftAmount(frame: Frame, amount: Value): void {
  if (amount.literal !== undefined) return writeScalarConstant(frame.code, 'i32', amount.literal);
  pushLane(frame, amount, 0);
  if (amount.type === 'i64') frame.code.op('i32.wrap_i64');
}

function writeSelect(
  frame: Frame,
  { type, operands: [condition, whenTrue, whenFalse] }: Value,
  register: number,
): void {
  const { code } = frame;
  const pushMask = () => {
    if (bitWidth(type) < 64) frame.push(condition, register);
    else frame.push(condition, register >> 1).code.op(`i64x2.extend_${register & 1 ? 'high' : 'low'}_i32x4_s`);
  };
  const isZero = ({ literal }: Value) => literal === 0n || Object.is(literal, 0);
  if (condition.lanes === 1) {
    frame.push(whenTrue, register).push(whenFalse, register).push(condition).code.op('select');
  } else if (isZero(whenTrue) || isZero(whenFalse)) {
    frame.push(isZero(whenFalse) ? whenTrue : whenFalse, register);
    pushMask();
    code.op(isZero(whenFalse) ? 'v128.and' : 'v128.andnot');
  } else {
    frame.push(whenTrue, register).push(whenFalse, register);
    pushMask();
    code.relaxable('v128.bitselect', 'i32x4.relaxed_laneselect');
  }
}

function writeConversion(frame: Frame, value: Value, register: number): void {
  const { code } = frame;
  const {
    op,
    type,
    lanes,
    operands: [x],
  } = value;
  const [from, to] = [bitWidth(x.type), bitWidth(type)];
  if (from < 32 || to < 32) {
    frame.push(x, register);
    if (to > from) return;
    if (lanes === 1) code.op(type === 'i8' ? 'i32.extend8_s' : 'i32.extend16_s');
    else
      code
        .i32(32 - to)
        .op('i32x4.shl')
        .i32(32 - to)
        .op('i32x4.shr_s');
  } else if (lanes > 1 && op === 'bitcast') {
    frame.push(x, register);
  } else if (lanes > 1 && x.type === 'i64') {
    frame
      .push(x, 2 * register)
      .push(x, 2 * register + 1)
      .code.shuffle(evenWords);
  } else {
    const instruction = required(conversionInstruction(value), value);
    if (lanes === 1 || from === to) frame.push(x, register).code.op(instruction);
    else if (from > to) {
      frame.push(x, 2 * register).code.op(instruction);
      frame
        .push(x, 2 * register + 1)
        .code.op(instruction)
        .shuffle(lowHalves);
    } else {
      frame.push(x, register >> 1);
      if (register & 1) frame.push(x, register >> 1).code.shuffle(highHalf);
      code.op(instruction);
    }
  }
}

function pushLane(frame: Frame, vector: Value, lane: number): void {
  const count = lanesPerRegister(vector.type);
  frame.push(vector, Math.floor(lane / count));
  frame.code.lane(`${vectorShapes[scalarRegister(vector.type)]}.extract_lane`, lane % count);
}

function pushAsLane(frame: Frame, scalar: Value): void {
  if (scalar.type === 'i1') frame.code.i32(0);
  frame.push(scalar);
  if (scalar.type === 'i1') frame.code.op('i32.sub');
}

function writePack(frame: Frame, { type, operands }: Value, register: number): void {
  const count = lanesPerRegister(type);
  const scalars = operands.slice(register * count, (register + 1) * count);
  const literals = scalars.flatMap(({ literal }) => literal ?? []);
  if (literals.length === count) {
    frame.code.v128(vectorBytes(type, literals));
    return;
  }
  const shape = vectorShapes[scalarRegister(type)];
  scalars.forEach((scalar, lane) => {
    pushAsLane(frame, scalar);
    if (lane === 0) frame.code.op(`${shape}.splat`);
    else frame.code.lane(`${shape}.replace_lane`, lane);
  });
}

/** Merges the registers that hold the wanted lanes, one more with each instruction. */
function writeShuffle(frame: Frame, { type, operands, immediates }: Value, register: number): void {
  const count = lanesPerRegister(type);
  const size = 16 / count;
  const perOperand = registerCount(operands[0]);
  const picks = immediates.slice(register * count, (register + 1) * count);
  const holders = picks.map((pick) => Math.floor(pick / count));
  const [first, ...others] = new Set(holders);
  const operandOf = (holder: number) => operands[Math.floor(holder / perOperand)];
  if (others.length === 0) frame.pin(operandOf(first));
  frame.push(operandOf(first), first % perOperand);
  if (picks.every((pick, lane) => pick === first * count + lane)) return;
  (others.length > 0 ? others : [first]).forEach((holder, step) => {
    const sources = picks.map((pick, lane) => {
      if (step === 0 && holders[lane] === first) return pick % count;
      return holders[lane] === holder ? count + (pick % count) : lane;
    });
    frame.push(operandOf(holder), holder % perOperand);
    frame.code.shuffle(sources.flatMap((source) => Array.from({ length: size }, (_, byte) => source * size + byte)));
  });
}
