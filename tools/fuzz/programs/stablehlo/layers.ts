// Steps that write the layers of networks, which the compiler recognises and gives schedules of their own.
import { range } from '../../random.ts';
import { between, uniform } from '../distributions.ts';
import { hasAxes, type Shaped, type Value } from '../program.ts';
import { leastOf, volume } from '../sizes.ts';
import { UNIT_WINDOW } from '../windows.ts';
import {
  broadcast,
  compare,
  convert,
  dot,
  iota,
  op,
  operand,
  otherAxes,
  reduce,
  reshape,
  scalarOf,
  select,
} from './builder.ts';
import { sizesAt, splat, transpose, withScalar, type Graph, type Step } from './builder.ts';
import { convolve, WORK } from './contractions.ts';
import { isRealFloat } from './elementwise.ts';
import { reduceWindows, someAxes } from './reductions.ts';

const isActivation = (x: Shaped): boolean => hasAxes(x) && isRealFloat(x);

/** Reduces `x` along `axes`, and spreads the result back over them. */
function across(
  graph: Graph,
  name: 'add' | 'maximum',
  x: Value,
  axes: readonly number[],
  then = (row: Value) => row,
): Value {
  const row = reduce(graph, name, x, splat(graph, scalarOf(x), name === 'add' ? 0 : -Infinity), axes);
  return broadcast(graph, then(row), x.shape, otherAxes(x, axes));
}

function softmaxOf(graph: Graph, x: Value, axes: readonly number[], isLog = false): Value {
  const shifted = op(graph, 'subtract', [x, across(graph, 'maximum', x, axes)]);
  const weights = op(graph, 'exponential', [shifted]);
  if (isLog)
    return op(graph, 'subtract', [shifted, across(graph, 'add', weights, axes, (row) => op(graph, 'log', [row]))]);
  return op(graph, 'divide', [weights, across(graph, 'add', weights, axes)]);
}

/** Combines `x` with a new tensor that lies along `axes`, such as a bias. */
function along(graph: Graph, name: string, x: Value, axes: readonly number[]): Value {
  return op(graph, name, [x, broadcast(graph, graph.fresh({ ...x, shape: sizesAt(x, axes) }), x.shape, axes)]);
}

const softmax: Step = (graph) => {
  const x = graph.choose(isActivation);
  return x && softmaxOf(graph, x, someAxes(graph, x), graph.random.chance(0.3));
};

/** Layer norm or RMS norm. */
const normalisation: Step = (graph) => {
  const x = graph.choose(isActivation);
  if (!x) return undefined;
  const axes = someAxes(graph, x);
  const mean = (row: Value): Value => withScalar(graph, 'divide', row, volume(sizesAt(x, axes)));
  const centred = graph.random.chance(0.7) ? op(graph, 'subtract', [x, across(graph, 'add', x, axes, mean)]) : x;
  const squares = op(graph, 'multiply', [centred, centred]);
  const scale = across(graph, 'add', squares, axes, (row) =>
    op(graph, 'rsqrt', [withScalar(graph, 'add', mean(row), 1 / 64)]),
  );
  return [
    along(graph, 'multiply', op(graph, 'multiply', [centred, scale]), axes),
    ...graph.random.subset([centred], 0.15),
  ];
};

const dense: Step = (graph) => {
  const x = graph.choose(isActivation);
  if (!x) return undefined;
  const [last, rows] = [x.shape.length - 1, volume(x.shape.slice(0, -1))];
  const width = graph.staticSize(Math.min((2 * graph.capacity) / rows, (WORK * graph.capacity) / volume(x.shape)));
  const isTransposed = graph.random.chance(0.4);
  const weights = graph.fresh({ ...x, shape: isTransposed ? [width, x.shape[last]] : [x.shape[last], width] });
  let y = dot(graph, [x, [], [last]], [weights, [], [isTransposed ? 1 : 0]]);
  for (const name of graph.random.subset(['multiply', 'add'])) y = along(graph, name, y, [last]);
  return y;
};

