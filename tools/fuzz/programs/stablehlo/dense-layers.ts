// Steps that multiply by weights: floats, codes with scales, or bytes. Some are as wide as a model's, which takes the
// schedules through several blocks and onto their special paths.
import type { Random } from '../../random.ts';
import { between, uniform } from '../distributions.ts';
import type { Value } from '../program.ts';
import { volume, type Size } from '../sizes.ts';
import { array, broadcast, convert, dot, op, reshape, withScalar, type Graph, type Step } from './builder.ts';
import { WORK } from './contractions.ts';
import { along, isActivation } from './layers.ts';

/** The most multiply-adds in a wide layer. */
const WIDE_WORK = 600_000;

/** The sizes of a product whose rows are few, as in decoding, or as many as the work allows. */
function wideSizes(graph: Graph): [rows: Size, depth: number, width: number] {
  const { random } = graph;
  const depth = random.pick([32, 64, 96, 128, 255, 256, 264, 520, 1056]);
  const width = random.pick([16, 33, 63, 64, 65, 128, 200, 520].filter((each) => each * depth <= WIDE_WORK / 8));
  return [random.chance(0.4) ? random.between(1, 3) : graph.sizes(1, WIDE_WORK / (depth * width))[0], depth, width];
}

/** Activations, and a width for their next layer. */
function activations(graph: Graph): { x: Value; width: number } | undefined {
  if (graph.random.chance(0.25)) {
    const [rows, depth, width] = wideSizes(graph);
    const x = graph.parameter({ type: graph.random.pick(['f32', 'f32', 'f32', 'f16', 'bf16']), shape: [rows, depth] });
    return { x: graph.random.chance(0.5) ? withScalar(graph, 'maximum', x, graph.random.pick([0, 0, -1])) : x, width };
  }
  const x = graph.choose(isActivation);
  if (!x) return undefined;
  const room = Math.min((2 * graph.capacity) / volume(x.shape.slice(0, -1)), (WORK * graph.capacity) / volume(x.shape));
  return { x, width: graph.staticSize(room) };
}

function times(graph: Graph, x: Value, weights: Value, summedAxis: number): Value {
  const last = x.shape.length - 1;
  let y = dot(graph, [x, [], [last]], [weights, [], [summedAxis]]);
  for (const name of graph.random.subset(['multiply', 'add'])) y = along(graph, name, y, [last]);
  return y;
}

const dense: Step = (graph) => {
  const { x, width = 0 } = activations(graph) ?? {};
  if (!x) return undefined;
  const [summedAxis, shape] = [Number(graph.random.chance(0.4)), [x.shape[x.shape.length - 1], width]];
  return times(graph, x, graph.weights({ ...x, shape: summedAxis ? shape.reverse() : shape }), summedAxis);
};

/** Codes with a scale and perhaps a zero point, for each column and block of rows. */
const dequantised: Step = (graph) => {
  const { random } = graph;
  const { x, width = 0 } = activations(graph) ?? {};
  const depth = x?.shape.at(-1);
  if (!x || typeof depth !== 'number') return undefined;
  const block = random.pick([depth, ...[8, 16, 32].filter((size) => depth % size === 0)]) || 1;
  const shape = depth === block ? [depth, width] : [depth / block, block, width];
  const axes = depth === block ? [1] : [0, 2];
  const type = random.pick(graph.types.filter((each) => /^u?i[48]$/.test(each)));
  const perBlock = (like: Value, values = uniform(0.01, 0.1)): Value =>
    broadcast(graph, graph.weights({ ...like, shape: axes.map((axis) => shape[axis]) }, values), shape, axes);
  let weights = convert(graph, graph.weights({ type, shape }), x.type);
  if (random.chance(0.5)) weights = op(graph, 'subtract', [weights, perBlock(weights, between(0, 7))]);
  return times(graph, x, reshape(graph, op(graph, 'multiply', [weights, perBlock(weights)]), [depth, width]), 0);
};

function byteType(random: Random) {
  return random.pick([
    ['i8', between(-128, 127)],
    ['ui8', between(0, 255)],
  ] as const);
}

/** Bytes less their zero points, summed in 32 bits. */
const quantised: Step = (graph) => {
  const { random } = graph;
  const [rows, depth, width] = random.chance(0.4)
    ? wideSizes(graph)
    : graph.sizes(3, WORK * Math.min(graph.capacity, 5000));
  const [lhs, rhs] = [
    [rows, depth],
    [depth, width],
  ].map((shape, side) => {
    const [type, values] = byteType(random);
    const codes = convert(
      graph,
      side === 0 ? graph.parameter({ type, shape }, values) : graph.weights({ type, shape }, values),
      'i32',
    );
    if (random.chance(0.4)) return codes;
    return op(graph, 'subtract', [
      codes,
      broadcast(graph, convert(graph, graph.fresh({ type, shape: [] }, values), 'i32'), shape, []),
    ]);
  });
  return withScalar(graph, 'multiply', convert(graph, dot(graph, [lhs, [], [1]], [rhs, [], [0]]), 'f32'), 1 / 4096);
};

/** A table of embeddings that is the last layer's weights too. */
const tiedTable: Step = (graph) => {
  if (graph.random.chance(0.6)) return undefined;
  const [words, depth] = [graph.staticSize(129) || 1, graph.staticSize(33) || 1];
  const table = graph.weights({ type: 'f32', shape: [words, depth] });
  const tokens = graph.parameter({ type: 'i32', shape: [graph.sizes(1, 9)[0], 1] }, between(-1, words));
  const numbers = 'offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1';
  const properties = `dimension_numbers = #stablehlo.gather<${numbers}>, ${array('slice_sizes', [1, depth])}`;
  return times(
    graph,
    op(graph, 'gather', [table, tokens], { ...table, shape: [tokens.shape[0], depth] }, properties),
    table,
    1,
  );
};

export const denseSteps: readonly Step[] = [dense, dense, dequantised, quantised, tiedTable];
