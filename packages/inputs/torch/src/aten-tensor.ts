// The tensor in which decompositions are written. Each of its methods is one torch op, and it has no other way to compute.
import type { Dim } from '@weft/ir-core';
import { normaliseAxis, Tensor, workingTypeOf } from '@weft/tensor-builder';
import type { ElementType, Literal, Shape, TensorBuilder } from '@weft/tensor-builder';
import type { Context } from './lowering.ts';
import type { Given } from './schema.ts';
import type { TorchNumber, TorchValue } from './values.ts';

/** Calls ops by name. `aten.` may be left out, and so may trailing arguments that have defaults. */
export interface Aten extends Pick<TensorBuilder, 'invalid' | 'unsupported' | 'areEqual'> {
  /** The name of the op that is being decomposed. */
  readonly name: string;
  /** The first result. */
  op(name: string, ...args: readonly Given[]): AtenTensor;
  /** All the tensors among the results, or in a result that is a list. */
  ops(name: string, ...args: readonly Given[]): AtenTensor[];
}

export type AtenOperand = AtenTensor | TorchNumber | Literal | Dim;

export class AtenTensor {
  constructor(
    private readonly torch: Aten,
    /** @internal */
    readonly tensor: Tensor,
  ) {}

  static library(context: Context): Aten {
    const { builder, name } = context;
    const tensorsIn = (value: TorchValue): AtenTensor[] =>
      value instanceof Tensor ? [new AtenTensor(torch, value)] : Array.isArray(value) ? value.flatMap(tensorsIn) : [];
    const torch: Aten = {
      name,
      ops: (callee, ...args) => tensorsIn(context.call(callee, ...args)),
      op: (callee, ...args) => torch.ops(callee, ...args)[0],
      invalid: (message) => builder.invalid(message),
      unsupported: (message) => builder.unsupported(message),
      areEqual: (a, b) => builder.areEqual(a, b),
    };
    return torch;
  }

  get shape(): Shape {
    return this.tensor.shape;
  }

  get rank(): number {
    return this.tensor.rank;
  }

  get type(): ElementType {
    return this.tensor.type;
  }

  /** A dim that may count from the end. A tensor of rank 0 is taken to have one. */
  axis(dim: number): number {
    return normaliseAxis(this.tensor.builder, dim, Math.max(this.rank, 1));
  }

  /** Any op that takes this as its first argument. */
  op(name: string, ...args: readonly Given[]): AtenTensor {
    return this.torch.op(name, this, ...args);
  }

  /** The overload `.Tensor` or `.Scalar` of an op, as `other` demands. */
  with(name: string, other: AtenOperand): AtenTensor {
    return this.op(`${name}.${other instanceof AtenTensor ? 'Tensor' : 'Scalar'}`, other);
  }

  add(other: AtenOperand): AtenTensor {
    return this.with('add', other);
  }

  sub(other: AtenOperand): AtenTensor {
    return this.with('sub', other);
  }

  mul(other: AtenOperand): AtenTensor {
    return this.with('mul', other);
  }

  div(other: AtenOperand): AtenTensor {
    return this.with('div', other);
  }

  /** Of a condition. */
  where(whenTrue: AtenOperand, whenFalse: AtenOperand): AtenTensor {
    const [isSelf, isOther] = [whenTrue, whenFalse].map((each) => each instanceof AtenTensor);
    const overload = isSelf ? (isOther ? 'self' : 'ScalarOther') : isOther ? 'ScalarSelf' : 'Scalar';
    return this.op(`where.${overload}`, whenTrue, whenFalse);
  }

  sum(dims: readonly number[], keepdim = false): AtenTensor {
    return this.op('sum.dim_IntList', dims, keepdim);
  }

  view(shape: Shape): AtenTensor {
    return this.op('view', shape);
  }

  to(type: ElementType): AtenTensor {
    return type === this.type ? this : this.op('prims.convert_element_type', type);
  }

  conjugate(): AtenTensor {
    return this.type.kind === 'complex' ? this.op('_conj') : this;
  }

  /** In f32, if it is of a narrower float. A composite op rounds once, at its end. */
  widened(): AtenTensor {
    return this.to(workingTypeOf(this.type));
  }
}
