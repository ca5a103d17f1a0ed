// The builtin dialect, which every parser has.
import * as attr from './attribute-codecs.ts';
import { defineOp, type Dialect } from './op-definition.ts';
import { symbolText } from './text/attribute-text.ts';

/** The op that holds a file's functions and globals. */
export const moduleOp = defineOp({
  name: 'builtin.module',
  attributes: { sym_name: attr.optional(attr.symbolName) },
  results: 0,
  regions: 1,
  traits: ['isolated', 'symbol-table'],
  format: [
    {
      attributes: ['sym_name'],
      parse: (parser, { fields }) => (fields.sym_name = parser.peek('@') ? parser.symbolName() : undefined),
      print: (printer, { sym_name }) => printer.token(sym_name === undefined ? '' : symbolText(sym_name)),
    },
    'attributes-dict',
    {
      parse: (parser, { regions }) => regions.push(parser.region([])),
      print: (printer, _, op) => printer.region(op.regions[0], { declared: true }),
    },
  ],
});

export const builtin: Dialect = { name: 'builtin', ops: [moduleOp] };
