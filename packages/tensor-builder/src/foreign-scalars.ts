// Brings scalar ops that were written as IR into what the builder builds.
import { scalarValueOf } from '@weft/dialect-standard';
import { isScalar, type Builder, type Region, type Value } from '@weft/ir-core';
import { asElementType } from './element-types.ts';
import { generate } from './ops/elementwise.ts';
import { Scalar } from './scalar/scalar.ts';
import { Scope } from './scope.ts';
import { TensorBuilder } from './tensor-builder.ts';
import type { Tensor } from './tensor.ts';

/** What `region` yields for these elements. Its ops are copied into the kernel that is being built. */
export function applyRegion(region: Region, elements: readonly Scalar[]): Scalar[] {
  const [{ builder }] = elements;
  const [given, expected] = [elements, region.entry.arguments].map((list) =>
    list.map(({ type }) => type.text).join(', '),
  );
  if (given !== expected) builder.invalid(`a region takes (${expected}), but is given (${given})`);
  const values = elements.map(({ value }) => value);
  return builder.ir
    .inline(region.entry, values)
    .map((value) => Scalar.computed(builder, value, asElementType(value.type)));
}

/** Computes on scalar IR values, which are taken as signed, and emits the ops at `ir`. A complex result gives two values. */
export function emitScalars(
  ir: Builder,
  operands: readonly Value[],
  compute: (...elements: Scalar[]) => readonly Scalar[],
): Value[] {
  const builder = new TensorBuilder(ir);
  return builder.within(new Scope(ir, undefined, true), () =>
    compute(...operands.map((value) => Scalar.computed(builder, value, asElementType(value.type))))
      .flatMap((result) => (result.type.kind === 'complex' ? [result.real, result.imag] : [result]))
      .map(({ value }) => value),
  );
}

/** A scalar as a tensor of rank 0. The host computes only integers, so a kernel repeats the ops that make a float. */
export function scalarTensor(builder: TensorBuilder, scalar: Value): Tensor {
  const type = isScalar(scalar.type)
    ? scalar.type
    : builder.invalid(`expected a scalar, but found ${scalar.type.text}`);
  const constant = scalarValueOf(scalar);
  if (constant !== undefined) return builder.full([], constant, type);
  return generate(builder, [], () => {
    const copies = new Map<Value, Value>();
    const repeat = (value: Value): void => {
      const op = value.definingOp;
      if (copies.has(value) || value.type.kind !== 'float' || !op?.has('pure')) return;
      op.operands.forEach(repeat);
      builder.ir.clone(op, copies);
    };
    repeat(scalar);
    return Scalar.computed(builder, copies.get(scalar) ?? scalar, type);
  });
}
