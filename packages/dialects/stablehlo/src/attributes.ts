// StableHLO's own attributes: enumerations, records such as dimension numbers, and window padding.
import {
  attr,
  AttributeParser,
  CompileError,
  DenseElements,
  i1,
  i64,
  SourceFile,
  tensorType,
  type Attribute,
  type Codec,
} from '@weft/ir-core';

/** Written bare in a custom format, and as `#stablehlo<kind CASE>` in a dictionary. MHLO once put either in quotes. */
export function enumeration<const Case extends string>(
  kind: string,
  cases: readonly Case[],
  dialect = 'stablehlo',
): Codec<Case> {
  const codec = attr.enumeration(cases, (name) => ({ kind: 'opaque', name: dialect, body: `${kind} ${name}` }));
  const decodeLoosely = (attribute: Attribute): Case | undefined => {
    if (attribute.kind === 'string') return cases.find((name) => name === attribute.value);
    const words = attribute.kind === 'opaque' ? attribute.body?.match(/\w+/g)?.join(' ') : undefined;
    return cases.find((name) => words === `${kind} ${name}`);
  };
  return { ...codec, decode: (attribute) => codec.decode(attribute) ?? decodeLoosely(attribute) };
}

/** The attributes of a comparison, in either dialect's spelling. */
export function comparisonAttributes(dialect: 'stablehlo' | 'chlo') {
  const types = enumeration('comparison_type', ['NOTYPE', 'FLOAT', 'TOTALORDER', 'SIGNED', 'UNSIGNED'], dialect);
  return {
    comparison_direction: enumeration('comparison_direction', ['EQ', 'NE', 'GE', 'GT', 'LE', 'LT'], dialect),
    compare_type: attr.withDefault(types, 'NOTYPE'),
  };
}

/** `#name<body>`, whose body `read` and `write` understand. A custom format writes only `<body>`. */
export function dialectAttribute<T>(
  name: string,
  read: (parser: AttributeParser) => T,
  write: (value: T) => string,
): Codec<T> {
  const parse = (parser: AttributeParser): T => {
    parser.expect('<');
    const value = read(parser);
    parser.expect('>');
    return value;
  };
  return {
    description: `a well-formed #${name}<...>`,
    decode(attribute) {
      if (attribute.kind !== 'opaque' || attribute.name !== name) return undefined;
      try {
        return parse(new AttributeParser(new SourceFile(name, `<${attribute.body}\n>`)));
      } catch (error) {
        if (error instanceof CompileError) return undefined;
        throw error;
      }
    },
    encode: (value) => ({ kind: 'opaque', name, body: write(value) }),
    parse,
    print: (value) => `<${write(value)}>`,
  };
}

type Codecs = Readonly<Record<string, Codec<unknown>>>;
export type Decoded<C> = C extends Codec<infer T> ? T : never;
type RecordOf<Fields extends Codecs> = { readonly [Name in keyof Fields]: Decoded<Fields[Name]> };

/** Reads `name = value, ...` up to a `>`. Fields with a default may be left out. The result keeps the order of `fields`. */
export function readRecord<Fields extends Codecs>(parser: AttributeParser, fields: Fields): RecordOf<Fields> {
  const values: Record<string, unknown> = {};
  while (!parser.peek('>')) {
    const names = Object.keys(fields);
    const name = names.find((candidate) => parser.accept(candidate)) ?? parser.expected(`one of ${names.join(', ')}`);
    parser.expect('=');
    values[name] = attr.parseWith(fields[name], parser);
    if (!parser.accept(',')) break;
  }
  const entries = Object.entries(fields).map(([name, codec]) => {
    return [name, values[name] ?? ('fallback' in codec ? codec.fallback : parser.expected(`'${name}'`))];
  });
  return Object.fromEntries(entries) as RecordOf<Fields>;
}

/** `#name<field = value, ...>`. */
export function record<Fields extends Codecs>(name: string, fields: Fields): Codec<RecordOf<Fields>> {
  const write = (values: RecordOf<Fields>): string =>
    Object.entries(fields)
      .map(([field, codec]) => `${field} = ${attr.printWith(codec, values[field])}`)
      .filter((entry) => !entry.endsWith('[]'))
      .join(', ');
  return dialectAttribute(name, (parser) => readRecord(parser, fields), write);
}

export const axisList = attr.withDefault(attr.integers, []);
export const optionalIntegers = attr.optional(attr.integers);
export const falseByDefault = attr.withDefault(attr.boolean, false);

export const precisions = attr.optional(attr.arrayOf(enumeration('precision', ['DEFAULT', 'HIGH', 'HIGHEST'])));

/** The attribute that chooses the generator of `rng_bit_generator`. */
export const rngAlgorithm = enumeration('rng_algorithm', ['DEFAULT', 'THREE_FRY', 'PHILOX']);

export const booleans: Codec<readonly boolean[]> = {
  description: 'a list of booleans',
  decode: (attribute) => attr.integers.decode(attribute)?.map(Boolean),
  encode: (values) => ({ kind: 'dense-array', element: i1, values: values.map(BigInt) }),
  parse: (parser) =>
    parser.list('[', ']', () => (parser.atNumber ? parser.integer() !== 0 : attr.parseWith(attr.boolean, parser))),
  print: (values) => `[${values.join(', ')}]`,
};

/** The low and high padding of each axis. */
export type Padding = readonly (readonly [number, number])[];

export const padding: Codec<Padding> = {
  description: 'a tensor of integers with two columns',
  decode(attribute) {
    if (attribute.kind !== 'dense' || attribute.type.shape.length !== 2 || attribute.type.shape[1] !== 2)
      return undefined;
    const values = attr.integers.decode(attribute);
    return values && Array.from({ length: values.length / 2 }, (_, axis) => [values[2 * axis], values[2 * axis + 1]]);
  },
  encode: (pairs) => DenseElements.of(tensorType([pairs.length, 2], i64), pairs.flat()),
  parse: (parser) =>
    parser.list('[', ']', () => {
      const pair = attr.parseWith(attr.integers, parser);
      return pair.length === 2
        ? [pair[0], pair[1]]
        : parser.fail('padding takes a low and a high amount for each axis');
    }),
  print: (pairs) => `[${pairs.map((pair) => `[${pair.join(', ')}]`).join(', ')}]`,
};
