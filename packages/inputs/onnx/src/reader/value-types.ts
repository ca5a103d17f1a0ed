// The types that a file declares, as the torch dialect spells them.
import { torchListType, torchTensorType, torchTypes } from '@weft/dialect-torch';
import { DYNAMIC, opaqueType, UnsupportedError, type Type } from '@weft/ir-core';
import { elementTypeOf } from '../data-types.ts';
import type { Message } from './message.ts';

export interface ValueType {
  readonly type: Type;
  /** For a tensor: each dim's name, or an empty string. */
  readonly dimNames: readonly string[];
}

export const UNDECLARED: ValueType = { type: torchTensorType({}), dimNames: [] };

const STRING = 8;
/** What converters write for a dim that has no name. Two such dims need not be equal. */
const ANONYMOUS = /^(\?*|\*|none|null|unk|unknown|dynamic|-1)$/i;

export function readValueType(type: Message | undefined): ValueType {
  const tensor = type?.message(1) ?? type?.message(8);
  if (tensor) return readTensorType(tensor);
  if (type?.has(4)) return { type: torchListType(readValueType(type.message(4)?.message(1)).type), dimNames: [] };
  if (type?.has(5)) return { type: opaqueType('!torch.dict<any, any>'), dimNames: [] };
  if (!type?.has(9)) return UNDECLARED;
  const { type: held, dimNames } = readValueType(type.message(9)?.message(1));
  return { type: opaqueType(`!torch.optional<${held.text.replace(/^!torch\./, '')}>`), dimNames };
}

function readTensorType(tensor: Message): ValueType {
  const dims = tensor.message(2)?.messages(1);
  const shape = dims?.map((dim) => (dim.has(1) && dim.integer(1) >= 0 ? dim.integer(1) : DYNAMIC));
  const dimNames = dims?.map((dim) => (ANONYMOUS.test(dim.string(2).trim()) ? '' : dim.string(2))) ?? [];
  return { type: torchTensorType({ shape, element: declaredElement(tensor.integer(1)) }), dimNames };
}

/** A declaration alone is no reason to refuse a model. */
function declaredElement(dataType: number): Type | undefined {
  try {
    return dataType === STRING ? torchTypes.str : elementTypeOf(dataType);
  } catch (error) {
    if (error instanceof UnsupportedError) return undefined;
    throw error;
  }
}
