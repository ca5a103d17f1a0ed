// The tensor dialect.
import {
  areCompatibleShapes,
  attr,
  defineOp,
  dims,
  DYNAMIC,
  index,
  type Dim,
  type TensorType,
  type Value,
} from '@weft/ir-core';
import { denseValueOf, elementConstant, indexConstant, scalarValueOf } from './constant.ts';
import { joinMixed, mixedDims, mixedFormat } from './mixed-list.ts';
import { sliceAttributes, sliceFormat, sliceOf, sliceOperands, verifySlice, type SliceFields } from './slice.ts';
import { terminatorOp } from './terminator.ts';
import { dynamicCount, verifyIndices, verifyTypes } from './type-rules.ts';

/** A tensor whose contents are undefined. */
export const empty = defineOp({
  name: 'tensor.empty',
  operands: { sizes: 'many' },
  traits: ['pure'],
  format: '`(` $sizes `)` attr-dict `:` type(results)',
  verify: ({ sizes }, op) => verifyIndices('dynamic sizes', sizes, dynamicCount(op.result.tensorType.shape)),
  shape: ({ sizes }, shapes, result) => shapes.shapeFrom(result, sizes),
});

/** After input conversion, the axis is a constant. */
export const dim = defineOp({
  name: 'tensor.dim',
  operands: { source: 'one', axis: 'one' },
  traits: ['pure'],
  format: 'attr-dict $source `,` $axis `:` type($source)',
  infer: () => [index],
  verify: ({ source, axis }) =>
    verifyIndices('axis', [axis], 1) ??
    (!(Number(scalarValueOf(axis) ?? 0) in source.tensorType.shape) && `needs an axis of ${source.type.text}`),
  fold({ source, axis }, _, builder) {
    const size = source.tensorType.shape[Number(scalarValueOf(axis))];
    return size === undefined || size === DYNAMIC ? undefined : indexConstant(builder, size);
  },
  integer: ({ source, axis }, shapes) => shapes.shapeOf(source)[Number(scalarValueOf(axis))],
});

/** The same tensor, with more or fewer of its sizes stated. Input conversion makes it a reshape. */
export const cast = defineOp({
  name: 'tensor.cast',
  operands: { source: 'one' },
  traits: ['pure'],
  format: '$source attr-dict `:` type($source) `to` type(results)',
  verify: ({ source: { tensorType: source } }, op) => verifyResult(op.result, source.shape, source),
  shape: ({ source }, shapes) => shapes.shapeOf(source),
});

/** One element. Weft clamps each index to its axis, so that no data can steer a read out of bounds. */
export const extract = defineOp({
  name: 'tensor.extract',
  operands: { source: 'one', indices: 'many' },
  traits: ['pure'],
  format: '$source `[` $indices `]` attr-dict `:` type($source)',
  infer: ({ source }) => [source.tensorType.element],
  verify: ({ source: { tensorType }, indices }, op) =>
    verifyIndices('position', indices, tensorType.shape.length) ??
    verifyTypes('a result', op.results, [tensorType.element]),
  fold({ source }, _, builder) {
    const elements = denseValueOf(source);
    return elements?.isSplat ? elementConstant(builder, elements, 0) : undefined;
  },
});

function isWhole(fields: SliceFields, whole: TensorType, part: TensorType): boolean {
  const { offsets, strides } = sliceOf(fields);
  return whole === part && whole.isStatic && offsets.every((at) => at === 0) && strides.every((stride) => stride === 1);
}

/** The result may drop axes of size 1. */
export const extractSlice = defineOp({
  name: 'tensor.extract_slice',
  operands: { source: 'one', ...sliceOperands },
  attributes: sliceAttributes,
  traits: ['pure'],
  format: ['$source', ...sliceFormat, 'attr-dict `:` type($source) `to` type(results)'],
  verify: (fields, op) => verifySlice(fields, fields.source.tensorType, op.result.tensorType),
  fold: (fields, op) => (isWhole(fields, fields.source.tensorType, op.result.tensorType) ? fields.source : undefined),
  shape: ({ sizes }, shapes, result) => shapes.shapeFrom(result, sizes),
});

