// `iree_linalg_ext.im2col`, which lays out the windows of an image as the rows of a matrix.
import { attr, defineOp, type Directive, type Value } from '@weft/ir-core';
import { dynamicCount, joinMixed, mixedText, namedMixedFormat, parseMixed } from '@weft/dialect-standard';
import { verifyIndices, verifyTypes, type MixedList } from '@weft/dialect-standard';

interface OutputSizes {
  readonly output_sizes: readonly Value[];
  readonly static_output_sizes: readonly (readonly number[])[];
}

/** For each axis of the output, in canonical order, the sizes of the coordinates that it runs through. */
export function coordinateSizes({ output_sizes, static_output_sizes }: OutputSizes): MixedList[] {
  const rest = [...output_sizes];
  return static_output_sizes.map((sizes) => joinMixed(sizes, rest.splice(0, dynamicCount(sizes))));
}

const outputSizesFormat: Directive<OutputSizes> = {
  attributes: ['static_output_sizes'],
  parse(parser, { fields }) {
    const lists = parser.list('[', ']', () => parseMixed(parser));
    fields.output_sizes = lists.flatMap(({ values }) => values);
    fields.static_output_sizes = lists.map(({ constants }) => constants);
  },
  print(printer, fields) {
    const lists = coordinateSizes(fields).map((list) => mixedText(printer, list));
    printer.token(`[${lists.join(', ')}]`);
  },
};

const PADDINGS = ['input_pad_low', 'input_pad_high', 'output_pad_low', 'output_pad_high'] as const;
const padding = attr.withDefault(attr.staticIndices, []);
const named = (name: string): string => `\`${name}\` \`=\` $${name}`;

/** In canonical order, the output's coordinates are those of the batch, of the window, and of the place within it. */
export const im2col = defineOp({
  name: 'iree_linalg_ext.im2col',
  operands: {
    input: 'one',
    output: 'one',
    kernel_size: 'many',
    offsets: 'many',
    output_sizes: 'many',
    input_pad_low: 'many',
    input_pad_high: 'many',
    output_pad_low: 'many',
    output_pad_high: 'many',
    pad_value: 'optional',
  },
  attributes: {
    strides: attr.integers,
    dilations: attr.integers,
    static_kernel_size: attr.staticIndices,
    static_offsets: attr.staticIndices,
    static_output_sizes: attr.arrayOf(attr.staticIndices),
    batch_pos: attr.integers,
    m_pos: attr.integers,
    k_pos: attr.integers,
    input_k_perm: attr.integers,
    output_perm: attr.integers,
    static_input_pad_low: padding,
    static_input_pad_high: padding,
    static_output_pad_low: padding,
    static_output_pad_high: padding,
  },
  format: [
    'attr-dict',
    ...['strides', 'dilations'].map(named),
    namedMixedFormat('kernel_size'),
    namedMixedFormat('offsets'),
    '`output_sizes` `=`',
    outputSizesFormat,
    ...['batch_pos', 'm_pos', 'k_pos', 'input_k_perm', 'output_perm'].map(named),
    ...PADDINGS.map((name) => namedMixedFormat(name)),
    '[ `pad_value` `(` $pad_value `:` type($pad_value) `)` ]',
    '`ins` `(` $input `:` type($input) `)` `outs` `(` $output `:` type($output) `)` `->` type(results)',
  ],
  verify(fields, op) {
    const { input, output, pad_value, batch_pos, m_pos, k_pos, input_k_perm, output_perm } = fields;
    const [inputRank, outputRank] = [input, output].map(({ tensorType }) => tensorType.shape.length);
    const isPermutation = (list: readonly number[], count: number): boolean =>
      list.length === count && list.every((_, at) => list.includes(at));
    const fits =
      isPermutation([...batch_pos, ...m_pos, ...k_pos], inputRank) &&
      isPermutation(input_k_perm, inputRank - batch_pos.length) &&
      isPermutation(output_perm, outputRank) &&
      [fields.static_offsets, fields.static_output_sizes].every(({ length }) => length === outputRank) &&
      [fields.strides, fields.dilations].every(({ length }) => length === m_pos.length) &&
      fields.static_output_sizes.flat().length === inputRank + m_pos.length &&
      PADDINGS.every((name) =>
        [0, name.startsWith('input') ? inputRank : outputRank].includes(fields[`static_${name}`].length),
      );
    if (!fits) return "has lists that don't fit the ranks of its operands";
    if (!pad_value && PADDINGS.some((name) => fields[`static_${name}`].length > 0)) return 'needs a pad_value';
    const lists = ['offsets', 'output_sizes', ...PADDINGS] as const;
    return (
      lists
        .map((name) => verifyIndices(name, fields[name], dynamicCount(fields[`static_${name}`].flat())))
        .find(Boolean) ??
      (pad_value && verifyTypes('a pad_value', [pad_value], [input.tensorType.element])) ??
      verifyTypes('a result', op.results, [output.type])
    );
  },
});
