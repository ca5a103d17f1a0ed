// The identities that the builder applies to every expression. Each preserves the result exactly.

import type { ExpressionBuilder } from './expression-builder.ts';
import { fold } from './fold.ts';
import type { Expression, Value } from './ir.ts';
import { isLanewise } from './operations.ts';
import { bitWidth, isFloat, isInteger, type NumberType } from './types.ts';

/** Whether every lane is known to hold the same value. */
export function isUniform(value: Value): boolean {
  return value.lanes === 1 || value.op === 'constant' || value.op === 'splat' || value.op === 'loadSplat';
}

/** Splits an i32 into its variable part, if any, and a constant to add. The builder keeps that constant outermost. */
export function splitOffset(value: Value): [variable: Value | undefined, offset: number] {
  if (value.literal !== undefined) return [undefined, Number(value.literal)];
  return hasOffset(value) ? [value.operands[0], Number(value.operands[1].literal)] : [value, 0];
}

const hasOffset = (value: Value): boolean => value.op === 'add' && value.operands[1].literal !== undefined;

/** A simpler value that equals the expression, if there is one. */
export function simplify(b: ExpressionBuilder, expression: Expression): Value | undefined {
  const { op, type, lanes, operands } = expression;
  if (!isLanewise(op)) return simplifyMovement(b, expression);
  if (op === 'select') {
    const [condition, whenTrue, whenFalse] = operands;
    if (whenTrue === whenFalse) return whenTrue;
    if (condition.literal !== undefined) return condition.literal ? whenTrue : whenFalse;
  } else {
    const literal = fold(expression);
    if (literal !== undefined) return b.constant(type, literal, lanes);
  }
  if (lanes > 1 && operands.every(isUniform)) {
    const scalars = operands.map((operand) => b.extract(operand, 0));
    return b.splat(b.create({ ...expression, lanes: 1, operands: scalars }), lanes);
  }
  if (operands.length === 1) return simplifyUnary(b, expression);
  if (op === 'select') return undefined;
  return isInteger(operands[0].type) ? simplifyInteger(b, expression) : simplifyFloat(expression);
}

function simplifyUnary(b: ExpressionBuilder, { op, type, operands: [x], immediates }: Expression): Value | undefined {
  const [inner] = x.operands;
  switch (op) {
    case 'neg':
      return x.op === 'neg' ? inner : undefined;
    case 'abs':
      return x.op === 'neg' || x.op === 'abs' ? b.abs(inner) : undefined;
    case 'bitcast':
      return x.type === type ? x : x.op === 'bitcast' && inner.type === type ? inner : undefined;
    case 'convert':
    case 'convertU': {
      if (x.type === type) return x;
      const field = x.op === 'convert' && bitWidth(type) >= 32 ? widenedField(b, x, op === 'convert') : undefined;
      if (field) return b.convert(field, type as NumberType);
      const undoes = (x.op === 'convert' || x.op === 'convertU') && inner.type === type;
      return undoes && isFloat(type) === isFloat(x.type) && bitWidth(x.type) > bitWidth(type) ? inner : undefined;
    }
    case 'toBits':
      return x.op === 'fromBits' && x.immediates[0] === immediates[0] ? inner : undefined;
    default:
      return undefined;
  }
}

/** The i32 that a byte or a half extends to, where it was cut from a word and can be had from that in fewer steps. */
function widenedField(b: ExpressionBuilder, { type, operands: [whole] }: Value, isSigned: boolean): Value | undefined {
  if (whole.type !== 'i32' || (type !== 'i8' && type !== 'i16')) return undefined;
  const [width, [word, amount]] = [bitWidth(type), whole.op === 'shrU' ? whole.operands : []];
  const above = 32 - width - Number(amount?.literal);
  if (!isSigned) return above === 0 ? whole : b.and(whole, 2 ** width - 1);
  return above >= 0 && above < 32 - width ? b.shr(b.shl(word, above), 32 - width) : undefined;
}

