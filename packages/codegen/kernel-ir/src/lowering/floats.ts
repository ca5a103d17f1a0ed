// Supplies the float operations that a target lacks, from simpler ones and from the maths library.

import type { Expression, Routine, Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import { erf, erfc, exp, expm1, quickExp2, tanh } from '../maths/exponential.ts';
import { formatOf } from '../maths/float-format.ts';
import { quickLogistic } from '../maths/gates.ts';
import { cbrt, log, log1p, pow, singlePow, smallPower } from '../maths/logarithm.ts';
import { remainder } from '../maths/remainder.ts';
import { singleAtan2, singleCos, singleSin, singleTan } from '../maths/single-trigonometry.ts';
import { atan2, cos, sin, tan } from '../maths/trigonometry.ts';
import type { Op } from '../operations.ts';
import { formatType } from '../types.ts';

type Implementation = (b: KernelBuilder, ...operands: Value[]) => Value;
type Library = Partial<Record<Op, Implementation>>;

/** What activations are made of. These are inline on vectors of f32, where a call would spill every live register. */
const hotFunctions: Library = { exp, expm1, tanh, erf, erfc, log, log1p };
const coldFunctions: Library = { cbrt, pow, sin, cos, tan, atan2, rem: remainder };
/** In place of those that widen an f32 to f64. */
const singleFunctions: Library = { pow: singlePow, sin: singleSin, cos: singleCos, tan: singleTan, atan2: singleAtan2 };

export function lowerFloat(b: KernelBuilder, expression: Expression, avoidsF64 = false): Value | undefined {
  const { op, type, lanes, operands } = expression;
  const [x, y, z] = operands;
  switch (op) {
    case 'mulAdd':
      return b.add(b.mul(x, y), z);
    case 'quickExp2':
      return quickExp2(b, x);
    case 'quickLogistic':
      return quickLogistic(b, x);
    case 'quickReciprocal':
      return b.div(1, x);
    case 'quickRsqrt':
    case 'rsqrt':
      return b.div(1, b.apply('sqrt', x));
    case 'round': {
      // Adding exactly a half would round the float just below a half up to one.
      const almostHalf = 0.5 - 2 ** -(formatOf(x).fractionBits + 2);
      return b.apply('trunc', b.add(x, b.apply('copysign', almostHalf, x)));
    }
    case 'floor':
    case 'ceil': {
      // Comparing bits sees a subnormal, even on a machine that reads it as zero.
      const whole = b.apply('trunc', x);
      const [bits, kept] = [x, whole].map((each) => b.bitcast(each, formatOf(x).integer));
      const moves = b.and(b.ne(bits, kept), op === 'floor' ? b.lt(bits, 0) : b.gt(bits, 0));
      return b.select(moves, b.add(whole, op === 'floor' ? -1 : 1), whole);
    }
    case 'copysign': {
      const { type, integer } = formatOf(x);
      const sign = b.and(b.bitcast(y, integer), b.shl(b.constant(integer, 1), type === 'f32' ? 31 : 63));
      return b.bitcast(b.or(b.bitcast(b.abs(x), integer), sign), type);
    }
    case 'pickMin':
      return b.select(b.lt(y, x), y, x);
    case 'pickMax':
      return b.select(b.lt(x, y), y, x);
    case 'min':
    case 'max':
      return extremum(b, op, x, y);
    case 'minNum':
    case 'maxNum':
      return b.select(b.ne(x, x), y, b.select(b.ne(y, y), x, b.apply(op === 'minNum' ? 'min' : 'max', x, y)));
  }
  const single = avoidsF64 && type === 'f32' ? singleFunctions[op] : undefined;
  const implementation = hotFunctions[op] ?? single ?? coldFunctions[op];
  if (!implementation || (op === 'rem' && lanes > 1)) return undefined;
  if (op in hotFunctions && type === 'f32' && lanes > 1) return implementation(b, ...operands);
  const shortcut = op === 'pow' ? smallPower(b, x, y) : undefined;
  return shortcut ?? callShared(b, expression, implementation);
}

/** Computes an expression in a routine that is named after its operation and type. */
export function callShared(
  b: KernelBuilder,
  { op, type, lanes, operands }: Expression,
  implementation: Implementation,
): Value {
  const valueType = { type, lanes };
  const routine: Routine = {
    name: `${op}_${formatType(valueType)}`,
    parameters: operands.map(() => valueType),
    results: [valueType],
    build: (b, parameters) => [implementation(b, ...parameters)],
  };
  return b.call(routine, operands)[0];
}

/** The exact minimum or maximum, from the picks that machines have. */
function extremum(b: KernelBuilder, op: 'min' | 'max', x: Value, y: Value): Value {
  const { type, integer } = formatOf(x);
  const pick = op === 'min' ? 'pickMin' : 'pickMax';
  // Against a constant, a pick is wrong only if it keeps the wrong zero. Adding +0 turns -0 into +0.
  if (op === 'max' && Object.is(y.literal, 0)) return b.add(b.apply(pick, x, y), 0);
  if (typeof y.literal === 'number' && !Number.isNaN(y.literal) && !Object.is(y.literal, -0))
    return b.apply(pick, x, y);
  // The two orders differ only for a NaN, which survives an `or`, and for opposite zeros, which give -0.
  const [first, second] = [b.apply(pick, x, y), b.apply(pick, y, x)].map((picked) => b.bitcast(picked, integer));
  const merged = b.or(first, second);
  if (op === 'min') return b.bitcast(merged, type);
  return b.bitcast(b.and(merged, b.or(b.and(first, second), b.shrU(b.constant(integer, -1), 1))), type);
}
