// The types in which a dot product or a convolution of quantised operands is exactly a sum of products of their codes.
import { limitsOf, quantisationOf, quantisedType, stablehlo, type Quantisation } from '@weft/dialect-stablehlo';
import { DYNAMIC, f32, f64, i16, i32, type Operation, type Type } from '@weft/ir-core';

/** For each axis of a product's right operand, the axis of the result that it becomes, or undefined if it is summed. */
function resultAxesOf(op: Operation): (number | undefined)[] | undefined {
  const rank = op.result.tensorType.shape.length;
  const axes = (): number[] => [...op.operands[1].tensorType.shape.keys()];
  if (stablehlo.dot.is(op)) return axes().map((axis) => (axis === 0 ? undefined : rank - 1));
  const layout = (stablehlo.convolution.match(op) ?? stablehlo.dynamicConv.match(op))?.dimension_numbers;
  if (layout) return axes().map((axis) => (axis === layout.kernel.output ? layout.output.feature : undefined));
  const numbers = stablehlo.dotGeneral.match(op)?.dot_dimension_numbers;
  if (!numbers) return undefined;
  const { rhs_batching_dimensions: batch, rhs_contracting_dimensions: summed } = numbers;
  const free = axes().filter((axis) => !batch.includes(axis) && !summed.includes(axis));
  return axes().map((axis) => {
    if (summed.includes(axis)) return undefined;
    return batch.includes(axis) ? batch.indexOf(axis) : rank - free.length + free.indexOf(axis);
  });
}

/** The same numbers with no zero point, so that padding with zero codes is right too. */
function centred(quantisation: Quantisation): Quantisation {
  const { limits, zeroPoints } = quantisation;
  if (zeroPoints.every((zero) => zero === 0)) return quantisation;
  const least = zeroPoints.reduce((bound, zero) => Math.min(bound, limits[0] - zero), 0);
  const greatest = zeroPoints.reduce((bound, zero) => Math.max(bound, limits[1] - zero), 0);
  const storage = Math.max(-least, greatest) < 2 ** 15 ? i16 : i32;
  return { ...quantisation, storage, limits: [least, greatest], zeroPoints: zeroPoints.map(() => 0) };
}

/**
 * The element types of both operands and the result. Undefined unless `op` is a product of two quantised tensors whose
 * scales factor out of its sums, and no sum can overflow 32 bits.
 */
export function integerProductTypes(op: Operation): Type[] | undefined {
  const [left, right] = op.operands.map(({ type }) => quantisationOf(type));
  const resultAxes = left && right && op.results.length === 1 ? resultAxesOf(op) : undefined;
  if (!left || !right || !resultAxes || left.axis !== undefined) return undefined;
  const axis = right.axis === undefined ? undefined : resultAxes[right.axis];
  if (right.axis !== undefined && axis === undefined) return undefined;

  const [lhs, rhs] = [left, right].map(centred);
  const summed = op.operands[1].tensorType.shape.filter((_, at) => resultAxes[at] === undefined);
  const factors = [lhs, rhs].map(({ limits: [least, greatest] }) => Math.max(-least, greatest));
  const bound = [...summed, ...factors].reduce((product, factor) => product * Math.max(factor, 1));
  if (summed.includes(DYNAMIC) || bound >= 2 ** 31) return undefined;

  const sums: Quantisation = {
    storage: i32,
    limits: limitsOf(i32),
    expressed: lhs.expressed === f64 ? f64 : f32,
    axis,
    scales: rhs.scales.map((scale) => lhs.scales[0] * scale),
    zeroPoints: rhs.zeroPoints,
  };
  const others = op.operands.slice(2).map((operand) => operand.tensorType.element);
  return [quantisedType(lhs), quantisedType(rhs), ...others, quantisedType(sums)];
}
