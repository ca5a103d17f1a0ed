// Which WebAssembly instructions serve which lane-wise expressions, and so what the shared rewrites must supply.
//
// Integers narrower than 32 bits are held sign-extended in i32. An i1 is 0 or 1 as a scalar, and a mask of 32 bits in
// a vector. A vector takes as many v128 registers as it needs: two for four lanes of 64 bits.

import { bitWidth, isFloat, isRightOnWords, isUniform } from '@weft/kernel-ir';
import type { Expression, KernelCapabilities, LaneType, Op, ValueType } from '@weft/kernel-ir';
import { plainOpcodes, type PlainInstruction, type ValueType as RegisterType } from '../encoder/opcodes.ts';

export type ScalarRegister = Exclude<RegisterType, 'v128'>;

export function scalarRegister(type: LaneType): ScalarRegister {
  return type === 'i64' || isFloat(type) ? type : 'i32';
}

export const vectorShapes = { i32: 'i32x4', i64: 'i64x2', f32: 'f32x4', f64: 'f64x2' } as const;

export function lanesPerRegister(type: LaneType): 2 | 4 {
  return bitWidth(type) === 64 ? 2 : 4;
}

export function registerCount({ type, lanes }: ValueType): number {
  if (lanes > 1 && lanes % 4 !== 0) throw new Error(`a vector must have a multiple of four lanes, not ${lanes}`);
  return lanes === 1 ? 1 : lanes / lanesPerRegister(type);
}

export function registersOf(valueType: ValueType): RegisterType[] {
  if (valueType.lanes === 1) return [scalarRegister(valueType.type)];
  return Array<RegisterType>(registerCount(valueType)).fill('v128');
}

const isInstruction = (name: string): name is PlainInstruction => name in plainOpcodes;

type Mnemonics = Partial<Record<Op, string>>;

const sharedMnemonics: Mnemonics = { add: 'add', sub: 'sub', mul: 'mul', abs: 'abs', neg: 'neg', eq: 'eq', ne: 'ne' };

// prettier-ignore
const integerMnemonics: Mnemonics = {
  div: 'div_s', divU: 'div_u', rem: 'rem_s', remU: 'rem_u',
  min: 'min_s', minU: 'min_u', max: 'max_s', maxU: 'max_u',
  lt: 'lt_s', ltU: 'lt_u', le: 'le_s', leU: 'le_u',
  and: 'and', or: 'or', xor: 'xor', shl: 'shl', shr: 'shr_s', shrU: 'shr_u',
  clz: 'clz', ctz: 'ctz', popcount: 'popcnt', dotHalves: 'dot_i16x8_s', dotBytes: 'relaxed_dot_i8x16_i7x16_add_s',
};

// prettier-ignore
const floatMnemonics: Mnemonics = {
  div: 'div', sqrt: 'sqrt', lt: 'lt', le: 'le', copysign: 'copysign', mulAdd: 'relaxed_madd',
  floor: 'floor', ceil: 'ceil', trunc: 'trunc', roundEven: 'nearest',
  min: 'min', max: 'max', pickMin: 'pmin', pickMax: 'pmax',
};

/** The operations that have an instruction, on each kind of register. */
function instructionsOn(scalar: ScalarRegister, vector: boolean): ReadonlyMap<string, PlainInstruction> {
  const mnemonics = Object.entries({ ...sharedMnemonics, ...(isFloat(scalar) ? floatMnemonics : integerMnemonics) });
  const prefixes = vector ? [vectorShapes[scalar], 'v128'] : [scalar];
  return new Map(
    mnemonics.flatMap(([op, mnemonic]) =>
      prefixes
        .map((prefix) => `${prefix}.${mnemonic}`)
        .filter(isInstruction)
        .map((name) => [op, name] as const),
    ),
  );
}

const instructionsByRegister = (vector: boolean) => ({
  i32: instructionsOn('i32', vector),
  i64: instructionsOn('i64', vector),
  f32: instructionsOn('f32', vector),
  f64: instructionsOn('f64', vector),
});
const scalarInstructions = instructionsByRegister(false);
const vectorInstructions = instructionsByRegister(true);

export function arithmeticInstruction({ op, lanes, operands }: Expression): PlainInstruction | undefined {
  return (lanes === 1 ? scalarInstructions : vectorInstructions)[scalarRegister(operands[0].type)].get(op);
}

/** The instruction for a conversion between types of 32 or 64 bits. On vectors it may convert two lanes only. */
export function conversionInstruction({ op, type, lanes, operands }: Expression): PlainInstruction | undefined {
  const [from, to] = [scalarRegister(operands[0].type), scalarRegister(type)];
  const sign = op === 'convertU' ? 'u' : 's';
  const [narrows, widens] = [bitWidth(from) > bitWidth(to), bitWidth(from) < bitWidth(to)];
  const resize = isFloat(to) ? (narrows ? 'demote' : 'promote') : narrows ? 'wrap' : 'extend';
  const verb = isFloat(from) === isFloat(to) ? resize : isFloat(to) ? 'convert' : 'trunc_sat';
  const suffix = verb === 'extend' || verb !== resize ? `_${sign}` : '';
  let name = `${to}.${verb}_${from}${suffix}`;
  if (op === 'bitcast') name = `${to}.reinterpret_${from}`;
  else if (lanes > 1) {
    name = `${vectorShapes[to]}.${verb}${widens ? '_low' : ''}_${vectorShapes[from]}${suffix}${narrows ? '_zero' : ''}`;
  }
  return isInstruction(name) ? name : undefined;
}

function supports(expression: Expression): boolean {
  const { op, type, lanes, operands } = expression;
  const source = operands[0].type;
  switch (op) {
    case 'select':
    case 'bitcast':
      return true;
    case 'convert':
    case 'convertU':
      return (
        isRightOnWords(expression) ?? ((source === 'i64' && type === 'i32') || !!conversionInstruction(expression))
      );
  }
  if (isRightOnWords(expression) === false) return false;
  if (lanes > 1 && isShift(op) && !isUniform(operands[1])) return false;
  // On x64 these take eight instructions, where the shared rewrite takes one to six.
  if (lanes > 1 && isFloat(source) && (op === 'min' || op === 'max')) return false;
  return arithmeticInstruction(expression) !== undefined;
}

export function isShift(op: Op): boolean {
  return op === 'shl' || op === 'shr' || op === 'shrU';
}

export const wasmCapabilities: KernelCapabilities = { supports, constantIndices: true, saturates: true };
