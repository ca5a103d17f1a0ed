// The ops that make, reshape and move tensors: those of the tensor dialect, and their `flow.tensor` counterparts.
import type { Operation, Value } from '@weft/ir-core';
import { flowTensor } from '@weft/dialect-flow';
import { joinMixed, keptAxes, sliceOf, tensor, type MixedList } from '@weft/dialect-standard';
import { elementCount, tensorFromValues, type Tensor } from '@weft/module-format';
import { define, expectShape, fault, shapeFrom, type Frame, type Semantics } from '../semantics.ts';
import { copyOf, poisonedTensor, shapeText, storedType, stridesOf } from '../storage.ts';
import { copyWindow, forEachPosition, offsetOf } from '../strided.ts';

function integers(frame: Frame, list: MixedList): number[] {
  return list.map((item) => frame.integer(item));
}

function empty(op: Operation, frame: Frame): Tensor {
  return poisonedTensor(storedType(op.result.type), shapeFrom(op, frame, op.result, op.operands));
}

/** The tensor `source`, checked against the sizes that `op` states for it. */
function sized(op: Operation, frame: Frame, fields: { source: Value; sourceSizes: readonly Value[] }): Tensor {
  const source = frame.get(fields.source);
  expectShape(op, source, shapeFrom(op, frame, fields.source, fields.sourceSizes));
  return source;
}

function element(op: Operation, { type, shape, data }: Tensor, position: readonly number[]): Tensor {
  if (data.length === 0) fault(op, `reads an element of a tensor of shape ${shapeText(shape)}`);
  const clamped = position.map((index, axis) => Math.max(0, Math.min(index, shape[axis] - 1)));
  const offset = offsetOf(clamped, stridesOf(shape));
  return { type, shape: [], data: data.slice(offset, offset + 1) };
}

type SliceFields = Parameters<typeof sliceOf>[0];

/** The slice of `whole` that `fields` describe, and the shape that it has as the value `part`. */
function resolveSlice(op: Operation, frame: Frame, fields: SliceFields, whole: Tensor, part: Value) {
  const slice = sliceOf(fields);
  const [offsets, sizes, strides] = [slice.offsets, slice.sizes, slice.strides].map((list) => integers(frame, list));
  checkBounds(op, whole, offsets, sizes, strides);
  const shape = keptAxes(fields, part.tensorType).map((axis) => sizes[axis]);
  return { window: { tensor: whole, offsets, strides }, sizes, shape };
}

function checkBounds(op: Operation, { shape }: Tensor, offsets: number[], sizes: number[], strides: number[]): void {
  if (sizes.some((size) => size < 0)) fault(op, `has a negative size in ${shapeText(sizes)}`);
  if (sizes.includes(0)) return;
  shape.forEach((size, axis) => {
    const ends = [offsets[axis], offsets[axis] + (sizes[axis] - 1) * strides[axis]];
    if (ends.some((index) => index < 0 || index >= size)) {
      fault(op, `spans indices ${ends.join(' to ')} of axis ${axis}, whose size is ${size}`);
    }
  });
}

const extractSlice = define(tensor.extractSlice, (fields, frame, op) => {
  const source = frame.get(fields.source);
  const { window, sizes, shape } = resolveSlice(op, frame, fields, source, op.result);
  const result = poisonedTensor(source.type, sizes);
  copyWindow({ tensor: result }, window, sizes);
  return { ...result, shape };
});

const insertSlice = define(tensor.insertSlice, (fields, frame, op) => {
  const [source, result] = [frame.get(fields.source), copyOf(frame.get(fields.destination))];
  const { window, sizes, shape } = resolveSlice(op, frame, fields, result, fields.source);
  expectShape(op, source, shape);
  copyWindow(window, { tensor: { ...source, shape: sizes } }, sizes);
  return result;
});

const pad = define(tensor.pad, (fields, frame, op) => {
  const source = frame.get(fields.source);
  const low = integers(frame, joinMixed(fields.static_low, fields.low));
  const high = integers(frame, joinMixed(fields.static_high, fields.high));
  if ([...low, ...high].some((amount) => amount < 0)) fault(op, 'has negative padding');
  const shape = source.shape.map((size, axis) => low[axis] + size + high[axis]);
  const [result, program] = [poisonedTensor(source.type, shape), frame.program(op.body)];
  const store = program.storer(0, result);
  forEachPosition(shape, (position, offset) => {
    program.setIndices(position);
    program.run();
    store(offset);
  });
  copyWindow({ tensor: result, offsets: low }, { tensor: source }, source.shape);
  return result;
});

const concat = define(tensor.concat, ({ inputs, dim: axis }, frame, op) => {
  const parts = frame.getAll(inputs);
  const total = parts.reduce((sum, { shape }) => sum + shape[axis], 0);
  const result = poisonedTensor(parts[0].type, parts[0].shape.with(axis, total));
  const offsets = result.shape.map(() => 0);
  for (const part of parts) {
    expectShape(op, part, result.shape.with(axis, part.shape[axis]));
    copyWindow({ tensor: result, offsets }, { tensor: part }, part.shape);
    offsets[axis] += part.shape[axis];
  }
  return result;
});

function reshaped(op: Operation, source: Tensor, shape: readonly number[]): Tensor {
  if (elementCount(shape) === source.data.length) return { ...source, shape };
  return fault(op, `can't make shape ${shapeText(shape)} of ${shapeText(source.shape)}`);
}

const contiguousSlice = define(flowTensor.slice, (fields, frame, op) => {
  const source = sized(op, frame, fields);
  const [start, lengths] = [integers(frame, fields.start), integers(frame, fields.lengths)];
  const [ones, strides, count] = [lengths.map(() => 1), stridesOf(source.shape), elementCount(lengths)];
  checkBounds(op, source, start, lengths, ones);
  if (count > 0 && offsetOf(lengths, strides) - offsetOf(ones, strides) !== count - 1) {
    fault(op, `takes ${shapeText(lengths)} of ${shapeText(source.shape)}, which is not contiguous`);
  }
  const offset = offsetOf(start, strides);
  const part = { type: source.type, shape: lengths, data: source.data.subarray(offset, offset + count) };
  return reshaped(op, part, shapeFrom(op, frame, op.result, fields.resultSizes));
});

export const tensorSemantics: readonly Semantics[] = [
  define(tensor.empty, (_, frame, op) => empty(op, frame)),
  define(tensor.dim, ({ source, axis }, frame) =>
    tensorFromValues('i64', [], [frame.get(source).shape[frame.integer(axis)]]),
  ),
  define(tensor.extract, ({ source, indices }, frame, op) => element(op, frame.get(source), integers(frame, indices))),
  extractSlice,
  insertSlice,
  pad,
  concat,
  define(flowTensor.empty, (_, frame, op) => empty(op, frame)),
  define(flowTensor.tieShape, (fields, frame, op) => sized(op, frame, fields)),
  define(flowTensor.load, (fields, frame, op) =>
    element(op, sized(op, frame, fields), integers(frame, fields.indices)),
  ),
  define(flowTensor.reshape, (fields, frame, op) =>
    reshaped(op, sized(op, frame, fields), shapeFrom(op, frame, op.result, fields.resultSizes)),
  ),
  contiguousSlice,
];
