// Arithmetic on two or more operands, which broadcast and promote.
import { f64 } from '@weft/ir-core';
import { Scalar, special, type Tensor, type TensorBuilder } from '@weft/tensor-builder';
import { floorDivide, floorRemainder, logAddExp, power, shiftRight } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { calculate, floatTypeOf, mapAs, operate, promoteTypes, resultType, type Operand } from '../promotion.ts';
import { TorchNumber } from '../values.ts';

type Binary = (a: Scalar, b: Scalar) => Scalar;

/** An op of one operation, in the promoted type. */
function simple(names: string, formula: Binary): Definition {
  return aten(`${names}(Operand, Operand)`, (operands) => operate(resultType(operands), operands, formula));
}

/** An op whose result is a float, even for integers. */
function real(names: string, formula: Binary): Definition {
  return aten(`${names}(Operand, Operand)`, (operands) =>
    calculate(floatTypeOf(resultType(operands)), operands, formula),
  );
}

/** `combine(a, alpha * b)`. */
function scaled(a: Operand, b: Operand, alpha: TorchNumber, combine: Binary): Tensor {
  const type = resultType([a, b]);
  if (alpha.constant === 1) return operate(type, [a, b], combine);
  return calculate(type, [a, b, alpha], (x, y, factor) => combine(x, y.mul(factor)));
}

function divide(builder: TensorBuilder, operands: readonly Operand[], mode?: string): Tensor {
  const type = resultType(operands);
  if (mode === undefined) return operate(floatTypeOf(type), operands, (a, b) => a.div(b));
  if (mode === 'floor') return calculate(type, operands, floorDivide);
  if (mode !== 'trunc') builder.invalid(`the rounding mode must be 'trunc' or 'floor', not '${mode}'`);
  return calculate(type, operands, (a, b) => a.div(b).convert(type).trunc().convert(a.type));
}

function raise(base: Operand, exponent: Operand): Tensor {
  // PyTorch takes roots for these, which differ from powers at -0 and -infinity.
  const known = exponent instanceof TorchNumber ? exponent.constant : undefined;
  const formula: Binary = known === 0.5 ? (x) => x.sqrt() : known === -0.5 ? (x) => x.rsqrt() : power;
  return calculate(resultType([base, exponent]), [base, exponent], formula);
}

/** From the nearer end, so that both ends are exact. */
function interpolate(start: Scalar, end: Scalar, weight: Scalar): Scalar {
  const span = end.sub(start);
  return weight
    .abs()
    .lt(0.5)
    .select(start.add(weight.mul(span)), end.add(weight.sub(1).mul(span)));
}

/** `x * logarithm`, which is 0 where `x` is, unless `y` is NaN. */
function timesLog(x: Scalar, y: Scalar, logarithm: Scalar): Scalar {
  return x.eq(0).and(y.eq(y)).select(0, x.mul(logarithm));
}

/** Euclid's algorithm, unrolled. Its worst case, neighbouring Fibonacci numbers, takes 1.44 steps for each bit. */
function greatestCommonDivisor(a: Scalar, b: Scalar): Scalar {
  if (a.type.kind !== 'integer') return a.builder.invalid(`common divisors need integers, not ${a.type.text}`);
  let [x, y] = [a.abs(), b.abs()];
  for (let step = 0; step < 1.45 * a.type.width + 1; step++) {
    const isDone = y.eq(0);
    [x, y] = [isDone.select(x, y), isDone.select(y, x.rem(y))];
  }
  return x;
}

const overloads = (...names: string[]): string => names.map((name) => `${name}.Tensor|${name}.Scalar`).join('|');
const bitwise = (name: string, operator: string): string =>
  `${overloads(`bitwise_${name}`, operator)}|bitwise_${name}.Scalar_Tensor|bitwise_${name}.Tensor_Scalar`;
const withScalars = (name: string): string => `${name}|${name}.self_scalar|${name}.other_scalar`;

