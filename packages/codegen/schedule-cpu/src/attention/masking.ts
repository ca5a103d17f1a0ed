// Recognises a softmax in which a mask can hide keys so thoroughly that they need not be computed at all.
import { linalg, matchCombiner, type Access, type LoopNest } from '@weft/dialect-linalg';
import { arith, math } from '@weft/dialect-standard';
import type { OpDefinition, Value } from '@weft/ir-core';
import { inputOf, type Dispatch } from '@weft/schedule-core';

/**
 * `masked` only rises, or only falls, with the `raw` score. All that follows sees a key only as its part in the `peak` of
 * the row and as `exp(masked - shift)`, so it treats alike all the keys whose powers are zero.
 */
export interface Masking {
  readonly raw: Value;
  readonly masked: Value;
  readonly peak: Value;
  /** Each has one value for a row. */
  readonly shifts: readonly Value[];
  /** The reductions besides the peak. */
  readonly sums: readonly LoopNest[];
  readonly weights: Value;
}

const { addf, subf, mulf, divf, maximumf, minimumf, maxnumf, minnumf, negf, extf, truncf, select } = arith;

/** The ops that are monotone in any one of these operands, while the others stay as they are. */
const MONOTONE = new Map<OpDefinition | undefined, readonly number[]>([
  ...[addf, subf, mulf, maximumf, minimumf, maxnumf, minnumf].map((op) => [op, [0, 1]] as const),
  ...[divf, negf, extf, truncf, math.tanh].map((op) => [op, [0]] as const),
  [select, [1, 2]],
]);

/** `softmax` is the part of an attention that makes `weights` from `raw`. Its last loop is over the keys. */
export function matchMasking(softmax: Dispatch, raw: Value, weights: Value): Masking | undefined {
  const key = raw.tensorType.shape.length - 1;
  const reductions = softmax.nests.filter(({ isParallel }) => !isParallel);
  const combinerOf = (nest: LoopNest) => (nest.outputs.length === 1 ? matchCombiner(nest, 0) : undefined);
  const [peak, ...others] = reductions.filter((nest) => combinerOf(nest)?.definition !== addf);
  const combiner = peak && others.length === 0 ? combinerOf(peak) : undefined;
  const masked = combiner?.definition === maximumf ? inputOf(peak, combiner.term)?.value : undefined;
  const keys = softmax.shapeOf(raw)[key];
  const isEven = softmax.nests.every((nest) => (softmax.extentsOf(nest)[key] ?? keys) === keys);
  if (!masked || !isEven) return undefined;

  const masking = new Set<LoopNest>();
  if (dependenceOf(softmax, raw, masked, masking) !== 'monotone') return undefined;
  const knowsKey = ({ op, inputs }: LoopNest, isOwn: (value: Value) => boolean): boolean =>
    inputs.some(({ value, map }) => map.usedLoops.has(key) && !isOwn(value)) ||
    op.body.operations.some((each) => linalg.indexOp.match(each)?.dim === key);
  if (![...masking].some((nest) => knowsKey(nest, (value) => value === raw || !!softmax.producerOf(value))))
    return undefined;

  const rest = softmax.nests.filter((nest) => !masking.has(nest));
  const isLater = (value: Value): boolean => value === masked || rest.some(({ op }) => op === value.definingOp);
  if (rest.some((nest) => knowsKey(nest, isLater)) || weights === masked || !isLater(weights)) return undefined;
  const shifts = rest.flatMap((nest) => (nest === peak ? [] : shiftsOf(nest, masked)));
  const isRowValue = (shift: Access | undefined): shift is Access =>
    shift?.map.results.length === key && shift.map.positions.every((position, axis) => position === axis);
  if (!shifts.every(isRowValue)) return undefined;
  const sums = reductions.filter((nest) => nest !== peak);
  return { raw, masked, peak: peak.op.result, shifts: shifts.map(({ value }) => value), sums, weights };
}

/** For each use that `nest` makes of `masked`, what it subtracts before taking the exponential, if that is what it does. */
function shiftsOf(nest: LoopNest, masked: Value): (Access | undefined)[] {
  const uses = nest.inputs.flatMap(({ value }, at) => (value === masked ? nest.op.body.arguments[at].uses : []));
  return uses.map(({ user, index }) =>
    subf.is(user) && index === 0 && user.result.uses.every((use) => math.exp.is(use.user))
      ? inputOf(nest, user.operands[1])
      : undefined,
  );
}

type Dependence = 'none' | 'monotone' | 'other';

/** How an element of `tensor` depends on that of `raw`. Adds the generics between them to `visited`. */
function dependenceOf(softmax: Dispatch, raw: Value, tensor: Value, visited: Set<LoopNest>): Dependence {
  const nest = softmax.producerOf(tensor);
  if (!nest) return tensor === raw ? 'monotone' : 'none';
  if (!nest.isParallel) return 'other';
  visited.add(nest);
  const { body } = nest.op;
  const inputs = nest.accesses.map(({ value }) => dependenceOf(softmax, raw, value, visited));
  const known = new Map(body.arguments.map((argument, at) => [argument, inputs[at]]));
  for (const op of body.operations) {
    const operands = op.operands.map((operand) => known.get(operand) ?? 'none');
    const [first, ...more] = [...operands.keys()].filter((at) => operands[at] !== 'none');
    const isMonotone =
      more.length === 0 && operands[first] === 'monotone' && MONOTONE.get(op.definition)?.includes(first);
    for (const result of op.results)
      known.set(result, first === undefined ? 'none' : isMonotone ? 'monotone' : 'other');
  }
  return known.get(body.terminator.operands[tensor.index]) ?? 'none';
}
