// New tensors. Those that PyTorch leaves uninitialised are zeros.
import { complexType, dims, f32, f64, i64, type Dim } from '@weft/ir-core';
import { concat, generate, stretch } from '@weft/tensor-builder';
import type { ElementType, Scalar, Shape, Tensor, TensorBuilder } from '@weft/tensor-builder';
import { eye, progression, stepCount } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { asTensor, defaultTypeOf, resultType, type Operand } from '../promotion.ts';
import { describe, isList, TorchNumber, type TorchValue } from '../values.ts';

function filled(shape: Shape, value: Operand, type: ElementType): Tensor {
  return stretch(asTensor(value).convert(type), shape);
}

function numbersIn(data: TorchValue): TorchNumber[] {
  return isList(data) ? data.flatMap(numbersIn) : data instanceof TorchNumber ? [data] : [];
}

/** The tensor of a number, or of nested lists of them. */
function stacked(builder: TensorBuilder, data: TorchValue, type: ElementType): Tensor {
  if (data instanceof TorchNumber) return data.to(type);
  if (!isList(data)) return builder.invalid(`a tensor can't be made of ${describe(data)}`);
  const rows = data.map((item) => stacked(builder, item, type)).map((row) => row.reshape([1, ...row.shape]));
  return rows.length > 0 ? concat(rows, 0) : builder.full([0], 0, type);
}

function arange(start: TorchNumber, end: TorchNumber, step: TorchNumber, dtype?: ElementType): Tensor {
  const areWhole = [start, end, step].every(({ type }) => type !== f64);
  const type = dtype ?? (areWhole ? i64 : f32);
  const [first, stride] = [start, step].map((bound) => bound.to(areWhole || type.kind === 'integer' ? i64 : f64));
  // For int64 alone, PyTorch truncates the bounds before it counts the steps.
  const [from, to, by] = [start, end, step].map((bound) => (type === i64 ? bound.to(i64) : bound.tensor));
  return progression(first, stride, stepCount(from, to, by), type);
}

/** `finish` of evenly spaced numbers. Each is measured from the nearer end, so that both ends are exact. */
function spaced(ends: Operand[], count: Dim, dtype: ElementType | undefined, finish?: (x: Scalar) => Scalar): Tensor {
  const isComplex = ends.some(({ type }) => type.kind === 'complex');
  const type = dtype ?? (isComplex ? complexType(f32) : f32);
  const wide = isComplex ? complexType(f64) : f64;
  const [start, end] = ends.map((each) => asTensor(each).reshape([]));
  return generate(start.builder, [count], ([i]) => {
    const [from, to] = [start, end].map((each) =>
      each
        .at([])
        .convert(finish || type.kind !== 'integer' ? wide : type)
        .convert(wide),
    );
    const last = i.like(dims.max(dims.sub(count, 1), 1));
    const step = to.sub(from).div(last.convert(wide));
    const isEarly = i.lt(dims.max(dims.floorDiv(count, 2), 1));
    const value = isEarly.select(from.add(step.mul(i.convert(wide))), to.sub(step.mul(last.sub(i).convert(wide))));
    return (finish?.(value) ?? value).convert(type);
  });
}

const overloads = (name: string): string =>
  ['', '.Tensor_Tensor', '.Tensor_Scalar', '.Scalar_Tensor'].map((overload) => name + overload).join('|');

export const creation: readonly Definition[] = [
  ...Object.entries({ zeros: 0, ones: 1, empty: 0 }).flatMap(([name, value]) => [
    aten(
      name === 'empty'
        ? 'empty.memory_format(SymInt[], ScalarType?, _, _, _, _)'
        : `${name}(SymInt[], ScalarType?, _, _, _)`,
      ([shape, type], { builder }) => builder.full(shape, value, type ?? f32),
    ),
    aten(`${name}_like(Tensor, ScalarType?, _, _, _, _)`, ([x, type]) =>
      x.builder.full(x.shape, value, type ?? x.type),
    ),
    aten(`new_${name}(Tensor, SymInt[], ScalarType?, _, _, _)`, ([x, shape, type]) =>
      x.builder.full(shape, value, type ?? x.type),
    ),
  ]),
  aten('empty_strided|empty_permuted(SymInt[], _, ScalarType?, _, _, _)', ([shape, , type], { builder }) =>
    builder.full(shape, 0, type ?? f32),
  ),
  aten('new_empty_strided(Tensor, SymInt[], _, ScalarType?, _, _, _)', ([x, shape, , type]) =>
    x.builder.full(shape, 0, type ?? x.type),
  ),
  aten('full(SymInt[], Scalar, ScalarType?, _, _, _)', ([shape, value, type]) =>
    filled(shape, value, type ?? defaultTypeOf(value)),
  ),
  aten('full_like(Tensor, Scalar, ScalarType?, _, _, _, _)', ([x, value, type]) =>
    filled(x.shape, value, type ?? x.type),
  ),
  aten('new_full(Tensor, SymInt[], Scalar, ScalarType?, _, _, _)', ([x, shape, value, type]) =>
    filled(shape, value, type ?? x.type),
  ),
  aten('fill.Scalar|fill.Tensor(Tensor, Operand)', ([x, value]) => filled(x.shape, value, x.type)),
  aten('zero(Tensor)', ([x]) => x.builder.full(x.shape, 0, x.type)),
  aten('tensor|tensor.bool|tensor.int|tensor.float(Any, ScalarType?, _, _)', ([data, type], { builder }) => {
    const numbers = numbersIn(data);
    return stacked(builder, data, type ?? (numbers.length > 0 ? resultType(numbers) : f32));
  }),
  aten('scalar_tensor(Scalar, ScalarType?, _, _, _)', ([value, type]) => value.to(type ?? f32)),

  aten('arange(Scalar, ScalarType?, _, _, _)', ([end, type], { builder }) =>
    arange(TorchNumber.int(builder, 0), end, TorchNumber.int(builder, 1), type),
  ),
  aten('arange.start(Scalar, Scalar, ScalarType?, _, _, _)', ([start, end, type], { builder }) =>
    arange(start, end, TorchNumber.int(builder, 1), type),
  ),
  aten('arange.start_step(Scalar, Scalar, Scalar=1, ScalarType?, _, _, _)', ([start, end, step, type]) =>
    arange(start, end, step, type),
  ),
  aten('arange.start_out(Scalar, Scalar, Scalar, Tensor)', ([start, end, step, out]) =>
    arange(start, end, step, out.type),
  ),
  aten('prims.iota(SymInt, Scalar, Scalar, ScalarType, _, _)', ([count, start, step, type]) =>
    progression(start.to(i64), step.to(i64), count, type),
  ),
  aten(`${overloads('linspace')}(Operand, Operand, SymInt, ScalarType?, _, _, _)`, ([start, end, count, type]) =>
    spaced([start, end], count, type),
  ),
  aten(
    `${overloads('logspace')}(Operand, Operand, SymInt, float=10, ScalarType?, _, _, _)`,
    ([start, end, count, base, type]) => spaced([start, end], count, type, (x) => x.like(base).pow(x)),
  ),
  aten('eye(SymInt, ScalarType?, _, _, _)', ([size, type], { builder }) => eye(builder, size, size, type ?? f32)),
  aten('eye.m(SymInt, SymInt, ScalarType?, _, _, _)', ([rows, columns, type], { builder }) =>
    eye(builder, rows, columns, type ?? f32),
  ),
];
