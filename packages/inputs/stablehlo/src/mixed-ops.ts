// Ops of other dialects among StableHLO's. They are copied, and values cross in both directions where they are used.
import { arith } from '@weft/dialect-standard';
import { capturedValues, i64, type Operation, type Type, type Value } from '@weft/ir-core';
import { boundaryType, ForeignOps, hasOwnLowering, readIntegers, readScalar, scalarTensor } from '@weft/tensor-builder';
import type { Tensor, TensorBuilder } from '@weft/tensor-builder';
import { elementTypeOf, tensorTypeOf } from './lowering.ts';
import { lowerings } from './lowerings/index.ts';

/** Whether `op` is converted, rather than copied. */
export function isOwn(op: Operation): boolean {
  const lowering = lowerings.get(op.definition);
  if (!lowering) return hasOwnLowering(op);
  return !lowering.applies || (lowering.applies(op) && !scalarRegionAround(op));
}

/** The copied op whose region, which computes on scalars, holds `op`. */
export function scalarRegionAround(op: Operation): Operation | undefined {
  for (let outer = op.parent; outer && !outer.has('isolated'); outer = outer.parent)
    if (!lowerings.has(outer.definition) && !outer.name.startsWith('scf.')) return outer;
  return undefined;
}

export class MixedOps extends ForeignOps {
  /** `converted` has what the values of converted ops have become. */
  constructor(
    builder: TensorBuilder,
    private readonly converted: ReadonlyMap<Value, Tensor>,
    convert: (op: Operation) => void,
  ) {
    super(builder, isOwn, convert);
  }

  override copy(op: Operation): void {
    if (this.builder.isInKernel)
      this.builder.unsupported(`${op.name} is not supported in a StableHLO region on elements`);
    for (const value of [...op.operands, ...capturedValues(op)]) {
      const tensor = this.converted.get(value);
      if (tensor) this.supply(value, tensor);
    }
    super.copy(op);
  }

  /** A value of a copied op. A scalar is a tensor of rank 0. */
  receive(value: Value): Tensor {
    const type = elementTypeOf(value);
    if (value.type.kind === 'tensor') return this.tensorOf(value, type);
    const copy = this.valueOf(value);
    // A size can't hold every i64.
    const isSize = type.kind !== 'float' && (copy.type !== i64 || arith.indexCast.is(copy.definingOp));
    return isSize ? this.builder.full([], this.integerOf(value), type) : scalarTensor(this.builder, copy).convert(type);
  }

  protected override typeOf(type: Type): Type {
    const declared = tensorTypeOf(type);
    if (!declared) return type;
    return type.kind === 'tensor' ? boundaryType(declared) : boundaryType(declared).element;
  }

  private supply(value: Value, tensor: Tensor): void {
    if (value.type.kind === 'tensor') this.setTensor(value, tensor);
    else if (value.type.kind === 'index') this.setInteger(value, readIntegers(tensor)[0], value.type);
    else this.setValue(value, readScalar(tensor).value);
  }
}
