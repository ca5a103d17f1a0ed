// Operators that compute each element from their inputs' elements at its position. Inputs broadcast as in NumPy.
import { f64, i1 } from '@weft/ir-core';
import { map, special, workingTypeOf, type Scalar, type Tensor, type TensorBuilder } from '@weft/tensor-builder';
import { floorRemainder, power, roundedOnce, shiftRight } from '@weft/tensor-builder/library';
import { float, optional, string } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';

type Unary = (x: Scalar) => Scalar;
type Binary = (a: Scalar, b: Scalar) => Scalar;

const UNARY: Readonly<Record<string, Unary>> = {
  Abs: (x) => x.abs(),
  Neg: (x) => x.neg(),
  Sign: (x) => x.sign(),
  Floor: (x) => x.floor(),
  Ceil: (x) => x.ceil(),
  Round: (x) => x.roundEven(),
  Reciprocal: (x) => x.like(1).div(x),
  Sqrt: (x) => x.sqrt(),
  Exp: (x) => x.exp(),
  Expm1: (x) => x.expm1(),
  Log: (x) => x.log(),
  Log1p: (x) => x.log1p(),
  Erf: (x) => (x.type.kind === 'float' ? x.erf() : x.convert(f64).erf().convert(x.type)),
  Sin: (x) => x.sin(),
  Cos: (x) => x.cos(),
  Tan: (x) => x.tan(),
  Asin: special.asin,
  Acos: special.acos,
  Atan: special.atan,
  Sinh: special.sinh,
  Cosh: special.cosh,
  Tanh: (x) => x.tanh(),
  Sigmoid: (x) => x.logistic(),
  Asinh: special.asinh,
  Acosh: special.acosh,
  Atanh: special.atanh,
  IsNaN: (x) => x.isNaN(),
  Not: (x) => x.not(),
  BitwiseNot: (x) => x.not(),
};

const BINARY: Readonly<Record<string, Binary>> = {
  Add: (a, b) => a.add(b),
  Sub: (a, b) => a.sub(b),
  Mul: (a, b) => a.mul(b),
  Div: divide,
  Pow: raise,
  Equal: (a, b) => a.eq(b),
  Less: (a, b) => a.lt(b),
  LessOrEqual: (a, b) => a.le(b),
  Greater: (a, b) => a.gt(b),
  GreaterOrEqual: (a, b) => a.ge(b),
  And: (a, b) => a.and(b),
  Or: (a, b) => a.or(b),
  Xor: (a, b) => a.xor(b),
  BitwiseAnd: (a, b) => a.and(b),
  BitwiseOr: (a, b) => a.or(b),
  BitwiseXor: (a, b) => a.xor(b),
};

const VARIADIC: Readonly<Record<string, (...elements: Scalar[]) => Scalar>> = {
  Max: (...elements) => elements.reduce((a, b) => a.max(b)),
  Min: (...elements) => elements.reduce((a, b) => a.min(b)),
  Sum: roundedOnce((...elements) => elements.reduce((a, b) => a.add(b))),
  Mean: roundedOnce((...elements) => elements.reduce((a, b) => a.add(b)).div(elements.length)),
};

/** ONNX gives an integer no quotient by zero. Ruling that out keeps a quotient of sizes a formula that later ones can fold. */
function divide(a: Scalar, b: Scalar): Scalar {
  const { dim } = b;
  return a.div(typeof dim === 'object' && dim.min === 0 ? b.max(1) : b);
}

/** The result has the type of the base. An integer to a whole power is exact, even if the exponent is a float. */
function raise(base: Scalar, exponent: Scalar): Scalar {
  const { type } = base;
  if (type.kind === 'float') {
    const working = workingTypeOf(type);
    return power(base.convert(working), exponent.convert(working)).convert(type);
  }
  const exact = base.pow(exponent.convert(type));
  if (exponent.type.kind !== 'float') return exact;
  return exponent.eq(exponent.floor()).select(exact, base.convert(f64).pow(exponent.convert(f64)).convert(type));
}

/** Even a remainder of zero has the sign of the divisor. */
function modulo(a: Scalar, b: Scalar): Scalar {
  return a.type.kind === 'float' ? floorRemainder(a, b).copySign(b) : floorRemainder(a, b);
}

function clip(x: Tensor, low: Tensor | undefined, high: Tensor | undefined): Tensor {
  const bounds = [low, high].flatMap((bound) => bound?.reshape([]) ?? []);
  return map([x, ...bounds], (value, ...limits) => {
    const raised = low ? value.max(limits[0]) : value;
    return high ? raised.min(limits[limits.length - 1]) : raised;
  });
}

function shiftOf(builder: TensorBuilder, direction: string): Binary {
  if (direction === 'LEFT') return (x, count) => x.shiftLeft(count);
  return direction === 'RIGHT'
    ? shiftRight
    : builder.invalid(`the direction must be LEFT or RIGHT, not '${direction}'`);
}

export const elementwise: readonly Lowering[] = [
  ...Object.entries(UNARY).map(([type, compute]) => onnx(`${type}(X)`, {}, ([x]) => x.map(compute))),
  ...Object.entries(BINARY).map(([type, compute]) => onnx(`${type}(A, B)`, {}, (inputs) => map(inputs, compute))),
  ...Object.entries(VARIADIC).map(([type, compute]) =>
    onnx(`${type}(first, others...)`, {}, ([first, others]) => map([first, ...others], compute)),
  ),
  onnx('Mod(A, B)', { since: 10, attributes: { fmod: false } }, (inputs, { fmod }) =>
    map(inputs, fmod ? (a, b) => a.rem(b) : modulo),
  ),
  onnx('BitShift(X, Y)', { since: 11, attributes: { direction: string } }, (inputs, { direction }, { builder }) =>
    map(inputs, shiftOf(builder, direction)),
  ),
  onnx('IsInf(X)', { since: 10, attributes: { detect_negative: true, detect_positive: true } }, ([x], op) =>
    x.map((value) => value.isInfinite().and(value.lt(0).select(op.detect_negative, op.detect_positive))),
  ),
  onnx('Where(condition, X, Y)', { since: 9 }, (inputs) => map(inputs, (flag, x, y) => flag.convert(i1).select(x, y))),
  onnx('Clip(input)', { attributes: { min: optional(float), max: optional(float) } }, ([x], { min, max }) =>
    clip(x, min === undefined ? min : x.like(min), max === undefined ? max : x.like(max)),
  ),
  onnx('Clip(input, min?, max?)', { since: 11 }, (inputs) => clip(...inputs)),
];
