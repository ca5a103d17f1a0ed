// What a program can ask of a tensor without reading it, and the assertions that exporters leave.
import { dims, i1 } from '@weft/ir-core';
import { conform, domainOf, normaliseAxis } from '@weft/tensor-builder';
import { aten, type Definition } from '../lowering.ts';

const STRIDED_LAYOUT = 0;

export const properties: readonly Definition[] = [
  aten('size|sym_size(Tensor)', ([x]) => [x.shape]),
  aten('size.int|sym_size.int(Tensor, int)', ([x, dim], { builder }) => x.shape[normaliseAxis(builder, dim, x.rank)]),
  aten('len.Tensor(Tensor)', ([x], { builder }) => x.shape[normaliseAxis(builder, 0, x.rank)]),
  aten('numel|sym_numel(Tensor)', ([x]) => dims.product(x.shape)),
  aten('dim(Tensor)', ([x]) => x.rank),
  aten('is_contiguous|sym_is_contiguous(Tensor, _)', () => true),
  aten('is_floating_point(Tensor)', ([x]) => domainOf(x.type) === 'float'),
  aten('is_complex(Tensor)', ([x]) => domainOf(x.type) === 'complex'),
  aten('prim.dtype(Tensor)', ([x]) => x.type),
  aten('prim.device(Tensor)', () => 'cpu'),
  aten('prim.layout(Tensor)', () => STRIDED_LAYOUT),

  aten('_assert_scalar(Scalar, str)', ([holds, message], { builder }) => {
    builder.assert(holds.to(i1), message);
    return [];
  }),
  aten('_assert_async|_assert_async.msg(Tensor, str="an assertion failed")', ([holds, message], { builder }) => {
    builder.assert(holds.convert(i1), message);
    return [];
  }),
  aten('prim.RaiseException(str, _)', ([message], { builder }) => {
    builder.assert(builder.full([], false, i1), message);
    return [];
  }),
  aten('_assert_tensor_metadata(Tensor, SymInt[]?, _, ScalarType?, _, _)', ([x, shape, , type], { builder }) => {
    if (type && type !== x.type) builder.invalid(`expected a tensor of ${type.text}, but found ${x}`);
    conform(x, shape ?? x.shape);
    return [];
  }),
  aten(
    'sym_constrain_range|sym_constrain_range_for_size(SymInt, SymInt?, SymInt?)',
    ([value, min, max], { builder, name }) => {
      const least = min ?? (name.endsWith('size') ? 0 : undefined);
      if (least !== undefined)
        builder.requireAtMost(least, value, (show) => `${show(value)} must be at least ${show(least)}`);
      if (max !== undefined && dims.isAtMost(max, dims.MAX_SIZE))
        builder.requireAtMost(value, max, (show) => `${show(value)} must be at most ${show(max)}`);
      return [];
    },
  ),
];
