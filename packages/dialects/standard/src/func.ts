// The func dialect.
import {
  attr,
  defineOp,
  functionType,
  Region,
  symbolAttributes,
  visibilityFormat,
  type Attributes,
  type Codec,
  type FunctionType,
} from '@weft/ir-core';
import { terminatorOp } from './terminator.ts';
import { verifyTypes } from './type-rules.ts';

const signature: Codec<FunctionType> = {
  description: 'a function type',
  decode: (a) => (a.kind === 'type' && a.value.kind === 'function' ? a.value : undefined),
  encode: attr.type.encode,
};

/** One dictionary for each argument or result, or none at all. */
const dictionaries = attr.withDefault(attr.arrayOf(attr.dictionary), []);

function unlessEmpty(list: readonly Attributes[]): readonly Attributes[] | undefined {
  return list.some((attributes) => Object.keys(attributes).length > 0) ? list : undefined;
}

export const ret = terminatorOp('func.return');

export const func = defineOp({
  name: 'func.func',
  attributes: { ...symbolAttributes, function_type: signature, arg_attrs: dictionaries, res_attrs: dictionaries },
  results: 0,
  regions: 1,
  traits: ['isolated'],
  format: [
    visibilityFormat,
    '$sym_name',
    {
      attributes: ['function_type', 'arg_attrs', 'res_attrs'],
      parse(parser, { fields, attributes, regions }) {
        const typed = () => ({ type: parser.type(), attributes: parser.peek('{') ? parser.dictionary() : undefined });
        const inputs = parser.list('(', ')', () => (parser.peek('%') ? parser.argument() : typed()));
        let results: ReturnType<typeof typed>[] = [];
        if (parser.accept('->')) {
          results = parser.peek('(') ? parser.list('(', ')', typed) : [{ type: parser.type(), attributes: undefined }];
        }
        const [inputTypes, resultTypes] = [inputs, results].map((list) => list.map(({ type }) => type));
        fields.function_type = functionType(inputTypes, resultTypes);
        fields.arg_attrs = unlessEmpty(inputs.map((input) => input.attributes ?? {}));
        fields.res_attrs = unlessEmpty(results.map((result) => result.attributes ?? {}));
        if (parser.accept('attributes')) Object.assign(attributes, parser.dictionary());
        regions.push(parser.peek('{') ? parser.region(inputs.filter((input) => 'name' in input)) : new Region());
      },
      print(printer, { function_type: type, arg_attrs, res_attrs }, op) {
        const [body] = op.regions[0].blocks;
        const inputs = type.inputs.map(({ text }, at) =>
          body
            ? printer.argumentText(body.arguments[at], arg_attrs[at])
            : text + printer.suffixText(arg_attrs[at] ?? {}),
        );
        const results = type.results.map(({ text }, at) => text + printer.suffixText(res_attrs[at] ?? {}));
        printer.write(`(${inputs.join(', ')})`);
        if (results.length > 0)
          printer.token(
            results[0] === type.results[0].text && results.length === 1
              ? `-> ${results[0]}`
              : `-> (${results.join(', ')})`,
          );
      },
    },
    'attributes-dict',
    {
      parse: () => undefined,
      print(printer, _, { regions: [region] }) {
        if (region.blocks.length > 0) printer.region(region, { declared: true });
      },
    },
  ],
  verify({ function_type: type }, { regions: [{ blocks }] }) {
    if (blocks.length === 0) return undefined;
    const returns = blocks.map(({ terminator }) => terminator).filter(({ attributes }) => !attributes.successors);
    return (
      verifyTypes('arguments', blocks[0].arguments, type.inputs) ??
      returns.map(({ operands }) => verifyTypes('to return values', operands, type.results)).find(Boolean)
    );
  },
});

export const call = defineOp({
  name: 'func.call',
  operands: { operands: 'many' },
  attributes: { callee: attr.symbol },
  results: 'many',
  format: '$callee `(` $operands `)` attr-dict `:` function-type',
  verifySymbols({ callee, operands }, op, symbols) {
    const type = func.match(symbols.find(callee))?.function_type;
    if (!type) return `calls @${callee}, which is not a function of this module`;
    return verifyTypes('operands', operands, type.inputs) ?? verifyTypes('results', op.results, type.results);
  },
});
