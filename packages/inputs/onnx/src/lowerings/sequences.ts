// Sequences and optionals, as far as their structure is known while compiling. They are never a model's inputs or outputs.
import { attr, dims, i1, i64, type Dim } from '@weft/ir-core';
import { concat, normaliseAxis, range, readIntegers, sliceAxis, Tensor } from '@weft/tensor-builder';
import { number, optional } from '../attributes.ts';
import { onnx, Sequence, type Lowering } from '../lowering.ts';

/** A position that may count from the end, of which `last` is the greatest allowed. */
function positionIn(items: readonly Tensor[], position: Tensor, last: number): number {
  const { builder } = position;
  const at = position.integers?.at(0);
  if (typeof at !== 'number') return builder.unsupported('a position in a sequence must be a constant');
  if (at < -items.length || at > last) builder.invalid(`a sequence of ${items.length} has no position ${at}`);
  return at < 0 ? at + items.length : at;
}

/** The sizes of the parts of an axis of `size`. */
function partsOf(x: Tensor, size: Dim, split: Tensor | undefined): Dim[] {
  const { builder } = x;
  if (split?.rank === 1) {
    const sizes = readIntegers(split);
    builder.requireEqual(
      dims.sum(sizes),
      size,
      (show) => `parts of the sizes ${show(sizes)} don't make up an axis of ${show(size)}`,
    );
    return sizes;
  }
  const [step] = split ? readIntegers(split) : [1];
  if (typeof step === 'number' && step < 1) builder.invalid(`a part can't have the size ${step}`);
  const count = dims.ceilDiv(size, step);
  if (typeof count !== 'number')
    return builder.unsupported('a sequence whose length is known only at run time is not supported');
  return range(count).map((at) => dims.min(step, dims.sub(size, dims.mul(step, at))));
}

export const sequences: readonly Lowering[] = [
  onnx('SequenceEmpty()', { since: 11, attributes: { dtype: 1 } }, () => new Sequence([])),
  onnx('SequenceConstruct(inputs...)', { since: 11 }, ([items]) => new Sequence(items)),
  onnx('SequenceLength(input_sequence[])', { since: 11 }, ([items], _, { builder }) =>
    builder.full([], items.length, i64),
  ),
  onnx(
    'SequenceAt(input_sequence[], position)',
    { since: 11 },
    ([items, at]) => items[positionIn(items, at, items.length - 1)],
  ),
  onnx(
    'SequenceInsert(input_sequence[], tensor, position?)',
    { since: 11 },
    ([items, item, at]) =>
      new Sequence(items.toSpliced(at ? positionIn(items, at, items.length) : items.length, 0, item)),
  ),
  onnx(
    'SequenceErase(input_sequence[], position?)',
    { since: 11 },
    ([items, at]) => new Sequence(items.toSpliced(at ? positionIn(items, at, items.length - 1) : -1, 1)),
  ),
  onnx(
    'SplitToSequence(input, split?)',
    { since: 11, attributes: { axis: 0, keepdims: true } },
    ([x, split], op, { builder }) => {
      const axis = normaliseAxis(builder, op.axis, x.rank);
      const sizes = partsOf(x, x.shape[axis], split);
      const parts = sizes.map((size, at) => sliceAxis(x, axis, dims.sum(sizes.slice(0, at)), size));
      return new Sequence(split || op.keepdims ? parts : parts.map((part) => part.reshape(x.shape.toSpliced(axis, 1))));
    },
  ),
  onnx(
    'ConcatFromSequence(input_sequence[])',
    { since: 11, attributes: { axis: number, new_axis: false } },
    ([items], op, { builder }) => {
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
      context.inline(body, [item, ...others.map((other) => (other instanceof Sequence ? other.items[at] : other))]),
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
