// The torch dialect's types. The core keeps them as text, which is read here once for each.
import {
  checkShape,
  complexType,
  DYNAMIC,
  i1,
  integerType,
  opaqueType,
  scalarTypeNamed,
  type Type,
} from '@weft/ir-core';

/** What `!torch.vtensor` and `!torch.tensor` state. */
export interface TorchTensorType {
  /** Undefined if the rank is unknown. `DYNAMIC` stands for `?`. */
  readonly shape?: readonly number[];
  /** Undefined if it is unknown. Signed integers are signless here, as the tensor builder has them. */
  readonly element?: Type;
  /** Whether it is a `!torch.tensor`, which ops may update in place. */
  readonly isMutable?: boolean;
}

/** The types that have no parameters. */
export const torchTypes = {
  int: opaqueType('!torch.int'),
  float: opaqueType('!torch.float'),
  bool: opaqueType('!torch.bool'),
  number: opaqueType('!torch.number'),
  none: opaqueType('!torch.none'),
  str: opaqueType('!torch.str'),
  device: opaqueType('!torch.Device'),
} as const;

/** A `!torch.vtensor`, or if it is mutable, a `!torch.tensor`. */
export function torchTensorType({ shape, element, isMutable }: TorchTensorType): Type {
  const name = isMutable ? '!torch.tensor' : '!torch.vtensor';
  if (!shape && !element) return opaqueType(name);
  const sizes = shape ? `[${shape.map((size) => (size === DYNAMIC ? '?' : size)).join(',')}]` : '*';
  return opaqueType(`${name}<${sizes},${element ? torchElement(element).text : 'unk'}>`);
}

/** `element` as this dialect spells it, in tensors and their literals: integers other than `i1` have a sign. */
export function torchElement(element: Type): Type {
  const isSignless = element.kind === 'integer' && element.signedness === 'signless' && element !== i1;
  return isSignless ? integerType(element.width, 'signed') : element;
}

/** A `!torch.list` of `item`. */
export function torchListType(item: Type): Type {
  return opaqueType(`!torch.list<${item.text.replace(/^!torch\./, '')}>`);
}

const TENSOR = /^!torch\.(v?)tensor(?:<\s*(?:\*|\[([\d?,\s]*)\])\s*,\s*([^,]+?)\s*(,.*)?>)?$/s;
const tensorTypes = new WeakMap<Type, TorchTensorType | undefined>();

/** Undefined for any other type. */
export function readTorchTensorType(type: Type): TorchTensorType | undefined {
  if (!tensorTypes.has(type)) tensorTypes.set(type, parseTensorType(type.text));
  return tensorTypes.get(type);
}

function parseTensorType(text: string): TorchTensorType | undefined {
  const parts: readonly (string | undefined)[] | null = TENSOR.exec(text);
  if (!parts) return undefined;
  const [, value, sizes, element, sparsity] = parts;
  const shape =
    sizes === undefined ? undefined : (sizes.match(/\d+|\?/g) ?? []).map((size) => (size === '?' ? DYNAMIC : +size));
  if (shape) checkShape(shape);
  const isKnown = element !== undefined && element !== 'unk';
  return {
    shape,
    element: sparsity ? opaqueType('sparse') : isKnown ? elementNamed(element) : undefined,
    isMutable: !value,
  };
}

function elementNamed(name: string): Type {
  const part = /^complex<(\w+)>$/.exec(name)?.[1];
  if (part) return complexType(elementNamed(part));
  return scalarTypeNamed(name.replace(/^si/, 'i')) ?? opaqueType(name);
}
