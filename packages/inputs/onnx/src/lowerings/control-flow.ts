// If, Loop and Scan.
import { torch } from '@weft/dialect-torch';
import { describeOrigin, dims, i1, i64, type Dim, type Region } from '@weft/ir-core';
import { concat, cond, conform, countedLoop, loop, map, normaliseAxis, previewLoop } from '@weft/tensor-builder';
import {
  readIntegers,
  reverse,
  sliceAxis,
  Tensor,
  updateSlice,
  type Invariants,
  type TensorBuilder,
} from '@weft/tensor-builder';
import { integer, integers, optional } from '../attributes.ts';
import { asTensors, CarriedValues } from '../carried-values.ts';
import { moveAxis } from '../dynamic-sequence.ts';
import { onnx, Sequence, type Context, type Lowering, type OnnxValue } from '../lowering.ts';

/** One turn of a loop: the values that it carries on, and those that are stacked. */
type Turn = (
  counter: Dim,
  carried: Tensor[],
) => { readonly next: readonly Tensor[]; readonly others: readonly Tensor[] };

/** A loop that carries a sequence, and is sure to turn at most this often, is written out. Its items may then have any shapes. */
const MAX_UNROLLED = 1024;

function graphsOf({ node, builder }: Context, count: number): readonly Region[] {
  return node.regions.length === count
    ? node.regions
    : builder.invalid(`expected ${count} subgraphs, but found ${node.regions.length}`);
}

function convertIf(condition: Tensor, context: Context): OnnxValue[] {
  const [whenFalse, whenTrue] = graphsOf(context, 2).map((graph) => () => context.inline(graph, []));
  const known = condition.splat?.constant;
  if (known !== undefined) return (known ? whenTrue : whenFalse)();
  const { builder } = context;
  const branches = [whenTrue, whenFalse].map((convert) => () => asTensors(builder, convert()));
  // A tensor has one rank here, so only one of such branches can be compiled. A call that needs the other is refused.
  return cond(condition, branches[0], branches[1], (ranks) => {
    const kept = likelierBranch(ranks, context);
    const [name, other] = [describeOrigin(context.node.location) ?? 'an If', kept === 0 ? 'else' : 'then'];
    const advice = 'fix the dims that decide it with --dim';
    const message = `the branches of ${name} give different ranks, and its ${other} branch was not compiled; ${advice}`;
    builder.assert(kept === 0 ? condition : condition.map((truth) => truth.not()), message);
    return branches[kept]();
  });
}

/** 0 for the then branch, or 1. PyTorch exports the squeeze of a dynamic dim as an If, and its author expects it to squeeze. */
function likelierBranch(ranks: readonly (readonly number[])[], context: Context): number {
  const output = ranks[0].findIndex((rank, at) => rank !== ranks[1][at]);
  // IREE's importer prints an unknown rank as 0.
  const declared = context.declared(output).shape?.length || undefined;
  const asDeclared = ranks.findIndex((each) => each[output] === declared);
  if (asDeclared >= 0) return asDeclared;
  const squeezes = context.node.regions[1].entry.operations.some(
    (op) => torch.operator.match(op)?.name === 'onnx.Squeeze',
  );
  return squeezes || ranks[0][output] > ranks[1][output] ? 0 : 1;
}

/** `stack` with `item` after its last. Before the first item its other sizes are a guess. */
function appended(stack: Tensor, item: Tensor): Tensor {
  return concat([stack.reshape([stack.shape[0], ...item.shape]), item.reshape([1, ...item.shape])], 0);
}

function emptyStack(builder: TensorBuilder, { shape, type }: Omit<Invariants, 'constant'>): Tensor {
  return builder.full([0, ...shape.map((size) => size ?? 0)], 0, type);
}

