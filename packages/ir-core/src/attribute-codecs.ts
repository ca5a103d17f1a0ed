// Codecs let an op definition treat an attribute as a plain value: they decode, encode, and give its short syntax.
import { scalarAttribute, type Attribute, type Attributes } from './attributes.ts';
import type { DenseElements } from './dense-elements.ts';
import type { AffineMap } from './symbolic/affine-map.ts';
import type { AttributeParser } from './text/attribute-parser.ts';
import { attributeText, symbolText } from './text/attribute-text.ts';
import { DYNAMIC, i1, i64, type FloatType, type IntegerType, type Type } from './types.ts';

/** Converts between an attribute and a plain value of type `T`. */
export interface Codec<T> {
  /** Completes "must be ...". */
  readonly description: string;
  /** Undefined if the attribute is of the wrong kind. */
  decode(attribute: Attribute): T | undefined;
  /** Undefined to leave the attribute out. */
  encode(value: T): Attribute | undefined;
  /** The syntax in a custom format. Without these, it is the attribute's own. */
  parse?(parser: AttributeParser): T;
  print?(value: T): string;
}

/** The codec of an attribute that may be left out. */
export interface OptionalCodec<T> extends Codec<T> {
  /** What an absent attribute reads as. */
  readonly fallback: T;
}

export function optional<T>(codec: Codec<T>): OptionalCodec<T | undefined> {
  return withDefault<T | undefined>(codec, undefined);
}

export function withDefault<T>(codec: Codec<T>, fallback: T): OptionalCodec<T> {
  return { ...codec, fallback };
}

export const any: Codec<Attribute> = { description: 'an attribute', decode: (a) => a, encode: (a) => a };

export function integerOf(type: IntegerType): Codec<number> {
  return {
    description: 'an integer',
    decode: (a) => (a.kind === 'integer' ? Number(a.value) : undefined),
    encode: (value) => scalarAttribute(type, value),
    parse: (parser) => parser.integer(),
    print: String,
  };
}

export const integer = integerOf(i64);

export function floatOf(type: FloatType): Codec<number> {
  return {
    description: 'a float',
    decode: (a) => (a.kind === 'float' ? a.value : undefined),
    encode: (value) => scalarAttribute(type, value),
  };
}

export const boolean: Codec<boolean> = {
  description: 'true or false',
  decode: (a) => (a.kind === 'integer' && a.type === i1 ? a.value !== 0n : undefined),
  encode: (value) => scalarAttribute(i1, Number(value)),
};

/** A unit attribute: true where it is present. */
export const flag: OptionalCodec<boolean> = {
  description: 'a unit attribute',
  decode: (a) => a.kind === 'unit' || undefined,
  encode: (value) => (value ? { kind: 'unit' } : undefined),
  fallback: false,
};

export const string: Codec<string> = {
  description: 'a string',
  decode: (a) => (a.kind === 'string' ? a.value : undefined),
  encode: (value) => ({ kind: 'string', value }),
  parse: (parser) => parser.string(),
};

/** The name that a symbol is declared with: a string, written `@name`. */
export const symbolName: Codec<string> = { ...string, parse: (parser) => parser.symbolName(), print: symbolText };

/** A reference to a symbol of the enclosing module. */
export const symbol: Codec<string> = {
  description: 'a symbol',
  decode: (a) => (a.kind === 'symbol' && a.path.length === 1 ? a.path[0] : undefined),
  encode: (name) => ({ kind: 'symbol', path: [name] }),
};

/** A nested reference, `@outer::@inner`. */
export const symbolPath: Codec<readonly string[]> = {
  description: 'a symbol',
  decode: (a) => (a.kind === 'symbol' ? a.path : undefined),
  encode: (path) => ({ kind: 'symbol', path }),
};

export const type: Codec<Type> = {
  description: 'a type',
  decode: (a) => (a.kind === 'type' ? a.value : undefined),
  encode: (value) => ({ kind: 'type', value }),
};

