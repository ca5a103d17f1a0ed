// The types that stand for any number of values.
import { AttributeParser, opaqueType, SourceFile, typeListText, type Type, type TypeParser } from '@weft/ir-core';

export const TOKEN = opaqueType('!stablehlo.token');

const FUTURE = 'stablehlo.future';

/** What a tuple or a future holds. A token holds nothing. Undefined for any other type. */
export function contentsOf(type: Type): readonly Type[] | undefined {
  if (type.kind === 'tuple') return type.elements;
  if (type === TOKEN) return [];
  if (type.kind !== 'opaque' || !type.text.startsWith(`!${FUTURE}<`)) return undefined;
  return parseList(new AttributeParser(new SourceFile(FUTURE, type.text.slice(FUTURE.length + 1))));
}

export function parseFutureType(name: string, parser: TypeParser): Type | undefined {
  return name === FUTURE ? opaqueType(`!${FUTURE}<${typeListText(parseList(parser))}>`) : undefined;
}

function parseList(parser: TypeParser): Type[] {
  return parser.list('<', '>', () => parser.type());
}
