// The util dialect: state that outlives a call.
import {
  attr,
  defineOp,
  isScalar,
  mutabilityFormat,
  symbolAttributes,
  visibilityFormat,
  type Attribute,
  type SymbolTable,
  type Type,
  type Value,
} from '@weft/ir-core';
import { terminatorOp, typesOf, verifyTypes } from '@weft/dialect-standard';
import { initialValue } from './initial-value.ts';

function typeOf(attribute: Attribute): Type | undefined {
  return 'type' in attribute ? attribute.type : undefined;
}

/** Only initializers may store to a global that is not mutable. */
export const global = defineOp({
  name: 'util.global',
  attributes: {
    ...symbolAttributes,
    is_mutable: attr.flag,
    type: attr.type,
    initial_value: attr.optional(initialValue),
  },
  results: 0,
  format: [
    visibilityFormat,
    mutabilityFormat,
    '$sym_name',
    // Properties, such as an inlining policy, are hints.
    { parse: (parser) => parser.peek('<') && parser.bracketed(), print: () => undefined },
    'attr-dict',
    {
      attributes: ['type', 'initial_value'],
      parse(parser, { fields, attributes }) {
        fields.type = parser.accept(':') ? parser.type() : undefined;
        if (parser.accept('=')) {
          const [start, value] = [parser.mark(), parser.typedAttribute()];
          const decoded = initialValue.decode(value) ?? parser.fail(`expected ${initialValue.description}`, start);
          if (value.kind === 'opaque') fields.initial_value = decoded;
          else attributes.initial_value = value;
          fields.type ??= typeOf(value);
        }
        if (!fields.type) parser.expected("':' or '='");
      },
      print(printer, { type }, { attributes: { initial_value } }) {
        printer.token(initial_value ? `= ${printer.attributeText(initial_value)}` : `: ${type.text}`);
      },
    },
  ],
  verify({ type }, { attributes: { initial_value } }) {
    if (type.kind === 'tensor' ? !type.isStatic : !isScalar(type))
      return 'must hold a number, or a tensor of static shape';
    const initial = initial_value && typeOf(initial_value);
    return initial && initial !== type && `has type ${type.text}, but starts as ${initial.text}`;
  },
});

function verifyAccess(name: string, value: Value, symbols: SymbolTable): string | undefined {
  const type = global.match(symbols.find(name))?.type;
  return type ? verifyTypes('a value', [value], [type]) : `refers to @${name}, which is not a global of this module`;
}

export const load = defineOp({
  name: 'util.global.load',
  attributes: { global: attr.symbol },
  format: [
    { parse: (parser) => parser.accept('immutable'), print: () => undefined },
    '$global attr-dict `:` type(results)',
  ],
  verifySymbols: (fields, op, symbols) => verifyAccess(fields.global, op.result, symbols),
});

export const store = defineOp({
  name: 'util.global.store',
  operands: { value: 'one' },
  attributes: { global: attr.symbol },
  results: 0,
  format: '$value `,` $global attr-dict `:` type($value)',
  verifySymbols(fields, op, symbols) {
    let owner = op.parent;
    while (owner && !owner.has('isolated')) owner = owner.parent;
    const isAllowed = initializer.is(owner) || global.match(symbols.find(fields.global))?.is_mutable;
    return (
      verifyAccess(fields.global, fields.value, symbols) ??
      (!isAllowed && `stores to @${fields.global}, which is not mutable`)
    );
  },
});

/** Runs once, when the module is loaded. Initializers run in the module's order. */
export const initializer = defineOp({
  name: 'util.initializer',
  results: 0,
  regions: 1,
  traits: ['isolated'],
  format: 'attributes-dict regions',
});

export const ret = terminatorOp('util.return');

/** Gives its operands unchanged. Nothing is folded, fused or merged across it. */
export const optimizationBarrier = defineOp({
  name: 'util.optimization_barrier',
  operands: { operands: 'many' },
  results: 'many',
  format: 'attr-dict [ $operands `:` type($operands) ]',
  infer: ({ operands }) => typesOf(operands),
  verify: ({ operands }, op) => verifyTypes('results', op.results, typesOf(operands)),
  shape: ({ operands }, shapes, result) => shapes.shapeOf(operands[result.index]),
});
