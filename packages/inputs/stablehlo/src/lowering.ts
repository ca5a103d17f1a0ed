// What a lowering is: a function from an op's fields, with tensors in place of its operands, to its results.
import { quantisationOf } from '@weft/dialect-stablehlo';
import { dims, DYNAMIC, i1, i64, index, isScalar, LIMITS, tensorType, UnsupportedError, Value } from '@weft/ir-core';
import type { Op, OpDefinition, Operation, Region, SymbolTable, TensorType, Type } from '@weft/ir-core';
import { asElementType, readIntegers, Tensor } from '@weft/tensor-builder';
import type { ElementType, Scalar, TensorBuilder } from '@weft/tensor-builder';

export interface Context {
  readonly op: Operation;
  readonly builder: TensorBuilder;
  readonly symbols: SymbolTable;
  /** What a value that is visible at `op` has become. */
  tensorOf(value: Value): Tensor;
  /** Converts one of `op`'s regions in place, and gives what it returns. */
  inline(region: Region, inputs: readonly Tensor[]): readonly Tensor[];
  /** Likewise for a function of the module. */
  call(name: string, inputs: readonly Tensor[]): readonly Tensor[];
  /** Likewise for one op, with `inputs` for its operands. */
  apply(op: Operation, inputs: readonly Tensor[]): readonly Tensor[];
}

export type Results = Tensor | readonly Tensor[];

export interface Lowering {
  readonly definition: OpDefinition;
  convert(context: Context): Results;
  /** Set for an op that linalg on tensors may hold too. Where it doesn't apply, the op is copied. */
  applies?(op: Operation): boolean;
}

export type Converted<Fields> = {
  readonly [Name in keyof Fields]: Fields[Name] extends Value
    ? Tensor
    : Fields[Name] extends readonly Value[]
      ? readonly Tensor[]
      : Fields[Name];
};

export function lower<Fields extends object>(
  definition: Op<Fields, never>,
  convert: (fields: Converted<Fields>, context: Context) => Results,
): Lowering {
  return {
    definition,
    convert(context) {
      const fields = { ...definition.read(context.op) } as Record<string, unknown>;
      for (const name in fields) {
        const field = fields[name];
        if (field instanceof Value) fields[name] = context.tensorOf(field);
        else if (Array.isArray(field) && field[0] instanceof Value)
          fields[name] = field.map((value: Value) => context.tensorOf(value));
      }
      return convert(fields as Converted<Fields>, context);
    },
  };
}

/** The lowering of another dialect's op, for the uses of it in which converting does better than copying. */
export function borrow(lowering: Lowering, applies: (op: Operation) => boolean = () => true): Lowering {
  return { ...lowering, applies };
}

const SHAPE_TYPES: Readonly<Record<string, TensorType>> = {
  '!shape.shape': tensorType([DYNAMIC], index),
  '!shape.size': tensorType([], index),
  '!shape.witness': tensorType([], i1),
};

/** The type of the tensor that stands for a value: a quantised tensor is its codes, and a scalar has rank 0. */
export function tensorTypeOf(type: Type): TensorType | undefined {
  if (type.kind !== 'tensor') return isScalar(type) ? tensorType([], type) : SHAPE_TYPES[type.text];
  const storage = quantisationOf(type.element)?.storage;
  return storage ? tensorType(type.shape, storage) : type;
}

export function declaredTypeOf({ type }: Value): TensorType {
  const declared = tensorTypeOf(type);
  if (!declared) throw new UnsupportedError(`values of type ${type.text} are not supported`);
  return declared;
}

export function elementTypeOf(value: Value): ElementType {
  return asElementType(declaredTypeOf(value).element);
}

/** Callers and globals hold a scalar as a tensor of rank 0, and an index as an i64. */
export function portTypeOf(declared: TensorType): TensorType {
  return declared.element === index ? tensorType(declared.shape, i64) : declared;
}

/** What `value` is, given the tensor that a caller or a global holds for it. */
export function fromPort(held: Tensor, value: Value): Tensor {
  if (elementTypeOf(value) !== index) return held;
  // A short list is probably a shape, and a long one data.
  const isShort = dims.isAtMost(dims.product(held.shape), LIMITS.shapeItems[0]);
  return isShort ? held.builder.integers(readIntegers(held), index).reshape(held.shape) : held.convert(index);
}

export function toPort(tensor: Tensor): Tensor {
  if (tensor.type !== index) return tensor;
  // Converting a list of sizes would first store it as indices, which no buffer holds.
  return tensor.integers
    ? tensor.builder.integers(readIntegers(tensor), i64).reshape(tensor.shape)
    : tensor.convert(i64);
}

/** A computation on rank-0 tensors, given as a region or a function's name, as a function of a kernel's scalars. */
export function onScalars(
  context: Context,
  computation: Region | string,
): (...lists: (readonly Scalar[])[]) => Scalar[] {
  return (...lists) => {
    const inputs = lists.flat().map((scalar) => Tensor.of(scalar));
    const results =
      typeof computation === 'string' ? context.call(computation, inputs) : context.inline(computation, inputs);
    return results.map((result) => result.at([]));
  };
}

/** `tensors` in the element types of the op's results: a reduction may combine elements in a wider type. */
export function promoted({ op }: Context, tensors: readonly Tensor[]): Tensor[] {
  return tensors.map((tensor, at) => tensor.convert(elementTypeOf(op.results[at])));
}
