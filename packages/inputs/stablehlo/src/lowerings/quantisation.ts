// Between real numbers and codes. A quantised tensor is its codes, and the parameters in its type become constants.
import { limitsOf, quantisationOf, stablehlo, type Quantisation } from '@weft/dialect-stablehlo';
import { DenseElements, f32, f64, i32, i64, roundFloat, tensorType, type ScalarType } from '@weft/ir-core';
import { map, type Tensor } from '@weft/tensor-builder';
import { alongAxis, dequantise, quantise } from '@weft/tensor-builder/library';
import { lower, type Lowering } from '../lowering.ts';

/** One value for all of `x`, or one for each slice along `axis`, shaped to broadcast. */
function parameter(x: Tensor, values: readonly number[], type: ScalarType, axis = 0): Tensor {
  if (values.every((value) => value === values[0])) return x.builder.full([], values[0], type);
  return alongAxis(x.builder.constant(DenseElements.of(tensorType([values.length], type), values)), x.rank, axis);
}

/** A half-precision type is too coarse for a scale. */
function workingType({ expressed }: Quantisation) {
  return expressed === f64 ? f64 : f32;
}

function parametersOf(x: Tensor, quantisation: Quantisation): { scale: Tensor; zeroPoint: Tensor } {
  const { storage, axis, scales, zeroPoints } = quantisation;
  return {
    scale: parameter(x, scales, workingType(quantisation), axis),
    zeroPoint: parameter(x, zeroPoints, storage.width < 32 ? i32 : i64, axis),
  };
}

/** Keeps codes to their range, if the storage type holds more. That is done in integers, since a float may not hold a limit. */
function withinLimits(codes: Tensor, { storage, limits }: Quantisation): Tensor {
  return `${limits}` === `${limitsOf(storage)}` ? codes : codes.map((code) => code.clamp(...limits));
}

function fromReals(x: Tensor, to: Quantisation): Tensor {
  return withinLimits(quantise(x, parametersOf(x, to), { type: to.storage, shiftsFirst: true }), to);
}

function toReals(codes: Tensor, from: Quantisation, type: ScalarType): Tensor {
  // A 32-bit code less its zero point may not fit in 32 bits.
  const isWide = from.storage.width === 32 && from.zeroPoints.some((zero) => zero !== 0);
  return dequantise(isWide ? codes.convert(i64) : codes, parametersOf(codes, from), type);
}

/** Each new code is `code * ratio + offset`. Where the scale stays, that is exact, in integers. */
function requantise(codes: Tensor, from: Quantisation, to: Quantisation): Tensor {
  const { axis = to.axis } = from;
  const type = workingType(to);
  if ((to.axis ?? axis) !== axis) return fromReals(toReals(codes, from, type), to);
  const slices = [...(from.axis === undefined ? to : from).scales.keys()];
  const at = (values: readonly number[], slice: number): number => values[slice] ?? values[0];
  const ratios = slices.map((slice) => at(from.scales, slice) / at(to.scales, slice));
  const keepsScale = ratios.every((ratio) => roundFloat(ratio, type) === 1);
  const offsets = slices.map(
    (slice) => at(to.zeroPoints, slice) - at(from.zeroPoints, slice) * (keepsScale ? 1 : ratios[slice]),
  );
  if (keepsScale) return shift(codes, offsets, axis, from, to);
  const rescaled = map(
    [codes, parameter(codes, ratios, type, axis), parameter(codes, offsets, type, axis)],
    (code, ratio, offset) => code.convert(type).mul(ratio).add(offset).roundEven().convert(to.storage),
  );
  return withinLimits(rescaled, to);
}

function shift(
  codes: Tensor,
  offsets: readonly number[],
  axis: number | undefined,
  from: Quantisation,
  to: Quantisation,
): Tensor {
  const fitsIn = ([least, greatest]: readonly number[]): boolean =>
    offsets.every((offset) => from.limits[0] + offset >= least && from.limits[1] + offset <= greatest);
  const type = fitsIn(limitsOf(i32)) && to.limits[1] < 2 ** 31 ? i32 : i64;
  const needsClamp = !fitsIn(to.limits);
  return map([codes, parameter(codes, offsets, type, axis)], (code, offset) => {
    const shifted = code.convert(type).add(offset);
    return (needsClamp ? shifted.clamp(...to.limits) : shifted).convert(to.storage);
  });
}

export const quantisation: readonly Lowering[] = [
  lower(stablehlo.uniformQuantize, ({ operand }, { op }) => {
    const [from, to] = [quantisationOf(op.operands[0].type), quantisationOf(op.result.type) as Quantisation];
    return from ? requantise(operand, from, to) : fromReals(operand, to);
  }),
  lower(stablehlo.uniformDequantize, ({ operand }, { op }) => {
    const from = quantisationOf(op.operands[0].type) as Quantisation;
    return toReals(operand, from, from.expressed);
  }),
];
