// The ops of iree_linalg_ext that only inputs hold, and `linalg.softmax`: input conversion expands them into the others.
import { attr, defineOp, index, type Codec, type Directive, type Format, type Operation } from '@weft/ir-core';
import { typesOf, verifyIndices, verifyTypes } from '@weft/dialect-standard';
import { operandGroupFormat, properties } from './destination-style.ts';
import { im2col } from './im2col.ts';

type Codecs = Readonly<Record<string, Codec<unknown>>>;

/** The definition of an op that is written with `ins(...)` and `outs(...)`. */
export type InsOutsOp<Attributes extends Codecs> = ReturnType<
  typeof defineOp<{ inputs: 'many'; outputs: 'many' }, Attributes>
>;

/** The last operands are the outputs, one for each result. */
function insThenOuts({ operands, results }: Operation): number[] {
  return [operands.length - results.length, results.length];
}

/** An op of the form `name {attributes} clauses ins(...) outs(...) {body} -> types`, as this dialect and tm_tensor have. */
export function insOutsOp<const Attributes extends Codecs>(
  name: string,
  attributes: Attributes,
  clauses: Format<unknown>,
  { inputs, outputs, hasBody = true }: { inputs?: readonly number[]; outputs?: number; hasBody?: boolean },
): InsOutsOp<Attributes> {
  const definition = defineOp<{ inputs: 'many'; outputs: 'many' }, Codecs>({
    name,
    operands: { inputs: 'many', outputs: 'many' },
    groupSizes: insThenOuts,
    attributes,
    results: 'many',
    regions: hasBody ? 1 : 0,
    format: [
      properties,
      'attr-dict',
      ...[clauses].flat(),
      operandGroupFormat('ins', 'inputs'),
      operandGroupFormat('outs', 'outputs'),
      `${hasBody ? 'regions ' : ''}\`->\` type(results)`,
    ],
    verify(fields, { results }) {
      if (inputs && !inputs.includes(fields.inputs.length)) return `takes ${inputs.join(' or ')} inputs`;
      if (fields.outputs.length !== (outputs ?? fields.outputs.length)) return `takes ${outputs} outputs`;
      const isTied =
        results.length === fields.outputs.length && results.every(({ type }, at) => type === fields.outputs[at].type);
      return !isTied && 'needs a result of the type of each output';
    },
  });
  return definition as unknown as InsOutsOp<Attributes>;
}

const maps = attr.arrayOf(attr.affineMap);
const dimension = attr.integer;
const DIMENSION = '`dimension` `(` $dimension `)`';

/** Scores and their maxima count in powers of 2, unless the configuration has `use_exp2 = false`. */
const attentionAttributes = {
  indexing_maps: maps,
  decomposition_config: attr.withDefault(attr.dictionary, {}),
};

const quantisationAttributes = { indexing_maps: maps, zp_unsigned: attr.flag };

/** A keyword that asks for what Weft does anyway. */
function promise(word: string): Directive<unknown> {
  return { parse: (parser) => parser.accept(word), print: () => undefined };
}

/** A second dictionary, for the attributes that the op doesn't declare. */
const moreAttributes: Directive<unknown> = {
  parse(parser, { attributes }) {
    if (parser.accept('attributes') || parser.peek('{')) Object.assign(attributes, parser.dictionary());
  },
  print: () => undefined,
};

/** Zero unless `op` is in the body of an attention or an `exp_reduction`. */
function loopCountAround({ parent }: Operation): number {
  while (parent?.name.startsWith('scf.')) parent = parent.parent;
  const attribute = parent && /(attention|exp_reduction)$/.test(parent.name) && parent.attributes.indexing_maps;
  return (attribute && maps.decode(attribute)?.at(0)?.loopCount) || 0;
}

function mappingOp(name: string) {
  return defineOp({
    name,
    operands: { source: 'one', output: 'one' },
    regions: 1,
    format: 'attr-dict $source `into` $output regions `:` type($source) `into` type($output) `->` type(results)',
    verify: ({ output }, op) => verifyTypes('a result', op.results, [output.type]),
  });
}

/** A step of Winograd's convolution. `axes` names the attribute that holds the two spatial axes. */
function winogradOp<const Axes extends string>(step: string, axes: Axes) {
  const attributes = { output_tile_size: attr.integer, kernel_size: attr.integer, [axes]: attr.integers };
  return insOutsOp(
    `iree_linalg_ext.winograd.${step}_transform`,
    attributes as Record<'output_tile_size' | 'kernel_size', Codec<number>> & Record<Axes, Codec<readonly number[]>>,
    Object.keys(attributes).map((name) => `\`${name}\` \`(\` $${name} \`)\``),
    { inputs: [1], outputs: 1, hasBody: false },
  );
}

