// The `flow.tensor` ops that only inputs hold. Input conversion expresses them in the others.
import { areCompatibleShapes, attr, defineOp, type Directive, type Value } from '@weft/ir-core';
import { verifyIndices, verifyTypes } from '@weft/dialect-standard';
import { parseSizes, resultType, sizesText, sourceType, verifySizes } from './sized-type.ts';

export const constant = defineOp({
  name: 'flow.tensor.constant',
  attributes: { value: attr.dense },
  traits: ['pure'],
  format: 'attr-dict $value',
  infer: ({ value }) => [value.type],
  verify: ({ value }, op) => verifyTypes('a result', op.results, [value.type]),
});

/** A constant whose contents, and whose dynamic sizes, no pass can see. */
export const dynamicConstant = defineOp({
  name: 'flow.tensor.dynamic_constant',
  attributes: { value: attr.dense },
  format: 'attr-dict $value `->` type(results)',
  verify({ value: { type: from } }, { result: { tensorType: to } }) {
    const fits = from.element === to.element && areCompatibleShapes(from.shape, to.shape);
    return !fits && `holds a ${from.text}, but gives ${to.text}`;
  },
});

/** The same bits in the same order. Elements narrower than a byte count as packed, lowest bits first. */
export const bitcast = defineOp({
  name: 'flow.tensor.bitcast',
  operands: { source: 'one', sourceSizes: 'many', resultSizes: 'many' },
  traits: ['pure'],
  format: ['$source `:`', sourceType, '`->`', resultType, 'attributes-dict'],
  verify: ({ source, sourceSizes, resultSizes }, op) =>
    verifySizes(sourceSizes, [source]) ?? verifySizes(resultSizes, op.results),
});

export const splat = defineOp({
  name: 'flow.tensor.splat',
  operands: { value: 'one', resultSizes: 'many' },
  traits: ['pure'],
  format: ['$value `:`', resultType, 'attributes-dict'],
  verify: ({ value, resultSizes }, op) =>
    verifySizes(resultSizes, op.results) ?? verifyTypes('a value', [value], [op.result.tensorType.element]),
});

export const clone = defineOp({
  name: 'flow.tensor.clone',
  operands: { source: 'one', sourceSizes: 'many' },
  traits: ['pure'],
  format: ['$source `:`', sourceType, 'attributes-dict'],
  infer: ({ source }) => [source.type],
  verify: ({ source, sourceSizes }) => verifySizes(sourceSizes, [source]),
});

/** `source` with one element replaced. */
export const store = defineOp({
  name: 'flow.tensor.store',
  operands: { value: 'one', source: 'one', sourceSizes: 'many', indices: 'many' },
  traits: ['pure'],
  format: ['$value `,` $source [ `[` $indices `]` ] `:`', sourceType, 'attributes-dict'],
  infer: ({ source }) => [source.type],
  verify: ({ value, source, sourceSizes, indices }) =>
    verifyIndices('position', indices, source.tensorType.shape.length) ??
    verifySizes(sourceSizes, [source]) ??
    verifyTypes('a value', [value], [source.tensorType.element]),
});

/** `%target as type{sizes}`: a result that is tied to an operand. */
const tiedTarget: Directive<{ target: Value; targetSizes: readonly Value[] }> = {
  parse(parser, { fields }) {
    const target = parser.operand();
    parser.expect('as');
    parser.typesOf([target]);
    fields.targetSizes = parseSizes(parser, target.type);
  },
  print: (printer, { target, targetSizes }) =>
    printer.token(`${printer.name(target)} as ${target.type.text}${sizesText(printer, targetSizes)}`),
};

/** `target` with `source` at `start`. */
export const update = defineOp({
  name: 'flow.tensor.update',
  operands: { target: 'one', targetSizes: 'many', start: 'many', source: 'one', sourceSizes: 'many' },
  traits: ['pure'],
  format: ['$source `,` $target `[` $start `]` `:`', sourceType, '`->`', tiedTarget, 'attributes-dict'],
  infer: ({ target }) => [target.type],
  verify: ({ target, targetSizes, start, source, sourceSizes }) =>
    verifyIndices('start', start, target.tensorType.shape.length) ??
    verifySizes(targetSizes, [target]) ??
    verifySizes(sourceSizes, [source]),
});
