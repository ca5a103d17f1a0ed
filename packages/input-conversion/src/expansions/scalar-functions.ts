// Expands the ops of arith, math and affine that kernels lack.
import { arith, DimEmitter, indexConstant, standardInput } from '@weft/dialect-standard';
import { dims, DYNAMIC, elementOf, index, integerType, isScalar, scalarTypeNamed } from '@weft/ir-core';
import type { AffineMap, Dim, OpDefinition, Value } from '@weft/ir-core';
import {
  asElementType,
  conform,
  emitScalars,
  fusedMultiplyAdd,
  log2,
  mapMany,
  multiplyHigh,
  range,
  special,
  workingTypeOf,
} from '@weft/tensor-builder';
import type { ElementType, Scalar } from '@weft/tensor-builder';
import { expand, expansionPass, type Context, type Expansion } from './expansion.ts';

const { affine, arith: moreArith, math: moreMath } = standardInput;

/** `type` is that of the first result. */
type Formula = (operands: Scalar[], type: ElementType) => Scalar | readonly Scalar[];

/** Applies `formula` to scalars, or to the elements of tensors. */
function elementwise(definition: OpDefinition, formula: Formula): Expansion {
  const build = ({ op, builder, tensorOf }: Context) => {
    const compute = (...operands: Scalar[]) => [formula(operands, asElementType(elementOf(op.result.type)))].flat();
    if (op.result.type.kind !== 'tensor') return emitScalars(builder.ir, op.operands, compute);
    const tensors = op.operands.map(tensorOf);
    return mapMany(
      tensors.map((tensor) => conform(tensor, tensors[0].shape)),
      compute,
    );
  };
  return [definition, build];
}

const widthOf = ({ type }: Scalar): number => (isScalar(type) ? type.width : 0);

function asUnsigned(x: Scalar): Scalar {
  if (x.type === index) x.builder.unsupported('this operation is not supported on index values');
  return x.bitcast(integerType(widthOf(x), 'unsigned'));
}

/** On indices, it is a formula that the shape analysis can follow. */
function ceilingQuotient(definition: OpDefinition, formula: Formula): Expansion {
  const [, onIntegers] = elementwise(definition, formula);
  const onIndices = ({ op, builder: { ir } }: Context): Value[] => {
    const negated = (rhs: Value): Value => arith.subi.build(ir, { lhs: indexConstant(ir, 0), rhs }).result;
    return [negated(arith.floordivsi.build(ir, { lhs: negated(op.operands[0]), rhs: op.operands[1] }).result)];
  };
  return [definition, (context) => (context.op.result.type === index ? onIndices : onIntegers)(context)];
}

/** A whole power of ten gives its exponent exactly. */
function log10(operand: Scalar): Scalar {
  const x = operand.convert(workingTypeOf(operand.type));
  const estimate = x.log().mul(Math.LOG10E);
  const whole = estimate.roundEven();
  return x.like(10).pow(whole).eq(x).select(whole, estimate).convert(operand.type);
}

/** The power of two that a scale stands for, in the type to work in. */
function scaleOf(scale: Scalar, type: ElementType): Scalar {
  return scale.convert(scalarTypeNamed('f8E8M0FNU') as ElementType).convert(type);
}

