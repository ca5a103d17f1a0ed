// Steps of attention, and the rotary embeddings that go before it.
import { range } from '../../random.ts';
import { between, uniform, type Distribution } from '../distributions.ts';
import type { Shaped, Value } from '../program.ts';
import { divisorsOf, isStatic, leastOf, productOf, sumOf, volume, type Size } from '../sizes.ts';
import { affordable, apply, flag, floatOption, maybe, ofRank, op, ops, option, reals, sizeList } from './builder.ts';
import { isSingle, scalar, tamed, transpose, type Graph, type Step } from './builder.ts';
import { matMul } from './products.ts';

/** Queries as `[batch, heads, length, depth]`. */
function queries(graph: Graph): Value | undefined {
  const suits = ({ shape }: Shaped): boolean => isStatic([shape[1], shape[3]]) && volume(shape) <= graph.capacity;
  const x = ofRank(graph, 4, reals(graph), suits);
  return x && tamed(graph, x, 100);
}

/** As `[batch, length, heads * depth]`. */
function joined({ type, shape: [batch, heads, length, depth] }: Shaped): Shaped {
  return { type, shape: [batch, length, productOf([heads, depth])] };
}

function join(graph: Graph, x: Value): Value {
  const [, , width] = joined(x).shape;
  // A size of 0 is copied from the input.
  return op(graph, 'Reshape', [transpose(graph, x, [0, 2, 1, 3]), sizeList(graph, [0, 0, width])], joined(x));
}

/** Whether a hidden key or value that is not finite counts is left open. */
function operand(graph: Graph, { type }: Shaped, shape: readonly Size[]): Value {
  return tamed(graph, graph.operand({ type, shape }), 100);
}

/** Often as many as there are queries, and otherwise up to `most`. */
function keyCount(graph: Graph, { shape }: Shaped, most: number): Size {
  return graph.random.chance(0.5) && volume([shape[2]]) < 18 ? shape[2] : affordable(graph, shape, most);
}

const mostlyVisible: Distribution = (random) => Number(random.chance(0.8));

const writtenOut: Step = (graph) => {
  const { random } = graph;
  const query = queries(graph);
  if (!query) return undefined;
  const [batch, heads, , depth] = query.shape;
  const count = keyCount(graph, query, 33);
  const [key, value] = range(2).map(() => operand(graph, query, [batch, heads, count, depth]));
  const isPrescaled = random.chance(0.3);
  const [a, b] = [query, transpose(graph, key, [0, 1, 3, 2])].map((x) =>
    isPrescaled ? apply(graph, 'Mul', x, 0.5) : x,
  );
  let scores = matMul(graph, a, b);
  if (!isPrescaled) scores = apply(graph, random.pick(['Div', 'Mul']), scores, random.pick([0.25, Math.SQRT2]));
  const maskShape = graph.broadcastable(scores.shape);
  if (random.chance(0.4)) scores = apply(graph, 'Add', scores, operand(graph, query, maskShape));
  else if (random.chance(0.5)) {
    const hidden = scalar(graph, query.type, graph.isPortable || random.chance(0.5) ? -1e4 : -Infinity);
    scores = op(graph, 'Where', [graph.operand({ type: 'i1', shape: maskShape }), scores, hidden], scores);
  }
  const output = matMul(graph, op(graph, 'Softmax', [scores], scores, { axis: 3 }), value);
  return random.chance(0.5) ? output : join(graph, output);
};

const standard: Step = (graph) => {
  const { random } = graph;
  const query = graph.opset >= 23 ? queries(graph) : undefined;
  // onnxruntime rounds each step to f16.
  if (!query || (graph.isPortable && query.type === 'f16')) return undefined;
  const [batch, heads, length, depth] = query.shape;
  const [groups, valueDepth] = [random.pick(divisorsOf(leastOf(heads))), random.pick([depth, depth, 3])];
  const fresh = keyCount(graph, query, 17);
  const past = random.chance(0.3) ? random.between(1, 4) : undefined;
  const count = sumOf([fresh, past ?? 0]);
  const cache = (size: Size): Shaped[] =>
    [depth, valueDepth].map((each) => ({ ...query, shape: [batch, groups, size, each] }));
  const isJoined = random.chance(0.4);
  const [key, value] = cache(fresh).map((each) => operand(graph, query, (isJoined ? joined(each) : each).shape));
  const maskShape = [...graph.broadcastable([batch, heads]), length, count];
  const mask = maybe(graph, () =>
    random.chance(0.5)
      ? operand(graph, query, maskShape)
      : graph.fresh({ type: 'i1', shape: maskShape }, mostlyVisible),
  );
  const pasts = past ? cache(past).map(({ shape }) => operand(graph, query, shape)) : [undefined, undefined];
  const counts = past
    ? undefined
    : maybe(graph, () => graph.fresh({ type: 'i64', shape: [batch] }, between(1, leastOf(count))), 24);
  const output = { ...query, shape: query.shape.with(3, valueDepth) };
  const results = [isJoined ? joined(output) : output, ...(past ? cache(count) : [])];
  const step = past ? option(graph, [0, 3]) : undefined;
  if (step !== undefined) results.push({ ...query, shape: [batch, heads, length, count] });
  const attributes = {
    is_causal: flag(graph),
    qk_matmul_output_mode: step,
    scale: floatOption(graph, [0.25, 1]),
    softcap: random.chance(0.3) ? floatOption(graph, [2]) : undefined,
    ...(isJoined && { q_num_heads: leastOf(heads), kv_num_heads: groups }),
  };
  return ops(
    graph,
    'Attention',
    [isJoined ? join(graph, query) : query, key, value, mask, ...pasts, counts],
    results,
    attributes,
  );
};

