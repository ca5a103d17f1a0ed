// The torch dialect's constants.
import { attr, defineOp, f64, floatFromBits, floatToBits } from '@weft/ir-core';
import type { Codec, DenseElements, Directive } from '@weft/ir-core';
import { integer } from './syntax.ts';
import { torchTypes } from './types.ts';

/** Infinities and NaN are written as their bits. */
const float: Codec<number> = {
  ...attr.floatOf(f64),
  parse(parser) {
    const text = parser.numberText();
    return text.startsWith('0x') ? floatFromBits(BigInt(text), f64) : Number(text);
  },
  print(value) {
    if (!Number.isFinite(value)) return `0x${floatToBits(value, f64).toString(16).toUpperCase()}`;
    const text = (Object.is(value, -0) ? '-' : '') + value.toExponential();
    return text.includes('.') ? text : text.replace('e', '.0e');
  },
};

const traits = ['pure'] as const;

export const constantInt = defineOp({
  name: 'torch.constant.int',
  attributes: { value: integer },
  traits,
  format: '$value attr-dict',
  infer: () => [torchTypes.int],
});

export const constantFloat = defineOp({
  name: 'torch.constant.float',
  attributes: { value: float },
  traits,
  format: '$value attr-dict',
  infer: () => [torchTypes.float],
});

export const constantNumber = defineOp({
  name: 'torch.constant.number',
  attributes: { value: attr.any },
  traits,
  format: '$value attr-dict',
  infer: () => [torchTypes.number],
  verify: ({ value }) => value.kind !== 'integer' && value.kind !== 'float' && 'must hold an integer or a float',
});

export const constantBool = defineOp({
  name: 'torch.constant.bool',
  attributes: { value: attr.boolean },
  traits,
  format: '$value attr-dict',
  infer: () => [torchTypes.bool],
});

export const constantStr = defineOp({
  name: 'torch.constant.str',
  attributes: { value: attr.string },
  traits,
  format: '$value attr-dict',
  infer: () => [torchTypes.str],
});

export const constantDevice = defineOp({
  name: 'torch.constant.device',
  attributes: { value: attr.string },
  traits,
  format: '$value attr-dict',
  infer: () => [torchTypes.device],
});

export const constantNone = defineOp({
  name: 'torch.constant.none',
  traits,
  format: 'attr-dict',
  infer: () => [torchTypes.none],
});

const parenthesised: Directive<{ value: DenseElements }> = {
  attributes: ['value'],
  parse(parser, { fields }) {
    parser.expect('(');
    fields.value = attr.parseWith(attr.dense, parser);
    parser.expect(')');
  },
  print: (printer, { value }) => printer.write(`(${printer.attributeText(value)})`),
};

const literal = { attributes: { value: attr.dense }, format: [parenthesised, 'attr-dict `:` type(results)'] };

export const vtensorLiteral = defineOp({ name: 'torch.vtensor.literal', ...literal, traits });
export const tensorLiteral = defineOp({ name: 'torch.tensor.literal', ...literal });
