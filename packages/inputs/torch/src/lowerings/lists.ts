// Python's lists, tuples, strings and `None`. Their structure is known while compiling, and no op changes one in place.
import { i1, i64 } from '@weft/ir-core';
import { map, type Scalar, type TensorBuilder } from '@weft/tensor-builder';
import { aten, type Definition } from '../lowering.ts';
import { TorchNumber, type TorchValue } from '../values.ts';

/** Combines some bools, or gives `empty` for none. */
function fold(
  builder: TensorBuilder,
  truths: TorchNumber[],
  empty: boolean,
  combine: (a: Scalar, b: Scalar) => Scalar,
): TorchNumber {
  const tensors = [builder.full([], empty, i1), ...truths.map((truth) => truth.to(i1))];
  return TorchNumber.item(map(tensors, (...elements) => elements.reduce(combine)));
}

const equal = (a: TorchNumber, b: TorchNumber): TorchNumber =>
  TorchNumber.item(map([a.to(i64), b.to(i64)], (x, y) => x.eq(y)));

function isSame(builder: TensorBuilder, a: TorchValue, b: TorchValue): boolean {
  return a === undefined || b === undefined
    ? a === b
    : builder.unsupported('`is` is supported only for comparing with None');
}

export const lists: readonly Definition[] = [
  aten('len.t(Any[])', ([list]) => list.length),
  aten('list.t|copy.t(Any[])', ([list]) => [list]),
  aten('add.t(Any[], Any[])', ([a, b]) => [[...a, ...b]]),
  aten('mul.left_t(Any[], int)', ([list, count]) => [Array.from({ length: count }, () => list).flat(1)]),
  aten('__getitem__.t|prim.TupleIndex(Any[], Scalar)', ([list, index], { builder }) => {
    const at = index.constant ?? builder.unsupported('an index into a list must be a constant');
    if (at < -list.length || at >= list.length) builder.invalid(`a list of ${list.length} has no item ${at}`);
    return [list.at(at)];
  }),
  aten('slice.t(Any[], int?, int?, int=1)', ([list, start, end, step], { builder }) => {
    if (step < 1) builder.unsupported("a list's slice must have a positive step");
    return [list.slice(start, end).filter((_, at) => at % step === 0)];
  }),
  aten('eq.int_list|ne.int_list(Scalar[], Scalar[])', ([a, b], { builder, name }) => {
    const isNegated = name.startsWith('aten.ne');
    if (a.length !== b.length) return isNegated;
    const all = fold(
      builder,
      a.map((item, at) => equal(item, b[at])),
      true,
      (x, y) => x.and(y),
    );
    return TorchNumber.item(all.tensor.map((truth) => truth.xor(isNegated)));
  }),
  aten('__contains__.int_list(Scalar[], Scalar)', ([list, wanted], { builder }) =>
    fold(
      builder,
      list.map((item) => equal(item, wanted)),
      false,
      (x, y) => x.or(y),
    ),
  ),
  aten('all.bool(Scalar[])', ([list], { builder }) => fold(builder, list, true, (x, y) => x.and(y))),
  aten('any.bool(Scalar[])', ([list], { builder }) => fold(builder, list, false, (x, y) => x.or(y))),
  aten('eq.str|eq.device(str, str)', ([a, b]) => a === b),
  aten('ne.str(str, str)', ([a, b]) => a !== b),
  aten('__is__(Any, Any)', ([a, b], { builder }) => isSame(builder, a, b)),
  aten('__isnot__(Any, Any)', ([a, b], { builder }) => !isSame(builder, a, b)),
];
