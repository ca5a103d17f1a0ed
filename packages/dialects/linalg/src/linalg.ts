// The linalg dialect: loop nests over tensors, described by a map for each operand and a body for one element.
import { attr, defineOp, elementOf, index, isScalar } from '@weft/ir-core';
import { terminatorOp, typesOf, verifyTypes } from '@weft/dialect-standard';
import { elementTypesOf, operandGroupFormat, resultTypesFormat } from './destination-style.ts';
import { rankOf, verifyAccesses } from './indexing.ts';

/** Whether a loop's turns are independent, or are combined into one result. */
export type IteratorType = 'parallel' | 'reduction';

const iteratorNames = attr.enumeration(['parallel', 'reduction'], (value) => ({ kind: 'string', value }));
const iteratorAttributes = attr.enumeration(['parallel', 'reduction'], (body) => {
  return { kind: 'opaque', name: 'linalg.iterator_type', body };
});

/** The custom form has strings where the generic form has attributes. */
const iteratorTypes = attr.arrayOf<IteratorType>({
  ...iteratorAttributes,
  decode: (attribute) => (attribute.kind === 'string' ? iteratorNames : iteratorAttributes).decode(attribute),
});

export const yieldOp = terminatorOp('linalg.yield');

/**
 * The body takes one element of each input and output, and yields the outputs' new elements. Each loop's extent is
 * the size of an operand's axis that is indexed by that loop alone. `irregularityOf` says what else waist 1 asks.
 */
export const generic = defineOp({
  name: 'linalg.generic',
  operands: { inputs: 'many', outputs: 'many' },
  attributes: { indexing_maps: attr.arrayOf(attr.affineMap), iterator_types: iteratorTypes },
  results: 'many',
  regions: 1,
  traits: ['pure-if-body-is'],
  format: [
    {
      attributes: ['indexing_maps', 'iterator_types'],
      parse(parser, { attributes, fields }) {
        Object.assign(attributes, attr.parseWith(attr.dictionary, parser));
        const iterators = attributes.iterator_types && iteratorTypes.decode(attributes.iterator_types);
        if (iterators) fields.iterator_types = iterators;
      },
      print(printer, { iterator_types }, op) {
        const names = iterator_types.map((name) => `"${name}"`).join(', ');
        printer.token(
          `{indexing_maps = ${printer.attributeText(op.attributes.indexing_maps)}, iterator_types = [${names}]}`,
        );
      },
    },
    operandGroupFormat('ins', 'inputs'),
    operandGroupFormat('outs', 'outputs'),
    {
      parse(parser, { attributes }) {
        if (parser.acceptAll(['attrs', '='])) Object.assign(attributes, parser.dictionary());
      },
      print(printer, _, op) {
        printer.attributes(op.attributes, {
          except: ['indexing_maps', 'iterator_types', 'operandSegmentSizes'],
          keyword: 'attrs =',
        });
      },
    },
    'regions',
    resultTypesFormat,
  ],
  infer: ({ outputs }) => typesOf(outputs),
  verify: ({ outputs, indexing_maps, iterator_types }, op) =>
    verifyTypes('results', op.results, typesOf(outputs)) ??
    verifyTypes('block arguments', op.body.arguments, typesOf(op.operands).map(elementOf)) ??
    verifyTypes('to yield values', op.body.terminator.operands, elementTypesOf(outputs)) ??
    (outputs.length === 0 ? 'needs an output' : verifyAccesses(op.operands, indexing_maps, iterator_types.length)),
  shape: ({ outputs }, shapes, result) => shapes.shapeOf(outputs[result.index]),
});

/** The position of one loop of the enclosing `linalg.generic`. */
export const indexOp = defineOp({
  name: 'linalg.index',
  attributes: { dim: attr.integer },
  traits: ['pure'],
  format: '$dim attr-dict `:` type(results)',
  infer: () => [index],
  verify({ dim }, op) {
    let owner = op.parent;
    while (owner && !owner.name.startsWith('linalg.')) owner = owner.parent;
    const iterators = owner?.attributes.iterator_types;
    const count =
      iterators?.kind === 'array' ? iterators.elements.length : Math.max(...(owner?.operands.map(rankOf) ?? []));
    return !(dim >= 0 && dim < count) && 'must name a loop of the linalg.generic that it is in';
  },
});

export const fill = defineOp({
  name: 'linalg.fill',
  operands: { value: 'one', output: 'one' },
  // The generic form spells out a body.
  regions: 'many',
  traits: ['pure'],
  format: 'attr-dict `ins` `(` $value `:` type($value) `)` `outs` `(` $output `:` type($output) `)` `->` type(results)',
  infer: ({ output }) => [output.type],
  verify: ({ value, output }, op) =>
    (isScalar(value.type) ? undefined : verifyTypes('a value', [value], elementTypesOf([output]))) ??
    verifyTypes('a result', op.results, [output.type]),
  shape: ({ output }, shapes) => shapes.shapeOf(output),
});