/** Floats times weights that are stored as codes, with a scale and perhaps a zero point for each column and block of rows. */
const dequantisedProduct: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(isActivation);
  const depth = x?.shape.at(-1);
  if (!x || typeof depth !== 'number') return undefined;
  const width = graph.staticSize(Math.min(65, (WORK * graph.capacity) / volume(x.shape)));
  const block = random.pick([depth, ...[8, 16, 32].filter((size) => depth % size === 0)]) || 1;
  const shape = [depth / block, block, width];
  const type = random.pick(graph.types.filter((each) => /^u?i[48]$/.test(each)));
  let weights = convert(graph, graph.fresh({ type, shape }), x.type);
  const perBlock = (values = uniform(0.01, 0.1)): Value =>
    broadcast(graph, graph.fresh({ ...x, shape: [shape[0], width] }, values), shape, [0, 2]);
  if (random.chance(0.5)) weights = op(graph, 'subtract', [weights, perBlock(between(0, 7))]);
  weights = reshape(graph, op(graph, 'multiply', [weights, perBlock()]), [depth, width]);
  return dot(graph, [x, [], [x.shape.length - 1]], [weights, [], [0]]);
};

/** Bytes less their zero points, summed in 32 bits. */
const quantisedProduct: Step = (graph) => {
  const { random } = graph;
  const [rows, depth, width] = graph.sizes(3, WORK * Math.min(graph.capacity, 5000));
  const [lhs, rhs] = [
    [rows, depth],
    [depth, width],
  ].map((shape) => {
    const [type, values] = random.pick([
      ['i8', between(-128, 127)],
      ['ui8', between(0, 255)],
    ] as const);
    const codes = convert(graph, graph.fresh({ type, shape }, values), 'i32');
    if (random.chance(0.4)) return codes;
    return op(graph, 'subtract', [
      codes,
      broadcast(graph, convert(graph, graph.fresh({ type, shape: [] }, values), 'i32'), shape, []),
    ]);
  });
  return withScalar(graph, 'multiply', convert(graph, dot(graph, [lhs, [], [1]], [rhs, [], [0]]), 'f32'), 1 / 4096);
};

function masked(graph: Graph, scores: Value): Value {
  const { random } = graph;
  const hidden = (): Value =>
    splat(graph, scores, random.pick([-Infinity, -10_000, scores.type === 'f16' ? -65_504 : -3e38]));
  const spread = (type: Shaped['type'], axes: number[]): Value =>
    broadcast(graph, graph.fresh({ type, shape: sizesAt(scores, axes) }), scores.shape, axes);
  const causal = (): Value => {
    const [queries, keys] = [2, 3].map((axis) => iota(graph, { ...scores, type: 'i32' }, axis));
    return compare(graph, 'GE', withScalar(graph, 'add', queries, random.pick([0, 0, 3, -1])), keys);
  };
  return random.pick([
    () => scores,
    () => select(graph, causal(), scores, hidden()),
    () =>
      select(
        graph,
        spread(
          'i1',
          random.pick([
            [0, 3],
            [2, 3],
          ]),
        ),
        scores,
        hidden(),
      ),
    () => op(graph, 'add', [scores, select(graph, causal(), splat(graph, scores, 0), hidden())]),
    () =>
      op(graph, 'add', [
        scores,
        spread(
          scores.type,
          random.pick([
            [0, 3],
            [1, 2, 3],
          ]),
        ),
      ]),
  ])();
}

