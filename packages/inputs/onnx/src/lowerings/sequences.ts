// Sequences and optionals. They are never a model's inputs or outputs.
import { attr, dims, i1, i64, type Dim } from '@weft/ir-core';
import {
  canReadPartSizes,
  concat,
  generate,
  normaliseAxis,
  range,
  readIntegers,
  readPartSizes,
  sliceAxis,
  Tensor,
} from '@weft/tensor-builder';
import { cumulative, select, split } from '@weft/tensor-builder/library';
import { integer, optional } from '../attributes.ts';
import { DynamicSequence, moveAxis } from '../dynamic-sequence.ts';
import { onnx, Sequence, type Context, type Lowering, type OnnxValue } from '../lowering.ts';

function asSequence(value: OnnxValue, { builder }: Context): Sequence | DynamicSequence {
  return value && !(value instanceof Tensor) ? value : builder.invalid('the first input must be a sequence');
}

/** A position that may count from the end, of which `last` is the greatest allowed. */
function positionIn(items: readonly Tensor[], position: Tensor, last: number): number {
  const { builder } = position;
  const at = position.integers?.at(0);
  if (typeof at !== 'number') return builder.unsupported('a position in a sequence must be a constant');
  if (at < -items.length || at > last) builder.invalid(`a sequence of ${items.length} has no position ${at}`);
  return at < 0 ? at + items.length : at;
}

function itemAt(sequence: Sequence | DynamicSequence, position: Tensor): Tensor {
  const [at] = readIntegers(position.reshape([]));
  if (sequence instanceof DynamicSequence) return sequence.at(at);
  const { items } = sequence;
  if (typeof at === 'number') return items[positionIn(items, position, items.length - 1)];
  return DynamicSequence.emptyFor(position.builder, items).appended(items).at(at);
}

/** Parts of the size `step`, but for the last, which may be smaller. */
function splitEvenly(x: Tensor, axis: number, step: Dim): Sequence | DynamicSequence {
  const { builder, shape } = x;
  builder.requireAtMost(1, step, (show) => `a part can't have the size ${show(step)}`);
  const count = dims.ceilDiv(shape[axis], step);
  if (typeof count === 'number') {
    const sizes = range(count).map((at) => dims.min(step, dims.sub(shape[axis], dims.mul(step, at))));
    return new Sequence(sizes.map((size, at) => sliceAxis(x, axis, dims.mul(step, at), size)));
  }
  if (builder.areEqual(dims.mul(count, step), shape[axis])) return stackOfParts(x, axis, count, step);
  const bounds = generate(builder, [dims.add(count, 1)], ([at]) => at.mul(step).min(shape[axis]).convert(i64));
  return new DynamicSequence(x, { axis, bounds });
}

function stackOfParts(x: Tensor, axis: number, count: Dim, size: Dim): DynamicSequence {
  return new DynamicSequence(moveAxis(x.reshape(x.shape.toSpliced(axis, 1, count, size)), axis, 0));
}

function splitBySizes(x: Tensor, axis: number, sizes: Tensor): Sequence | DynamicSequence {
  const { builder, shape } = x;
  if (canReadPartSizes(sizes)) return new Sequence(split(x, axis, readPartSizes(sizes)));
  const [count] = sizes.shape;
  const common = sizes.splat?.constant;
  if (common !== undefined) return stackOfParts(x, axis, count, Number(common));
  const bounds = cumulative(concat([builder.full([1], 0, i64), sizes.convert(i64)], 0), 0, { operation: 'sum' });
  const [total] = readIntegers(sliceAxis(bounds, 0, count, 1));
  builder.requireEqual(
    total,
    shape[axis],
    (show) => `parts of ${show(total)} in all don't make up an axis of ${show(shape[axis])}`,
  );
  return new DynamicSequence(x, { axis, bounds });
}