export const arithmetic: readonly Definition[] = [
  aten('add.Tensor|add.Scalar(Operand, Operand, Scalar=1)', (args) => scaled(...args, (a, b) => a.add(b))),
  aten('sub.Tensor|sub.Scalar|subtract.Tensor|subtract.Scalar(Operand, Operand, Scalar=1)', (args) =>
    scaled(...args, (a, b) => a.sub(b)),
  ),
  aten('rsub.Tensor|rsub.Scalar(Operand, Operand, Scalar=1)', ([a, b, alpha]) =>
    scaled(b, a, alpha, (x, y) => x.sub(y)),
  ),
  simple(overloads('mul', 'multiply'), (a, b) => a.mul(b)),
  aten(`${overloads('div', 'divide', 'true_divide')}(Operand, Operand)`, (args, { builder }) => divide(builder, args)),
  aten(
    'div.Tensor_mode|div.Scalar_mode|divide.Tensor_mode|divide.Scalar_mode(Operand, Operand, str?)',
    ([a, b, mode], { builder }) => divide(builder, [a, b], mode),
  ),
  aten('floor_divide|floor_divide.Scalar|floor_divide.Tensor(Operand, Operand)', (args, { builder }) =>
    divide(builder, args, 'floor'),
  ),
  aten(`${overloads('fmod')}(Operand, Operand)`, (args) => mapAs(resultType(args), args, (a, b) => a.rem(b))),
  aten(`${overloads('remainder')}|remainder.Scalar_Tensor(Operand, Operand)`, (args) =>
    mapAs(resultType(args), args, floorRemainder),
  ),
  aten('pow.Tensor_Tensor|pow.Tensor_Scalar|pow.Scalar(Operand, Operand)', (args) => raise(...args)),
  aten('float_power.Tensor_Tensor|float_power.Tensor_Scalar|float_power.Scalar(Operand, Operand)', (args) =>
    calculate(promoteTypes(resultType(args), f64), args, power),
  ),

  simple('maximum|max.other', (a, b) => a.max(b)),
  simple('minimum|min.other', (a, b) => a.min(b)),
  simple('fmax', (a, b) => a.ge(b).or(b.isNaN()).select(a, b)),
  simple('fmin', (a, b) => a.le(b).or(b.isNaN()).select(a, b)),
  simple('heaviside', (x, atZero) => x.eq(0).select(atZero, x.gt(0).convert(x.type))),
  simple('nextafter', special.nextAfter),
  simple('gcd', greatestCommonDivisor),
  simple('lcm', (a, b) => a.div(greatestCommonDivisor(a, b).max(1)).mul(b).abs()),

  simple(bitwise('and', '__and__'), (a, b) => a.and(b)),
  simple(bitwise('or', '__or__'), (a, b) => a.or(b)),
  simple(bitwise('xor', '__xor__'), (a, b) => a.xor(b)),
  simple(bitwise('left_shift', '__lshift__'), (a, b) => a.shiftLeft(b)),
  simple(bitwise('right_shift', '__rshift__'), shiftRight),

  real('atan2|arctan2', (y, x) => y.atan2(x)),
  aten('atan2.out(Tensor, Tensor, Tensor)', ([y, x, out], context) =>
    (context.call('atan2', y, x)[0] as Tensor).convert(out.type),
  ),
  real(overloads('copysign'), (a, b) => a.copySign(b)),
  real('hypot', (a, b) => Scalar.complex(a, b).abs()),
  real('ldexp.Tensor', (x, exponent) => x.mul(x.like(2).pow(exponent))),
  real('logaddexp', logAddExp),
  real('logaddexp2', (a, b) => logAddExp(a.mul(Math.LN2), b.mul(Math.LN2)).mul(Math.LOG2E)),
  real(`xlogy.Tensor|xlogy.Scalar_Self|xlogy.Scalar_Other|${withScalars('special_xlogy')}`, (x, y) =>
    timesLog(x, y, y.log()),
  ),
  real(withScalars('special_xlog1py'), (x, y) => timesLog(x, y, y.log1p())),
  real(withScalars('special_zeta'), special.zeta),

  aten('lerp.Tensor|lerp.Scalar(Tensor, Tensor, Operand)', (args) => calculate(resultType(args), args, interpolate)),
  aten('addcmul(Tensor, Tensor, Tensor, Scalar=1)', (args) =>
    calculate(resultType(args.slice(0, 3)), args, (x, a, b, value) => x.add(value.mul(a).mul(b))),
  ),
  aten('addcdiv(Tensor, Tensor, Tensor, Scalar=1)', (args) =>
    calculate(floatTypeOf(resultType(args.slice(0, 3))), args, (x, a, b, value) => x.add(value.mul(a).div(b))),
  ),
];
