// `arith.constant`, and shorthands to build and to recognise one.
import {
  attr,
  defineOp,
  index,
  scalarAttribute,
  type Builder,
  type Codec,
  type DenseElements,
  type ScalarAttribute,
  type ScalarType,
  type ScalarValue,
  type Value,
} from '@weft/ir-core';

/** The attribute of a constant. */
export const typedValue: Codec<ScalarAttribute | DenseElements> = {
  description: 'a number or a dense tensor, with its type',
  decode: (a) => (a.kind === 'integer' || a.kind === 'float' || a.kind === 'dense' ? a : undefined),
  encode: attr.any.encode,
};

export const constant = defineOp({
  name: 'arith.constant',
  attributes: { value: typedValue },
  traits: ['pure', 'constant'],
  format: [
    'attr-dict',
    {
      attributes: ['value'],
      parse: (parser, { fields }) => (fields.value = attr.parseWith(typedValue, parser)),
      print: (printer, { value }) => printer.token(printer.attributeText(value)),
    },
  ],
  infer: ({ value }) => [value.type],
  verify: ({ value }, op) =>
    value.type !== op.result.type && `holds a ${value.type.text}, but gives ${op.result.type.text}`,
  integer: ({ value }) => (value.kind === 'integer' ? Number(value.value) : undefined),
});

/** Builds an `arith.constant` of a scalar. */
export function scalarConstant(builder: Builder, type: ScalarType, value: ScalarValue): Value {
  return constant.build(builder, { value: scalarAttribute(type, value) }).result;
}

/** Builds an `arith.constant` of type `index`. The greatest index, which no double holds, is given as 2^63. */
export function indexConstant(builder: Builder, value: number): Value {
  return scalarConstant(builder, index, value === 2 ** 63 ? 2n ** 63n - 1n : value);
}

/** The number that a scalar constant holds. */
export function scalarValueOf(value: Value): ScalarValue | undefined {
  const attribute = constant.match(value)?.value;
  return attribute?.kind === 'dense' ? undefined : attribute?.value;
}

/** The elements that a tensor constant holds. */
export function denseValueOf(value: Value): DenseElements | undefined {
  const attribute = constant.match(value)?.value;
  return attribute?.kind === 'dense' ? attribute : undefined;
}

/** A scalar constant with one element of `elements`, bit for bit. */
export function elementConstant(builder: Builder, elements: DenseElements, position: number): Value {
  return constant.build(builder, { value: elements.attributeAt(position) }).result;
}
