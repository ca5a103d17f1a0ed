// Folds batch norm, and any other constant scales and shifts after a contraction, into its weights and one bias.
// That changes rounding, so it is done only to constant f32 weights, and only where every number keeps its precision.
import { flowTensor } from '@weft/dialect-flow';
import { LoopNest, matchContraction, type Contraction } from '@weft/dialect-linalg';
import { arith, denseValueOf, math } from '@weft/dialect-standard';
import { AffineMap, Builder, DenseElements, dims, f32, removeDeadCode, ShapeAnalysis, tensorType } from '@weft/ir-core';
import type { OpDefinition, Operation, Pass, Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildEmpty, shapedOf, splatOf } from '../views.ts';
import { channelAxis, formAfter, type Channels, type Form } from './channel-forms.ts';

const SMALLEST_NORMAL = 2 ** -126;

/** A scale before one of these is a quantisation's, whose ties must fall as they did. */
const ROUNDINGS = new Set<OpDefinition>([
  math.round,
  math.roundeven,
  math.floor,
  math.ceil,
  arith.fptosi,
  arith.fptoui,
]);

const PASSING = new Set<OpDefinition>([flowTensor.reshape, arith.minimumf, arith.maximumf]);

export const foldScales: Pass = {
  name: 'weft-fold-scales-into-weights',
  summary: 'Folds batch norm and constant scales into the constant weights of the contraction before them.',
  isModuleWide: true,
  run(module) {
    const shapes = new ShapeAnalysis();
    const ops = hostOps(module);
    // Weights that are shared would have to be stored twice.
    const readers = new Map<DenseElements | undefined, number>();
    for (const { result } of ops.filter((op) => arith.constant.is(op)))
      readers.set(denseValueOf(result), (readers.get(denseValueOf(result)) ?? 0) + result.uses.length);

    let hasChanged = false;
    for (const op of ops) {
      const nest = op.block && LoopNest.of(op);
      const contraction = nest && matchContraction(nest);
      if (!contraction || op.result.tensorType.element !== f32 || splatOf(nest.outputs[0].value)?.value !== 0) continue;
      const position = nest.inputs.findIndex(({ value }) => {
        const weights = denseValueOf(value);
        return weights?.type.element === f32 && !weights.isSplat && readers.get(weights) === 1;
      });
      if (position >= 0 && fold(nest, contraction, position, shapes)) hasChanged = true;
    }
    if (hasChanged) removeDeadCode(module);
  },
};

function fold(nest: LoopNest, { k }: Contraction, position: number, shapes: ShapeAnalysis): boolean {
  const { value, map } = nest.inputs[position];
  const weights = denseValueOf(value) as DenseElements;
  // The weights' own parallel loops make the channels. They must lie together, here and in the result.
  const loops = map.positions.filter((each) => !k.includes(each));
  const [inWeights, inResult] = [map, nest.outputs[0].map].map(({ positions }) => positions.indexOf(loops[0]));
  const liesAt = (start: number, { positions }: AffineMap): boolean =>
    loops.every((each, at) => positions[start + at] === each);
  if (!map.isProjectedPermutation || !liesAt(inWeights, map) || !liesAt(inResult, nest.outputs[0].map)) return false;
  if (loops.length === 0) return false;

  const count = Number(dims.product(weights.type.shape.slice(inWeights, inWeights + loops.length)));
  const inner = dims.product(shapes.shapeOf(nest.op.result).slice(inResult + loops.length));
  const { steps, form } = chainFrom(nest.op.result, { count, inner }, shapes);
  const last = steps.at(-1);
  if (!last || form.scale.every((factor) => factor === 1) || isRounded(last.op.result)) return false;
  const isShifted = form.shift.some((shift) => shift !== 0);
  const isUniform = form.shift.every((shift) => shift === form.shift[0]);
  if (isShifted && !isUniform && last.axis === undefined) return false;
  const run = Number(dims.product(weights.type.shape.slice(inWeights + loops.length)));
  const scaled = scale(weights, form.scale, run);
  if (!scaled) return false;

  nest.op.uses[position].set(arith.constant.build(Builder.before(nest.op), { value: scaled }).result);
  for (const step of steps) {
    const x = step.op.operands[step.operand];
    const shifts = isUniform ? form.shift.subarray(0, 1) : form.shift;
    const axes = isUniform || step.axis === undefined ? [] : [step.axis];
    step.op.replaceWith([step === last && isShifted ? addBias(step.op, x, shifts, axes, shapes) : x]);
  }
  return true;
}

