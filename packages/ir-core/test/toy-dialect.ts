// A small dialect for the core's own tests, since the real ones are built on top of it.
import { attr, defineOp, dims, parse, SourceFile, symbolAttributes, verify, visibilityFormat } from '../src/index.ts';
import type { Dialect, Operation } from '../src/index.ts';

export const constant = defineOp({
  name: 'toy.constant',
  attributes: { value: attr.integer },
  traits: ['pure', 'constant'],
  format: '$value attr-dict `:` type(results)',
  integer: ({ value }) => value,
});

export const add = defineOp({
  name: 'toy.add',
  operands: { lhs: 'one', rhs: 'one' },
  traits: ['pure', 'commutative'],
  format: '$lhs `,` $rhs attr-dict `:` same-type',
  infer: ({ lhs }) => [lhs.type],
  verify: ({ lhs, rhs }) => lhs.type !== rhs.type && 'needs operands of one type',
  fold({ lhs, rhs }, op, builder) {
    const [a, b] = [constant.match(lhs)?.value, constant.match(rhs)?.value];
    if (a === undefined || b === undefined) return undefined;
    return constant.build(builder, { value: a + b }, { resultTypes: [op.result.type] }).result;
  },
  integer: ({ lhs, rhs }, shapes) => dims.add(shapes.integerOf(lhs), shapes.integerOf(rhs)),
});

export const negate = defineOp({
  name: 'toy.negate',
  operands: { operand: 'one' },
  traits: ['pure'],
  format: '$operand attr-dict `:` same-type',
  infer: ({ operand }) => [operand.type],
  shape: ({ operand }, shapes) => shapes.shapeOf(operand),
});

export const first = defineOp({
  name: 'toy.first',
  operands: { source: 'one' },
  format: '$source',
  infer: ({ source }) => [source.tensorType.element],
});

export const allocate = defineOp({
  name: 'toy.allocate',
  operands: { sizes: 'many' },
  traits: ['pure', 'allocates'],
  format: '`(` $sizes `)` attr-dict `:` type(results)',
  shape: ({ sizes }, shapes, result) => shapes.shapeFrom(result, sizes),
});

/** Has an effect, and one field of each kind. */
export const send = defineOp({
  name: 'toy.send',
  operands: { values: 'many', after: 'optional' },
  attributes: { mode: attr.withDefault(attr.enumeration(['fast', 'slow']), 'fast'), to: attr.optional(attr.symbol) },
  results: 0,
  format: '`(` $values `)` [ `after` $after ] [ `to` $to ] [ `mode` `=` $mode ] attr-dict',
  verifySymbols: ({ to }, _, symbols) => to !== undefined && !symbols.find(to) && `sends to @${to}, which is missing`,
});

export const done = defineOp({
  name: 'toy.done',
  operands: { values: 'many' },
  results: 0,
  traits: ['terminator'],
  format: 'attr-dict [ $values `:` type($values) ]',
});

export const scope = defineOp({
  name: 'toy.scope',
  regions: 1,
  traits: ['pure-if-body-is'],
  format: 'regions attr-dict `:` type(results)',
});

export const procedure = defineOp({
  name: 'toy.procedure',
  attributes: symbolAttributes,
  results: 0,
  regions: 1,
  traits: ['isolated'],
  format: [visibilityFormat, '$sym_name regions'],
});

export const toy: Dialect[] = [
  { name: 'toy', ops: [constant, add, negate, first, allocate, send, done, scope, procedure] },
];

/** Parses and verifies `text` as the file `toy.mlir`. */
export function read(text: string | Uint8Array): Operation {
  const module = parse(new SourceFile('toy.mlir', text), toy);
  verify(module);
  return module;
}

/** A procedure of `%x: i32`, whose first statement is on line 3. */
export function inProcedure(...lines: string[]): string {
  return ['toy.procedure @main {', '^bb0(%x: i32):', ...lines, '}'].join('\n');
}

/** The message of the error that reading `text` gives. */
export function refusal(text: string | Uint8Array): string {
  try {
    read(text);
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
  throw new Error('the text was accepted');
}
