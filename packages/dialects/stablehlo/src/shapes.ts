// The ops that make tensors, or rearrange their elements.
import {
  attr,
  defineOp,
  DYNAMIC,
  elementCount,
  i32,
  type DenseElements,
  type Directive,
  type Value,
} from '@weft/ir-core';
import {
  Constraints,
  elementTypeOf,
  ifStatic,
  INEXACT,
  INTEGER,
  rankOf,
  shapeOf,
  unknownShape,
} from './constraints.ts';
import { quantisationOf } from './quantised-type.ts';

/** The value alone. Where the result has another type, as a quantised one does, it is `() <{value = ...}> : () -> type`. */
const constantFormat: Directive<{ value: DenseElements }> = {
  parse(parser, state) {
    const isLong = parser.acceptAll(['(', ')']);
    if (isLong && parser.accept('<')) {
      Object.assign(state.attributes, parser.dictionary());
      parser.expect('>');
    }
    if (parser.peek('{')) Object.assign(state.attributes, parser.dictionary());
    if (isLong) {
      parser.expect(':');
      state.resultTypes = parser.signature([]);
    } else state.fields.value = attr.parseWith(attr.dense, parser);
  },
  print(printer, { value }, { attributes, result }) {
    const isLong = result.type !== value.type;
    if (isLong) printer.write(`() <{value = ${printer.attributeText(value)}}>`);
    printer.attributes(attributes, { except: ['value'] });
    printer.token(isLong ? `: () -> ${result.type.text}` : printer.attributeText(value));
  },
};

export const constant = defineOp({
  name: 'stablehlo.constant',
  attributes: { value: attr.dense },
  traits: ['pure', 'constant'],
  format: [constantFormat],
  infer: ({ value }) => [value.type],
  verify({ value: { type } }, op) {
    const check = new Constraints(op);
    const storage = quantisationOf(op.result.type)?.storage;
    if (!storage) return void check.result(type.shape, type.element);
    check.shape('a result', op.result, type.shape);
    const holdsCodes = type.element.kind === 'integer' && type.element.width === storage.width;
    check.that(holdsCodes, `a value of the storage type ${storage.text}, but has ${type.text}`);
  },
});

export const iota = defineOp({
  name: 'stablehlo.iota',
  attributes: { iota_dimension: attr.integer },
  traits: ['pure'],
  format: '`dim` `=` $iota_dimension attr-dict `:` type(results)',
  verify({ iota_dimension }, op) {
    const check = new Constraints(op);
    check.axis('iota_dimension', iota_dimension, rankOf(op.result));
    check.elementIn('a result', op.result, [...INTEGER, ...INEXACT]);
    check.that(op.result.tensorType.isStatic, 'a result of static shape; use stablehlo.dynamic_iota');
  },
});

export const dynamicIota = defineOp({
  name: 'stablehlo.dynamic_iota',
  operands: { output_shape: 'one' },
  attributes: { iota_dimension: attr.integer },
  traits: ['pure'],
  format: '$output_shape `,` `dim` `=` $iota_dimension attr-dict `:` function-type',
  verify({ output_shape, iota_dimension }, op) {
    const check = new Constraints(op);
    check.axis('iota_dimension', iota_dimension, rankOf(op.result));
    check.elementIn('a result', op.result, [...INTEGER, ...INEXACT]);
    check.integerTensor('output_shape', output_shape, [rankOf(op.result)]);
  },
});

export const getDimensionSize = defineOp({
  name: 'stablehlo.get_dimension_size',
  operands: { operand: 'one' },
  attributes: { dimension: attr.integer },
  traits: ['pure'],
  format: '$operand `,` `dim` `=` $dimension attr-dict `:` function-type',
  verify({ operand, dimension }, op) {
    const check = new Constraints(op);
    check.axis('dimension', dimension, rankOf(operand));
    check.result([], i32);
  },
});