interface Step {
  readonly op: Operation;
  /** The position of the operand that comes from the contraction. */
  readonly operand: number;
  readonly axis: number | undefined;
}

/** The longest run of ops after `value` that only scale and shift its channels, and what they come to. */
function chainFrom(value: Value, channels: Channels, shapes: ShapeAnalysis): { steps: Step[]; form: Required<Form> } {
  const steps: Step[] = [];
  let form = {
    scale: new Float64Array(channels.count).fill(1),
    shift: new Float64Array(channels.count),
  } as Required<Form>;
  while (value.hasOneUse) {
    const [{ user, index }] = value.uses;
    if (!flowTensor.reshape.is(user)) {
      const nest = LoopNest.of(user);
      const isElementwise = nest?.outputs.length === 1 && nest.outputs[0].map.isIdentity;
      if (!isElementwise || user.result.type !== value.type) break;
      const axis = channelAxis(shapes.shapeOf(value), channels);
      const next = formAfter(nest, value, form, axis);
      if (!next?.scale) break;
      form = { scale: next.scale, shift: next.shift };
      steps.push({ op: user, operand: index, axis });
    }
    value = user.result;
  }
  return { steps, form };
}

/** Whether `value` is rounded next, perhaps after a reshape and the two sides of a clamp. */
function isRounded({ uses }: Value, reach = 4): boolean {
  return (
    reach > 0 &&
    uses.some(({ user }) => {
      const steps = LoopNest.of(user) ? user.body.operations.slice(0, -1) : [user];
      const isPassedOn = steps.every((step) => step.has('constant') || PASSING.has(step.definition));
      return isPassedOn
        ? user.results.some((result) => isRounded(result, reach - 1))
        : steps.some(({ definition }) => ROUNDINGS.has(definition));
    })
  );
}

/** Each `run` of weights is of the next channel. Undefined if a weight would overflow, or lose bits to underflow. */
function scale(weights: DenseElements, factors: Float64Array, run: number): DenseElements | undefined {
  const bytes = new Uint8Array(weights.bytes);
  const values = new Float32Array(bytes.buffer);
  for (let at = 0, channel = 0; at < values.length; channel = channel + 1 < factors.length ? channel + 1 : 0) {
    for (const end = at + run; at < end; at++) {
      const [before, exact] = [Math.abs(values[at]), values[at] * factors[channel]];
      values[at] = exact;
      const underflows =
        exact !== 0 && Math.abs(exact) < SMALLEST_NORMAL && (before >= SMALLEST_NORMAL || values[at] === 0);
      if (underflows || !Number.isFinite(values[at])) return undefined;
    }
  }
  return DenseElements.fromBytes(weights.type, bytes);
}

function addBias(op: Operation, x: Value, shifts: Float64Array, axes: readonly number[], shapes: ShapeAnalysis): Value {
  const builder = Builder.before(op);
  const type = tensorType(axes.length > 0 ? [shifts.length] : [], f32);
  const bias = arith.constant.build(builder, { value: DenseElements.of(type, [...shifts]) }).result;
  const rank = x.tensorType.shape.length;
  const inputs = [
    { value: x, map: AffineMap.identity(rank) },
    { value: bias, map: AffineMap.select(rank, axes) },
  ];
  const output = buildEmpty(builder, shapedOf(shapes, x));
  return LoopNest.buildParallel(
    builder,
    inputs,
    output,
    (body, [lhs, rhs]) => arith.addf.build(body, { lhs, rhs }).result,
  );
}
