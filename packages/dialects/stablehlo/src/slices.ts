// Reading and writing one rectangular part of a tensor.
import { attr, defineOp, DYNAMIC, type Value } from '@weft/ir-core';
import { Constraints, elementTypeOf, rankOf, shapeOf, unknownShape } from './constraints.ts';

export const slice = defineOp({
  name: 'stablehlo.slice',
  operands: { operand: 'one' },
  attributes: { start_indices: attr.integers, limit_indices: attr.integers, strides: attr.integers },
  traits: ['pure'],
  format: [
    '$operand',
    {
      attributes: ['start_indices', 'limit_indices', 'strides'],
      parse(parser, { fields }) {
        const ranges = parser.list('[', ']', () => {
          const start = parser.integer();
          parser.expect(':');
          return { start, limit: parser.integer(), stride: parser.accept(':') ? parser.integer() : 1 };
        });
        fields.start_indices = ranges.map(({ start }) => start);
        fields.limit_indices = ranges.map(({ limit }) => limit);
        fields.strides = ranges.map(({ stride }) => stride);
      },
      print(printer, { start_indices, limit_indices, strides }) {
        const ranges = strides.map((by, at) => `${start_indices[at]}:${limit_indices[at]}${by === 1 ? '' : `:${by}`}`);
        printer.token(`[${ranges.join(', ')}]`);
      },
    },
    'attr-dict `:` function-type',
  ],
  verify({ operand, start_indices, limit_indices, strides }, op) {
    const check = new Constraints(op);
    check.count('start_indices', start_indices, rankOf(operand));
    check.count('limit_indices', limit_indices, rankOf(operand));
    check.positive('strides', strides, rankOf(operand));
    const shape = shapeOf(operand).map((size, axis) => {
      const [start, limit] = [start_indices[axis], limit_indices[axis]];
      if (start < 0 || limit < start || (size !== DYNAMIC && limit > size))
        check.fail(`can't take ${start}:${limit} from dimension ${axis} of ${operand.type.text}`);
      return Math.ceil((limit - start) / strides[axis]);
    });
    check.result(shape, elementTypeOf(operand));
  },
});

function checkStartIndices(check: Constraints, operand: Value, starts: readonly Value[]): void {
  check.count('start_indices', starts, rankOf(operand));
  for (const start of starts) check.integerTensor('start_indices', start, []);
  check.sameElements('start_indices', starts);
}

export const dynamicSlice = defineOp({
  name: 'stablehlo.dynamic_slice',
  operands: { operand: 'one', start_indices: 'many' },
  attributes: { slice_sizes: attr.integers },
  traits: ['pure'],
  format: ['$operand `,` [ $start_indices `,` ]', '`sizes` `=` $slice_sizes attr-dict `:` function-type'],
  verify({ operand, start_indices, slice_sizes }, op) {
    const check = new Constraints(op);
    checkStartIndices(check, operand, start_indices);
    check.sliceSizes(slice_sizes, operand);
    check.result(slice_sizes, elementTypeOf(operand));
  },
});

export const dynamicUpdateSlice = defineOp({
  name: 'stablehlo.dynamic_update_slice',
  operands: { operand: 'one', update: 'one', start_indices: 'many' },
  traits: ['pure'],
  format: '$operand `,` $update [ `,` $start_indices ] attr-dict `:` function-type',
  verify({ operand, update, start_indices }, op) {
    const check = new Constraints(op);
    checkStartIndices(check, operand, start_indices);
    check.sameElements('an operand and an update', [operand, update]);
    check.fitsIn('an update', shapeOf(update), shapeOf(operand));
    check.result(shapeOf(operand), elementTypeOf(operand));
  },
});

export const realDynamicSlice = defineOp({
  name: 'stablehlo.real_dynamic_slice',
  operands: { operand: 'one', start_indices: 'one', limit_indices: 'one', strides: 'one' },
  traits: ['pure'],
  format: '$operand `,` $start_indices `,` $limit_indices `,` $strides attr-dict `:` function-type',
  verify({ operand, ...lists }, op) {
    const check = new Constraints(op);
    for (const [name, list] of Object.entries(lists)) check.integerTensor(name, list, [rankOf(operand)]);
    check.result(unknownShape(rankOf(operand)), elementTypeOf(operand));
  },
});
