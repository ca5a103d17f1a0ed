// How a lowering declares its node's attributes: by a default value, or by a codec where there is none.
import { attr, type Attribute, type Codec, type DenseElements, type OptionalCodec } from '@weft/ir-core';

/** A boolean stands for an integer that is a flag, and a whole number for an integer: use `floatOr` for a float. */
type Default = number | boolean | string | readonly number[];

export type AttributeDeclarations = Readonly<Record<string, Default | Codec<unknown>>>;

export type AttributeValues<Declarations> = {
  readonly [Name in keyof Declarations]: ValueOf<Declarations[Name]>;
};

type ValueOf<Declaration> =
  Declaration extends Codec<infer T>
    ? T
    : Declaration extends boolean
      ? boolean
      : Declaration extends number
        ? number
        : Declaration extends string
          ? string
          : readonly number[];

function codec<T>(description: string, decode: (attribute: Attribute) => T | undefined): Codec<T> {
  return { description, decode, encode: () => undefined };
}

export const { integer } = attr;
export const integers = attr.arrayOf(integer);
export const float = codec('a number', (a) =>
  a.kind === 'integer' || a.kind === 'float' ? Number(a.value) : undefined,
);
export const floats = attr.arrayOf(float);
export const floatOr = (fallback: number): OptionalCodec<number> => attr.withDefault(float, fallback);
export const string = attr.string;
export const strings = attr.arrayOf(attr.string);
export const tensor: Codec<DenseElements> = attr.dense;
export const { optional } = attr;
const flag = codec('an integer', (a) => (a.kind === 'integer' ? a.value !== 0n : undefined));

/** One of these strings, by default the first. */
export function oneOf<const Choice extends string>(...choices: Choice[]): OptionalCodec<Choice> {
  const decode = (a: Attribute): Choice | undefined => choices.find((choice) => choice === attr.string.decode(a));
  return attr.withDefault(codec(`one of ${choices.join(', ')}`, decode), choices[0]);
}

export function codecOf(declaration: Default | Codec<unknown>): Codec<unknown> & { readonly fallback?: unknown } {
  if (typeof declaration === 'number') return attr.withDefault(declaration % 1 ? float : integer, declaration);
  if (typeof declaration === 'boolean') return attr.withDefault(flag, declaration);
  if (typeof declaration === 'string') return attr.withDefault(string, declaration);
  return 'decode' in declaration ? declaration : attr.withDefault(integers, declaration);
}
