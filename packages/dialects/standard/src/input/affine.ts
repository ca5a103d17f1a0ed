// The index arithmetic of the affine dialect. Input conversion makes it arith's.
import { attr, defineOp, index, type AffineMap, type Codec, type Op, type Value } from '@weft/ir-core';
import { mixedFormat } from '../mixed-list.ts';
import { dynamicCount, verifyIndices } from '../type-rules.ts';

/** Dimensions and symbols alike stand for operands, in order. */
const formulas: Codec<AffineMap> = {
  description: 'an affine map',
  decode: (a) => (a.kind === 'affine-map' ? a.value : undefined),
  encode: (value) => ({ kind: 'affine-map', value, overSymbols: value.loopCount > 0 }),
};

function formulaOp(
  name: string,
  mostResults: number,
): Op<{ readonly map: AffineMap; readonly operands: readonly Value[] }> {
  return defineOp({
    name,
    operands: { operands: 'many' },
    attributes: { map: formulas },
    traits: ['pure'],
    format: [
      '$map',
      {
        parse(parser, { fields }) {
          const list = (open: string, close: string): Value[] => parser.list(open, close, () => parser.operand());
          fields.operands = [...list('(', ')'), ...(parser.peek('[') ? list('[', ']') : [])];
        },
        print: (printer, { operands }) => printer.write(`()[${operands.map((each) => printer.name(each)).join(', ')}]`),
      },
      'attr-dict',
    ],
    infer: () => [index],
    verify: ({ map: { loopCount, results }, operands }) =>
      results.length < 1 || results.length > mostResults
        ? `can't take a map with ${results.length} results`
        : verifyIndices('map', operands, loopCount),
  });
}

export const apply = formulaOp('affine.apply', 1);
export const min = formulaOp('affine.min', Infinity);
export const max = formulaOp('affine.max', Infinity);

/** A basis has a size for each coordinate, but may leave out the first, which no result depends on. */
function verifyBasis(
  coordinates: readonly Value[],
  basis: readonly Value[],
  sizes: readonly number[],
): string | undefined {
  if (sizes.includes(0)) return 'needs positive sizes';
  const count = coordinates.length === sizes.length + 1 ? coordinates.length : Math.max(sizes.length, 1);
  return verifyIndices('coordinates', coordinates, count) ?? verifyIndices('basis', basis, dynamicCount(sizes));
}

/** The row-major position of some coordinates. */
export const linearizeIndex = defineOp({
  name: 'affine.linearize_index',
  operands: { coordinates: 'many', basis: 'many' },
  attributes: { static_basis: attr.staticIndices },
  traits: ['pure'],
  format: [
    { parse: (parser) => parser.accept('disjoint'), print: () => undefined },
    '`[` $coordinates `]` `by`',
    mixedFormat('basis', '()'),
    'attr-dict `:` type(results)',
  ],
  verify: ({ coordinates, basis, static_basis }, op) =>
    verifyBasis(coordinates, basis, static_basis) ?? verifyIndices('result', op.results, 1),
});

/** The coordinates of a row-major position. */
export const delinearizeIndex = defineOp({
  name: 'affine.delinearize_index',
  operands: { position: 'one', basis: 'many' },
  attributes: { static_basis: attr.staticIndices },
  results: 'many',
  traits: ['pure'],
  format: ['$position `into`', mixedFormat('basis', '()'), 'attr-dict `:` type(results)'],
  verify: ({ position, basis, static_basis }, op) =>
    verifyBasis(op.results, basis, static_basis) ?? verifyIndices('position', [position], 1),
});
