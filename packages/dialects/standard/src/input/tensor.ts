// The ops of the tensor dialect that input conversion expresses in the others.
import { areCompatibleShapes, attr, defineOp, DYNAMIC, elementCount, index } from '@weft/ir-core';
import type { Directive, Operation, TensorType, Value } from '@weft/ir-core';
import { mixedFormat } from '../mixed-list.ts';
import { sliceAttributes, sliceFormat, sliceOperands, verifySlice } from '../slice.ts';
import { dynamicCount, verifyIndices, verifyTypes } from '../type-rules.ts';

function verifySizes(sizes: readonly Value[], { result }: Operation): string | undefined {
  return verifyIndices('dynamic sizes', sizes, dynamicCount(result.tensorType.shape));
}

export const fromElements = defineOp({
  name: 'tensor.from_elements',
  operands: { elements: 'many' },
  traits: ['pure'],
  format: '$elements attr-dict `:` type(results)',
  verify({ elements }, { result: { tensorType: type } }) {
    const fits = type.isStatic && elementCount(type) === elements.length;
    return !(fits && elements.every((each) => each.type === type.element)) && `needs each element of ${type.text}`;
  },
});

/** The region takes a position, and yields the element there. */
export const generate = defineOp({
  name: 'tensor.generate',
  operands: { sizes: 'many' },
  regions: 1,
  traits: ['pure-if-body-is'],
  format: '$sizes regions attr-dict `:` type(results)',
  verify: ({ sizes }, op) =>
    verifySizes(sizes, op) ??
    verifyIndices('region', op.body.arguments, op.result.tensorType.shape.length) ??
    verifyTypes('to yield a value', op.body.terminator.operands, [op.result.tensorType.element]),
});

export const splat = defineOp({
  name: 'tensor.splat',
  operands: { value: 'one', sizes: 'many' },
  traits: ['pure'],
  format: '$value [ `[` $sizes `]` ] attr-dict `:` type(results)',
  verify: ({ value, sizes }, op) =>
    verifySizes(sizes, op) ?? verifyTypes('a value', [value], [op.result.tensorType.element]),
});

/** The destination with one element replaced. A position that is out of bounds changes nothing. */
export const insert = defineOp({
  name: 'tensor.insert',
  operands: { value: 'one', destination: 'one', indices: 'many' },
  traits: ['pure'],
  format: '$value `into` $destination `[` $indices `]` attr-dict `:` type($destination)',
  infer: ({ destination }) => [destination.type],
  verify: ({ value, destination: { tensorType: type }, indices }) =>
    verifyIndices('position', indices, type.shape.length) ?? verifyTypes('a value', [value], [type.element]),
});

/** A `tensor.insert_slice` into an output of the `scf.forall` that it is in. */
export const parallelInsertSlice = defineOp({
  name: 'tensor.parallel_insert_slice',
  operands: { source: 'one', destination: 'one', ...sliceOperands },
  attributes: sliceAttributes,
  results: 0,
  format: ['$source `into` $destination', ...sliceFormat, 'attr-dict `:` type($source) `into` type($destination)'],
  verify: (fields) => verifySlice(fields, fields.destination.tensorType, fields.source.tensorType),
});

export const rank = defineOp({
  name: 'tensor.rank',
  operands: { source: 'one' },
  traits: ['pure'],
  format: '$source attr-dict `:` type($source)',
  infer: () => [index],
});

/** To the shape that a tensor holds. */
export const reshape = defineOp({
  name: 'tensor.reshape',
  operands: { source: 'one', shape: 'one' },
  traits: ['pure'],
  format: '$source `(` $shape `)` attr-dict `:` function-type',
});

/** The bits of each element, as another type of the same width. */
export const bitcast = defineOp({
  name: 'tensor.bitcast',
  operands: { source: 'one' },
  traits: ['pure'],
  format: '$source attr-dict `:` type($source) `to` type(results)',
});

