// Taking tensors apart along their axes, joining them, and padding them.
import { dims, type Dim } from '@weft/ir-core';
import { concat, normaliseAxis, pad, range, readIntegers, readPartSizes, type Tensor } from '@weft/tensor-builder';
import {
  chunkSizes,
  cropAndPadBorders,
  NamedAxes,
  readBounds,
  sliceWithin,
  split,
  type BorderMode,
} from '@weft/tensor-builder/library';
import { floatOr, integer, integers, oneOf, optional } from '../attributes.ts';
import { onnx, type Context, type Lowering } from '../lowering.ts';

type List = readonly Dim[];

function sliced(x: Tensor, starts: List, ends: List, axes: List = range(starts.length), steps?: List): Tensor {
  const named = new NamedAxes(x.builder, axes, x.shape);
  const start = named.spread('starts', starts, 0);
  const end = named.spread('ends', ends, dims.MAX_SIZE);
  const step = named.spread('steps', steps ?? starts.map(() => 1), 1);
  return sliceWithin(
    x,
    range(x.rank).map((axis) => ({ start: start[axis], end: end[axis], step: step[axis] })),
  );
}

/** Without `sizes`, the parts are equal. If `mayBeUneven`, the last may be smaller. */
function parts(
  x: Tensor,
  axis: number,
  sizes: List | undefined,
  { builder, node }: Context,
  mayBeUneven = false,
): Tensor[] {
  const count = node.results.length;
  if (sizes?.length && sizes.length !== count) builder.invalid(`Split has ${count} outputs, but ${sizes.length} sizes`);
  if (sizes?.length) return split(x, axis, sizes);
  const whole = x.shape[normaliseAxis(builder, axis, x.rank)];
  const size = dims.ceilDiv(whole, count);
  return split(x, axis, mayBeUneven ? chunkSizes(builder, whole, size, count) : range(count).map(() => size));
}

function padded(
  x: Tensor,
  mode: BorderMode | 'constant',
  pads: List,
  value: Tensor | number,
  axes: List = range(x.rank),
): Tensor {
  const { builder } = x;
  if (pads.length !== 2 * axes.length) builder.invalid(`Pad needs ${2 * axes.length} pads, but has ${pads.length}`);
  const named = new NamedAxes(builder, axes, x.shape);
  const [low, high] = [pads.slice(0, axes.length), pads.slice(axes.length)].map((side) =>
    named.spread('pads', side, 0),
  );
  return mode === 'constant' ? pad(x, value, { low, high }) : cropAndPadBorders(x, mode, low, high);
}

const mode = oneOf('constant', 'reflect', 'edge', 'wrap');

export const slices: readonly Lowering[] = [
  onnx('Slice(data)', { attributes: { starts: integers, ends: integers, axes: optional(integers) } }, ([x], op) =>
    sliced(x, op.starts, op.ends, op.axes),
  ),
  onnx('Slice(data, starts, ends, axes?, steps?)', { since: 10 }, ([x, starts, ends, axes, steps]) =>
    sliced(x, readBounds(starts), readBounds(ends), axes && readIntegers(axes), steps && readBounds(steps)),
  ),
  onnx('Split(input)', { since: 2, attributes: { axis: 0, split: optional(integers) } }, ([x], op, context) =>
    parts(x, op.axis, op.split, context),
  ),
  onnx('Split(input, split?)', { since: 13, attributes: { axis: 0 } }, ([x, sizes], { axis }, context) =>
    parts(x, axis, sizes && readPartSizes(sizes), context),
  ),
  onnx(
    'Split(input, split?)',
    { since: 18, attributes: { axis: 0, num_outputs: optional(integer) } },
    ([x, sizes], op, context) => {
      const { length } = context.node.results;
      if ((op.num_outputs ?? length) !== length)
        context.builder.invalid(`Split has ${length} outputs, but num_outputs is ${op.num_outputs}`);
      return parts(x, op.axis, sizes && readPartSizes(sizes), context, true);
    },
  ),
  onnx('Concat(inputs...)', { since: 4, attributes: { axis: integer } }, ([inputs], { axis }, { builder }) => {
    const first = inputs.at(0) ?? builder.invalid('Concat needs an input');
    return concat(inputs, normaliseAxis(builder, axis, first.rank));
  }),
  onnx('Pad(data)', { since: 2, attributes: { mode, pads: integers, value: floatOr(0) } }, ([x], op) =>
    padded(x, op.mode, op.pads, op.value),
  ),
  onnx('Pad(data, pads, constant_value?, axes?)', { since: 11, attributes: { mode } }, ([x, pads, value, axes], op) =>
    padded(
      x,
      op.mode,
      readBounds(pads),
      value && !value.shape.includes(0) ? value.reshape([]) : 0,
      axes && readIntegers(axes),
    ),
  ),
  onnx(
    'CenterCropPad(input_data, shape)',
    { since: 18, attributes: { axes: optional(integers) } },
    ([x, shape], { axes }, { builder }) => {
      const sizes = new NamedAxes(builder, axes ?? range(x.rank), x.shape).spread('sizes', readBounds(shape), x.shape);
      const growth = sizes.map((size, axis) => dims.sub(size, x.shape[axis]));
      const half = (amount: Dim): Dim => dims.floorDiv(dims.max(amount, 0), 2);
      const low = growth.map((amount) => dims.sub(half(amount), half(dims.mul(amount, -1))));
      return pad(x, 0, { low, high: growth.map((amount, axis) => dims.sub(amount, low[axis])) });
    },
  ),
];