function simplifyFloat({ op, operands: [x, y] }: Expression): Value | undefined {
  if ((op === 'mul' || op === 'div') && y.literal === 1) return x;
  if (op === 'add' && Object.is(y.literal, -0)) return x;
  if (op === 'sub' && Object.is(y.literal, 0)) return x;
  if (op === 'max' && y.literal === -Infinity) return x;
  if (op === 'min' && y.literal === Infinity) return x;
  return undefined;
}

function simplifyInteger(b: ExpressionBuilder, { op, type, lanes, operands }: Expression): Value | undefined {
  const [x, y, z] = operands;
  // Only compared with small numbers, so an i64 may round. A true i1 has all its bits set.
  const known = y.literal === undefined ? undefined : x.type === 'i1' ? -Number(y.literal) : Number(y.literal);
  switch (op) {
    case 'mulAdd':
      return b.add(b.mul(x, y), z);
    // Constant terms move outwards, where they merge with each other and into addresses.
    case 'add':
      if (known === 0) return x;
      if (hasOffset(x) && known !== undefined) return b.add(x.operands[0], b.add(x.operands[1], y));
      if (hasOffset(x)) return b.add(b.add(x.operands[0], y), x.operands[1]);
      return hasOffset(y) ? b.add(b.add(x, y.operands[0]), y.operands[1]) : undefined;
    case 'sub':
      if (x === y) return b.constant(type, 0, lanes);
      return known === undefined ? undefined : b.add(x, b.neg(y));
    case 'mul':
      if (known === undefined) return undefined;
      if (known === 0 || known === 1) return known ? x : y;
      if (hasOffset(x)) return b.add(b.mul(x.operands[0], y), b.mul(x.operands[1], y));
      if (x.op !== 'mul' || x.operands[1].literal === undefined) return undefined;
      return b.mul(x.operands[0], b.mul(x.operands[1], y));
    case 'div':
      return known === 1 ? x : undefined;
    case 'rem':
      return known === 1 ? b.constant(type, 0, lanes) : undefined;
    case 'divU':
    case 'remU': {
      const exponent = known === undefined || known <= 0 ? NaN : Math.round(Math.log2(known));
      if (Number.isNaN(exponent) || BigInt(y.literal ?? 0) !== 1n << BigInt(exponent)) return undefined;
      return op === 'divU' ? b.shrU(x, exponent) : b.and(x, b.sub(y, 1));
    }
    case 'and':
      return known === -1 || x === y ? x : known === 0 ? y : undefined;
    case 'or':
      return known === 0 || x === y ? x : known === -1 ? y : undefined;
    case 'xor':
      if (x.op === 'xor' && x.operands[1] === y) return x.operands[0];
      return known === 0 ? x : undefined;
    case 'shl':
    case 'shr':
    case 'shrU':
      return known === 0 ? x : undefined;
    case 'min':
    case 'max':
    case 'minU':
    case 'maxU':
      return x === y ? x : undefined;
    default:
      return undefined;
  }
}

function simplifyMovement(b: ExpressionBuilder, expression: Expression): Value | undefined {
  const { op, type, lanes, operands, immediates } = expression;
  const [x, y] = operands;
  switch (op) {
    case 'splat':
      return x.literal === undefined ? undefined : b.constant(type, x.literal, lanes);
    case 'pack':
      return operands.every((operand) => operand === x) ? b.splat(x, lanes) : undefined;
    case 'extract':
      if (x.literal !== undefined) return b.constant(type, x.literal);
      if (x.op === 'splat') return x.operands[0];
      return x.op === 'pack' ? x.operands[immediates[0]] : undefined;
    case 'shuffle':
      if (x === y && isUniform(x)) return b.splat(b.extract(x, 0), lanes);
      return lanes === x.lanes && immediates.every((source, lane) => source === lane) ? x : undefined;
    case 'any':
      return isUniform(x) ? b.extract(x, 0) : undefined;
    case 'advance':
      return y.literal === 0 ? x : undefined;
    default:
      return undefined;
  }
}