/** Gives an axis another size, within the bound that its type states. */
export const setDimensionSize = defineOp({
  name: 'stablehlo.set_dimension_size',
  operands: { operand: 'one', size: 'one' },
  attributes: { dimension: attr.integer },
  traits: ['pure'],
  format: '$operand `,` $size `,` `dim` `=` $dimension attr-dict `:` function-type',
  verify({ operand, size, dimension }, op) {
    const check = new Constraints(op);
    check.axis('dimension', dimension, rankOf(operand));
    check.integerTensor('a size', size, []);
    check.result(shapeOf(operand).with(dimension, DYNAMIC), elementTypeOf(operand));
  },
});

export const broadcast = defineOp({
  name: 'stablehlo.broadcast',
  operands: { operand: 'one' },
  attributes: { broadcast_sizes: attr.integers },
  traits: ['pure'],
  format: '$operand `,` `sizes` `=` $broadcast_sizes attr-dict `:` function-type',
  verify({ operand, broadcast_sizes }, op) {
    const check = new Constraints(op);
    check.that(
      broadcast_sizes.every((size) => size >= 0),
      'broadcast_sizes that are not negative',
    );
    check.result([...broadcast_sizes, ...shapeOf(operand)], elementTypeOf(operand));
  },
});

function checkBroadcast(check: Constraints, operand: Value, axes: readonly number[], result: Value): void {
  check.sameElements('an operand and a result', [operand, result]);
  check.count('broadcast_dimensions', axes, rankOf(operand));
  check.axes('broadcast_dimensions', axes, rankOf(result));
  shapeOf(operand).forEach((size, axis) => {
    const names = `operand dimension ${axis}, unless it is 1, and result dimension ${axes[axis]}`;
    if (size !== 1) check.sameSize(names, size, shapeOf(result)[axes[axis]]);
  });
}

export const broadcastInDim = defineOp({
  name: 'stablehlo.broadcast_in_dim',
  operands: { operand: 'one' },
  attributes: { broadcast_dimensions: attr.integers },
  traits: ['pure'],
  format: '$operand `,` `dims` `=` $broadcast_dimensions attr-dict `:` function-type',
  verify({ operand, broadcast_dimensions }, op) {
    const check = new Constraints(op);
    checkBroadcast(check, operand, broadcast_dimensions, op.result);
    check.that(op.result.tensorType.isStatic, 'a result of static shape; use stablehlo.dynamic_broadcast_in_dim');
  },
});

export const dynamicBroadcastInDim = defineOp({
  name: 'stablehlo.dynamic_broadcast_in_dim',
  operands: { operand: 'one', output_dimensions: 'one' },
  attributes: { broadcast_dimensions: attr.integers },
  traits: ['pure'],
  format: '$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions attr-dict `:` function-type',
  verify({ operand, output_dimensions, broadcast_dimensions }, op) {
    const check = new Constraints(op);
    checkBroadcast(check, operand, broadcast_dimensions, op.result);
    check.integerTensor('output_dimensions', output_dimensions, [rankOf(op.result)]);
  },
});

function checkReshape(check: Constraints, operand: Value, result: Value): void {
  check.sameElements('an operand and a result', [operand, result]);
  const [from, to] = [operand.tensorType, result.tensorType];
  if (from.isStatic && to.isStatic && elementCount(from) !== elementCount(to))
    check.fail(`can't fit the ${elementCount(from)} elements of ${from.text} into ${to.text}`);
}

export const reshape = defineOp({
  name: 'stablehlo.reshape',
  operands: { operand: 'one' },
  traits: ['pure'],
  format: '$operand attr-dict `:` function-type',
  verify({ operand }, op) {
    const check = new Constraints(op);
    checkReshape(check, operand, op.result);
    check.that(op.result.tensorType.isStatic, 'a result of static shape; use stablehlo.dynamic_reshape');
  },
});

export const dynamicReshape = defineOp({
  name: 'stablehlo.dynamic_reshape',
  operands: { operand: 'one', output_shape: 'one' },
  traits: ['pure'],
  format: '$operand `,` $output_shape attr-dict `:` function-type',
  verify({ operand, output_shape }, op) {
    const check = new Constraints(op);
    checkReshape(check, operand, op.result);
    check.integerTensor('output_shape', output_shape, [rankOf(op.result)]);
  },
});

