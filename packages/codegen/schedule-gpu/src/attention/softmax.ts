// Recognises the softmax between attention's products as one that can be taken a block of keys at a time: each weight is
// exp(score - shift) times a factor, and the shift and the factor are the same along a row. It must compute in f32.
import { loopsBehind, matchCombiner, type AttentionNests, type LoopNest } from '@weft/dialect-linalg';
import { arith, math, scalarValueOf } from '@weft/dialect-standard';
import { elementOf, type OpDefinition, type Value } from '@weft/ir-core';
import { inputOf, type Dispatch } from '@weft/schedule-core';

export interface RunningSoftmax {
  /** The scores, after any scale and mask. They need neither reduction. */
  readonly scores: Value;
  readonly maximum: LoopNest;
  readonly powers: Value;
  readonly sum: LoopNest;
  /** The generic that gives the weights, and a weight in its body, before any last rounding. */
  readonly weighing: LoopNest;
  readonly weight: Value;
}

export function matchRunningSoftmax(
  dispatch: Dispatch,
  { softmax, output }: AttentionNests,
): RunningSoftmax | undefined {
  const [maximum, sum, ...others] = softmax.filter(({ isParallel }) => !isParallel);
  if (!sum || others.length > 0) return undefined;
  const [scores, powers] = [termOf(maximum, arith.maximumf), termOf(sum, arith.addf)];
  const [raising, power] = (powers && sourceOf(dispatch, powers)) ?? [];
  const difference = math.exp.match(power)?.operand.definingOp;
  if (!scores || !powers || !raising || !difference || !arith.subf.is(difference)) return undefined;
  const [score, shift] = difference.operands;
  if (inputOf(raising, score)?.value !== scores || !isOfRow(raising, shift)) return undefined;

  /** Whether a value in a body is the exponential times something that is the same along the row. */
  const isProportional = (nest: LoopNest, value: Value): boolean => {
    const input = inputOf(nest, value);
    if (input) return input.value === powers || isTensorProportional(input.value);
    const op = value.definingOp;
    const [x, y, z] = op?.operands ?? [];
    if (arith.extf.is(op) || isFineRounding(value)) return isProportional(nest, x);
    if (arith.divf.is(op)) return isScaled(nest, x, y);
    if (arith.mulf.is(op)) return isScaled(nest, x, y) || isScaled(nest, y, x);
    const isChoice = arith.select.is(op) && (isOfRow(nest, x) || testsNan(nest, x));
    return isChoice && [y, z].every((side) => scalarValueOf(side) === 0 || isProportional(nest, side));
  };
  const isScaled = (nest: LoopNest, value: Value, factor: Value): boolean =>
    isProportional(nest, value) && isOfRow(nest, factor);
  // One weight is NaN only if they all are.
  const testsNan = (nest: LoopNest, { definingOp: test }: Value): boolean => {
    const [x, y] = test?.operands ?? [];
    return arith.cmpf.is(test) && x === y && isProportional(nest, x);
  };
  const isTensorProportional = (tensor: Value): boolean => {
    const source = sourceOf(dispatch, tensor);
    return source !== undefined && isProportional(...source);
  };

  const weights = output.nest.inputs[output.lhs].value;
  const [weighing, rounded] = sourceOf(dispatch, weights) ?? [];
  if (!weighing || !rounded || !isTensorProportional(weights)) return undefined;
  const weight = isFineRounding(rounded) ? (rounded.definingOp?.operands[0] as Value) : rounded;
  const isDouble = [score, weight, maximum.op.result, powers, sum.op.result].some(
    ({ type }) => elementOf(type).text === 'f64',
  );
  return isDouble ? undefined : { scores, maximum, powers, sum, weighing, weight };
}

/** The tensor that a reduction does nothing but combine. */
function termOf(nest: LoopNest, combiner: OpDefinition): Value | undefined {
  const match = nest.outputs.length === 1 ? matchCombiner(nest, 0) : undefined;
  const input = match?.definition === combiner ? inputOf(nest, match.term) : undefined;
  return input?.map.isIdentity ? input.value : undefined;
}

/** The elementwise generic that computes a tensor, and the value that it yields for it. */
function sourceOf(dispatch: Dispatch, tensor: Value): [LoopNest, Value] | undefined {
  const nest = dispatch.producerOf(tensor);
  return nest?.isParallel ? [nest, nest.op.body.terminator.operands[tensor.index]] : undefined;
}

/** One kernel never has the weights themselves to round. That is a gain in 16 bits, but fewer would quantise them, many to zero. */
function isFineRounding({ definingOp, type }: Value): boolean {
  return arith.truncf.is(definingOp) && ['f32', 'f16', 'bf16'].includes(type.text);
}

function isOfRow(nest: LoopNest, value: Value): boolean {
  return !loopsBehind(nest, value).has(nest.loopCount - 1);
}
