// Linear quantisation: a real number is (code - zero point) * scale.
import { dims, f32, i32, integerType, type Dim } from '@weft/ir-core';
import { greatestFloatOf, isSmallFloat, rangeOf, realTypeOf, workingTypeOf } from '../element-types.ts';
import type { ElementType } from '../element-types.ts';
import { generate, map, mapMany } from '../ops/elementwise.ts';
import { reduce } from '../ops/reduction.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { normaliseAxis, range } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';

/** A scale or zero point of one element serves the whole tensor. Any other varies along `axis`. */
export interface Quantisation {
  readonly scale: Tensor;
  readonly zeroPoint?: Tensor | undefined;
  /** Without it, the parameters broadcast as in NumPy. */
  readonly axis?: number;
  /** If positive, the parameters have the tensor's rank, and each serves this many elements along `axis`. */
  readonly blockSize?: number;
}

/** How real numbers become codes. */
export interface Encoding {
  readonly type: ElementType;
  /** For integers, by default all that the type holds. */
  readonly limits?: readonly [least: number, greatest: number];
  /** For small floats, whether what is too large becomes the greatest value. By default it does. */
  readonly saturate?: boolean;
  /** The type to which the quotient is rounded. By default, the working type of the tensor. */
  readonly precision?: ElementType;
  /** Whether to multiply by the scale's reciprocal, taken in its own type. That rounds differently from dividing. */
  readonly byReciprocal?: boolean;
  /** Whether to add the zero point before rounding, which moves ties if it is odd. */
  readonly shiftsFirst?: boolean;
}

/** Converts to a small float, with what is too large becoming its greatest value. */
export function convertSaturating(x: Scalar, type: ElementType): Scalar {
  const greatest = greatestFloatOf(type);
  const wide = x.type.kind === 'float' ? workingTypeOf(x.type) : f32;
  return x.convert(wide).clamp(-greatest, greatest).convert(type);
}

/** Rounds to nearest, ties to even. NaN becomes the integer code 0. */
export function quantise(x: Tensor, quantisation: Quantisation, encoding: Encoding): Tensor {
  const { type, saturate = true, byReciprocal = false } = encoding;
  const { precision = x.type.kind === 'float' ? workingTypeOf(x.type) : f32 } = encoding;
  return mapWithParameters(x, quantisation, (element, scale, zeroPoint) => {
    const real = element.convert(precision);
    const exact = byReciprocal
      ? real.mul(scale.like(1).div(scale).convert(precision))
      : real.div(scale.convert(precision));
    const quotient = exact.convert(workingTypeOf(precision));
    const shift = (value: Scalar): Scalar => (zeroPoint ? value.add(zeroPoint.convert(value.type)) : value);
    if (type.kind === 'float') {
      return saturate && isSmallFloat(type) ? convertSaturating(shift(quotient), type) : shift(quotient).convert(type);
    }
    const code = encoding.shiftsFirst ? shift(quotient).roundEven() : shift(quotient.roundEven());
    return (encoding.limits ? code.clamp(...encoding.limits) : code).convert(type);
  });
}

/** The real numbers that the codes stand for. */
export function dequantise(
  codes: Tensor,
  quantisation: Quantisation,
  type: ElementType = quantisation.scale.type,
): Tensor {
  return mapWithParameters(codes, quantisation, (code, scale, zeroPoint) =>
    decode(code, scale, zeroPoint, workingTypeOf(type)).convert(type),
  );
}

/** The real number that one code stands for, in the float type `type`. */
export function decode(code: Scalar, scale: Scalar, zeroPoint: Scalar | undefined, type: ElementType): Scalar {
  // A float can't hold every wide integer, but may well hold the difference of two.
  const isWide = code.type.kind === 'integer' && code.type.width >= 32 && zeroPoint?.type === code.type;
  const common = isWide ? code.type : type;
  const steps = zeroPoint ? code.convert(common).sub(zeroPoint.convert(common)) : code;
  return steps.convert(type).mul(scale.convert(type));
}

/**
 * The scale and zero point that spread a tensor's values, and zero, over the codes of an integer type. Unless there is a
 * `leastScale`, a tensor of zeros gets a scale of 1.
 */
export function fitQuantisation(
  x: Tensor,
  type: ElementType,
  { limits, leastScale }: Pick<Encoding, 'limits'> & { readonly leastScale?: number } = {},
): { scale: Tensor; zeroPoint: Tensor } {
  const [least, greatest] = limits ?? rangeOf(realTypeOf(type)).map(Number);
  const extremes = (operands: readonly Tensor[], axes: readonly number[]): Tensor[] =>
    reduce(operands, [0, 0], axes, ([low, high], [a, b]) => [low.min(a), high.max(b)]);
  // Rows first, so that the work can be shared out, and can join the kernel that makes them.
  const byRow = x.rank > 1 ? extremes([x, x], [x.rank - 1]) : [x, x];
  const [scale, zeroPoint] = mapMany(extremes(byRow, range(byRow[0].rank)), (low, high) => {
    const spread = high.sub(low).div(greatest - least);
    const step = leastScale === undefined ? low.eq(high).select(1, spread) : spread.max(leastScale);
    return [step, low.like(least).sub(low.div(step).roundEven()).clamp(least, greatest).convert(type)];
  });
  return { scale, zeroPoint };
}

