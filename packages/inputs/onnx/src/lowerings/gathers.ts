// Reading and writing at positions that tensors hold.
import { dims, i64, index } from '@weft/ir-core';
import {
  conform,
  generate,
  normaliseAxis,
  range,
  readIntegers,
  updateSlice,
  type Scalar,
  type Tensor,
} from '@weft/tensor-builder';
import { elementsAt, gather, Places, slicesAtVectors, type ScatterReduction } from '@weft/tensor-builder/library';
import { oneOf } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';

const reduction = oneOf('none', 'add', 'mul', 'max', 'min', 'mean');

function scattered(places: Places, updates: Tensor, rule: ScatterReduction | 'none'): Tensor {
  return rule === 'none' ? places.write(updates) : places.reduce(updates, rule);
}

export const gathers: readonly Lowering[] = [
  onnx('Gather(data, indices)', { attributes: { axis: 0 } }, ([x, indices], { axis }) => gather(x, indices, axis)),
  onnx('GatherElements(data, indices)', { since: 11, attributes: { axis: 0 } }, ([x, indices], { axis }) =>
    elementsAt(x, indices, axis).read(),
  ),
  onnx('GatherND(data, indices)', { since: 11, attributes: { batch_dims: 0 } }, ([x, indices], op) =>
    slicesAtVectors(x, indices, op.batch_dims).read(),
  ),
  onnx('Scatter(data, indices, updates)', { since: 9, attributes: { axis: 0 } }, ([x, indices, updates], { axis }) =>
    elementsAt(x, indices, axis).write(updates),
  ),
  onnx(
    'ScatterElements(data, indices, updates)',
    { since: 11, attributes: { axis: 0, reduction } },
    ([x, indices, updates], op) => scattered(elementsAt(x, indices, op.axis), updates, op.reduction),
  ),
  onnx('ScatterND(data, indices, updates)', { since: 11, attributes: { reduction } }, ([x, indices, updates], op) =>
    scattered(slicesAtVectors(x, indices), updates, op.reduction),
  ),
  onnx(
    'TensorScatter(past_cache, update, write_indices?)',
    { since: 24, attributes: { axis: -2, mode: oneOf('linear', 'circular') } },
    ([cache, update, indices], op, { builder }) => {
      const axis = normaliseAxis(builder, op.axis, cache.rank);
      if (axis === 0) builder.invalid("the axis of TensorScatter must not be the batch's");
      const [capacity, length] = [cache.shape[axis], update.shape.at(axis) ?? 0];
      const shape = cache.shape.with(axis, length);
      if (!indices)
        return updateSlice(
          cache,
          conform(update, shape),
          shape.map(() => 0),
        );
      builder.requireAtMost(
        length,
        capacity,
        (show) => `an update of ${show(shape)} doesn't fit in ${show(cache.shape)}`,
      );
      const starts = conform(indices, [shape[0]]);
      const period = dims.max(capacity, 1);
      const wrapped = op.mode === 'linear' ? starts : starts.map((start) => start.rem(period).add(period).rem(period));
      const locate = (position: Scalar[]): Scalar[] => {
        const place = wrapped.at([position[0]]).convert(index).add(position[axis]);
        return position.with(axis, op.mode === 'linear' ? place : place.rem(period));
      };
      return new Places(cache, shape, locate, range(cache.rank)).write(update);
    },
  ),
  onnx(
    'OneHot(indices, depth, values)',
    { since: 9, attributes: { axis: -1 } },
    ([indices, depth, values], op, { builder, opset }) => {
      const axis = normaliseAxis(builder, op.axis, indices.rank + 1);
      const [count] = readIntegers(depth.reshape([]).convert(i64));
      const pair = values.reshape([2]);
      return generate(builder, indices.shape.toSpliced(axis, 0, count), (position) => {
        const hot = indices.at(position.toSpliced(axis, 1)).convert(index);
        const isHot = hot.eq(position[axis]);
        return (opset < 11 ? isHot : isHot.or(hot.eq(position[axis].sub(count)))).select(pair.at([1]), pair.at([0]));
      });
    },
  ),
  onnx(
    'ReverseSequence(input, sequence_lens)',
    { since: 10, attributes: { batch_axis: 1, time_axis: 0 } },
    ([x, lengths], { batch_axis: batch, time_axis: time }, { builder }) => {
      if (x.rank < 2 || batch + time !== 1 || batch * time !== 0)
        builder.invalid("the batch and time axes of ReverseSequence must be its input's first two");
      const ends = conform(lengths, [x.shape[batch]]);
      return generate(builder, x.shape, (position) => {
        const [at, end] = [position[time], ends.at([position[batch]]).convert(index)];
        return x.at(position.with(time, at.lt(end).select(end.sub(1).sub(at), at)));
      });
    },
  ),
];
