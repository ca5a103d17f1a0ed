// The `flow.tensor` ops: what the host does with tensors without running a kernel.
import { attr, defineOp, elementCount, type Value } from '@weft/ir-core';
import { arith, denseValueOf, verifyIndices, verifyTypes } from '@weft/dialect-standard';
import { dynamicCountOf, parseSizes, resultType, sizesText, sourceType, verifySizes } from './sized-type.ts';

interface ReshapeFields {
  readonly source: Value;
  readonly sourceSizes: readonly Value[];
  readonly resultSizes: readonly Value[];
}

/** The same elements in the same order, under another shape. */
export const reshape = defineOp({
  name: 'flow.tensor.reshape',
  operands: { source: 'one', sourceSizes: 'many', resultSizes: 'many' },
  traits: ['pure'],
  format: ['$source `:`', sourceType, '`->`', resultType, 'attributes-dict'],
  verify({ source, sourceSizes, resultSizes }, op) {
    const [from, to] = [source.tensorType, op.result.tensorType];
    if (from.element !== to.element || (from.isStatic && to.isStatic && elementCount(from) !== elementCount(to))) {
      return `can't make ${to.text} of ${from.text}`;
    }
    return verifySizes(sourceSizes, [source]) ?? verifySizes(resultSizes, op.results);
  },
  fold({ source, sourceSizes, resultSizes }, op, builder): Value | undefined {
    const type = op.result.tensorType;
    if (source.type === type && sourceSizes.every((size, at) => size === resultSizes[at])) return source;
    const elements = denseValueOf(source);
    if (elements && type.isStatic) return arith.constant.build(builder, { value: elements.reinterpret(type) }).result;
    const inner: ReshapeFields | undefined = reshape.match(source);
    return inner && reshape.build(builder, { ...inner, resultSizes }, { resultTypes: [type] }).result;
  },
  shape: ({ resultSizes }, shapes, result) => shapes.shapeFrom(result, resultSizes),
});

/** A view of the elements that follow `start` in row-major order. The slice must be contiguous, and within bounds. */
export const slice = defineOp({
  name: 'flow.tensor.slice',
  operands: { source: 'one', sourceSizes: 'many', start: 'many', lengths: 'many', resultSizes: 'many' },
  traits: ['pure'],
  format: ['$source `[` $start `for` $lengths `]` `:`', sourceType, '`->`', resultType, 'attributes-dict'],
  verify: ({ source, sourceSizes, start, lengths, resultSizes }, op) =>
    verifyIndices('start', start, source.tensorType.shape.length) ??
    verifyIndices('lengths', lengths, source.tensorType.shape.length) ??
    verifySizes(sourceSizes, [source]) ??
    verifySizes(resultSizes, op.results),
  shape: ({ resultSizes }, shapes, result) => shapes.shapeFrom(result, resultSizes),
});

/** A new buffer, with undefined contents. */
export const empty = defineOp({
  name: 'flow.tensor.empty',
  operands: { resultSizes: 'many' },
  traits: ['pure', 'allocates'],
  format: ['`:`', resultType, 'attributes-dict'],
  verify: ({ resultSizes }, op) => verifySizes(resultSizes, op.results),
  shape: ({ resultSizes }, shapes, result) => shapes.shapeFrom(result, resultSizes),
});

/** Reads one element back to the host, which must wait for the device to get there. Indices are clamped. */
export const load = defineOp({
  name: 'flow.tensor.load',
  operands: { source: 'one', sourceSizes: 'many', indices: 'many' },
  traits: ['pure'],
  format: ['$source [ `[` $indices `]` ] `:`', sourceType, 'attributes-dict'],
  infer: ({ source }) => [source.tensorType.element],
  verify: ({ source, sourceSizes, indices }, op) =>
    verifyIndices('position', indices, source.tensorType.shape.length) ??
    verifySizes(sourceSizes, [source]) ??
    verifyTypes('a result', op.results, [source.tensorType.element]),
});

/** States a tensor's dynamic sizes. In an executable, it ties each argument to the scalars that give them. */
export const tieShape = defineOp({
  name: 'flow.tensor.tie_shape',
  operands: { source: 'one', sourceSizes: 'many' },
  traits: ['pure'],
  format: ['$source attr-dict `:`', sourceType],
  infer: ({ source }) => [source.type],
  verify: ({ source, sourceSizes }, op) =>
    verifySizes(sourceSizes, [source]) ?? verifyTypes('a result', op.results, [source.type]),
  shape: ({ sourceSizes }, shapes, result) => shapes.shapeFrom(result, sourceSizes),
});

/** Hands values to the host's trace callback, which by default prints them. A host integer arrives as a tensor of rank 0. */
export const trace = defineOp({
  name: 'flow.tensor.trace',
  operands: { values: 'many', valueSizes: 'many' },
  attributes: { key: attr.string },
  results: 0,
  format: [
    'attr-dict $key `=`',
    {
      parse(parser, { fields }) {
        const sizes: Value[] = (fields.valueSizes = []);
        fields.values = parser.list('[', ']', () => {
          const value = parser.operand();
          parser.expect(':');
          parser.typesOf([value]);
          sizes.push(...parseSizes(parser, value.type));
          return value;
        });
      },
      print(printer, { values, valueSizes }) {
        const sizes = [...valueSizes];
        const texts = values.map((value) => {
          return `${printer.name(value)} : ${value.type.text}${sizesText(printer, sizes.splice(0, dynamicCountOf(value.type)))}`;
        });
        printer.token(`[${texts.join(', ')}]`);
      },
    },
  ],
  verify: ({ values, valueSizes }) => verifySizes(valueSizes, values),
});
