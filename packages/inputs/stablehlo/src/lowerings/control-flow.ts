// Branches and loops. A loop that counts needs no read-back of its condition, and its counter is known to the host.
import { chlo, stablehlo } from '@weft/dialect-stablehlo';
import { dims, DYNAMIC, i64, type Dim, type FieldsOf } from '@weft/ir-core';
import {
  cond,
  countedLoop,
  loop,
  map,
  readIntegers,
  sliceAxis,
  switchCase,
  updateSlice,
  type Scalar,
  type Tensor,
} from '@weft/tensor-builder';
import { analyseLoop, type Count } from '../loop-analysis.ts';
import { elementTypeOf, lower, type Context, type Converted, type Lowering } from '../lowering.ts';
import { shouldUnroll, unroll } from '../unrolling.ts';

/** Whether the counter's last step may take it beyond its limit, and beyond the end of a 32-bit type. */
function mayWrap({ limit, step }: Count): boolean {
  const overshoot = limit.offset + step - Math.sign(step);
  return limit.base ? overshoot !== 0 : (overshoot | 0) !== overshoot;
}

/** Bounds that depend on data cost one read-back, before the loop. */
function tripCount(start: Tensor, { limit, step }: Count, context: Context): Dim {
  const end = limit.base ? context.tensorOf(limit.base) : context.builder.full([], 0, start.type);
  const [distance] =
    start.integers && end.integers
      ? [dims.sub(readIntegers(end)[0], readIntegers(start)[0])]
      : readIntegers(map([start.convert(i64), end.convert(i64)], (from, to) => distanceOf(from, to, limit, step)));
  return dims.max(dims.ceilDiv(dims.mul(dims.add(distance, limit.offset), Math.sign(step)), Math.abs(step)), 0);
}

/** A start that is far beyond a variable limit counts as one beyond it, since the difference could wrap around. */
function distanceOf(start: Scalar, end: Scalar, limit: Count['limit'], step: number): Scalar {
  const distance = end.sub(start);
  return limit.base ? start.compare(step > 0 ? 'gt' : 'lt', end).select(-Math.sign(step), distance) : distance;
}

function whileLoop({ operands }: { operands: readonly Tensor[] }, context: Context): readonly Tensor[] {
  const { builder, op } = context;
  const [condition, body] = op.regions;
  const facts = analyseLoop(op, context.symbols);
  const { count } = facts;
  // Only the values that can't be computed from the iteration's number are carried.
  const steps = facts.steps.map((step) => (count || step === 0 ? step : undefined));
  const carriedOf = (values: readonly Tensor[]): Tensor[] => values.filter((_, at) => steps[at] === undefined);
  const valuesAt = (iteration: Dim, carried: readonly Tensor[]): Tensor[] => {
    let next = 0;
    return operands.map((initial, at) => {
      const step = steps[at];
      if (step === undefined) return carried[next++];
      return step === 0 ? initial : initial.add(builder.full([], iteration, initial.type).mul(step));
    });
  };
  const iterate = (iteration: Dim, carried: readonly Tensor[]): Tensor[] =>
    carriedOf(context.inline(body, valuesAt(iteration, carried)));

  if (!count) {
    const proceeds = (carried: readonly Tensor[]): Tensor => context.inline(condition, valuesAt(0, carried))[0];
    return valuesAt(
      0,
      loop(builder, carriedOf(operands), proceeds, (carried) => iterate(0, carried)),
    );
  }
  const trips = tripCount(operands[count.counter], count, context);
  if (mayWrap(count)) {
    // A counter that has wrapped around is short of its limit again, and the loop would have gone on.
    const [goesOn] = context.inline(condition, valuesAt(trips, carriedOf(operands)));
    const message = `a loop's ${operands[count.counter].type.text} counter overflows before it passes its bound`;
    builder.assert(
      goesOn.map((flag) => flag.not()),
      message,
    );
  }
  if (typeof trips === 'number' && shouldUnroll(body.entry, trips, context.symbols))
    return unroll(body.entry, trips, operands, context);
  return valuesAt(trips, countedLoop(builder, { upper: trips }, carriedOf(operands), iterate));
}

/** An output's dynamic sizes are those of the first input. */
function scanLoop(fields: Converted<FieldsOf<typeof chlo.scan>>, context: Context): readonly Tensor[] {
  const { builder, op } = context;
  const { inputs, inits, dimension, is_reverse } = fields;
  const length = fields.scan_dim_size ?? inputs[0].shape[dimension];
  for (const { shape } of inputs)
    builder.requireEqual(
      shape[dimension],
      length,
      (show) => `a scan of ${show(length)} steps can't take ${show(shape)}`,
    );
  const outputs = op.results.slice(0, op.results.length - inits.length).map((result) => {
    const sizes = result.tensorType.shape.map((size, axis) => {
      if (axis === dimension) return length;
      return size === DYNAMIC
        ? (inputs.at(0)?.shape[axis] ?? builder.unsupported('a scan needs sizes for its outputs'))
        : size;
    });
    return builder.full(sizes, 0, elementTypeOf(result));
  });
  return countedLoop(builder, { upper: length }, [...outputs, ...inits], (step, carried) => {
    const at = is_reverse ? dims.sub(dims.sub(length, 1), step) : step;
    const slices = inputs.map((input) =>
      sliceAxis(input, dimension, at, 1).reshape(input.shape.toSpliced(dimension, 1)),
    );
    return context.inline(op.regions[0], [...slices, ...carried.slice(outputs.length)]).map((made, position) => {
      if (position >= outputs.length) return made;
      const { shape } = carried[position];
      return updateSlice(
        carried[position],
        made.reshape(shape.with(dimension, 1)),
        shape.map((): Dim => 0).with(dimension, at),
      );
    });
  });
}

function branchesOf(context: Context): (() => readonly Tensor[])[] {
  return context.op.regions.map((region) => () => context.inline(region, []));
}

export const controlFlow: readonly Lowering[] = [
  lower(stablehlo.ifOp, ({ pred }, context) => {
    const [whenTrue, whenFalse] = branchesOf(context);
    return cond(pred, whenTrue, whenFalse);
  }),
  lower(stablehlo.caseOp, ({ index }, context) => switchCase(index, branchesOf(context))),
  lower(stablehlo.whileOp, whileLoop),
  lower(chlo.scan, scanLoop),
];