/** Codes less their zero point, in an integer type that holds the difference. Without one, the codes as they are. */
export function centred(codes: Tensor, zeroPoint: Tensor | undefined): Tensor {
  if (!zeroPoint || isZero(zeroPoint)) return codes;
  const type = realTypeOf(codes.type).width <= 8 ? integerType(16) : i32;
  return map([codes, zeroPoint], (code, zero) => code.convert(type).sub(zero.convert(type)));
}

/**
 * Multiplies matrices of codes, each less its zero point, and sums in i32. The left zero point may vary by row and the
 * right by column: both must broadcast to their operands. `multiply` is the frontend's product of two integer tensors.
 */
export function centredProduct(
  [lhs, lhsZero]: readonly [Tensor, Tensor | undefined],
  [rhs, rhsZero]: readonly [Tensor, Tensor | undefined],
  multiply: (lhs: Tensor, rhs: Tensor) => Tensor,
): Tensor {
  if (lhs.rank < 2 || rhs.rank < 2) return multiply(centred(lhs, lhsZero), centred(rhs, rhsZero));
  // Machines multiply bytes fastest as they are, and the right operand is usually a weight, whose sums are constant. So the
  // zero points are taken from the product: (a - x)(b - y) = ab - x sum(b) - sum(a - x) y.
  const [weights, weightZero] = signedBytes(rhs, rhsZero);
  const less = (total: Tensor, zero: Tensor | undefined, codes: () => Tensor, axis: number): Tensor => {
    if (!zero || isZero(zero)) return total;
    const terms = codes();
    const [sums] = reduce([terms], [terms.builder.full([], 0, i32)], [terms.rank + axis], ([sum], [x]) => [
      sum.add(x.convert(i32)),
    ]);
    const spread = sums.reshape(terms.shape.with(axis, 1));
    return map([total, spread, zero], (whole, sum, point) => whole.sub(sum.mul(point.convert(i32))));
  };
  const product = less(multiply(lhs, weights), lhsZero, () => weights, -2);
  return less(product, weightZero, () => centred(lhs, lhsZero), -1);
}

/** Unsigned bytes and their zero point, both moved down by 128. Other codes stay as they are. */
function signedBytes(codes: Tensor, zeroPoint: Tensor | undefined): [Tensor, Tensor | undefined] {
  if (codes.type !== integerType(8, 'unsigned')) return [codes, zeroPoint];
  const lowered = (x: Tensor): Tensor => x.map((code) => code.convert(i32).sub(128).convert(integerType(8)));
  return [lowered(codes), lowered(zeroPoint ?? codes.builder.full([], 0, codes.type))];
}

/** A scale or zero point, shaped to broadcast against a tensor of this rank. */
export function alongAxis(parameter: Tensor, rank: number, axis: number): Tensor {
  if (isSingle(parameter)) return parameter.reshape([]);
  const { builder, shape } = parameter;
  if (shape.length !== 1) builder.invalid(`a scale or zero point for each slice must be a vector, but is ${parameter}`);
  return parameter.reshape([...shape, ...range(rank - 1 - normaliseAxis(builder, axis, rank)).map(() => 1)]);
}

/** Whether the tensor is known to have exactly one element. */
export function isSingle({ shape }: Tensor): boolean {
  return shape.every((size) => size === 1);
}

function isZero({ splat }: Tensor): boolean {
  return Number(splat?.constant) === 0;
}

function mapWithParameters(
  x: Tensor,
  { scale, zeroPoint, axis, blockSize = 0 }: Quantisation,
  compute: (element: Scalar, scale: Scalar, zeroPoint?: Scalar) => Scalar,
): Tensor {
  const { builder, shape, rank } = x;
  const parameters = zeroPoint && !isZero(zeroPoint) ? [scale, zeroPoint] : [scale];
  if (axis === undefined || blockSize <= 0 || parameters.every(isSingle)) {
    const shaped = parameters.map((each) =>
      axis === undefined && !isSingle(each) ? each : alongAxis(each, rank, axis ?? 0),
    );
    const result = map([x, ...shaped], compute);
    builder.requireEqualShapes(
      result.shape,
      shape,
      (show) => `a scale of ${show(scale.shape)} does not fit ${show(shape)}`,
    );
    return result;
  }
  const blocked = normaliseAxis(builder, axis, rank);
  const expected: Dim[] = shape.with(blocked, dims.ceilDiv(shape[blocked], blockSize));
  const shaped = parameters.map((parameter) => {
    const sizes = builder.requireEqualShapes(parameter.shape, expected, (show) => {
      return `blocks of ${blockSize} in ${show(shape)} need parameters of ${show(expected)}, not ${show(parameter.shape)}`;
    });
    return parameter.withShape(sizes);
  });
  return generate(builder, shape, (position) => {
    const [step, zero] = shaped.map((each) => each.at(position.with(blocked, position[blocked].div(blockSize))));
    return compute(x.at(position), step, zero);
  });
}
