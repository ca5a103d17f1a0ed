// Choosing elements by their values: the largest, the distinct, and those that a mask keeps.
import { normaliseAxis, readIntegers } from '@weft/tensor-builder';
import {
  flatten,
  gather,
  nonzeroMatrix,
  nonzeroOrdinals,
  ranked,
  sliceAlong,
  unique,
} from '@weft/tensor-builder/library';
import { integer, optional } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';

export const selection: readonly Lowering[] = [
  onnx('TopK(X)', { attributes: { axis: -1, k: integer } }, ([x], { axis, k }) => ranked(x, axis, true, k)),
  // Without `sorted`, any order will do.
  onnx('TopK(X, K)', { since: 10, attributes: { axis: -1, largest: true, sorted: true } }, ([x, k], op) =>
    ranked(x, op.axis, op.largest, readIntegers(k.reshape([]))[0]),
  ),
  onnx('NonZero(X)', { since: 9 }, ([x]) => nonzeroMatrix(x, 0)),
  onnx(
    'Compress(input, condition)',
    { since: 9, attributes: { axis: optional(integer) } },
    ([x, condition], op, { builder }) => {
      if (condition.rank !== 1) builder.invalid(`the condition of Compress must have rank 1, but is ${condition}`);
      const [source, axis] = op.axis === undefined ? [flatten(x), 0] : [x, normaliseAxis(builder, op.axis, x.rank)];
      return gather(source, nonzeroOrdinals(sliceAlong(condition, 0, { end: source.shape[axis] })), axis);
    },
  ),
  onnx('Unique(X)', { since: 11, attributes: { axis: optional(integer), sorted: true } }, ([x], op, { builder }) => {
    const [source, axis] = op.axis === undefined ? [flatten(x), 0] : [x, normaliseAxis(builder, op.axis, x.rank)];
    const { values, firsts, inverse, counts } = unique(source, axis, {
      order: op.sorted ? 'sorted' : 'first-seen',
      areNaNsEqual: true,
    });
    return [values, firsts, inverse, counts];
  }),
];
