// Softmax and its relatives.
import { dims, index } from '@weft/ir-core';
import { iota, map, normaliseAxis, reduce, type Tensor } from '@weft/tensor-builder';
import { onnx, type Context, type Lowering } from '../lowering.ts';

type AlongAxis = (x: Tensor, axis: number, context: Context) => Tensor;

const softmax: AlongAxis = (x, axis, context) => context.aten('_softmax', [x, axis, false], [x])[0];
export const logSoftmax: AlongAxis = (x, axis, context) => context.aten('_log_softmax', [x, axis, false], [x])[0];

/** One at the first greatest element. A NaN is the greatest. */
const hardmax: AlongAxis = (x, axis, { builder }) => {
  const column = x.shape.with(axis, 1);
  const positions = iota(builder, x.shape, axis, index);
  const peak = reduce([x], [-Infinity], [axis], ([a], [b]) => [a.max(b)])[0].reshape(column);
  const candidates = map([x, peak, positions], (value, most, at) =>
    value.eq(most).or(value.isNaN()).select(at, dims.MAX_SIZE),
  );
  const first = reduce([candidates], [dims.MAX_SIZE], [axis], ([a], [b]) => [a.min(b)])[0].reshape(column);
  return map([positions, first], (at, chosen) => at.eq(chosen).convert(x.type));
};

/** Before opset 13, all the axes from `axis` on are one row. */
function inEveryOpset(type: string, apply: AlongAxis): Lowering[] {
  return [
    onnx(`${type}(input)`, { attributes: { axis: 1 } }, ([x], op, context) => {
      const axis = normaliseAxis(context.builder, op.axis, x.rank);
      const rows = x.reshape([...x.shape.slice(0, axis), dims.product(x.shape.slice(axis))]);
      return apply(rows, axis, context).reshape(x.shape);
    }),
    onnx(`${type}(input)`, { since: 13, attributes: { axis: -1 } }, ([x], { axis }, context) =>
      apply(x, normaliseAxis(context.builder, axis, x.rank), context),
    ),
  ];
}

export const softmaxes: readonly Lowering[] = [
  ...inEveryOpset('Softmax', softmax),
  ...inEveryOpset('LogSoftmax', logSoftmax),
  ...inEveryOpset('Hardmax', hardmax),
];
