// The ops with which IREE places, lays out or fences off a tensor. Each gives its operand, so input conversion drops it.
import { defineOp, type Directive, type OpDefinition, type Parser, type Type, type Value } from '@weft/ir-core';
import { verifyTypes } from '@weft/dialect-standard';
import { dynamicCountOf } from './sized-type.ts';

function skipSizes(parser: Parser, type: Type): void {
  if (dynamicCountOf(type) > 0 && parser.peek('{')) parser.bracketed();
}

/** `%source : type`, then a device or the result's type. All but the source is dropped; types lose their encodings anyway. */
const syntax: Directive<{ source: Value }> = {
  parse(parser, state) {
    const source = (state.fields.source = parser.operand());
    if (parser.accept('encoding_dims')) parser.bracketed();
    parser.expect(':');
    parser.typesOf([source]);
    skipSizes(parser, source.type);
    if (parser.accept('to') || parser.accept('on')) parser.attribute();
    state.resultTypes = [parser.accept('->') ? parser.type() : source.type];
    skipSizes(parser, state.resultTypes[0]);
    if (parser.accept('attributes') || parser.peek('{')) parser.dictionary();
  },
  print: (printer, { source }) => printer.token(`${printer.name(source)} : ${source.type.text}`),
};

/** The ops that only advise, and give their operand. */
export const hints: readonly OpDefinition[] = [
  'flow.tensor.barrier',
  'flow.tensor.encode',
  'flow.tensor.transfer',
  'iree_encoding.set_encoding',
  'iree_encoding.unset_encoding',
  'iree_tensor_ext.compute_barrier.start',
  'iree_tensor_ext.compute_barrier.end',
].map((name) =>
  defineOp({
    name,
    operands: { source: 'one', sizes: 'many' },
    traits: ['pure'],
    format: [syntax],
    verify: ({ source }, op) => verifyTypes('a result', op.results, [source.type]),
  }),
);