/** The carried values after `count` turns, and then the stacks. A stack is filled in place if its shape is known ahead. */
function repeat(builder: TensorBuilder, count: Dim, initial: readonly Tensor[], turn: Turn): Tensor[] {
  const items = previewLoop(builder, initial, turn);
  const shapes = items.map(({ shape }) => (shape.every((size) => size !== undefined) ? shape : undefined));
  const stacks = items.map((item, at) =>
    shapes[at] ? builder.full([count, ...shapes[at]], 0, item.type) : emptyStack(builder, item),
  );
  if (count === 0) return [...initial, ...stacks];
  return countedLoop(builder, { upper: count }, [...initial, ...stacks], (counter, carried) => {
    const { next, others } = turn(counter, carried.slice(0, initial.length));
    const grown = others.map((item, at) => {
      const [stack, shape] = [carried[initial.length + at], shapes[at]];
      if (!shape) return appended(stack, item);
      return updateSlice(stack, conform(item, shape).reshape([1, ...shape]), [counter, ...shape.map(() => 0)]);
    });
    return [...next, ...grown];
  });
}

/** Whether a loop's body hands on the condition that it is given. */
function keepsCondition({ entry }: Region): boolean {
  let value = entry.terminator.operands.at(0);
  while (value?.definingOp && torch.operator.match(value)?.name === 'onnx.Identity')
    value = value.definingOp.operands.at(0);
  return value === entry.arguments[1];
}

function convertLoop(
  limit: Tensor | undefined,
  condition: Tensor | undefined,
  values: OnnxValue[],
  context: Context,
): OnnxValue[] {
  const { builder } = context;
  const [body] = graphsOf(context, 1);
  const [truth, count] = [builder.full([], true, i1), limit && dims.max(readIntegers(limit)[0], 0)];
  const run = (counter: Dim | Tensor, carried: readonly OnnxValue[], copies?: number) => {
    const turn = counter instanceof Tensor ? counter : builder.full([], counter, i64);
    const [goesOn, ...outputs] = context.inline(body, [turn, truth, ...carried], copies);
    // Without a condition among its inputs, the loop ignores the one that its body computes.
    const holds = condition ? asTensors(builder, [goesOn])[0].reshape([]) : truth;
    return { holds, next: outputs.slice(0, values.length), others: asTensors(builder, outputs.slice(values.length)) };
  };
  const starts = condition?.reshape([]) ?? truth;
  const isTrue = (tensor: Tensor): boolean => tensor.splat?.constant === 1n;

  if (
    values.some((value) => value instanceof Sequence) &&
    typeof count === 'number' &&
    count > 0 &&
    count <= MAX_UNROLLED
  ) {
    let [state, stacks] = [{ holds: starts, next: values }, [] as Tensor[]];
    for (let counter = 0; isTrue(state.holds); counter++) {
      const willGoOn = counter > 0 || !condition || keepsCondition(body);
      const { others, ...after } = run(counter, state.next, willGoOn ? count - counter : 1);
      stacks = others.map((item, at) => appended(stacks.at(at) ?? emptyStack(builder, item), item));
      state = after;
      if (counter === count - 1) return [...state.next, ...stacks];
    }
  }

  const carrier = new CarriedValues(builder, values, (counter, carried) => run(counter, carried).next);
  const initial = carrier.pack(values);
  const step = (counter: Dim | Tensor, carried: Tensor[]) => {
    const outputs = run(counter, carrier.unpack(carried));
    return { ...outputs, next: carrier.pack(outputs.next) };
  };
  const [goesOn, ...items] = previewLoop(builder, initial, (counter, carried) => {
    const { holds, next, others } = step(counter, carried);
    return { next, others: [holds, ...others] };
  });
  if (count !== undefined && goesOn.constant === 1n) {
    const turns = isTrue(starts) ? count : dims.mul(count, readIntegers(starts)[0]);
    return carrier.unpack(repeat(builder, turns, initial, step));
  }
  const results = loop(
    builder,
    [builder.full([], 0, i64), starts, ...initial, ...items.map((item) => emptyStack(builder, item))],
    ([counter, holds]) =>
      limit ? map([counter, limit.reshape([]), holds], (at, end, is) => at.lt(end).and(is)) : holds,
    ([counter, , ...carried]) => {
      const { holds, next, others } = step(counter, carried.slice(0, initial.length));
      return [
        counter.add(1),
        holds,
        ...next,
        ...others.map((item, at) => appended(carried[initial.length + at], item)),
      ];
    },
  );
  return carrier.unpack(results.slice(2));
}

