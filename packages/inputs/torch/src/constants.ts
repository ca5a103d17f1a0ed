// The values of the torch dialect's constant ops.
import { torch } from '@weft/dialect-torch';
import type { Operation } from '@weft/ir-core';
import type { TensorBuilder } from '@weft/tensor-builder';
import { TorchNumber, type TorchValue } from './values.ts';

/** The one result of `op`, if it is a constant other than a tensor. */
export function constantOf(builder: TensorBuilder, op: Operation): [TorchValue] | undefined {
  if (!op.name.startsWith('torch.constant.')) return undefined;
  if (torch.constantNone.is(op)) return [undefined];
  if (torch.constantBool.is(op)) return [TorchNumber.bool(builder, torch.constantBool.read(op).value)];
  const value = 'value' in op.attributes ? op.attributes.value : undefined;
  if (value?.kind === 'integer') return [TorchNumber.int(builder, value.value)];
  if (value?.kind === 'float') return [TorchNumber.float(builder, value.value)];
  return value?.kind === 'string' ? [value.value] : undefined;
}
