// Convolution, with its padding as an attribute or as an operand.
import { attr, defineOp, DYNAMIC, type FieldsOf, type Operation } from '@weft/ir-core';
import { booleans, optionalIntegers, padding, precisions, type Padding } from './attributes.ts';
import { Constraints, elementTypeOf, ifStatic, rankOf, shapeOf } from './constraints.ts';
import { convolutionDimensions, windowFormat } from './convolution-syntax.ts';
import { windowCounts } from './window-shape.ts';

const attributes = {
  dimension_numbers: convolutionDimensions,
  window_strides: optionalIntegers,
  lhs_dilation: optionalIntegers,
  rhs_dilation: optionalIntegers,
  window_reversal: attr.optional(booleans),
  feature_group_count: attr.integer,
  batch_group_count: attr.integer,
  precision_config: precisions,
};

/** What both ops have. */
export type ConvolutionFields = Omit<FieldsOf<typeof convolution>, 'padding'>;

export const convolution = defineOp({
  name: 'stablehlo.convolution',
  operands: { lhs: 'one', rhs: 'one' },
  attributes: { ...attributes, padding: attr.optional(padding) },
  traits: ['pure'],
  format: [
    '`(` $lhs `,` $rhs `)` `dim_numbers` `=` $dimension_numbers `,` `window` `=`',
    windowFormat,
    'attr-dict `:` function-type',
  ],
  verify(fields, op): undefined {
    checkConvolution(op, fields.padding ?? 'none');
  },
});

export const dynamicConv = defineOp({
  name: 'stablehlo.dynamic_conv',
  operands: { lhs: 'one', rhs: 'one', padding: 'one' },
  attributes,
  traits: ['pure'],
  verify(fields, op): undefined {
    new Constraints(op).integerTensor('padding', fields.padding, [Math.max(rankOf(fields.lhs) - 2, 0), 2]);
    checkConvolution(op, 'dynamic');
  },
});

function checkConvolution(op: Operation, amounts: Padding | 'none' | 'dynamic'): void {
  const check = new Constraints(op);
  const fields: ConvolutionFields = convolution.match(op) ?? dynamicConv.read(op);
  const { input, kernel, output } = fields.dimension_numbers;
  const [lhs, rhs] = [shapeOf(fields.lhs), shapeOf(fields.rhs)];
  check.that(lhs.length === rhs.length, `lhs and rhs of one rank, but has ${lhs.length} and ${rhs.length}`);
  const layouts = {
    'the input layout': [input.batch, input.feature, ...input.spatial],
    'the kernel layout': [kernel.input, kernel.output, ...kernel.spatial],
    'the output layout': [output.batch, output.feature, ...output.spatial],
  };
  for (const [name, axes] of Object.entries(layouts)) {
    check.count(name, axes, lhs.length);
    check.axes(name, axes, lhs.length);
  }
  check.count('window_reversal', fields.window_reversal, input.spatial.length);
  checkGroups(check, fields);

  const counts = windowCounts(
    check,
    input.spatial.map((axis) => (amounts === 'dynamic' ? DYNAMIC : lhs[axis])),
    kernel.spatial.map((axis) => rhs[axis]),
    {
      window_strides: fields.window_strides,
      padding: typeof amounts === 'string' ? undefined : amounts,
      base_dilations: fields.lhs_dilation,
      window_dilations: fields.rhs_dilation,
    },
  );
  const sizes = [
    ifStatic([lhs[input.batch]], (size) => size / fields.batch_group_count),
    rhs[kernel.output],
    ...counts,
  ];
  const shape = lhs.map((_, axis) => sizes[layouts['the output layout'].indexOf(axis)]);
  check.result(shape, elementTypeOf(op.result));
}

function checkGroups(check: Constraints, fields: ConvolutionFields): void {
  const { lhs, rhs, feature_group_count: features, batch_group_count: batches, dimension_numbers } = fields;
  const { input, kernel } = dimension_numbers;
  check.that(Math.min(features, batches) === 1, 'positive group counts, of which one is 1');
  const divides = (name: string, size: number, groups: number): void =>
    check.that(size === DYNAMIC || size % groups === 0, `${name} that divides into ${groups} groups, but has ${size}`);
  divides('a batch', shapeOf(lhs)[input.batch], batches);
  divides('an output feature count', shapeOf(rhs)[kernel.output], features * batches);
  const expected = ifStatic([shapeOf(rhs)[kernel.input]], (size) => size * features);
  check.sameSize("input features, and the kernel's times feature_group_count,", shapeOf(lhs)[input.feature], expected);
}
