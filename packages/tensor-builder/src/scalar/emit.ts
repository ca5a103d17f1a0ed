// Emits one scalar op in the kernel being built.
import type { Op } from '@weft/ir-core';
import { storedTypeOf, type ElementType } from '../element-types.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import { Scalar } from './scalar.ts';

export function emit<Given>(builder: TensorBuilder, op: Op<unknown, Given>, fields: Given, type: ElementType): Scalar {
  if (!builder.isInKernel) throw new Error(`${op.name} doesn't fold here, so it must be computed in a kernel`);
  return Scalar.computed(builder, op.build(builder.ir, fields, { resultTypes: [storedTypeOf(type)] }).result, type);
}
