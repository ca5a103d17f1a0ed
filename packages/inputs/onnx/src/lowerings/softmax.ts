// Softmax and its relatives.
import { dims, type Dim } from '@weft/ir-core';
import { iota, map, normaliseAxis, pad, type Tensor } from '@weft/tensor-builder';
import { reduceExtreme } from '@weft/tensor-builder/library';
import { onnx, type Context, type Lowering } from '../lowering.ts';

type AlongAxis = (x: Tensor, axis: number, context: Context) => Tensor;

const softmax: AlongAxis = (x, axis, context) => context.aten('_softmax', [x, axis, false], [x])[0];
export const logSoftmax: AlongAxis = (x, axis, context) => context.aten('_log_softmax', [x, axis, false], [x])[0];

/** One at the first greatest element. A NaN is the greatest. */
const hardmax: AlongAxis = (x, axis, { builder }) => {
  // An empty row has no greatest element, and needs none, so it is given one to find.
  const low = x.shape.map((): Dim => 0);
  const rows = pad(x, 0, { low, high: low.with(axis, dims.equal(x.shape[axis], 0)) });
  const [, first] = reduceExtreme(rows, axis, { which: 'max', keep: true });
  return map([iota(builder, x.shape, axis, first.type), first], (at, chosen) => at.eq(chosen).convert(x.type));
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
