// The syntax of a convolution's layout, `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`, and of its window.
import { attr, type AttributeParser, type Codec, type Directive } from '@weft/ir-core';
import { axisList, booleans, dialectAttribute, padding, readRecord, type Padding } from './attributes.ts';

/** Where each kind of axis is, in the input, the kernel and the output. */
export interface ConvolutionDimensions {
  readonly input: { readonly batch: number; readonly feature: number; readonly spatial: readonly number[] };
  readonly kernel: { readonly input: number; readonly output: number; readonly spatial: readonly number[] };
  readonly output: { readonly batch: number; readonly feature: number; readonly spatial: readonly number[] };
}

/** The positions of two letters, and of the spatial axes 0, 1 and so on. */
function readLayout(parser: AttributeParser, letters: readonly string[]): [number, number, number[]] {
  const start = parser.mark();
  const labels = parser.list('[', ']', () => (parser.atNumber ? String(parser.integer()) : parser.word()));
  const wanted = [...letters, ...labels.slice(2).map((_, axis) => String(axis))];
  const [first, second, ...spatial] = wanted.map((label) => {
    return labels.includes(label) ? labels.indexOf(label) : parser.fail(`this layout lacks '${label}'`, start);
  });
  return [first, second, spatial];
}

function layoutText(letters: Record<string, number>, spatial: readonly number[]): string {
  const labels: string[] = [];
  for (const [label, axis] of [...Object.entries(letters), ...Object.entries(spatial)]) labels[axis] = label;
  return `[${labels.join(', ')}]`;
}

function readCompact(parser: AttributeParser): ConvolutionDimensions {
  const activation = (): ConvolutionDimensions['input'] => {
    const [batch, feature, spatial] = readLayout(parser, ['b', 'f']);
    return { batch, feature, spatial };
  };
  const input = activation();
  parser.expect('x');
  const [from, to, spatial] = readLayout(parser, ['i', 'o']);
  parser.expect('->');
  return { input, kernel: { input: from, output: to, spatial }, output: activation() };
}

function readRaw(parser: AttributeParser): ConvolutionDimensions {
  const axis = attr.withDefault(attr.integer, 0);
  const raw = readRecord(parser, {
    input_batch_dimension: axis,
    input_feature_dimension: axis,
    input_spatial_dimensions: axisList,
    kernel_input_feature_dimension: axis,
    kernel_output_feature_dimension: axis,
    kernel_spatial_dimensions: axisList,
    output_batch_dimension: axis,
    output_feature_dimension: axis,
    output_spatial_dimensions: axisList,
  });
  const activation = (side: 'input' | 'output'): ConvolutionDimensions['input'] => ({
    batch: raw[`${side}_batch_dimension`],
    feature: raw[`${side}_feature_dimension`],
    spatial: raw[`${side}_spatial_dimensions`],
  });
  const kernel = {
    input: raw.kernel_input_feature_dimension,
    output: raw.kernel_output_feature_dimension,
    spatial: raw.kernel_spatial_dimensions,
  };
  return { input: activation('input'), kernel, output: activation('output') };
}

function compactText({ input, kernel, output }: ConvolutionDimensions): string {
  const [from, to] = [input, output].map(({ batch, feature, spatial }) =>
    layoutText({ b: batch, f: feature }, spatial),
  );
  return `${from}x${layoutText({ i: kernel.input, o: kernel.output }, kernel.spatial)}->${to}`;
}

export const convolutionDimensions: Codec<ConvolutionDimensions> = {
  ...dialectAttribute(
    'stablehlo.conv',
    (parser) => (parser.accept('raw') ? readRaw(parser) : readCompact(parser)),
    compactText,
  ),
  parse: readCompact,
  print: compactText,
};

interface WindowFields {
  window_strides: readonly number[] | undefined;
  padding: Padding | undefined;
  lhs_dilation: readonly number[] | undefined;
  rhs_dilation: readonly number[] | undefined;
  window_reversal: readonly boolean[] | undefined;
}

/** Each entry's keyword, attribute and codec. */
const WINDOW_ENTRIES: readonly (readonly [string, keyof WindowFields, Codec<unknown>])[] = [
  ['stride', 'window_strides', attr.integers],
  ['pad', 'padding', padding],
  ['lhs_dilate', 'lhs_dilation', attr.integers],
  ['rhs_dilate', 'rhs_dilation', attr.integers],
  ['reverse', 'window_reversal', booleans],
];

/** `{stride = [2, 2], pad = [[0, 1], [0, 1]]}`. */
export const windowFormat: Directive<WindowFields> = {
  attributes: WINDOW_ENTRIES.map(([, name]) => name),
  parse(parser, { fields }) {
    parser.list('{', '}', () => {
      const [, name, codec] =
        WINDOW_ENTRIES.find(([keyword]) => parser.accept(keyword)) ??
        parser.expected(`one of ${WINDOW_ENTRIES.map(([keyword]) => keyword).join(', ')}`);
      parser.expect('=');
      Object.assign(fields, { [name]: attr.parseWith(codec, parser) });
    });
  },
  print(printer, fields) {
    const given = WINDOW_ENTRIES.filter(([, name]) => fields[name]);
    const entries = given.map(([keyword, name, codec]) => `${keyword} = ${attr.printWith(codec, fields[name])}`);
    printer.token(`{${entries.join(', ')}}`);
  },
};