const multiHead: Step = (graph) => {
  const { random } = graph;
  const query = queries(graph);
  if (query?.type !== 'f32') return undefined;
  const [batch, heads, length, depth] = query.shape;
  const count = keyCount(graph, query, 17);
  const [key, value] = range(2).map(() =>
    operand(graph, query, joined({ ...query, shape: [batch, heads, count, depth] }).shape),
  );
  const bias = maybe(graph, () => operand(graph, query, [productOf([3, heads, depth])]));
  const padding = maybe(graph, () => graph.fresh({ type: 'i32', shape: [batch, count] }, mostlyVisible));
  const scoreBias = maybe(graph, () =>
    operand(graph, query, [random.pick([batch, 1]), random.pick([heads, 1]), length, count]),
  );
  const attributes = {
    num_heads: leastOf(heads),
    scale: floatOption(graph, [0.25]),
    unidirectional: count === length && flag(graph),
  };
  return op(
    graph,
    'com.microsoft.MultiHeadAttention',
    [join(graph, query), key, value, bias, padding, scoreBias],
    joined(query),
    attributes,
  );
};

/** onnxruntime's operator that also projects its input. */
const selfAttention: Step = (graph) => {
  const { random } = graph;
  const suits = ({ shape }: Shaped): boolean =>
    typeof shape[2] === 'number' && volume([...shape, shape[1]]) <= 4 * graph.capacity;
  const x = ofRank(graph, 3, isSingle, suits);
  if (!x) return undefined;
  const [[batch, length, depth], heads] = [x.shape, random.between(1, 3)];
  const widths = [2, 2, random.pick([2, 3])].map((size) => size * heads);
  const [weights, bias] = [[depth, sumOf(widths)], [sumOf(widths)]].map((shape) =>
    graph.fresh({ ...x, shape }, uniform(-0.5, 0.5)),
  );
  const padding = maybe(graph, () => graph.fresh({ type: 'i32', shape: [batch] }, between(1, leastOf(length))));
  const inputs = [
    tamed(graph, x, 100),
    weights,
    bias,
    padding,
    undefined,
    maybe(graph, () => operand(graph, x, [1, heads, length, length])),
  ];
  const attributes = {
    num_heads: heads,
    qkv_hidden_sizes: widths,
    unidirectional: flag(graph),
    scale: floatOption(graph, [0.25]),
  };
  return op(graph, 'com.microsoft.Attention', inputs, { ...x, shape: [batch, length, widths[2]] }, attributes);
};

const groupedQuery: Step = (graph) => {
  const { random } = graph;
  if (random.chance(0.6)) return undefined;
  const [groups, depth, length] = [random.between(1, 2), random.pick([8, 16]), random.pick([1, 1, 2, 5, 9])];
  const [heads, past] = [groups * random.between(1, 3), random.pick([0, 1, 4, 15])];
  const batch = length > 1 && past > 0 ? 1 : random.between(1, 2);
  const floats = (...shape: number[]): Shaped => ({ type: 'f32', shape });
  const operands = [heads, groups, groups].map((count) => operand(graph, floats(), [batch, length, count * depth]));
  const pasts = range(2).map(() => (past > 0 ? operand(graph, floats(), [batch, groups, past, depth]) : undefined));
  const [last, total] = [[batch], []].map((shape, at) =>
    graph.structural(graph.fresh({ type: 'i32', shape }, () => past + length - 1 + at)),
  );
  const tables = maybe(graph, () => range(2).map(() => graph.fresh(floats(past + length, 8), uniform(-1, 1))));
  const rotation = tables && depth === 16 ? { do_rotary: true, rotary_interleaved: flag(graph) } : undefined;
  const attributes = {
    num_heads: heads,
    kv_num_heads: groups,
    scale: floatOption(graph, [0.5]),
    softcap: floatOption(graph, [0, 2]),
    local_window_size: option(graph, [2, 3]),
    ...rotation,
  };
  const present = floats(batch, groups, past + length, depth);
  const inputs = [...operands, ...pasts, last, total, ...((rotation && tables) ?? [])];
  return ops(graph, 'com.microsoft.GroupQueryAttention', inputs, [operands[0], present, present], attributes);
};

const rotary: Step = (graph) => {
  const { random, opset } = graph;
  const x = ofRank(
    graph,
    4,
    reals(graph),
    ({ shape }) => isStatic([shape[1], shape[3]]) && leastOf(shape[3]) % 2 === 0,
  );
  if (!x) return undefined;
  const [batch, heads, length, depth] = x.shape;
  const turned = maybe(graph, () => 2 * random.between(1, leastOf(depth) / 2));
  const [pairs, rows] = [(turned ?? leastOf(depth)) / 2, volume([length]) + 2];
  const positions =
    opset < 23 || random.chance(0.6)
      ? graph.fresh({ type: 'i64', shape: [batch, length] }, between(0, rows - 1))
      : undefined;
  const tables = range(2).map(() =>
    graph.fresh({ ...x, shape: positions ? [rows, pairs] : [batch, length, pairs] }, uniform(-1, 1)),
  );
  const input = random.chance(0.5) ? x : join(graph, x);
  const attributes = { interleaved: flag(graph), rotary_embedding_dim: turned, num_heads: leastOf(heads) };
  return opset >= 23
    ? op(graph, 'RotaryEmbedding', [input, ...tables, positions], input, attributes)
    : op(graph, 'com.microsoft.RotaryEmbedding', [input, positions, ...tables], input, attributes);
};

export const attentionSteps: readonly Step[] = [
  writtenOut,
  standard,
  standard,
  multiHead,
  selfAttention,
  groupedQuery,
  rotary,
];
