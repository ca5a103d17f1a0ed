// Sources that are each past one of the compiler's limits.
import { message, node, tensor, tensorType, writeModel, type GraphParts } from '@weft/input-onnx/testing';
import { LIMITS } from '@weft/ir-core';
import { repeated, TENSOR, withBody } from './growths.ts';

export interface Excess {
  readonly name: string;
  readonly limit: keyof typeof LIMITS;
  /** Whether the source takes long to make. */
  readonly isLarge?: boolean;
  source(): string | Uint8Array;
}

const [FLOAT, INT64] = [1, 7];
const past = (limit: keyof typeof LIMITS): number => LIMITS[limit][0] + 1;
const identity = (type: string) => `func.func @main(%x: ${type}) -> ${type} { return %x : ${type} }`;
const attributed = (attribute: string) => `module attributes {a.b = ${attribute}} {}`;
const ports = { inputs: { x: tensorType([1]) }, outputs: { y: undefined } };
const integers = (name: string, values: number[], shape = [values.length]) => tensor(name, shape, { 7: values }, INT64);

/** Each function calls the next `times` times. */
function calls(depth: number, times: number): string {
  const calling = (at: number) =>
    withBody(
      repeated(times, (call) => `%${call + 1} = call @f${at + 1}(%${call}) : (${TENSOR}) -> ${TENSOR}`),
      times,
    );
  const functions = repeated(depth, (at) => calling(at).replace('@main', at === 0 ? '@main' : `private @f${at}`));
  return `${functions}\n${withBody('', 0).replace('@main', `private @f${depth}`)}`;
}

function localCalls(depth: number, times: number): Uint8Array {
  const functions = Array.from({ length: depth }, (_, at) => {
    const callee = at + 1 < depth ? `local.F${at + 1}` : 'Neg';
    const nodes = Array.from({ length: times }, (_, call) => node(`v${call + 1} = ${callee}(v${call})`));
    return message({ 1: `F${at}`, 4: 'v0', 5: `v${times}`, 7: nodes, 10: 'local' });
  });
  return writeModel({ ...ports, nodes: [node('y = local.F0(x)')], functions });
}

/** Loops that carry a sequence are unrolled. Every other one has a condition. */
function nestedLoops(depth: number, trips = 2, carries: 'tensor' | 'sequence' = 'tensor'): Uint8Array {
  const loop = (at: number): Uint8Array => {
    const body: GraphParts = {
      inputs: { trip: undefined, more: undefined, x: undefined },
      outputs: { more: undefined, y: undefined },
      nodes: [at < depth ? loop(at + 1) : node(carries === 'tensor' ? 'y = Neg(x)' : 'y = Identity(x)')],
    };
    return node(`y = Loop(trips, ${at % 2 ? '' : 'more'}, x)`, { body: { graph: body } });
  };
  const [first, last] = carries === 'tensor' ? ['Identity', 'Identity(y)'] : ['SequenceConstruct', 'SequenceLength(y)'];
  return writeModel({
    inputs: { input: tensorType([1]) },
    outputs: { output: undefined },
    initializers: [integers('trips', [trips], [])],
    nodes: [node(`x = ${first}(input)`), loop(1), node(`output = ${last}`)],
  });
}

const oneNode = (text: string, initializers: Uint8Array[], attributes = {}) =>
  writeModel({ ...ports, initializers, nodes: [node(text, attributes)] });

const withList = (text: string, length: number, attributes = {}) =>
  writeModel({
    ...ports,
    inputs: { ...ports.inputs, list: tensorType([length], INT64) },
    nodes: [node(text, attributes)],
  });