export const sequences: readonly Lowering[] = [
  onnx('SequenceEmpty()', { since: 11, attributes: { dtype: 1 } }, () => new Sequence([])),
  onnx('SequenceConstruct(inputs...)', { since: 11 }, ([items]) => new Sequence(items)),
  onnx('SequenceLength(input_sequence*)', { since: 11 }, ([value], _, context) => {
    const sequence = asSequence(value, context);
    return context.builder.full([], sequence instanceof Sequence ? sequence.items.length : sequence.length, i64);
  }),
  onnx('SequenceAt(input_sequence*, position)', { since: 11 }, ([value, at], _, context) =>
    itemAt(asSequence(value, context), at),
  ),
  onnx('SequenceInsert(input_sequence*, tensor, position?)', { since: 11 }, ([value, item, at], _, context) => {
    const sequence = asSequence(value, context);
    if (sequence instanceof DynamicSequence)
      return at
        ? context.builder.unsupported('a sequence of unknown length can grow only at its end')
        : sequence.appended([item]);
    const { items } = sequence;
    return new Sequence(items.toSpliced(at ? positionIn(items, at, items.length) : items.length, 0, item));
  }),
  onnx(
    'SequenceErase(input_sequence[], position?)',
    { since: 11 },
    ([items, at]) => new Sequence(items.toSpliced(at ? positionIn(items, at, items.length - 1) : -1, 1)),
  ),
  onnx(
    'SplitToSequence(input, split?)',
    { since: 11, attributes: { axis: 0, keepdims: true } },
    ([x, sizes], op, { builder }) => {
      const axis = normaliseAxis(builder, op.axis, x.rank);
      if (sizes?.rank === 1) return splitBySizes(x, axis, sizes);
      const [step] = sizes ? readIntegers(sizes.reshape([])) : [1];
      // ONNX ignores keepdims beside a split, but PyTorch writes unbind with a split of 1, and onnxruntime honours that.
      if (step !== 1 || op.keepdims) return splitEvenly(x, axis, step);
      const count = x.shape[axis];
      return typeof count === 'number'
        ? new Sequence(range(count).map((at) => select(x, axis, at)))
        : new DynamicSequence(moveAxis(x, axis, 0));
    },
  ),
  onnx(
    'ConcatFromSequence(input_sequence*)',
    { since: 11, attributes: { axis: integer, new_axis: false } },
    ([value], op, context) => {
      const [sequence, { builder }] = [asSequence(value, context), context];
      if (sequence instanceof DynamicSequence) return sequence.concatenated(op.axis, op.new_axis);
      const { items } = sequence;
      const { rank } = items.at(0) ?? builder.invalid("an empty sequence can't be concatenated");
      const axis = normaliseAxis(builder, op.axis, rank + Number(op.new_axis));
      return concat(op.new_axis ? items.map((item) => item.reshape(item.shape.toSpliced(axis, 0, 1))) : items, axis);
    },
  ),
  onnx('SequenceMap(input_sequence[], additional_inputs...*)', { since: 17 }, ([items, others], _, context) => {
    const { builder, node } = context;
    const body = node.regions.at(0) ?? builder.invalid('SequenceMap needs a body');
    if (others.some((other) => other instanceof Sequence && other.items.length !== items.length))
      builder.invalid('the sequences of a SequenceMap must have one length');
    const rows = items.map((item, at) =>
      context.inline(
        body,
        [item, ...others.map((other) => (other instanceof Sequence ? other.items[at] : other))],
        items.length - at,
      ),
    );
    const asTensor = (value: unknown): Tensor =>
      value instanceof Tensor ? value : builder.invalid('a sequence holds only tensors');
    return node.results.map((_result, output) => new Sequence(rows.map((row) => asTensor(row[output]))));
  }),

  onnx('Optional(input*)', { since: 15, attributes: { type: optional(attr.any) } }, ([value]) => [value]),
  onnx('OptionalHasElement(input*)', { since: 15 }, ([value], _, { builder }) =>
    builder.full([], value !== undefined, i1),
  ),
  onnx(
    'OptionalGetElement(input*)',
    { since: 15 },
    ([value], _, { builder }) => value ?? builder.invalid('the optional is empty'),
  ),
];
