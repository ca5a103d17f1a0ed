// The syntax that nearly all torch ops share: `%a, %b {attributes} : types -> types`.
import { defineOp, i64, scalarAttribute, type Codec, type Directive, type Op, type Value } from '@weft/ir-core';

/** An i64, written without its type. */
export const integer: Codec<bigint> = {
  description: 'an integer',
  decode: (a) => (a.kind === 'integer' ? a.value : undefined),
  encode: (value) => scalarAttribute(i64, value),
  parse(parser) {
    const start = parser.mark();
    const text = parser.numberText();
    const isValid = /^-?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
    return isValid ? BigInt(text) : parser.fail(`${text} is not a 64-bit integer`, start);
  },
  print: String,
};

interface Operands {
  readonly operands: readonly Value[];
}

export type PlainOp = Op<Operands, Partial<Operands>>;

/** The arrow stands only between two lists, neither of which is empty. */
const types: Directive<Operands> = {
  parse(parser, state) {
    const operands = state.fields.operands ?? [];
    state.resultTypes = [];
    if (!parser.accept(':')) return operands.length > 0 ? parser.expected("':'") : undefined;
    parser.typesOf(operands);
    if (operands.length === 0 || parser.accept('->')) state.resultTypes = parser.types();
  },
  print(printer, { operands }, { results }) {
    if (operands.length + results.length > 0) printer.token(':');
    printer.typesOf(operands);
    if (operands.length > 0 && results.length > 0) printer.token('->');
    printer.typesOf(results);
  },
};

const definitions = new Map<string, PlainOp>();

/** The op of this name. Its operands are checked against its schema when it is converted. */
export function plainOp(name: string): PlainOp {
  let definition = definitions.get(name);
  definition ??= defineOp({
    name,
    operands: { operands: 'many' },
    results: 'many',
    format: ['$operands attr-dict', types],
  });
  definitions.set(name, definition);
  return definition;
}