/** The source may lack axes of size 1. */
export const insertSlice = defineOp({
  name: 'tensor.insert_slice',
  operands: { source: 'one', destination: 'one', ...sliceOperands },
  attributes: sliceAttributes,
  traits: ['pure'],
  format: ['$source `into` $destination', ...sliceFormat, 'attr-dict `:` type($source) `into` type($destination)'],
  infer: ({ destination }) => [destination.type],
  verify: (fields, op) =>
    verifyTypes('a result', op.results, [fields.destination.type]) ??
    verifySlice(fields, fields.destination.tensorType, fields.source.tensorType),
  fold(fields) {
    const { source, destination } = fields;
    if (source.tensorType.shape.includes(0)) return destination;
    return isWhole(fields, destination.tensorType, source.tensorType) ? source : undefined;
  },
  shape: ({ destination }, shapes) => shapes.shapeOf(destination),
});

export const yieldOp = terminatorOp('tensor.yield');

/** The region takes a position, and yields the value to pad with there. */
export const pad = defineOp({
  name: 'tensor.pad',
  operands: { source: 'one', low: 'many', high: 'many' },
  attributes: { static_low: attr.staticIndices, static_high: attr.staticIndices },
  regions: 1,
  traits: ['pure-if-body-is'],
  format: [
    '$source',
    // It only forbids an optimisation.
    { parse: (parser) => parser.accept('nofold'), print: () => undefined },
    '`low`',
    mixedFormat('low'),
    '`high`',
    mixedFormat('high'),
    'regions attr-dict `:` type($source) `to` type(results)',
  ],
  verify({ source: { tensorType: source }, low, high, static_low, static_high }, op) {
    if (static_low.length !== source.shape.length || static_high.length !== source.shape.length)
      return 'must pad each axis';
    const padded = source.shape.map((size, axis) => {
      const parts = [static_low[axis], size, static_high[axis]];
      return parts.includes(DYNAMIC) ? DYNAMIC : parts[0] + parts[1] + parts[2];
    });
    return (
      verifyIndices('low padding', low, dynamicCount(static_low)) ??
      verifyIndices('high padding', high, dynamicCount(static_high)) ??
      verifyIndices('region', op.body.arguments, padded.length) ??
      verifyTypes('to yield a value', op.body.terminator.operands, [source.element]) ??
      verifyResult(op.result, padded, source)
    );
  },
  shape({ source, low, high, static_low, static_high }, shapes) {
    const [before, after] = [joinMixed(static_low, low), joinMixed(static_high, high)].map((list) =>
      mixedDims(list, shapes),
    );
    return shapes.shapeOf(source).map((size, axis) => dims.sum([before[axis], size, after[axis]]));
  },
});

export const concat = defineOp({
  name: 'tensor.concat',
  operands: { inputs: 'many' },
  attributes: { dim: attr.integer },
  traits: ['pure'],
  format: '`dim` `(` $dim `)` $inputs attr-dict `:` function-type',
  verify({ inputs, dim: axis }, { result }) {
    const { shape, element } = result.tensorType;
    const types = inputs.map((input) => input.tensorType);
    if (types.length === 0 || !(axis in shape)) return 'needs inputs, and one of their axes';
    const stray = types.find(
      (type) => type.element !== element || !areCompatibleShapes(type.shape, shape.with(axis, DYNAMIC)),
    );
    if (stray) return `can't take ${stray.text} into ${result.type.text}`;
    const sizes = types.map((type) => type.shape[axis]);
    const total = sizes.includes(DYNAMIC) ? DYNAMIC : sizes.reduce((a, b) => a + b);
    return verifyResult(result, shape.with(axis, total), types[0]);
  },
  fold: ({ inputs }, op) => (inputs.length === 1 && inputs[0].type === op.result.type ? inputs[0] : undefined),
  shape({ inputs, dim: axis }, shapes): Dim[] {
    return shapes.shapeOf(inputs[0]).with(axis, dims.sum(inputs.map((input) => shapes.shapeOf(input)[axis])));
  },
});

function verifyResult({ tensorType: result }: Value, shape: readonly number[], source: TensorType): string | undefined {
  const fits = areCompatibleShapes(result.shape, shape) && result.element === source.element;
  return fits ? undefined : `can't give ${result.text} from these operands`;
}