export const transpose = defineOp({
  name: 'stablehlo.transpose',
  operands: { operand: 'one' },
  attributes: { permutation: attr.integers },
  traits: ['pure'],
  format: '$operand `,` `dims` `=` $permutation attr-dict `:` function-type',
  verify({ operand, permutation }, op) {
    const check = new Constraints(op);
    check.count('permutation', permutation, rankOf(operand));
    check.axes('permutation', permutation, rankOf(operand));
    const shape = permutation.map((axis) => shapeOf(operand)[axis]);
    check.result(shape, elementTypeOf(operand));
  },
});

export const reverse = defineOp({
  name: 'stablehlo.reverse',
  operands: { operand: 'one' },
  attributes: { dimensions: attr.integers },
  traits: ['pure'],
  format: '$operand `,` `dims` `=` $dimensions attr-dict `:` same-type',
  verify({ operand, dimensions }, op) {
    const check = new Constraints(op);
    check.axes('dimensions', dimensions, rankOf(operand));
    check.result(shapeOf(operand), elementTypeOf(operand));
  },
});

export const concatenate = defineOp({
  name: 'stablehlo.concatenate',
  operands: { inputs: 'many' },
  attributes: { dimension: attr.integer },
  traits: ['pure'],
  format: '$inputs `,` `dim` `=` $dimension attr-dict `:` function-type',
  verify({ inputs, dimension }, op) {
    const check = new Constraints(op);
    check.that(inputs.length > 0, 'at least one input');
    check.sameElements('inputs', inputs);
    const shape = shapeOf(inputs[0]);
    check.axis('dimension', dimension, shape.length);
    for (const input of inputs) check.shape('inputs', input, shape.with(dimension, DYNAMIC));
    const sizes = inputs.map((input) => shapeOf(input)[dimension]);
    const total = ifStatic(sizes, () => sizes.reduce((sum, size) => sum + size));
    check.result(shape.with(dimension, total), elementTypeOf(inputs[0]));
  },
});

export const pad = defineOp({
  name: 'stablehlo.pad',
  operands: { operand: 'one', padding_value: 'one' },
  attributes: { edge_padding_low: attr.integers, edge_padding_high: attr.integers, interior_padding: attr.integers },
  traits: ['pure'],
  format: [
    '$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high',
    '`,` `interior` `=` $interior_padding attr-dict `:` function-type',
  ],
  verify({ operand, padding_value, edge_padding_low: low, edge_padding_high: high, interior_padding: interior }, op) {
    const check = new Constraints(op);
    check.shape('padding_value', padding_value, []);
    check.sameElements('an operand and padding_value', [operand, padding_value]);
    for (const [name, amounts] of Object.entries({ low, high, interior })) check.count(name, amounts, rankOf(operand));
    check.that(
      interior.every((size) => size >= 0),
      'interior padding that is not negative',
    );
    const shape = shapeOf(operand).map((size, axis) => {
      const padded = low[axis] + size + Math.max(size - 1, 0) * interior[axis] + high[axis];
      if (size !== DYNAMIC && padded < 0) check.fail(`pads dimension ${axis} to the negative size ${padded}`);
      return ifStatic([size], () => padded);
    });
    check.result(shape, elementTypeOf(operand));
  },
});

export const dynamicPad = defineOp({
  name: 'stablehlo.dynamic_pad',
  operands: { operand: 'one', padding_value: 'one', low: 'one', high: 'one', interior: 'one' },
  traits: ['pure'],
  format: '$operand `,` $padding_value `,` $low `,` $high `,` $interior attr-dict `:` function-type',
  verify({ operand, padding_value, ...amounts }, op) {
    const check = new Constraints(op);
    check.shape('padding_value', padding_value, []);
    check.sameElements('an operand and padding_value', [operand, padding_value]);
    for (const [name, amount] of Object.entries(amounts))
      check.integerTensor(`${name} padding`, amount, [rankOf(operand)]);
    check.result(unknownShape(rankOf(operand)), elementTypeOf(operand));
  },
});
