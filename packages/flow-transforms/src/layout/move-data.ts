// Carries the channels-last layout through the ops that only move data.
import { flowTensor } from '@weft/dialect-flow';
import { sliceFields, sliceOf, tensor } from '@weft/dialect-standard';
import { Builder, dims, type Dim, type Operation, type Value } from '@weft/ir-core';
import { paddingOf } from '../tensors/window-pads.ts';
import { buildReshape } from '../views.ts';
import { afterReshape, moved, type Channels, type Twin, type Twins } from './twins.ts';

export function moveData(op: Operation, twins: Twins): void {
  if (flowTensor.reshape.is(op)) return reshape(op, twins);
  const twin = op.operands.map((operand) => twins.get(operand)).find((each) => each);
  if (!twin) return;
  if (tensor.pad.is(op)) pad(op, twin, twins);
  else if (tensor.extractSlice.is(op)) extract(op, twin, twins);
  else if (tensor.insertSlice.is(op)) insert(op, twin, twins);
  else if (tensor.concat.is(op)) concat(op, twin, twins);
}

function reshape(op: Operation, twins: Twins): void {
  const source = twins.beforeReshapes(op.operands[0]);
  const twin = twins.get(source);
  const channels = twin && afterReshape(twin.channels, twins.shapes.shapeOf(source), twins.shapes.shapeOf(op.result));
  if (!channels) return;
  const reshaped = buildReshape(Builder.before(op), twins.shapes, twin.value, twins.like(op.result, channels));
  twins.add(op.result, { value: reshaped, channels });
}

function pad(op: Operation, { channels }: Twin, twins: Twins): void {
  if (!paddingOf(op.result, twins.shapes)) return;
  twins.add(op.result, { value: twins.make(Builder.before(op), op.result, channels), channels });
}

function extract(op: Operation, { value: source, channels }: Twin, twins: Twins): void {
  if (op.result.tensorType.shape.length !== source.tensorType.shape.length) return;
  const fields = { source, ...movedSlice(tensor.extractSlice.read(op), channels) };
  const resultTypes = [twins.like(op.result, channels).type];
  twins.add(op.result, {
    value: tensor.extractSlice.build(Builder.before(op), fields, { resultTypes }).result,
    channels,
  });
}

function insert(op: Operation, { channels }: Twin, twins: Twins): void {
  const [builder, fields] = [Builder.before(op), tensor.insertSlice.read(op)];
  if (fields.source.tensorType.shape.length !== op.result.tensorType.shape.length) return;
  // The destination may be a large cache, which is updated in place only if it keeps its layout.
  const destination = twins.find(builder, fields.destination, channels);
  if (!destination) return;
  const source = twins.make(builder, fields.source, channels);
  const { result } = tensor.insertSlice.build(builder, { source, destination, ...movedSlice(fields, channels) });
  twins.replace(builder, op.result, { value: result, channels });
}

function concat(op: Operation, { channels }: Twin, twins: Twins): void {
  const [builder, { inputs, dim }] = [Builder.before(op), tensor.concat.read(op)];
  const lengthOf = (parts: readonly Value[]): Dim => dims.sum(parts.map((part) => twins.shapes.shapeOf(part)[dim]));
  // Whichever side is the smaller gets transposed.
  const lengthOfTwins = lengthOf(inputs.filter((input) => twins.get(input)));
  if (dims.isAtMost(dims.add(dims.mul(lengthOfTwins, 2), 1), lengthOf(inputs))) return;
  const { type } = twins.like(op.result, channels);
  const fields = {
    inputs: inputs.map((input) => twins.make(builder, input, channels)),
    dim: moved([...type.shape.keys()], channels).indexOf(dim),
  };
  const { result } = tensor.concat.build(builder, fields, { resultTypes: [type] });
  twins.replace(builder, op.result, { value: result, channels });
}

type SliceFields = ReturnType<typeof sliceFields>;

function movedSlice(fields: SliceFields, channels: Channels): SliceFields {
  const { offsets, sizes, strides } = sliceOf(fields);
  return sliceFields({
    offsets: moved(offsets, channels),
    sizes: moved(sizes, channels),
    strides: moved(strides, channels),
  });
}
