// Gives f32 operations their meaning on a target whose compiler may reorder arithmetic and assume that no NaN, infinity or signed
// zero occurs, and whose machine may flush subnormals and only estimate quotients and roots. Shading languages are all like that.
// What is left to trust is that an addition, a product or a comparison that does reach the machine is as IEEE 754 says.

import type { Expression, Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import { divide, inverseRoot, remainderOfBits, squareRoot } from '../maths/division.ts';
import { divideDoubles, remainderOfDoubles, rootOfDouble } from '../maths/double-division.ts';
import {
  bitsOf,
  floatOf,
  hidden,
  hiddenMask,
  INFINITY,
  magnitudeOf,
  ONE,
  SIGN,
  withSign,
} from '../maths/float-bits.ts';
import type { Op } from '../operations.ts';
import { isFloat, narrowFloatTypes } from '../types.ts';
import { callShared } from './floats.ts';

/** A target that has f64 can be told to keep its other operations exact. */
const DOUBLE_ROUTINES: Partial<Record<Op, typeof divideDoubles>> = {
  div: divideDoubles,
  rem: remainderOfDoubles,
  sqrt: rootOfDouble,
};

/** With `keepsRoundings`, no arithmetic may be reordered. The maths library needs that. */
export function guardLooseFloat(b: KernelBuilder, expression: Expression, keepsRoundings: boolean): Value | undefined {
  const { op, operands, immediates } = expression;
  const [x, y] = operands;
  if (op === 'fromBits') return narrowFloatTypes[immediates[0]] === 'f16' ? decodeHalf(b, x) : undefined;
  if (op === 'div' && isFloat(x.type) && hasExactInverse(y)) return b.mul(x, 1 / Number(y.literal));
  const routine = x.type === 'f64' && DOUBLE_ROUTINES[op];
  if (routine) return callShared(b, expression, routine);
  if (x.type !== 'f32') return undefined;
  switch (op) {
    case 'add':
    case 'sub':
    case 'mul':
    case 'mulAdd': {
      const mustHide = (at: number) => invitesFolding(expression, at) || (keepsRoundings && mayMove(expression, at));
      const guarded = operands.map((each, at) => (mustHide(at) ? hidden(b, each) : each));
      // Hidden alike, the two sides of x - x would still be seen to be equal.
      if (op === 'sub' && x === y && mustHide(0)) guarded[1] = hidden(b, guarded[1]);
      return b.verbatim({ ...expression, operands: guarded });
    }
    case 'div':
      return callShared(b, expression, divide);
    case 'rem':
      return callShared(b, expression, remainderOfBits);
    case 'sqrt':
      return callShared(b, expression, squareRoot);
    case 'rsqrt':
      return callShared(b, expression, inverseRoot);
    case 'eq':
    case 'ne':
    case 'lt':
    case 'le':
      return comparison(b, expression);
    case 'min':
    case 'max':
      return extremum(b, op, x, y);
    case 'pickMin':
    case 'pickMax':
      // Against a constant that is neither zero nor NaN, they are the same.
      return y.literal ? extremum(b, op === 'pickMin' ? 'min' : 'max', x, y) : undefined;
    case 'abs':
      return floatOf(b, magnitudeOf(b, x));
    case 'neg':
      return floatOf(b, b.xor(bitsOf(b, x), hiddenMask(b, SIGN)));
    case 'copysign':
      return withSign(b, magnitudeOf(b, x), bitsOf(b, y));
    case 'floor':
    case 'ceil':
    case 'trunc':
    case 'roundEven':
      return wholeNumber(b, expression);
    case 'quickExp2':
      // An exponential that starts by clamping its argument loses a NaN.
      return b.select(b.ne(x, x), x, b.verbatim(expression));
    case 'quickLogistic':
      return b.apply('quickReciprocal', b.add(b.apply('quickExp2', x), 1));
    default:
      return undefined;
  }
}

const ROUNDING_OPS: ReadonlySet<Op> = new Set<Op>(['add', 'sub', 'mul', 'mulAdd']);

/**
 * Whether the operand at `at` invites a rewrite that changes a result by more than a rounding: x × 0, x - x or x + x × -1 to 0, (x + y) - y to x,
 * or two constants into one. Sums of products, which are most of a model's work, are left alone.
 */
function invitesFolding({ op, operands }: Expression, at: number): boolean {
  const [operand, other] = [operands[at], operands[1 - at]];
  if (op === 'mulAdd') return false;
  if (operand.literal === 0 || (op === 'mul' && other.literal === -1)) return true;
  if (op === 'sub') return ROUNDING_OPS.has(operand.op) || (at === 1 && operand === other);
  if (op === 'add' && operand.op === 'sub') return true;
  return operand.op === op && operand.operands[1].literal !== undefined && other.literal !== undefined;
}

/** Whether the operand at `at` could be reordered with its user, other than in a step of a polynomial, where that does no harm. */
function mayMove({ op, operands }: Expression, at: number): boolean {
  if (op === 'mulAdd' && operands[2].literal !== undefined) return false;
  return ROUNDING_OPS.has(operands[at].op) || operands[at].op === 'select' || operands[at].op === 'variable';
}

function hasExactInverse({ literal }: Value): boolean {
  const exponent = Math.round(Math.log2(Math.abs(Number(literal))));
  return Math.abs(exponent) <= 126 && 2 ** exponent === Math.abs(Number(literal));
}

/** Keeps the sign of a zero, and takes a subnormal away from zero where it should go. */
function wholeNumber(b: KernelBuilder, expression: Expression): Value {
  const { op, operands } = expression;
  const bits = bitsOf(b, operands[0]);
  const whole = withSign(b, bitsOf(b, b.verbatim(expression)), bits);
  if (op !== 'floor' && op !== 'ceil') return whole;
  const [grows, least] = op === 'ceil' ? [b.gt(bits, 0), ONE] : [b.apply('ltU', SIGN, bits), SIGN | ONE];
  return b.select(grows, floatOf(b, b.apply('maxU', bitsOf(b, whole), least)), whole);
}

/** The machine compares, and the bits say whether there was a NaN. */
function comparison(b: KernelBuilder, expression: Expression): Value {
  const { op, operands } = expression;
  if (op === 'ne') return b.not(b.eq(operands[0], operands[1]));
  const isNumber = (x: Value) =>
    x.literal === undefined ? b.le(magnitudeOf(b, x), INFINITY) : b.constant('i1', Number(!Number.isNaN(x.literal)));
  const areNumbers = b.and(isNumber(operands[0]), isNumber(operands[1]));
  return operands[0] === operands[1] && op !== 'lt' ? areNumbers : b.and(b.verbatim(expression), areNumbers);
}

/**
 * Positive floats are ordered as their bits are, and negative ones the other way. So the answer is the greater or the lesser word,
 * and one test of the greater tells which, and lets a NaN of either sign win.
 */
function extremum(b: KernelBuilder, op: 'min' | 'max', x: Value, y: Value): Value {
  const [first, second] = [bitsOf(b, x), bitsOf(b, y)];
  if (op === 'min') {
    const greater = b.max(first, second);
    return floatOf(b, b.select(b.apply('ltU', INFINITY, greater), greater, b.min(first, second)));
  }
  const [greater, lesser] = Object.is(y.literal, 0)
    ? [first, 0]
    : [b.apply('maxU', first, second), b.apply('minU', first, second)];
  return floatOf(b, b.select(b.gt(greater, SIGN | INFINITY), greater, lesser));
}

/** Meets no subnormal f32 on the way. */
function decodeHalf(b: KernelBuilder, half: Value): Value {
  const moved = b.shl(b.convert(half, 'i32'), 13);
  // The five bits of the exponent go under three ones, so that infinities and NaNs stay so.
  const large = floatOf(b, b.or(b.and(moved, ~SIGN), 0x70000000));
  // The second takes away the leading one that a subnormal lacks, and is the lesser only for a subnormal.
  const [normal, subnormal] = [b.mul(large, 2 ** -112), b.mulAdd(large, 2 ** -111, -(2 ** -14))];
  return floatOf(b, b.or(b.apply('minU', bitsOf(b, normal), bitsOf(b, subnormal)), b.and(moved, SIGN)));
}