const attention: Step = (graph) => {
  const { random } = graph;
  const type = graph.anyType(isRealFloat);
  const [batch, heads, depth] = [graph.sizes(1, 2)[0], random.between(1, 3), random.pick([1, 4, 5, 8, 16, 17, 32])];
  const longest = Math.min(129, Math.sqrt((2 * WORK * graph.capacity) / volume([batch, heads, depth])));
  const [length] = graph.sizes(1, longest);
  const keyCount = random.chance(0.5)
    ? length
    : graph.sizes(1, Math.max(longest, longest ** 2 / volume([length]) / 4))[0];
  const isSplit = random.chance(0.5);
  const [queries, keys, values] = [length, keyCount, keyCount].map((count) =>
    isSplit
      ? transpose(graph, operand(graph, { type, shape: [batch, count, heads, depth] }), [0, 2, 1, 3])
      : operand(graph, { type, shape: [batch, heads, count, depth] }),
  );
  const scores = withScalar(
    graph,
    random.pick(['multiply', 'divide']),
    dot(graph, [queries, [0, 1], [3]], [keys, [0, 1], [3]]),
    random.pick([0.35, 1, 2]),
  );
  const result = dot(graph, [softmaxOf(graph, masked(graph, scores), [3]), [0, 1], [3]], [values, [0, 1], [2]]);
  return isSplit ? transpose(graph, result, [0, 2, 1, 3]) : result;
};

/** Convolutions with batch norm, a residual and pooling, in either layout. */
const convolutionBlock: Step = (graph) => {
  const { random } = graph;
  const layout = random.pick([
    ['b', '0', '1', 'f'],
    ['b', 'f', '0', '1'],
  ]);
  const [axis, room] = [layout.indexOf('f'), Math.min(33, Math.max(8, graph.capacity / 100))];
  const [batch, height] = [graph.sizes(1, 2)[0], graph.sizes(1, 13)[0]];
  const sizes = {
    b: batch,
    0: height,
    1: random.between(1, 13),
    f: random.chance(0.2) ? 3 : Math.max(1, graph.staticSize(room)),
  };
  let x = operand(graph, {
    type: graph.anyType(isRealFloat),
    shape: layout.map((role) => sizes[role as keyof typeof sizes]),
  });
  for (let count = random.between(1, 2); count > 0; count--) {
    const [input, channels, size] = [x, leastOf(x.shape[axis]), random.pick([1, 3, 3])];
    const groups = random.chance(0.25) ? channels : 1;
    const features = groups > 1 || random.chance(0.4) ? channels : Math.max(1, graph.staticSize(room));
    const window = { ...UNIT_WINDOW, size, low: size >> 1, high: size >> 1, stride: random.pick([1, 1, 1, 2]) };
    const filter = graph.fresh({ ...x, shape: [features, channels / groups, size, size] });
    x = convolve(graph, x, filter, {
      layouts: [layout, ['o', 'i', '0', '1'], layout],
      windows: [window, window],
      groups,
    });
    if (random.chance(0.5)) {
      const statistics = range(4).map((at) =>
        graph.fresh({ ...x, shape: [features] }, at === 3 ? uniform(0.5, 2) : undefined),
      );
      x = op(
        graph,
        'batch_norm_inference',
        [x, ...statistics],
        x,
        `epsilon = 1.0e-3 : f32, feature_index = ${axis} : i64`,
      );
    } else x = along(graph, 'add', x, [axis]);
    if (x.shape.every((each, at) => each === input.shape[at]) && random.chance(0.5)) x = op(graph, 'add', [x, input]);
    if (random.chance(0.6)) x = withScalar(graph, 'maximum', x, 0);
  }
  const pooling = { ...UNIT_WINDOW, size: 3, stride: 2, low: 1, high: 1 };
  if (random.chance(0.7)) return x;
  return reduceWindows(
    graph,
    random.pick(['add', 'maximum']),
    x,
    layout.map((role) => (/\d/.test(role) ? pooling : UNIT_WINDOW)),
  );
};

// prettier-ignore
export const layerSteps: readonly Step[] = [
  softmax, normalisation, dense, dequantisedProduct, quantisedProduct, attention, convolutionBlock,
];
