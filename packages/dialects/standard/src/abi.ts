// What callers see of a function's arguments and results. Inside, integers are signless and a complex number is a
// trailing dimension of 2, so the declared element type travels in an attribute, beside the name.
import { attr, type Attributes, type Type } from '@weft/ir-core';

/** What the attributes of one argument or result say to callers. */
export interface AbiDescription {
  readonly name?: string;
  /** Set where it differs from the stored one: an unsigned integer, or a complex type. */
  readonly elementType?: Type;
  /** For each dim, its name or an empty string. */
  readonly dimNames?: readonly string[];
  /** On a trailing result: it is the new value of the argument with this index, which callers see updated in place. */
  readonly mutates?: number;
}

const NAME = 'weft.name';
const ELEMENT_TYPE = 'weft.element_type';
const DIM_NAMES = 'weft.dim_names';
const MUTATES = 'weft.mutates';

/** The entry of `arg_attrs` or `res_attrs` for one argument or result. */
export function abiAttributes({ name, elementType, dimNames, mutates }: AbiDescription): Attributes {
  return {
    ...(name === undefined ? {} : { [NAME]: { kind: 'string', value: name } }),
    ...(elementType === undefined ? {} : { [ELEMENT_TYPE]: { kind: 'type', value: elementType } }),
    ...(dimNames?.some(Boolean)
      ? { [DIM_NAMES]: { kind: 'array', elements: dimNames.map((value) => ({ kind: 'string', value })) } }
      : {}),
    ...(mutates === undefined ? {} : { [MUTATES]: attr.integer.encode(mutates) }),
  };
}

/** The inverse of `abiAttributes`. */
export function abiDescription(attributes: Attributes = {}): AbiDescription {
  return {
    name: attributes[NAME] && attr.string.decode(attributes[NAME]),
    elementType: attributes[ELEMENT_TYPE] && attr.type.decode(attributes[ELEMENT_TYPE]),
    dimNames: attributes[DIM_NAMES] && attr.arrayOf(attr.string).decode(attributes[DIM_NAMES]),
    mutates: attributes[MUTATES] && attr.integer.decode(attributes[MUTATES]),
  };
}
