// The arith and math ops in kernel IR, at any number of lanes. Narrow floats are held in f32, and an index in i32.
import { arith, math } from '@weft/dialect-standard';
import type { OpDefinition, Operation, ScalarAttribute, Value as Source } from '@weft/ir-core';
import { bitsType, bitWidth, compare, computeType, isNarrowFloat } from '@weft/kernel-ir';
import type { ArithmeticOp, KernelBuilder, NumberType, StorageType, Value } from '@weft/kernel-ir';
import { storageOf } from '../dispatch/views.ts';
import { floorDivide, WORD } from './kernel-writer.ts';
import { withSubByteIntegers } from './sub-byte.ts';

export type Lowering = (b: KernelBuilder, operands: readonly Value[], op: Operation) => Value;

/** The type of the registers that hold a scalar. */
function registerType(source: Source): NumberType {
  return source.type.kind === 'index' ? 'i32' : computeType(storageOf(source));
}

/** Drops the excess precision with which a narrow float like `source` is held. */
function rounded(b: KernelBuilder, value: Value, source: Source): Value {
  const storage = storageOf(source);
  return isNarrowFloat(storage) ? b.roundTo(storage, value) : value;
}

const plain =
  (name: ArithmeticOp): Lowering =>
  (b, operands) =>
    b.apply(name, ...operands);

/** For an op that would make excess precision plain to see. */
const observing =
  (lower: Lowering): Lowering =>
  (b, operands, op) =>
    lower(
      b,
      operands.map((value, at) => rounded(b, value, op.operands[at])),
      op,
    );

const convert: Lowering = (b, [x], op) => b.convert(x, registerType(op.result));
const convertUnsigned: Lowering = (b, [x], op) => b.convertU(x, registerType(op.result));

const truncateFloat: Lowering = (b, [x], op) =>
  isNarrowFloat(storageOf(op.result)) ? rounded(b, x, op.result) : b.convert(x, registerType(op.result));

const integerToFloat =
  (conversion: 'convert' | 'convertU'): Lowering =>
  (b, [x], op) => {
    // A long integer would round twice on its way through f32. Any that the other narrow floats can hold is exact there.
    const isLong = ['bf16', 'f8E8M0FNU'].includes(storageOf(op.result)) && (x.type === 'i32' || x.type === 'i64');
    const exact = isLong ? roundToOdd(b, x, conversion === 'convert') : x;
    return rounded(b, b[conversion](exact, registerType(op.result)), op.result);
  };

/** Cuts an integer to bits that an f32 holds, with any loss noted in the last of them, so a later rounding is still right. */
function roundToOdd(b: KernelBuilder, x: Value, isSigned: boolean): Value {
  const spare = b.apply('clz', isSigned ? b.abs(x) : x);
  const last = b.shl(b.constant(x.type, 1), b.max(b.sub(bitWidth(x.type) - 23, spare), 0));
  const lost = b.and(x, b.sub(last, 1));
  return b.select(b.eq(lost, 0), x, b.or(b.sub(x, lost), last));
}

const bitcast: Lowering = (b, [x], op) => {
  const [from, to] = [storageOf(op.operands[0]), storageOf(op.result)];
  const bits = isNarrowFloat(from) ? b.toBits(from, x) : x;
  if (isNarrowFloat(to)) return b.fromBits(to, bits);
  return b.bitcast(op.operands[0].type.kind === 'index' ? b.convert(bits, 'i64') : bits, computeType(to));
};

/** Saturates, so that an integer beyond 32 bits stays beyond the end of any axis. */
export function toIndex(b: KernelBuilder, x: Value): Value {
  if (x.type !== 'i64') return b.convert(x, 'i32');
  const word = b.convert(x, 'i32');
  if (x.op === 'convert' && word === x.operands[0]) return word;
  return b.convert(b.max(b.min(x, WORD.max), WORD.min), 'i32');
}

const indexCast: Lowering = (b, [x], op) => (op.result.type.kind === 'index' ? toIndex(b, x) : convert(b, [x], op));

