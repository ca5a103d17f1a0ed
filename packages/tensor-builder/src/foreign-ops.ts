// Lets a frontend's ops share a function with ops that are already linalg on tensors, and keeps sizes known between the two.
import { arith } from '@weft/dialect-standard';
import {
  i1,
  index,
  Operation,
  Region,
  ShapeAnalysis,
  tensorType,
  walk,
  type Block,
  type Dim,
  type TensorType,
  type Type,
  type Value,
} from '@weft/ir-core';
import { boundaryType } from './boundary.ts';
import { storedTypeOf, type ElementType } from './element-types.ts';
import { scalarTensor } from './foreign-scalars.ts';
import type { TensorBuilder } from './tensor-builder.ts';
import type { Tensor } from './tensor.ts';

/** Carries the ops that a frontend does not own through its conversion. */
export class ForeignOps {
  /** The copy of each value of the function that is being converted. */
  private readonly copies = new Map<Value, Value>();
  private readonly shapes = new ShapeAnalysis();

  /** `isOwn` tells the frontend's ops, and `convert` takes each of them that is found in the regions of another. */
  constructor(
    protected readonly builder: TensorBuilder,
    private readonly isOwn: (op: Operation) => boolean,
    private readonly convert: (op: Operation) => void,
  ) {}

  copy(op: Operation): void {
    const { builder, copies } = this;
    let isMixed = false;
    walk(op, (nested) => (isMixed ||= this.isOwn(nested)));
    if (!isMixed) return this.retype(builder.ir.clone(op, copies));
    const operands = op.operands.map((value) => this.valueOf(value));
    const regions = op.regions.map(({ blocks }) => new Region(...blocks.map((block) => this.copyBlock(block))));
    const types = op.results.map(({ type }) => this.typeOf(type));
    const copy = builder.ir.insert(new Operation(op.definition, operands, types, op.attributes, regions, op.location));
    op.results.forEach((result, at) => copies.set(result, copy.results[at]));
  }

  /** The copy of a value. */
  valueOf(original: Value): Value {
    const copy = this.copies.get(original);
    if (!copy) throw new Error('a value is used before it is converted');
    return copy;
  }

  setValue(original: Value, copy: Value): void {
    this.copies.set(original, copy);
  }

  /** A tensor of the original function, whose elements are to be read as `type`. */
  tensorOf(original: Value, type: ElementType): Tensor {
    const value = this.valueOf(original);
    const constant = arith.constant.match(value)?.value;
    if (constant?.kind === 'dense' && constant.type.element === type) return this.builder.constant(constant);
    const tensor = this.builder.wrap(value, type);
    return type.kind === 'complex' ? tensor : this.builder.wrapAs(value, type, this.shapes.shapeOf(value));
  }

  /** The inverse of `tensorOf`. */
  setTensor(original: Value, tensor: Tensor): void {
    const type = this.typeOf(original.tensorType) as TensorType;
    const { shape } = type;
    const isComplex = tensor.type.kind === 'complex';
    const declared = tensorType(isComplex ? shape.slice(0, -1) : shape, tensor.type);
    const value = this.builder.unwrap(tensor, declared);
    if (value.type !== type)
      this.builder.invalid(`expected a ${original.type.text}, but found ${boundaryType(declared).text}`);
    const sizes = shape.map((size, axis) => (size < 0 ? tensor.shape[axis] : size));
    if (!isComplex) this.shapes.assume(value, sizes);
    this.copies.set(original, value);
  }

  /** An integer or an index of the original function. */
  integerOf(original: Value): Dim {
    const value = this.valueOf(original);
    const constant = arith.constant.match(value)?.value;
    if (constant?.kind === 'integer') return Number(constant.value);
    if (value.type === index) return this.shapes.integerOf(value);
    const source = arith.indexCast.match(value)?.operand;
    const cast = value.type === i1 ? arith.indexCastui : arith.indexCast;
    return this.shapes.integerOf(
      source ?? cast.build(this.builder.ir, { operand: value }, { resultTypes: [index] }).result,
    );
  }

  /** The inverse of `integerOf`. */
  setInteger(original: Value, dim: Dim, type: ElementType): void {
    const { value } = this.builder.scalar(dim, storedTypeOf(type));
    if (type === index) this.shapes.assume(value, [dim]);
    this.copies.set(original, value);
  }

  /** An `f64` of the original function, as a tensor of rank 0. */
  floatOf(original: Value): Tensor {
    return scalarTensor(this.builder, this.valueOf(original));
  }

  /** The type of a value's copy, for a frontend whose own types may stand on these ops. */
  protected typeOf(type: Type): Type {
    return type;
  }

  private retype(copy: Operation): void {
    const retypeValues = ({ results, regions }: Operation): void => {
      const parameters = regions.flatMap(({ blocks }) => blocks.flatMap((block) => block.arguments));
      for (const value of [...results, ...parameters]) value.type = this.typeOf(value.type);
    };
    retypeValues(copy);
    walk(copy, retypeValues);
  }

  private copyBlock(block: Block): Block {
    const types = block.arguments.map(({ type }) => this.typeOf(type));
    const scope = this.builder.nested('host', types);
    block.arguments.forEach((argument, at) => this.copies.set(argument, scope.ir.block.arguments[at]));
    this.builder.within(scope, () => {
      for (let op = block.first; op; op = op.next) {
        if (this.isOwn(op)) this.convert(op);
        else this.copy(op);
      }
    });
    return scope.ir.block;
  }
}
