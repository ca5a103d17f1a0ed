// What a global can start as.
import {
  attr,
  AttributeParser,
  attributeText,
  CompileError,
  DenseElements,
  SourceFile,
  tensorType,
} from '@weft/ir-core';
import type { Attribute, Codec, Type } from '@weft/ir-core';

/** A tensor that is kept outside the module, and supplied when it is loaded. */
export interface NamedParameter {
  readonly kind: 'parameter';
  /** Empty if there is none. */
  readonly scope: string;
  readonly key: string;
  readonly type: Type;
}

/** A constant, an external parameter, or no value in particular. */
export type InitialValue = DenseElements | NamedParameter | { readonly kind: 'uninitialized'; readonly type: Type };

const PARAMETER = 'flow.parameter.named';
const OLDER_PARAMETER = 'stream.parameter.named';
const UNINITIALIZED = 'util.uninitialized';

/** A number reads as a tensor of rank 0, which is what input conversion makes of a scalar global. */
function decode(attribute: Attribute): InitialValue | undefined {
  if (attribute.kind === 'dense') return attribute;
  if (attribute.kind === 'integer' || attribute.kind === 'float')
    return DenseElements.of(tensorType([], attribute.type), [attribute.value]);
  if (attribute.kind !== 'opaque' || !attribute.type) return undefined;
  const { name, body, type } = attribute;
  if (name === UNINITIALIZED) return { kind: 'uninitialized', type };
  const names = (name === PARAMETER || name === OLDER_PARAMETER) && body !== undefined ? parseNames(body) : undefined;
  return names && { kind: 'parameter', ...names, type };
}

/** `"scope"::"key"` or `"key"`. A configuration after them could select other bytes, so it is not accepted. */
function parseNames(body: string): Pick<NamedParameter, 'scope' | 'key'> | undefined {
  const parser = new AttributeParser(new SourceFile(PARAMETER, body));
  try {
    const first = parser.string();
    const names = parser.accept('::') ? { scope: first, key: parser.string() } : { scope: '', key: first };
    return parser.atEnd ? names : undefined;
  } catch (error) {
    if (error instanceof CompileError) return undefined;
    throw error;
  }
}

function encode(value: InitialValue): Attribute {
  if (value.kind === 'dense') return value;
  if (value.kind === 'uninitialized') return { kind: 'opaque', name: UNINITIALIZED, body: undefined, type: value.type };
  const names = (value.scope === '' ? [value.key] : [value.scope, value.key]).map((name) =>
    attributeText(attr.string.encode(name) as Attribute),
  );
  return { kind: 'opaque', name: PARAMETER, body: names.join('::'), type: value.type };
}

const description = `a number or a tensor: dense<...>, #${PARAMETER}<"scope"::"key"> or #${UNINITIALIZED}, with its type`;

export const initialValue: Codec<InitialValue> = { description, decode, encode };