const indexCastUnsigned: Lowering = (b, [x], op) => {
  if (op.result.type.kind !== 'index') return convert(b, [x], op);
  return b.convertU(x.type === 'i32' || x.type === 'i64' ? b.apply('minU', x, WORD.max) : x, 'i32');
};

// prettier-ignore
const PLAIN: readonly (readonly [OpDefinition, ArithmeticOp])[] = [
  [arith.addi, 'add'], [arith.subi, 'sub'], [arith.muli, 'mul'], [math.absi, 'abs'],
  [arith.divsi, 'div'], [arith.divui, 'divU'], [arith.remsi, 'rem'], [arith.remui, 'remU'],
  [arith.minsi, 'min'], [arith.maxsi, 'max'], [arith.minui, 'minU'], [arith.maxui, 'maxU'],
  [arith.andi, 'and'], [arith.ori, 'or'], [arith.xori, 'xor'],
  [arith.shli, 'shl'], [arith.shrsi, 'shr'], [arith.shrui, 'shrU'],
  [math.ctlz, 'clz'], [math.cttz, 'ctz'], [math.ctpop, 'popcount'],

  [arith.addf, 'add'], [arith.subf, 'sub'], [arith.mulf, 'mul'], [arith.divf, 'div'],
  [arith.minimumf, 'min'], [arith.maximumf, 'max'], [arith.minnumf, 'minNum'], [arith.maxnumf, 'maxNum'],
  [arith.negf, 'neg'], [math.absf, 'abs'], [math.copysign, 'copysign'],
  [math.sqrt, 'sqrt'], [math.rsqrt, 'rsqrt'], [math.cbrt, 'cbrt'], [math.powf, 'pow'],
  [math.exp, 'exp'], [math.expm1, 'expm1'], [math.log, 'log'], [math.log1p, 'log1p'],
  [math.tanh, 'tanh'], [math.erf, 'erf'], [math.erfc, 'erfc'],
  [math.sin, 'sin'], [math.cos, 'cos'], [math.tan, 'tan'], [math.atan2, 'atan2'],
];

const RULES: readonly (readonly [OpDefinition, Lowering])[] = [
  ...PLAIN.map(([definition, name]) => [definition, plain(name)] as const),
  [arith.floordivsi, (b, [x, y]) => floorDivide(b, x, y)],
  [arith.remf, observing(plain('rem'))],
  [math.floor, observing(plain('floor'))],
  [math.ceil, observing(plain('ceil'))],
  [math.trunc, observing(plain('trunc'))],
  [math.round, observing(plain('round'))],
  [math.roundeven, observing(plain('roundEven'))],
  [arith.cmpi, (b, [x, y], op) => compare(b, arith.cmpi.read(op).predicate, x, y)],
  [arith.cmpf, observing((b, [x, y], op) => compare(b, arith.cmpf.read(op).predicate, x, y))],
  [arith.select, (b, [condition, x, y]) => b.select(condition, x, y)],
  [arith.extsi, convert],
  [arith.extui, convertUnsigned],
  [arith.trunci, convert],
  [arith.extf, observing(convert)],
  [arith.truncf, truncateFloat],
  [arith.sitofp, integerToFloat('convert')],
  [arith.uitofp, integerToFloat('convertU')],
  [arith.fptosi, observing(convert)],
  [arith.fptoui, observing(convertUnsigned)],
  [arith.bitcast, bitcast],
  [arith.indexCast, indexCast],
  [arith.indexCastui, indexCastUnsigned],
];

export const LOWERINGS: ReadonlyMap<OpDefinition, Lowering> = new Map(
  RULES.map(([definition, lower]) => [definition, withSubByteIntegers(lower)]),
);

/** A constant as an element of type `storage`. A NaN keeps its bits. */
export function constantElement(b: KernelBuilder, attribute: ScalarAttribute, storage: StorageType): Value {
  if (attribute.kind === 'integer' || !Number.isNaN(attribute.value))
    return b.constant(computeType(storage), attribute.value);
  if (isNarrowFloat(storage)) return b.fromBits(storage, b.constant(bitsType(storage), attribute.bits));
  return b.bitcast(b.constant(storage === 'f32' ? 'i32' : 'i64', attribute.bits), computeType(storage));
}
