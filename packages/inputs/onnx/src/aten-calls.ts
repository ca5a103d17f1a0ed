// Writes an aten op between `torch_c` casts, for the torch pipeline to decompose or lower.
import { plainOp, torch, torchC, torchListType, torchTensorType, torchTypes } from '@weft/dialect-torch';
import { DYNAMIC, tensorType, type Dim, type Type, type Value } from '@weft/ir-core';
import { storedTypeOf, Tensor, type ElementType, type Shape, type TensorBuilder } from '@weft/tensor-builder';

/** A `Dim` is an `int`, and a `Shape` a list of them. Undefined is `None`. */
export type AtenArgument = Tensor | Dim | Shape | { readonly float: number } | boolean | string | undefined;

/** Any tensor describes one that is like it. */
export interface TensorDescription {
  readonly shape: Shape;
  readonly type: ElementType;
}

export function callAten(
  builder: TensorBuilder,
  name: string,
  args: readonly AtenArgument[],
  results: readonly TensorDescription[],
): Tensor[] {
  if (results.some(({ type }) => type.kind === 'complex')) builder.invalid('this operator takes no complex numbers');
  const operands = args.map((argument) => torchValueOf(builder, argument));
  const resultTypes = results.map(torchTypeOf);
  const call = plainOp(`torch.aten.${name}`).build(builder.ir, { operands }, { resultTypes });
  return results.map(({ shape, type }, at) => {
    const parts = { resultTypes: [tensorType(sizesOf(shape), storedTypeOf(type))] };
    return builder.wrapAs(
      torchC.toBuiltinTensor.build(builder.ir, { operand: call.results[at] }, parts).result,
      type,
      shape,
    );
  });
}

function sizesOf(shape: Shape): number[] {
  return shape.map((size) => (typeof size === 'number' ? size : DYNAMIC));
}

function torchTypeOf({ shape, type }: TensorDescription): Type {
  return torchTensorType({ shape: sizesOf(shape), element: type });
}

function torchValueOf(builder: TensorBuilder, value: AtenArgument): Value {
  const { ir } = builder;
  if (value === undefined) return torch.constantNone.build(ir, {}).result;
  if (typeof value === 'boolean') return torch.constantBool.build(ir, { value }).result;
  if (typeof value === 'string') return torch.constantStr.build(ir, { value }).result;
  if (typeof value === 'number') return torch.constantInt.build(ir, { value: BigInt(value) }).result;
  if (value instanceof Tensor) {
    const operand = builder.unwrap(value);
    return torchC.fromBuiltinTensor.build(ir, { operand }, { resultTypes: [torchTypeOf(value)] }).result;
  }
  if ('float' in value) return torch.constantFloat.build(ir, { value: value.float }).result;
  if ('terms' in value) return torchC.fromI64.build(ir, { operand: builder.unwrapInteger(value) }).result;
  const operands = value.map((item) => torchValueOf(builder, item));
  return torch.listConstruct.build(ir, { operands }, { resultTypes: [torchListType(torchTypes.int)] }).result;
}
