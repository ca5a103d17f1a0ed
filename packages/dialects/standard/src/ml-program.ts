// The ml_program dialect: the globals of exported programs. Input conversion makes them util's.
import {
  areCompatibleShapes,
  attr,
  defineOp,
  mutabilityFormat,
  symbolAttributes,
  visibilityFormat,
} from '@weft/ir-core';
import type { Operation, SymbolTable, Value } from '@weft/ir-core';
import { verifyTypes } from './type-rules.ts';

export const global = defineOp({
  name: 'ml_program.global',
  attributes: { ...symbolAttributes, is_mutable: attr.flag, type: attr.type, value: attr.optional(attr.any) },
  results: 0,
  format: [
    visibilityFormat,
    mutabilityFormat,
    '$sym_name',
    {
      attributes: ['value'],
      parse(parser, { fields }) {
        if (!parser.accept('(')) return;
        fields.value = parser.typedAttribute();
        parser.expect(')');
      },
      print: (printer, { value }) => value && printer.write(`(${printer.attributeText(value)})`),
    },
    '`:` $type attr-dict',
  ],
  verify({ is_mutable, type, value }) {
    if (!value) return !is_mutable && 'is not mutable, so it needs a value';
    if (value.kind === 'integer' || value.kind === 'float')
      return value.type !== type && `has type ${type.text}, but starts as ${value.type.text}`;
    if (value.kind !== 'dense') return undefined;
    const fits =
      type.kind === 'tensor' &&
      type.element === value.type.element &&
      areCompatibleShapes(type.shape, value.type.shape);
    return !fits && `has type ${type.text}, but starts as ${value.type.text}`;
  },
});

/** `isMutable` is what the access needs of the global, if anything. */
function verifyAccess(name: string, value: Value, symbols: SymbolTable, isMutable?: boolean): string | undefined {
  const target = global.match(symbols.find(name));
  if (!target) return `refers to @${name}, which is not a global of this module`;
  if (isMutable === !target.is_mutable) return `refers to @${name}, which is ${isMutable ? 'not ' : ''}mutable`;
  return verifyTypes('a value', [value], [target.type]);
}

function loadOp(name: string, isMutable?: boolean) {
  return defineOp({
    name,
    attributes: { global: attr.symbol },
    format: '$global `:` type(results) attr-dict',
    verifySymbols: (fields, op: Operation, symbols) => verifyAccess(fields.global, op.result, symbols, isMutable),
  });
}

export const load = loadOp('ml_program.global_load');
export const loadConst = loadOp('ml_program.global_load_const', false);

export const store = defineOp({
  name: 'ml_program.global_store',
  operands: { value: 'one' },
  attributes: { global: attr.symbol },
  results: 0,
  format: '$global `=` $value `:` type($value) attr-dict',
  verifySymbols: (fields, _, symbols) => verifyAccess(fields.global, fields.value, symbols, true),
});
