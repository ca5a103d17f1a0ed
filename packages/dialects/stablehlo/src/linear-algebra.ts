// Products of matrices, factorisations, and the Fourier transform.
import { attr, complexType, defineOp, DYNAMIC, type Directive, type Value } from '@weft/ir-core';
import { axisList, enumeration, falseByDefault, precisions, record, type Decoded } from './attributes.ts';
import { Constraints, elementTypeOf, INEXACT, rankOf, shapeOf, withoutAxes } from './constraints.ts';
import { toReal } from './families.ts';

const dotDimensions = record('stablehlo.dot', {
  lhs_batching_dimensions: axisList,
  rhs_batching_dimensions: axisList,
  lhs_contracting_dimensions: axisList,
  rhs_contracting_dimensions: axisList,
});

const dotAlgorithm = record('stablehlo.dot_algorithm', {
  lhs_precision_type: attr.type,
  rhs_precision_type: attr.type,
  accumulation_type: attr.type,
  lhs_component_count: attr.integer,
  rhs_component_count: attr.integer,
  num_primitive_operations: attr.integer,
  allow_imprecise_accumulation: attr.boolean,
});

export type DotDimensions = Decoded<typeof dotDimensions>;
export type DotAlgorithm = Decoded<typeof dotAlgorithm>;

const dotDimensionsFormat: Directive<{ dot_dimension_numbers: DotDimensions }> = {
  attributes: ['dot_dimension_numbers'],
  parse(parser, { fields }) {
    const pair = (keyword: string): (readonly number[])[] => {
      parser.expect(',', keyword, '=');
      const lhs = attr.parseWith(attr.integers, parser);
      parser.expect('x');
      return [lhs, attr.parseWith(attr.integers, parser)];
    };
    const start = parser.mark();
    const isBatched = parser.acceptAll([',', 'batching_dims']);
    parser.offset = start;
    const [lhs_batching_dimensions, rhs_batching_dimensions] = isBatched ? pair('batching_dims') : [[], []];
    const [lhs_contracting_dimensions, rhs_contracting_dimensions] = pair('contracting_dims');
    fields.dot_dimension_numbers = {
      lhs_batching_dimensions,
      rhs_batching_dimensions,
      lhs_contracting_dimensions,
      rhs_contracting_dimensions,
    };
  },
  print(printer, { dot_dimension_numbers: numbers }) {
    const pair = (keyword: string, ...sides: (readonly number[])[]): void =>
      printer.write(`, ${keyword} = ${sides.map((axes) => attr.printWith(attr.integers, axes)).join(' x ')}`);
    if (numbers.lhs_batching_dimensions.length > 0)
      pair('batching_dims', numbers.lhs_batching_dimensions, numbers.rhs_batching_dimensions);
    pair('contracting_dims', numbers.lhs_contracting_dimensions, numbers.rhs_contracting_dimensions);
  },
};

function checkDot(check: Constraints, lhs: Value, rhs: Value, numbers: DotDimensions, result: Value): void {
  const left = [...numbers.lhs_batching_dimensions, ...numbers.lhs_contracting_dimensions];
  const right = [...numbers.rhs_batching_dimensions, ...numbers.rhs_contracting_dimensions];
  const batchCount = numbers.lhs_batching_dimensions.length;
  check.count('rhs_batching_dimensions', numbers.rhs_batching_dimensions, batchCount);
  check.count('rhs_contracting_dimensions', numbers.rhs_contracting_dimensions, left.length - batchCount);
  check.axes('lhs batching and contracting dimensions', left, rankOf(lhs));
  check.axes('rhs batching and contracting dimensions', right, rankOf(rhs));
  left.forEach((axis, at) => {
    const names = `${at < batchCount ? 'batching' : 'contracting'} dimensions`;
    check.sameSize(names, shapeOf(lhs)[axis], shapeOf(rhs)[right[at]]);
  });
  const batch = numbers.lhs_batching_dimensions.map((axis) => shapeOf(lhs)[axis]);
  const shape = [...batch, ...withoutAxes(shapeOf(lhs), left), ...withoutAxes(shapeOf(rhs), right)];
  check.result(shape, elementTypeOf(result));
}

