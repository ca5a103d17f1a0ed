// The scale by which to judge a result whose elements are all small. Gradients are, and any bound that suited numbers
// near 1 would let every fault in them pass. But so is what remains of a cancellation, and that is all rounding.
import { integerRange, tensorFromValues, tensorToNumbers, type Tensor } from '@weft/module-format';
import { seededInputs } from '../seeded-inputs.ts';

/** The relative change that even a bf16 notices. */
const NUDGE = 2 ** -6;

/** The greatest finite magnitude, up to 1. It stays clear of the subnormals, which a kernel may round or flush. */
export function scaleOf(tensor: Tensor): number {
  return greatestOf(tensorToNumbers(tensor), tensor.type === 'f16' ? 1e-4 : 1e-30);
}

/** Floats change a little, each by its own factor, so that what cancelled no longer does. */
export function nudged(operands: readonly Tensor[]): Tensor[] {
  const factors = seededInputs(operands.map(({ shape }) => ({ type: 'f32', shape }))).map(tensorToNumbers);
  return operands.map((tensor, index) => {
    if (integerRange(tensor.type)) return tensor;
    const values = tensorToNumbers(tensor).map((value, at) => value * (1 + NUDGE * factors[index][at]));
    return tensorFromValues(tensor.type, tensor.shape, values);
  });
}

/** The size of the terms behind `result`, up to 1, going by how far it moves on `nudged` operands. */
export function scaleOfTerms(result: Tensor, moved: Tensor): number {
  const before = tensorToNumbers(result);
  const terms = tensorToNumbers(moved).map((value, at) => (value - before[at]) / NUDGE);
  return greatestOf(terms, scaleOf(result));
}

function greatestOf(values: Iterable<number>, least: number): number {
  let greatest = least;
  for (const value of values) if (Number.isFinite(value)) greatest = Math.max(greatest, Math.abs(value));
  return Math.min(1, greatest);
}