/** For each axis of the collapsed tensor, the consecutive axes of the expanded one that make it. */
const reassociation = attr.arrayOf(attr.arrayOf(attr.integer));

function verifyGroups(groups: readonly (readonly number[])[], collapsed: TensorType, expanded: TensorType) {
  const axes = groups.flat();
  const isPartition =
    axes.every((axis, at) => axis === at) && (groups.length === 0 || axes.length === expanded.shape.length);
  const sizes = groups.map((group) => {
    const parts = group.map((axis) => expanded.shape[axis]);
    return parts.includes(DYNAMIC) ? DYNAMIC : parts.reduce((a, b) => a * b, 1);
  });
  const fits = isPartition && areCompatibleShapes(sizes, collapsed.shape) && collapsed.element === expanded.element;
  return fits ? undefined : `has groups of axes that don't make ${collapsed.text} of ${expanded.text}`;
}

export const collapseShape = defineOp({
  name: 'tensor.collapse_shape',
  operands: { source: 'one' },
  attributes: { reassociation },
  traits: ['pure'],
  format: '$source $reassociation attr-dict `:` type($source) `into` type(results)',
  verify: (fields, op) => verifyGroups(fields.reassociation, op.result.tensorType, fields.source.tensorType),
});

const outputShape = mixedFormat('output_shape');

/** Older MLIR has no `output_shape`, and allows only one dynamic size in a group. */
export const expandShape = defineOp({
  name: 'tensor.expand_shape',
  operands: { source: 'one', output_shape: 'many' },
  attributes: { reassociation, static_output_shape: attr.withDefault(attr.staticIndices, []) },
  traits: ['pure'],
  format: [
    '$source $reassociation',
    {
      ...outputShape,
      parse: (parser, state) => parser.accept('output_shape') && outputShape.parse(parser, state),
      print(printer, fields, op) {
        if (!('static_output_shape' in op.attributes)) return;
        printer.token('output_shape');
        outputShape.print(printer, fields, op);
      },
    },
    'attr-dict `:` type($source) `into` type(results)',
  ],
  verify({ source, reassociation: groups, output_shape, static_output_shape: sizes }, op) {
    const type = op.result.tensorType;
    const isDetermined =
      sizes.length > 0
        ? areCompatibleShapes(sizes, type.shape)
        : groups.every((group) => dynamicCount(group.map((axis) => type.shape[axis])) <= 1);
    return (
      verifyGroups(groups, source.tensorType, type) ??
      verifyIndices('output shape', output_shape, dynamicCount(sizes)) ??
      (!isDetermined && `needs an output_shape that fits ${type.text}`)
    );
  },
});

/** It promises that no two coordinates are equal, which Weft has no use for. */
const unique: Directive<unknown> = { parse: (parser) => parser.accept('unique'), print: () => undefined };

/** The last axis of `indices` holds coordinates along `gather_dims`. The result may keep those axes, with size 1. */
export const gather = defineOp({
  name: 'tensor.gather',
  operands: { source: 'one', indices: 'one' },
  attributes: { gather_dims: attr.integers },
  traits: ['pure'],
  format: ['$source `[` $indices `]` `gather_dims` `(` $gather_dims `)`', unique, 'attr-dict `:` function-type'],
});

/** The inverse of `tensor.gather`. */
export const scatter = defineOp({
  name: 'tensor.scatter',
  operands: { source: 'one', destination: 'one', indices: 'one' },
  attributes: { scatter_dims: attr.integers },
  traits: ['pure'],
  format: [
    '$source `into` $destination `[` $indices `]` `scatter_dims` `(` $scatter_dims `)`',
    unique,
    'attr-dict `:` function-type',
  ],
});

/** Input conversion takes it between the signed, unsigned and signless forms of one type. */
export const conversionCast = defineOp({
  name: 'builtin.unrealized_conversion_cast',
  operands: { source: 'one' },
  traits: ['pure'],
  format: '$source `:` type($source) `to` type(results) attr-dict',
});