export const affineMap: Codec<AffineMap> = {
  description: 'an affine map',
  decode: (a) => (a.kind === 'affine-map' && !a.overSymbols ? a.value : undefined),
  encode: (value) => ({ kind: 'affine-map', value }),
};

export const dense: Codec<DenseElements> = {
  description: 'a dense tensor constant',
  decode: (a) => (a.kind === 'dense' ? a : undefined),
  encode: (a) => a,
};

export const dictionary: Codec<Attributes> = {
  description: 'a dictionary',
  decode: (a) => (a.kind === 'dictionary' ? a.entries : undefined),
  encode: (entries) => ({ kind: 'dictionary', entries }),
};

/** `array<i64: 1, 2>`, or a small dense tensor of integers. Written `[1, 2]`. */
export const integers: Codec<readonly number[]> = {
  description: 'a list of integers',
  decode(a) {
    if (a.kind === 'dense-array' && a.element.kind === 'integer') return a.values.map(Number);
    if (a.kind === 'array') return arrayOf(integer).decode(a);
    return a.kind === 'dense' && a.type.element.kind === 'integer' ? a.toArray().map(Number) : undefined;
  },
  encode: (values) => ({ kind: 'dense-array', element: i64, values: values.map(BigInt) }),
  parse: (parser) => parser.list('[', ']', () => parser.integer()),
  print: (values) => `[${values.join(', ')}]`,
};

const DYNAMIC_MARKER = -(2 ** 63);

/** Non-negative integers, with `DYNAMIC` where an operand supplies the value. */
export const staticIndices: Codec<readonly number[]> = {
  description: 'a list of non-negative integers',
  decode(a) {
    const values = integers.decode(a);
    if (values?.some((value) => value < 0 && value !== DYNAMIC_MARKER)) return undefined;
    return values?.map((value) => (value < 0 ? DYNAMIC : value));
  },
  encode: (values) => integers.encode(values.map((value) => (value === DYNAMIC ? DYNAMIC_MARKER : value))),
};

export function arrayOf<T>(element: Codec<T>): Codec<readonly T[]> {
  return {
    description: `a list in which each item is ${element.description}`,
    decode(a) {
      const values = a.kind === 'array' ? a.elements.map((item) => element.decode(item)) : undefined;
      return values?.every((value) => value !== undefined) ? values : undefined;
    },
    encode: (values) => ({ kind: 'array', elements: values.flatMap((value) => element.encode(value) ?? []) }),
    parse: (parser) => parser.list('[', ']', () => parseWith(element, parser)),
    print: (values) => `[${values.map((value) => printWith(element, value)).join(', ')}]`,
  };
}

/** One of `cases`, written as a bare word, and stored as `toAttribute` says. */
export function enumeration<const Case extends string>(
  cases: readonly Case[],
  toAttribute: (name: Case, position: number) => Attribute = (_, position) => scalarAttribute(i64, position),
): Codec<Case> {
  const attributes = cases.map(toAttribute);
  const byIdentity = new Map(attributes.map((attribute, position) => [attribute, cases[position]]));
  const byText = new Map(attributes.map((attribute, position) => [attributeText(attribute), cases[position]]));
  const description = `one of ${cases.join(', ')}`;
  return {
    description,
    decode: (a) => byIdentity.get(a) ?? (a.kind === 'dense' ? undefined : byText.get(attributeText(a))),
    encode: (name) => attributes[cases.indexOf(name)],
    parse: (parser) => cases.find((name) => parser.accept(name)) ?? parser.expected(description),
    print: (name) => name,
  };
}

export function parseWith<T>(codec: Codec<T>, parser: AttributeParser): T {
  if (codec.parse) return codec.parse(parser);
  const start = parser.mark();
  return codec.decode(parser.attribute()) ?? parser.fail(`expected ${codec.description}`, start);
}

export function printWith<T>(codec: Codec<T>, value: T): string {
  return codec.print ? codec.print(value) : attributeText(codec.encode(value) ?? { kind: 'unit' });
}
