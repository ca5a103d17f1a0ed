// The ops of iree_linalg_ext that only inputs hold: input conversion expands them into the others.
import { attr, defineOp, type Codec, type Dialect, type Directive, type Fields, type Op } from '@weft/ir-core';
import { operandGroupFormat } from './destination-style.ts';

/** Newer MLIR prints the attributes that a format doesn't mention as `<name = value>`. */
const properties: Directive<unknown> = {
  parse(parser, { attributes }) {
    if (!parser.peek('<')) return;
    parser.list('<', '>', () => {
      const name = parser.word();
      parser.expect('=');
      attributes[name] = parser.attribute();
    });
  },
  print: () => undefined,
};

type Codecs = Readonly<Record<string, Codec<unknown>>>;

export type InsOutsOp<Attributes extends Codecs> = Op<Fields<{ inputs: 'many'; outputs: 'many' }, Attributes>>;

/** An op of the form `name {attributes} clauses ins(...) outs(...) {body} -> types`, as this dialect and tm_tensor have. */
export function insOutsOp<const Attributes extends Codecs>(
  name: string,
  attributes: Attributes,
  clauses: string,
  { inputs, outputs, hasBody = true }: { inputs: readonly number[]; outputs?: number; hasBody?: boolean },
): InsOutsOp<Attributes> {
  const definition = defineOp<{ inputs: 'many'; outputs: 'many' }, Codecs>({
    name,
    operands: { inputs: 'many', outputs: 'many' },
    attributes,
    results: 'many',
    regions: hasBody ? 1 : 0,
    format: [
      properties,
      `attr-dict ${clauses}`.trim(),
      operandGroupFormat('ins', 'inputs'),
      operandGroupFormat('outs', 'outputs'),
      `${hasBody ? 'regions ' : ''}\`->\` type(results)`,
    ],
    verify(fields, { results }) {
      if (!inputs.includes(fields.inputs.length)) return `takes ${inputs.join(' or ')} inputs`;
      if (fields.outputs.length !== (outputs ?? fields.outputs.length)) return `takes ${outputs} outputs`;
      const isTied =
        results.length === fields.outputs.length && results.every(({ type }, at) => type === fields.outputs[at].type);
      return !isTied && 'needs a result of the type of each output';
    },
  });
  return definition as unknown as InsOutsOp<Attributes>;
}

export const highLevelOps = {
  /** Of updates, indices and perhaps a mask. The body takes an update, then the element that it lands on. */
  scatter: insOutsOp(
    'iree_linalg_ext.scatter',
    { dimension_map: attr.integers, unique_indices: attr.withDefault(attr.boolean, true) },
    '`dimension_map` `=` $dimension_map `unique_indices` `(` $unique_indices `)`',
    { inputs: [2, 3], outputs: 1 },
  ),
  /** Of values and perhaps their indices. The outputs' first contents compete too. The body says which of two comes first. */
  topk: insOutsOp('iree_linalg_ext.topk', { dimension: attr.integer }, '`dimension` `(` $dimension `)`', {
    inputs: [1, 2],
    outputs: 2,
  }),
  /** Of a query, a key, a value, a scale and perhaps a mask. The body changes each score before the softmax. */
  attention: insOutsOp('iree_linalg_ext.attention', { indexing_maps: attr.arrayOf(attr.affineMap) }, '', {
    inputs: [4, 5],
    outputs: 1,
  }),
};

export const highLevelDialect: Dialect = { name: 'iree_linalg_ext', ops: Object.values(highLevelOps) };