export const dotGeneral = defineOp({
  name: 'stablehlo.dot_general',
  operands: { lhs: 'one', rhs: 'one' },
  attributes: {
    dot_dimension_numbers: dotDimensions,
    precision_config: precisions,
    algorithm: attr.optional(dotAlgorithm),
  },
  traits: ['pure'],
  format: [
    '$lhs `,` $rhs',
    dotDimensionsFormat,
    '[ `,` `precision` `=` $precision_config ] [ `,` `algorithm` `=` $algorithm ] attr-dict `:` function-type',
  ],
  verify({ lhs, rhs, dot_dimension_numbers }, op) {
    checkDot(new Constraints(op), lhs, rhs, dot_dimension_numbers, op.result);
  },
});

export const dot = defineOp({
  name: 'stablehlo.dot',
  operands: { lhs: 'one', rhs: 'one' },
  attributes: { precision_config: precisions },
  traits: ['pure'],
  format: '$lhs `,` $rhs [ `,` `precision` `=` $precision_config ] attr-dict `:` function-type',
  verify({ lhs, rhs }, op) {
    const check = new Constraints(op);
    for (const operand of [lhs, rhs])
      check.that([1, 2].includes(rankOf(operand)), `vectors or matrices, but has ${operand.type.text}`);
    const batching = { lhs_batching_dimensions: [], rhs_batching_dimensions: [] };
    const numbers = { ...batching, lhs_contracting_dimensions: [rankOf(lhs) - 1], rhs_contracting_dimensions: [0] };
    checkDot(check, lhs, rhs, numbers, op.result);
  },
});

function checkSquare(check: Constraints, a: Value): void {
  check.elementIn('a', a, INEXACT);
  check.that(rankOf(a) >= 2, `a of rank 2 or more, but has ${a.type.text}`);
  const [rows, columns] = shapeOf(a).slice(-2);
  check.sameSize('the last two dimensions of a', rows, columns);
}

export const cholesky = defineOp({
  name: 'stablehlo.cholesky',
  operands: { a: 'one' },
  attributes: { lower: falseByDefault },
  traits: ['pure'],
  format: '$a [ `,` `lower` `=` $lower ] attr-dict `:` same-type',
  verify({ a }, op) {
    const check = new Constraints(op);
    checkSquare(check, a);
    check.result(shapeOf(a), elementTypeOf(a));
  },
});

export const triangularSolve = defineOp({
  name: 'stablehlo.triangular_solve',
  operands: { a: 'one', b: 'one' },
  attributes: {
    left_side: attr.boolean,
    lower: attr.boolean,
    unit_diagonal: attr.boolean,
    transpose_a: enumeration('transpose', ['NO_TRANSPOSE', 'TRANSPOSE', 'ADJOINT']),
  },
  traits: ['pure'],
  verify({ a, b, left_side }, op) {
    const check = new Constraints(op);
    checkSquare(check, a);
    check.sameElements('a and b', [a, b]);
    check.shape('b', b, shapeOf(a).with(left_side ? -1 : -2, DYNAMIC));
    check.result(shapeOf(b), elementTypeOf(b));
  },
});

export const fft = defineOp({
  name: 'stablehlo.fft',
  operands: { operand: 'one' },
  attributes: { fft_type: enumeration('fft_type', ['FFT', 'IFFT', 'RFFT', 'IRFFT']), fft_length: attr.integers },
  traits: ['pure'],
  format: '$operand `,` `type` `=` $fft_type `,` `length` `=` $fft_length attr-dict `:` function-type',
  verify({ operand, fft_type, fft_length }, op) {
    const check = new Constraints(op);
    const count = fft_length.length;
    check.that(count >= 1 && count <= Math.min(3, rankOf(operand)), '1 to 3 lengths, and no more than its rank');
    check.that(
      fft_length.every((size) => size >= 0),
      'lengths that are not negative',
    );
    check.elementIn('an operand', operand, [fft_type === 'RFFT' ? 'floating-point' : 'complex']);
    const real = toReal(elementTypeOf(operand));
    const signal = [...shapeOf(operand).slice(0, -count), ...fft_length];
    const length = fft_length[count - 1];
    const halfSpectrum = signal.with(-1, length === 0 ? 0 : Math.floor(length / 2) + 1);
    check.shape('an operand', operand, fft_type === 'IRFFT' ? halfSpectrum : signal);
    check.result(fft_type === 'RFFT' ? halfSpectrum : signal, fft_type === 'IRFFT' ? real : complexType(real));
  },
});