function itemAt(x: Tensor, axis: number, position: Dim): Tensor {
  normaliseAxis(x.builder, axis, x.rank);
  const shape = x.shape.toSpliced(axis, 1);
  // No turn reads an empty axis, but the body must still be converted for the types of its outputs.
  return x.shape[axis] === 0 ? x.builder.full(shape, 0, x.type) : sliceAxis(x, axis, position, 1).reshape(shape);
}

interface Scanning {
  readonly num_scan_inputs: number;
  readonly scan_input_axes?: readonly number[];
  readonly scan_input_directions?: readonly number[];
  readonly scan_output_axes?: readonly number[];
  readonly scan_output_directions?: readonly number[];
}

function convertScan(inputs: readonly Tensor[], op: Scanning, context: Context): Tensor[] {
  const { builder } = context;
  const [body] = graphsOf(context, 1);
  const stateCount = inputs.length - op.num_scan_inputs;
  if (op.num_scan_inputs < 1 || stateCount < 0)
    builder.invalid(`${op.num_scan_inputs} of ${inputs.length} inputs can't be scanned`);
  const scanned = inputs
    .slice(stateCount)
    .map((x, at) => ({ x, axis: normaliseAxis(builder, op.scan_input_axes?.[at] ?? 0, x.rank) }));
  const count = scanned
    .map(({ x, axis }) => x.shape[axis])
    .reduce((a, b) =>
      builder.requireEqual(a, b, (show) => `the scanned inputs have the lengths ${show(a)} and ${show(b)}`),
    );
  const results = repeat(builder, count, inputs.slice(0, stateCount), (counter, states) => {
    const items = scanned.map(({ x, axis }, at) =>
      itemAt(x, axis, op.scan_input_directions?.[at] ? dims.sub(dims.sub(count, 1), counter) : counter),
    );
    const outputs = asTensors(builder, context.inline(body, [...states, ...items]));
    return { next: outputs.slice(0, stateCount), others: outputs.slice(stateCount) };
  });
  const stacks = results.slice(stateCount).map((stack, at) => {
    const axis = normaliseAxis(builder, op.scan_output_axes?.[at] ?? 0, stack.rank);
    const ordered = op.scan_output_directions?.[at] ? reverse(stack, [0]) : stack;
    return moveAxis(ordered, 0, axis);
  });
  return [...results.slice(0, stateCount), ...stacks];
}

const list = optional(integers);

export const controlFlow: readonly Lowering[] = [
  onnx('If(cond)', {}, ([condition], _, context) => convertIf(condition, context)),
  onnx('Loop(M?, cond?, v_initial...*)', {}, ([limit, condition, values], _, context) =>
    convertLoop(limit, condition, values, context),
  ),
  // In opset 8 every input has a batch axis first.
  onnx(
    'Scan(sequence_lens?, inputs...)',
    { since: 8, attributes: { num_scan_inputs: integer, directions: list } },
    ([lengths, inputs], op, context) => {
      const { builder } = context;
      if (lengths) builder.unsupported('Scan with sequence_lens is not supported');
      const scanning = { num_scan_inputs: op.num_scan_inputs, scan_input_directions: op.directions };
      const batch = inputs.at(0)?.shape.at(0) ?? builder.invalid('Scan needs inputs with a batch axis');
      return repeat(builder, batch, [], (row) => ({
        next: [],
        others: convertScan(
          inputs.map((x) => itemAt(x, 0, row)),
          scanning,
          context,
        ),
      }));
    },
  ),
  onnx(
    'Scan(inputs...)',
    {
      since: 9,
      attributes: {
        num_scan_inputs: integer,
        scan_input_axes: list,
        scan_input_directions: list,
        scan_output_axes: list,
        scan_output_directions: list,
      },
    },
    ([inputs], op, context) => convertScan(inputs, op, context),
  ),
];
