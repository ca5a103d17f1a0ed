// Sums of products: matrix multiplication and its generalisations.
import { f32, loop, type Dim } from '@weft/ir-core';
import { asElementType, isSmallFloat, realTypeOf, type ElementType } from '../element-types.ts';
import { checkAxes, otherAxes, type Shape } from '../shapes.ts';
import { Tensor } from '../tensor.ts';
import { reducingNest, type Read } from './reduction.ts';

/** The axes of the two operands that `contract` pairs: as a batch, or to sum over. */
export interface ContractionAxes {
  readonly lhsBatch?: readonly number[];
  readonly rhsBatch?: readonly number[];
  readonly lhsContracting: readonly number[];
  readonly rhsContracting: readonly number[];
  /** The type to accumulate in and to give. By default, that of `lhs`. */
  readonly type?: ElementType;
}

/** The result's axes are the batch axes, then the other free axes of `lhs`, then those of `rhs`. */
export function contract(lhs: Tensor, rhs: Tensor, axes: ContractionAxes): Tensor {
  const { builder } = lhs;
  const { lhsBatch = [], rhsBatch = [], lhsContracting, rhsContracting, type = lhs.type } = axes;
  checkAxes(builder, [...lhsBatch, ...lhsContracting], lhs.shape);
  checkAxes(builder, [...rhsBatch, ...rhsContracting], rhs.shape);
  const sizesOf = ({ shape }: Tensor, list: readonly number[]): Dim[] => list.map((axis) => shape[axis]);
  const pair = (role: string, left: readonly number[], right: readonly number[]): Dim[] =>
    builder.requireEqualShapes(sizesOf(lhs, left), sizesOf(rhs, right), (show) => {
      const sides = [`[${left.join(', ')}] of ${show(lhs.shape)}`, `[${right.join(', ')}] of ${show(rhs.shape)}`];
      return `the ${role} axes ${sides.join(' and ')} must have equal sizes`;
    });
  const batch = pair('batch', lhsBatch, rhsBatch);
  pair('contracted', lhsContracting, rhsContracting);
  const lhsFree = otherAxes(lhs.rank, [...lhsBatch, ...lhsContracting]);
  const rhsFree = otherAxes(rhs.rank, [...rhsBatch, ...rhsContracting]);
  const shape = [...batch, ...sizesOf(lhs, lhsFree), ...sizesOf(rhs, rhsFree)];

  /** `loops` has, for each loop, the axis that it indexes or -1. */
  const read = (tensor: Tensor, loops: readonly number[]): Read => {
    return { tensor, indices: tensor.shape.map((_, axis) => loop(loops.indexOf(axis))) };
  };
  const left = read(lhs, [...lhsBatch, ...lhsFree, ...rhsFree.map(() => -1), ...lhsContracting]);
  const right = read(rhs, [...rhsBatch, ...lhsFree.map(() => -1), ...rhsFree, ...rhsContracting]);
  return sumOfProducts(left, right, shape, lhsContracting.length, asElementType(type));
}

/** Multiplies the matrices in the last two axes. `rhs` has the leading axes of `lhs`, or none. */
export function matmul(lhs: Tensor, rhs: Tensor, type?: ElementType): Tensor {
  const batch = otherAxes(rhs.rank - 2, []);
  const contracting = { lhsContracting: [lhs.rank - 1], rhsContracting: [batch.length] };
  return contract(lhs, rhs, { lhsBatch: batch, rhsBatch: batch, ...contracting, type });
}

/** The nest that `matchContraction` recognises: a parallel loop for each axis of `shape`, then the reduction loops. */
export function sumOfProducts(lhs: Read, rhs: Read, shape: Shape, reductionCount: number, type: ElementType): Tensor {
  const [a, b] = [lhs.tensor, rhs.tensor];
  const { builder } = a;
  if (a.shape.includes(0) || b.shape.includes(0) || shape.includes(0)) return builder.full(shape, 0, type);
  if (type.kind === 'complex') {
    const product = (x: Tensor, y: Tensor): Tensor =>
      sumOfProducts({ ...lhs, tensor: x }, { ...rhs, tensor: y }, shape, reductionCount, realTypeOf(type));
    const [isLeftReal, isRightReal] = [a, b].map(
      ({ imag }) => imag.splat?.constant === 0 || imag.splat?.constant === 0n,
    );
    if (isLeftReal)
      return Tensor.complex(
        product(a.real, b.real),
        isRightReal ? builder.full(shape, 0, realTypeOf(type)) : product(a.real, b.imag),
      );
    if (isRightReal) return Tensor.complex(product(a.real, b.real), product(a.imag, b.real));
    const real = product(a.real, b.real).sub(product(a.imag, b.imag));
    return Tensor.complex(real, product(a.real, b.imag).add(product(a.imag, b.real)));
  }
  const wide = accumulationType(a.type, b.type, type);
  const [sum] = reducingNest([lhs, rhs], [builder.full(shape, 0, wide)], reductionCount, ([total], [x, y]) => [
    total.add(x.convert(wide).mul(y.convert(wide))),
  ]);
  return sum.convert(type);
}

/** The result's type, unless converting a float operand to that would lose precision before the sum. */
function accumulationType(...[lhs, rhs, result]: ElementType[]): ElementType {
  if (isSmallFloat(result)) return accumulationType(lhs, rhs, f32);
  return [lhs, rhs].reduce((wide, operand) => {
    if (operand.kind !== 'float' || operand === wide) return wide;
    if (wide.kind !== 'float' || operand.width > wide.width) return operand;
    return operand.width === wide.width ? f32 : wide;
  }, result);
}
