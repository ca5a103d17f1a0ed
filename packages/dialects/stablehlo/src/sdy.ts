// The ops of Shardy that JAX uses to say how values would be spread over devices. Their attributes are kept as text.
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
