// The ops of Shardy that JAX uses to say how values would be spread over devices. Their attributes are kept as text.
import { terminatorOp } from '@weft/dialect-standard';
import { attr, defineOp, type Codec, type Op, type Value } from '@weft/ir-core';
import { Constraints } from './constraints.ts';

function verbatim(name: string): Codec<string> {
  return {
    description: `a #${name}<...>`,
    decode: (attribute) => (attribute.kind === 'opaque' && attribute.name === name ? attribute.body : undefined),
    encode: (body) => ({ kind: 'opaque', name, body }),
    parse: (parser) => (parser.peek('<') ? parser.bracketed() : parser.expected("'<'")),
    print: (body) => `<${body}>`,
  };
}

function annotation(name: string): Op<{ readonly input: Value; readonly sharding: string }> {
  return defineOp({
    name,
    operands: { input: 'one' },
    attributes: { sharding: verbatim('sdy.sharding') },
    traits: ['pure'],
    format: '$input $sharding attr-dict `:` same-type',
    verify({ input }, op) {
      new Constraints(op).types('a result', op.results, [input.type]);
    },
  });
}

export const mesh = defineOp({
  name: 'sdy.mesh',
  attributes: { sym_name: attr.symbolName, mesh: verbatim('sdy.mesh') },
  results: 0,
  format: '$sym_name `=` $mesh attr-dict',
});

export const reshard = annotation('sdy.reshard');
export const shardingConstraint = annotation('sdy.sharding_constraint');

export const shardingGroup = defineOp({
  name: 'sdy.sharding_group',
  operands: { input: 'one' },
  attributes: { group_id: attr.integer },
  results: 0,
  format: '$input `group_id` `=` $group_id attr-dict `:` type($input)',
});

export const returnOp = terminatorOp('sdy.return');

/** Each part of the custom syntax that is kept as text: its keyword, its attribute's name, and its brackets. */
const MANUAL_PARTS = [
  ['in_shardings', 'sdy.sharding_per_value', '[', ']'],
  ['out_shardings', 'sdy.sharding_per_value', '[', ']'],
  ['manual_axes', 'sdy', 'manual_axes{', '}'],
] as const;

/** JAX's `shard_map`: each device runs the body on its share of the operands. */
export const manualComputation = defineOp({
  name: 'sdy.manual_computation',
  operands: { operands: 'many' },
  results: 'many',
  regions: 1,
  traits: ['pure-if-body-is'],
  format: [
    '`(` $operands `)`',
    {
      attributes: MANUAL_PARTS.map(([keyword]) => keyword),
      parse(parser, { attributes, regions }) {
        for (const [keyword, name, open, close] of MANUAL_PARTS) {
          parser.expect(keyword, '=');
          attributes[keyword] = { kind: 'opaque', name, body: open + parser.bracketed() + close };
        }
        regions.push(parser.region(parser.list('(', ')', () => parser.argument())));
      },
      print(printer, _, op) {
        for (const [keyword] of MANUAL_PARTS) {
          const part = op.attributes[keyword];
          printer.token(`${keyword}=${(part?.kind === 'opaque' && part.body?.replace(/^manual_axes/, '')) || '[]'}`);
        }
        printer.token(`(${op.body.arguments.map((argument) => printer.argumentText(argument)).join(', ')})`);
        printer.region(op.regions[0], { declared: true });
      },
    },
    'attr-dict `:` function-type',
  ],
  verify({ operands }, op) {
    const check = new Constraints(op);
    check.count('its block arguments', op.body.arguments, operands.length);
    check.count('its results', op.results, op.body.terminator.operands.length);
  },
});
