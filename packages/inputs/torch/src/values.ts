// What a value of the torch dialect becomes during conversion.
import { f64, i1, i64, type Dim } from '@weft/ir-core';
import {
  domainOf,
  readIntegers,
  Tensor,
  type ElementType,
  type Literal,
  type TensorBuilder,
} from '@weft/tensor-builder';

/** Lists and tuples are arrays, so their lengths are known while compiling. Undefined is `None`. */
export type TorchValue = Tensor | TorchNumber | string | undefined | readonly TorchValue[];

/** A bool, int, float or complex number of Python's. It may be a constant, a formula in sizes, or computed at run time. */
export class TorchNumber {
  /** `tensor` has rank 0, and the widest type of its kind. */
  private constructor(readonly tensor: Tensor) {}

  static bool(builder: TensorBuilder, value: boolean | Dim): TorchNumber {
    return new TorchNumber(builder.full([], value, i1));
  }

  static int(builder: TensorBuilder, value: Dim | bigint): TorchNumber {
    return new TorchNumber(builder.full([], value, i64));
  }

  static float(builder: TensorBuilder, value: number): TorchNumber {
    return new TorchNumber(builder.full([], value, f64));
  }

  /** A whole number is taken for an int. */
  static of(builder: TensorBuilder, value: Literal | Dim): TorchNumber {
    if (typeof value === 'boolean') return TorchNumber.bool(builder, value);
    const isFloat = typeof value === 'number' && !Number.isSafeInteger(value);
    return isFloat ? TorchNumber.float(builder, value) : TorchNumber.int(builder, value);
  }

  /** The one element of a tensor. */
  static item(tensor: Tensor): TorchNumber {
    const widest = { boolean: i1, signed: i64, unsigned: i64, float: f64, complex: tensor.type }[domainOf(tensor.type)];
    return new TorchNumber(tensor.reshape([]).convert(widest));
  }

  get type(): ElementType {
    return this.tensor.type;
  }

  /** The value, if it is real and known while compiling. */
  get constant(): number | undefined {
    const value = this.tensor.splat?.constant;
    return value === undefined ? undefined : Number(value);
  }

  /** An int or a bool as a size. PyTorch's largest ints stand for "no limit", and shrink to where sums of them stay exact. */
  toDim(): Dim {
    const { constant, tensor } = this;
    if (constant === undefined || this.type === f64) return readIntegers(tensor)[0];
    return Math.max(-NO_LIMIT, Math.min(constant, NO_LIMIT));
  }

  /** A tensor of rank 0. */
  to(type: ElementType): Tensor {
    return this.tensor.convert(type);
  }
}

const NO_LIMIT = 2 ** 50;

export function isList(value: unknown): value is readonly TorchValue[] {
  return Array.isArray(value);
}

export function describe(value: TorchValue): string {
  if (value instanceof Tensor) return 'a tensor';
  if (value instanceof TorchNumber) return value.type === i1 ? 'a bool' : value.type === i64 ? 'an int' : 'a float';
  return value === undefined ? 'None' : isList(value) ? 'a list' : 'a string';
}