const FORMULAS: readonly (readonly [OpDefinition, Formula])[] = [
  [moreArith.maximumnumf, ([a, b]) => a.isNaN().select(b, b.isNaN().select(a, a.max(b)))],
  [moreArith.minimumnumf, ([a, b]) => a.isNaN().select(b, b.isNaN().select(a, a.min(b)))],
  [moreArith.addui_extended, ([a, b]) => [a.add(b), asUnsigned(a.add(b)).lt(asUnsigned(a))]],
  [moreArith.subui_extended, ([a, b]) => [a.sub(b), asUnsigned(a).lt(asUnsigned(b))]],
  [moreArith.mulsi_extended, ([a, b]) => [a.mul(b), multiplyHigh(a, b)]],
  [moreArith.mului_extended, ([a, b]) => [a.mul(b), multiplyHigh(asUnsigned(a), asUnsigned(b)).bitcast(a.type)]],
  [moreArith.convertf, ([x], type) => x.convert(type)],
  [
    moreArith.scaling_extf,
    ([x, scale], type) =>
      x
        .convert(workingTypeOf(type))
        .mul(scaleOf(scale, workingTypeOf(type)))
        .convert(type),
  ],
  [
    moreArith.scaling_truncf,
    ([x, scale], type) =>
      x
        .convert(workingTypeOf(x.type))
        .div(scaleOf(scale, workingTypeOf(x.type)))
        .convert(type),
  ],
  ...(['acos', 'acosh', 'asin', 'asinh', 'atan', 'atanh', 'cosh', 'sinh'] as const).map(
    (name): [OpDefinition, Formula] => [moreMath[name], ([x]) => special[name](x)],
  ),
  [moreMath.exp2, ([x]) => x.like(2).pow(x)],
  [moreMath.log2, ([x]) => log2(x)],
  [moreMath.log10, ([x]) => log10(x)],
  [moreMath.sincos, ([x]) => [x.sin(), x.cos()]],
  [moreMath.isnan, ([x]) => x.isNaN()],
  [moreMath.isinf, ([x]) => x.isInfinite()],
  [moreMath.isfinite, ([x]) => x.isFinite()],
  [moreMath.clampf, ([x, least, greatest]) => x.clamp(least, greatest)],
  [moreMath.fma, ([a, b, c]) => fusedMultiplyAdd(a, b, c)],
  [moreMath.ipowi, ([base, exponent]) => base.pow(exponent)],
  [
    moreMath.fpowi,
    ([base, exponent], type) => {
      // A float need not hold the lowest bit of the exponent, which decides the sign.
      const x = base.convert(workingTypeOf(type));
      const size = x.abs().pow(exponent.convert(x.type));
      return exponent.and(1).ne(0).select(size.copySign(x), size).convert(type);
    },
  ],
];

/** The values of `compute`'s formulas, each in symbols that stand for `operands`. */
function evaluate(
  { builder }: Context,
  operands: readonly Value[],
  compute: (values: Dim[]) => readonly Dim[],
): Value[] {
  const symbols = operands.map((value) => dims.symbol({ value }, { min: -Infinity, max: Infinity }));
  const emitter = new DimEmitter(builder.ir);
  return compute(symbols).map((formula) => emitter.index(formula));
}

function extreme(choose: (a: Dim, b: Dim) => Dim) {
  return ({ map, operands }: { map: AffineMap; operands: readonly Value[] }, context: Context): Value[] =>
    evaluate(context, operands, (values) => [map.apply(values).reduce((a, b) => choose(a, b))]);
}

/** The stride of each of `count` coordinates, where `sizes` stand for the basis's operands. */
function stridesOf(basis: readonly number[], sizes: readonly Dim[], count: number): Dim[] {
  const rest = [...sizes];
  const inner = basis.map((size) => (size === DYNAMIC ? (rest.shift() as Dim) : size)).slice(basis.length + 1 - count);
  return range(count).map((axis) => dims.product(inner.slice(axis)));
}

export const expandScalarFunctions = expansionPass(
  'weft-expand-scalar-functions',
  'Expresses the ops of arith, math and affine that kernels lack in those that they have.',
  [
    ...FORMULAS.map(([definition, formula]) => elementwise(definition, formula)),
    ceilingQuotient(moreArith.ceildivsi, ([a, b]) => {
      const remainder = a.rem(b);
      return a.div(b).add(remainder.ne(0).and(remainder.xor(b).ge(0)).convert(a.type));
    }),
    ceilingQuotient(moreArith.ceildivui, (operands, type) => {
      const [a, b] = operands.map(asUnsigned);
      return a.div(b).add(a.rem(b).ne(0).convert(a.type)).bitcast(type);
    }),
    expand(affine.apply, extreme(dims.min)),
    expand(affine.min, extreme(dims.min)),
    expand(affine.max, extreme(dims.max)),
    expand(affine.linearizeIndex, ({ coordinates: { length }, static_basis }, context) =>
      evaluate(context, context.op.operands, (values) => [
        dims.weightedSum(values.slice(0, length), stridesOf(static_basis, values.slice(length), length)),
      ]),
    ),
    expand(affine.delinearizeIndex, ({ static_basis }, context) =>
      evaluate(context, context.op.operands, ([position, ...sizes]) =>
        stridesOf(static_basis, sizes, context.op.results.length).map((stride, axis, strides) =>
          dims.floorDiv(axis > 0 ? dims.mod(position, strides[axis - 1]) : position, stride),
        ),
      ),
    ),
  ],
);