// prettier-ignore
export const EXCESSES: readonly Excess[] = [
  { name: 'Operations in MLIR', limit: 'operations', isLarge: true, source: () =>
    withBody(repeated(past('operations'), (at) => `%${at + 1} = stablehlo.abs %${at} : ${TENSOR}`), 1) },
  { name: 'Nodes in ONNX', limit: 'operations', isLarge: true, source: () =>
    writeModel({ ...ports, nodes: new Array<Uint8Array>(past('operations')).fill(node('y = Neg(x)')) }) },
  { name: 'Calls that double', limit: 'operations', source: () => calls(40, 2) },
  { name: 'ONNX functions that double', limit: 'operations', source: () => localCalls(40, 2) },
  { name: 'Results', limit: 'values', source: () => '%0:1000000000 = some.op' },
  { name: 'Rank', limit: 'rank', source: () => identity(`tensor<${'1x'.repeat(past('rank'))}f32>`) },
  { name: 'Rank in torch', limit: 'rank', source: () =>
    withBody('%1 = torch.aten.neg %0 : T -> T', 1).replaceAll(/\bT\b|tensor<4xf32>/g, `!torch.vtensor<[${'1,'.repeat(64)}1],f32>`) },
  { name: 'Size', limit: 'size', source: () => identity(`tensor<${past('size')}xf32>`) },
  { name: 'Tile', limit: 'size', source: () => oneNode('y = Tile(x, n)', [integers('n', [2 ** 40])]) },
  { name: 'Range', limit: 'size', source: () =>
    oneNode('y = Range(one, n, one)', [integers('one', [1], []), integers('n', [2 ** 40], [])]) },
  { name: 'ConstantOfShape', limit: 'elements', source: () => oneNode('y = ConstantOfShape(n)', [integers('n', [1e6, 1e6, 1e6])]) },
  { name: 'Nested attributes', limit: 'brackets', source: () => attributed('['.repeat(100_000)) },
  { name: 'Nested locations', limit: 'brackets', source: () => `#a = loc(${'"a"('.repeat(100_000)}` },
  { name: 'Nested aliases', limit: 'brackets', source: () => `#a0 = []\n${repeated(300, (at) => `#a${at + 1} = [#a${at}]`)}` },
  { name: 'Nested regions', limit: 'regions', source: () => 'module {'.repeat(100_000) },
  { name: 'Blocks', limit: 'branches', source: () => withBody(repeated(5000, (at) => `cf.br ^b${at} ^b${at}:`), 0) },
  { name: 'Cases', limit: 'branches', source: () =>
    withBody(`%i = arith.constant 0 : index scf.index_switch %i ${repeated(3000, (at) => `case ${at} {}`)} default {}`, 0) },
  { name: 'Nested calls', limit: 'regions', source: () => calls(200, 1) },
  { name: 'Nested ONNX functions', limit: 'regions', source: () => localCalls(200, 1) },
  { name: 'Nested subgraphs', limit: 'regions', source: () => nestedLoops(120) },
  { name: 'Nested loops', limit: 'loops', source: () => nestedLoops(past('loops')) },
  { name: 'Unrolled loops', limit: 'operations', source: () => nestedLoops(8, 8, 'sequence') },
  { name: 'Slices of slices', limit: 'formulaDepth', source: () => writeModel({
    inputs: { x0: tensorType(['length']) }, outputs: { x1000: undefined }, initializers: [integers('one', [1]), integers('end', [1e6])],
    nodes: Array.from({ length: 1000 }, (_, at) => node(`x${at + 1} = Slice(x${at}, one, end)`)) }) },
  { name: 'Affine divisions', limit: 'affineOperators', source: () =>
    attributed(`affine_map<(d0) -> (d0${' * 3 mod 1000 floordiv 2'.repeat(10_000)})>`) },
  { name: 'Aliases that double', limit: 'aliasBytes', source: () =>
    `!a0 = f32\n${repeated(60, (at) => `!a${at + 1} = tuple<!a${at}, !a${at}>`)}` },
  { name: 'A long string', limit: 'tokenBytes', isLarge: true, source: () => attributed(`"${'a'.repeat(past('tokenBytes'))}"`) },
  { name: 'Fields in ONNX', limit: 'listedItems', isLarge: true, source: () => new Uint8Array(2 * past('listedItems')).fill(8) },
  { name: 'A splat as a list', limit: 'unrolledItems', source: () =>
    withBody(`%1 = "stablehlo.reverse"(%0) {dimensions = dense<0> : tensor<1000000000xi64>} : (${TENSOR}) -> ${TENSOR}`, 1) },
  { name: 'A long shape', limit: 'shapeItems', source: () => withList('y = Reshape(x, list)', 65_535) },
  { name: 'Long bounds', limit: 'shapeItems', source: () => withList('y = Slice(x, list, list, list, list)', 65_535) },
  { name: 'New axes', limit: 'rank', source: () => withList('y = Unsqueeze(x, list)', 128) },
  { name: 'Computed axes', limit: 'runTimeAxes', source: () => withList('y = Unsqueeze(x, list)', 63) },
  { name: 'Parts of computed sizes', limit: 'partSizes', source: () => withList('y = Split(x, list)', 65_535) },
  { name: 'Skips in n-grams', limit: 'unrolledTerms', source: () => withList('y = TfIdfVectorizer(list)', 8, {
    mode: 'TF', min_gram_length: 2, max_gram_length: 2, max_skip_count: 65_535, ngram_counts: [0, 0], ngram_indexes: [0], pool_int64s: [5, 6] }) },
  { name: 'Taps of a grid', limit: 'unrolledTerms', source: () => writeModel({
    ...ports, inputs: { x: tensorType(new Array<number>(12).fill(10)) }, nodes: [node('y = GridSample(x, x)', { mode: 'cubic' })] }) },
  { name: 'Taps of a causal convolution', limit: 'unrolledTerms', source: () => writeModel({
    ...ports, opsets: { '': 27 }, inputs: { x: tensorType([1, 1, 65_535]) }, nodes: [node('y = CausalConvWithState(x, x)')] }) },
  { name: 'A sparse tensor', limit: 'expandedBytes', source: () =>
    writeModel({ ...ports, nodes: [node('y = Neg(w)')], sparseInitializers: [message({ 1: tensor('w', [0], {}, FLOAT), 3: [1e9] })] }) },
];
