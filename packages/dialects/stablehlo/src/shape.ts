// The part of MLIR's shape dialect in which TensorFlow and older exporters compute dynamic shapes.
import { terminatorOp, typesOf, verifyTypes } from '@weft/dialect-standard';
import { attr, defineOp, opaqueType, typeListText, type Op, type Value } from '@weft/ir-core';

/** Stands for a check that has passed. */
const WITNESS = opaqueType('!shape.witness');

const UNARY_FORMAT = '$operand attr-dict `:` type($operand) `->` type(results)';

function unary(name: string): Op<{ readonly operand: Value }> {
  return defineOp({ name, operands: { operand: 'one' }, traits: ['pure'], format: UNARY_FORMAT });
}

export const shapeOf = unary('shape.shape_of');
export const numElements = unary('shape.num_elements');
export const rank = unary('shape.rank');
export const toExtentTensor = unary('shape.to_extent_tensor');

export const constShape = defineOp({
  name: 'shape.const_shape',
  attributes: {
    shape: {
      ...attr.integers,
      decode: (value) => (value.kind === 'dense' ? value.toArray().map(Number) : attr.integers.decode(value)),
    } satisfies typeof attr.integers,
  },
  traits: ['pure'],
  format: 'attr-dict $shape `:` type(results)',
});

export const getExtent = defineOp({
  name: 'shape.get_extent',
  operands: { shape: 'one', axis: 'one' },
  traits: ['pure'],
  format: '$shape `,` $axis attr-dict `:` type($shape) `,` type($axis) `->` type(results)',
});

export const broadcast = defineOp({
  name: 'shape.broadcast',
  operands: { shapes: 'many' },
  traits: ['pure'],
  format: '$shapes attr-dict `:` type($shapes) `->` type(results)',
  verify: ({ shapes }) => shapes.length === 0 && 'needs at least one shape',
});

function constraint(name: string): Op<{ readonly shapes: readonly Value[] }> {
  return defineOp({
    name,
    operands: { shapes: 'many' },
    format: '$shapes attr-dict `:` type($shapes)',
    infer: () => [WITNESS],
    verify: ({ shapes }) => shapes.length < 2 && 'needs at least two shapes',
  });
}

export const requireBroadcastable = constraint('shape.cstr_broadcastable');
export const requireEqual = constraint('shape.cstr_eq');

export const requireThat = defineOp({
  name: 'shape.cstr_require',
  operands: { condition: 'one' },
  attributes: { msg: attr.string },
  format: '$condition `,` $msg attr-dict',
  infer: () => [WITNESS],
});

export const constWitness = defineOp({
  name: 'shape.const_witness',
  attributes: { passing: attr.boolean },
  format: '$passing attr-dict',
  infer: () => [WITNESS],
});

export const assumingAll = defineOp({
  name: 'shape.assuming_all',
  operands: { witnesses: 'many' },
  traits: ['pure'],
  format: '$witnesses attr-dict',
  infer: () => [WITNESS],
});

export const assumingYield = terminatorOp('shape.assuming_yield');

/** Its region runs once the witness's check has passed. */
export const assuming = defineOp({
  name: 'shape.assuming',
  operands: { witness: 'one' },
  results: 'many',
  regions: 1,
  format: [
    '$witness',
    {
      parse: (parser, state) => (state.resultTypes = parser.accept('->') ? parser.resultTypes() : []),
      print: (printer, _, op) => printer.token(`-> (${typeListText(typesOf(op.results))})`),
    },
    'regions attr-dict',
  ],
  verify: (_, op) => verifyTypes('to yield values', op.body.terminator.operands, typesOf(op.results)),
});
