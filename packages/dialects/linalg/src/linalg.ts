// The linalg dialect: loop nests over tensors, described by a map for each operand and a body for one element.
import { attr, defineOp, DYNAMIC, dims, index, loopsIn, plural } from '@weft/ir-core';
import type { AffineMap, Dim, Value } from '@weft/ir-core';
import { terminatorOp, typesOf, verifyTypes } from '@weft/dialect-standard';
import { elementTypesOf, operandGroupFormat, resultTypesFormat } from './destination-style.ts';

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
 * The body takes one element of each input and output, and yields the outputs' new elements. The maps of the outputs
 * name each parallel loop once. Each loop's extent is the size of an operand's axis that is indexed by that loop alone.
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
    verifyTypes('block arguments', op.body.arguments, elementTypesOf(op.operands)) ??
    verifyTypes('to yield values', op.body.terminator.operands, elementTypesOf(outputs)) ??
    verifyMaps(op.operands, indexing_maps, iterator_types, outputs.length) ??
    verifySizes(op.operands, indexing_maps, iterator_types.length),
  shape: ({ outputs }, shapes, result) => shapes.shapeOf(outputs[result.index]),
});

function verifyMaps(
  operands: readonly Value[],
  maps: readonly AffineMap[],
  iterators: readonly IteratorType[],
  outputCount: number,
): string | undefined {
  if (outputCount === 0) return 'needs an output';
  if (maps.length !== operands.length) return `needs ${plural(operands.length, 'indexing map')}`;
  const misfit = maps.findIndex((map, at) => {
    return map.loopCount !== iterators.length || map.results.length !== operands[at].tensorType.shape.length;
  });
  if (misfit >= 0) return `has a map that doesn't lead from its loops to the axes of operand ${misfit}`;
  const namesParallelLoops = (map: AffineMap): boolean =>
    map.isProjectedPermutation && iterators.every((kind, loop) => map.usedLoops.has(loop) === (kind === 'parallel'));
  if (!maps.slice(-outputCount).every(namesParallelLoops))
    return 'must index each output by its parallel loops, once each';
  const unbounded = iterators.findIndex((_, loop) => !maps.some((map) => map.positions.includes(loop)));
  return unbounded < 0 ? undefined : `has no operand that gives the extent of loop d${unbounded}`;
}

/** Checks, as far as sizes are static, that the operands agree on each loop's extent and are indexed within bounds. */
function verifySizes(operands: readonly Value[], maps: readonly AffineMap[], loopCount: number): string | undefined {
  const extents = new Array<number>(loopCount).fill(DYNAMIC);
  for (const [at, map] of maps.entries()) {
    for (const [axis, size] of operands[at].tensorType.shape.entries()) {
      const loop = map.positions[axis];
      if (loop < 0 || size === DYNAMIC) continue;
      if (extents[loop] !== DYNAMIC && extents[loop] !== size)
        return `gives loop d${loop} both ${extents[loop]} and ${size} steps`;
      extents[loop] = size;
    }
  }
  if (extents.includes(0)) return undefined;
  for (const [at, map] of maps.entries()) {
    if (!map.positions.includes(-1)) continue;
    const reach = map.apply(extents.map((extent): Dim => dims.symbol(undefined, { max: extent - 1 })));
    const outside = operands[at].tensorType.shape.findIndex((size, axis) => {
      if (size === DYNAMIC || loopsIn(map.results[axis]).some((loop) => extents[loop] === DYNAMIC)) return false;
      return dims.bounds(reach[axis]).min < 0 || dims.bounds(reach[axis]).max >= size;
    });
    if (outside >= 0) return `reads past the end of axis ${outside} of operand ${at}`;
  }
  return undefined;
}

/** The position of one loop of the enclosing `linalg.generic`. */
export const indexOp = defineOp({
  name: 'linalg.index',
  attributes: { dim: attr.integer },
  traits: ['pure'],
  format: '$dim attr-dict `:` type(results)',
  infer: () => [index],
  verify({ dim }, op) {
    const iterators = op.parent?.attributes.iterator_types;
    return (
      !(iterators?.kind === 'array' && dim in iterators.elements) &&
      'must name a loop of the linalg.generic that it is in'
    );
  },
});

export const fill = defineOp({
  name: 'linalg.fill',
  operands: { value: 'one', output: 'one' },
  traits: ['pure'],
  format: 'attr-dict `ins` `(` $value `:` type($value) `)` `outs` `(` $output `:` type($output) `)` `->` type(results)',
  infer: ({ output }) => [output.type],
  verify: ({ value, output }, op) =>
    verifyTypes('a value', [value], elementTypesOf([output])) ?? verifyTypes('a result', op.results, [output.type]),
  shape: ({ output }, shapes) => shapes.shapeOf(output),
});