/** The ops that input conversion expands, by name. */
export const highLevelOps = {
  /** Of updates, indices and perhaps a mask. The body takes an update, then the element that it lands on. */
  scatter: insOutsOp(
    'iree_linalg_ext.scatter',
    { dimension_map: attr.integers, unique_indices: attr.withDefault(attr.boolean, true) },
    '`dimension_map` `=` $dimension_map `unique_indices` `(` $unique_indices `)`',
    { inputs: [2, 3], outputs: 1 },
  ),
  /** Of values and perhaps their indices. The outputs' first contents compete too. The body says which of two comes first. */
  topk: insOutsOp('iree_linalg_ext.topk', { dimension }, DIMENSION, {
    inputs: [1, 2],
    outputs: 2,
  }),
  /** Of a query, a key, a value, a scale and perhaps a mask. The body changes each score before the softmax. */
  attention: insOutsOp('iree_linalg_ext.attention', attentionAttributes, '', {
    inputs: [4, 5],
    outputs: 1,
  }),
  /** Like `attention`, but it updates running sums of values, the greatest score, and running sums of weights. */
  onlineAttention: insOutsOp('iree_linalg_ext.online_attention', attentionAttributes, '', {
    inputs: [4, 5],
    outputs: 3,
  }),
  /** Of a source, indices and perhaps a mask. Where the mask is false, the output stays as it is. */
  gather: insOutsOp('iree_linalg_ext.gather', { dimension_map: attr.integers }, '`dimension_map` `=` $dimension_map', {
    inputs: [2, 3],
    outputs: 1,
    hasBody: false,
  }),
  /** Like `topk`, but the outputs give only a shape, and that for the indices may be left out. */
  topkV2: insOutsOp('iree_linalg_ext.topk_v2', { dimension }, [DIMENSION, promise('is_sorted')], { inputs: [1, 2] }),
  /** The element that the body prefers along one axis, and its index: the given one, or its position plus `base`. */
  argCompare: defineOp({
    name: 'iree_linalg_ext.arg_compare',
    operands: { inputs: 'many', outputs: 'many', base: 'optional' },
    groupSizes({ operands }) {
      const bases = Number(operands.at(-1)?.type === index);
      return [operands.length - 2 - bases, 2, bases];
    },
    attributes: { dimension },
    results: 2,
    regions: 1,
    format: [
      `attr-dict ${DIMENSION}`,
      operandGroupFormat('ins', 'inputs'),
      operandGroupFormat('outs', 'outputs'),
      '[ `index_base` `(` $base `:` type($base) `)` ] regions `->` type(results)',
    ],
    verify: ({ inputs, outputs }, op) =>
      [1, 2].includes(inputs.length) ? verifyTypes('results', op.results, typesOf(outputs)) : 'takes 1 or 2 inputs',
  }),
  /** One stage of a radix-2 FFT along the last axis. It takes the stage, and perhaps the two parts of its twiddles. */
  fft: defineOp({
    name: 'iree_linalg_ext.fft',
    operands: { inputs: 'many', outputs: 'many' },
    groupSizes: insThenOuts,
    results: 2,
    format: [
      'attr-dict',
      operandGroupFormat('ins', 'inputs'),
      operandGroupFormat('outs', 'outputs'),
      '`:` type(results)',
    ],
    verify: ({ inputs, outputs }, op) =>
      [1, 3].includes(inputs.length)
        ? (verifyIndices('stage', inputs.slice(0, 1), 1) ?? verifyTypes('results', op.results, typesOf(outputs)))
        : 'takes 1 or 3 inputs',
  }),
  /** The body takes a position in the output, and yields one in the source, then the value for where that is outside. */
  mapLoad: mappingOp('iree_linalg_ext.map_load'),
  /** The body takes a position in the source, and yields one in the output, then whether to write there. */
  mapStore: mappingOp('iree_linalg_ext.map_store'),
  /** Of values, scales and perhaps zero points. Halves round to even. */
  quantize: insOutsOp(
    'iree_linalg_ext.quantize_affine',
    { ...quantisationAttributes, quant_min: attr.integer, quant_max: attr.integer, storage_unsigned: attr.flag },
    '',
    { inputs: [2, 3], outputs: 1, hasBody: false },
  ),
  dequantize: insOutsOp(
    'iree_linalg_ext.dequantize_affine',
    { ...quantisationAttributes, input_unsigned: attr.flag },
    '',
    {
      inputs: [2, 3],
      outputs: 1,
      hasBody: false,
    },
  ),
  im2col,
  /** The body takes the operands, in types that may leave sizes open, and yields the results. It is there to be tiled. */
  custom: insOutsOp('iree_linalg_ext.custom_op', {}, [moreAttributes], {}),
  /** In the body of an attention or an `exp_reduction`: the position of one of its loops. */
  index: defineOp({
    name: 'iree_linalg_ext.index',
    attributes: { dim: attr.integer },
    traits: ['pure'],
    format: '$dim attr-dict `:` type(results)',
    verify: ({ dim }, op) =>
      dim >= 0 && dim < loopCountAround(op)
        ? verifyIndices('result', op.results, 1)
        : 'must name a loop of the attention or exp_reduction that it is in',
  }),
  /**
   * A generic whose first output becomes the greatest of its first input, `x`. The body sees 2^(x - greatest) for that
   * input, and the outputs in `exp_reduced_operands` start scaled by 2^(old greatest - new greatest).
   */
  expReduction: insOutsOp(
    'iree_linalg_ext.exp_reduction',
    { indexing_maps: maps, exp_reduced_operands: attr.integers },
    [moreAttributes],
    {},
  ),
  winogradInput: winogradOp('input', 'image_dimensions'),
  winogradFilter: winogradOp('filter', 'kernel_dimensions'),
  winogradOutput: winogradOp('output', 'image_dimensions'),
  softmax: insOutsOp('linalg.softmax', { dimension }, DIMENSION, { inputs: [1], outputs: 1, hasBody: false }),
};
