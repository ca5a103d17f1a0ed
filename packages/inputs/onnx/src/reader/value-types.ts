// The types that a file declares, as the torch dialect spells them.
import { readTorchTensorType, torchListType, torchTensorType, torchTypes } from '@weft/dialect-torch';
import type { TorchTensorType } from '@weft/dialect-torch';
import { DYNAMIC, opaqueType, UnsupportedError, type Type } from '@weft/ir-core';
import { elementTypeOf } from '../data-types.ts';
import type { Message } from './message.ts';

export interface ValueType {
  readonly type: Type;
  /** For a tensor: each dim's name, or an empty string. */
  readonly dimNames: readonly string[];
  /** The same, but with those that stand for no name, such as `None`. */
  readonly writtenNames?: readonly string[];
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
  const { type: held, ...names } = readValueType(type.message(9)?.message(1));
  return { type: opaqueType(`!torch.optional<${held.text.replace(/^!torch\./, '')}>`), ...names };
}

/** An optional input is always given, so it is the tensor that it holds. */
export function tensorTypeOf(type: Type): TorchTensorType | undefined {
  const held = /^!torch\.optional<(?:!torch\.)?(.*)>$/s.exec(type.text)?.[1];
  return readTorchTensorType(held === undefined ? type : opaqueType(`!torch.${held}`));
}

function readTensorType(tensor: Message): ValueType {
  const dims = tensor.message(2)?.messages(1);
  const shape = dims?.map((dim) => (dim.has(1) && dim.integer(1) >= 0 ? dim.integer(1) : DYNAMIC));
  const writtenNames = dims?.map((dim) => dim.string(2)) ?? [];
  const dimNames = writtenNames.map((name) => (ANONYMOUS.test(name.trim()) ? '' : name));
  return { type: torchTensorType({ shape, element: declaredElement(tensor.integer(1)) }), dimNames, writtenNames };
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
