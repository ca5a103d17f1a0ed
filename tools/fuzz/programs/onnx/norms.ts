// Steps that normalise.
import { range } from '../../random.ts';
import { between, uniform } from '../distributions.ts';
import { hasAxes, type Shaped, type Value } from '../program.ts';
import { divisorsOf, mayBeEmpty, volume, type Size } from '../sizes.ts';
import {
  anyAxis,
  apply,
  floatOption,
  hasElements,
  maybe,
  ofRank,
  op,
  ops,
  option,
  reals,
  spelled,
  tamed,
} from './builder.ts';
import type { Graph, Step } from './builder.ts';
import { reduce } from './reductions.ts';

const epsilonOf = (graph: Graph) => ({ epsilon: floatOption(graph, [1e-6, 1e-3, 0.25]) });

/** onnxruntime takes some variances as a difference of squares, which a large or an even row spoils. */
function rowsOf(graph: Graph, leastRank: number, suits = (_: Shaped) => true): Value | undefined {
  const x = graph.choose(
    (each) => reals(graph)(each) && each.shape.length >= leastRank && hasElements(graph, each) && suits(each),
  );
  return x && tamed(graph, x, 100);
}

function parameters(graph: Graph, { type }: Shaped, shape: readonly Size[], count: number): Value[] {
  return range(count).map(() => tamed(graph, graph.fresh({ type, shape })));
}

export function batchNorm(graph: Graph, x: Value): Value {
  const channels = { ...x, shape: [x.shape[1]] };
  const inputs = [x, ...parameters(graph, x, channels.shape, 3), graph.fresh(channels, uniform(0.25, 2))];
  return op(graph, 'BatchNormalization', inputs, x, epsilonOf(graph));
}

const trainingNorm: Step = (graph) => {
  const x =
    graph.opset >= 14 && graph.random.chance(0.4) ? rowsOf(graph, 2, ({ shape }) => !mayBeEmpty(shape)) : undefined;
  if (!x) return undefined;
  const channels = { ...x, shape: [x.shape[1]] };
  const attributes = { epsilon: { float: 0.25 }, momentum: floatOption(graph, [0.5]), training_mode: true };
  return ops(
    graph,
    'BatchNormalization',
    [x, ...parameters(graph, x, channels.shape, 4)],
    [x, channels, channels],
    attributes,
  );
};

const channelNorm: Step = (graph) => {
  const { random } = graph;
  const x = rowsOf(graph, 2);
  if (!x || x.shape.length < 3 || random.chance(0.3)) return x && batchNorm(graph, x);
  const channels = x.shape[1];
  const inputs = [x, ...parameters(graph, x, [channels], 2)];
  if (graph.opset < 21 || typeof channels !== 'number' || random.chance(0.3))
    return op(graph, 'InstanceNormalization', inputs, x, epsilonOf(graph));
  return op(graph, 'GroupNormalization', inputs, x, {
    ...epsilonOf(graph),
    num_groups: random.pick(divisorsOf(channels)),
  });
};

const rowNorm: Step = (graph) => {
  const { random, opset } = graph;
  const x = rowsOf(graph, 1);
  if (!x) return undefined;
  const at = random.chance(0.7) ? x.shape.length - 1 : anyAxis(graph, x);
  const attributes = { ...epsilonOf(graph), axis: spelled(graph, at, x.shape.length) };
  const [scale, bias] = parameters(
    graph,
    x,
    opset >= 17 && random.chance(0.2) ? graph.broadcastable(x.shape) : x.shape.slice(at),
    2,
  );
  if (opset < 17 || random.chance(0.3))
    return op(graph, opset >= 23 ? 'RMSNormalization' : 'SimplifiedLayerNormalization', [x, scale], x, attributes);
  const statistic: Shaped = { type: 'f32', shape: x.shape.map((size, axis) => (axis < at ? size : 1)) };
  const results = [x, statistic, statistic].slice(0, random.pick([1, 1, 2, 3]));
  return ops(graph, 'LayerNormalization', [x, scale, maybe(graph, () => bias)], results, attributes);
};

const skipNorm: Step = (graph) => {
  const x = ofRank(graph, 3, (each) => ['f16', 'f32'].includes(each.type));
  if (!x) return undefined;
  const [scale, ...others] = parameters(graph, x, x.shape.slice(2), graph.random.between(1, 3));
  const name =
    others.length < 2 && graph.random.chance(0.5) ? 'SkipSimplifiedLayerNormalization' : 'SkipLayerNormalization';
  const inputs = [tamed(graph, x, 100), tamed(graph, graph.operand(x), 100), scale, ...others];
  return op(graph, `com.microsoft.${name}`, inputs, x, { epsilon: { float: graph.random.pick([1e-5, 0.01]) } });
};

const embedding: Step = (graph) => {
  const { random } = graph;
  const [shape, width] = [graph.sizes(2, 20), graph.staticSize(33)];
  if (random.chance(0.6) || mayBeEmpty([...shape, width])) return undefined;
  const ids = (count: number): Value => graph.fresh({ type: 'i32', shape }, between(0, count - 1));
  const floats = (...sizes: number[]): Value => graph.fresh({ type: 'f32', shape: [...sizes, width] }, uniform(-1, 1));
  const segments = maybe(graph, () => floats(2));
  const tables = [floats(5), floats(volume([shape[1]]) + 1), segments];
  const inputs = [ids(5), segments && ids(2), ...tables, floats(), floats(), maybe(graph, () => ids(2))];
  const results: Shaped[] = [
    { type: 'f32', shape: [...shape, width] },
    { type: 'i32', shape: [shape[0]] },
  ];
  return ops(graph, 'com.microsoft.EmbedLayerNormalization', inputs, results, { epsilon: { float: 1e-3 } });
};

/** As exporters write them, since the compiler recognises some. */
const writtenOut: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose((each) => reals(graph, 'f64')(each) && hasAxes(each) && !mayBeEmpty(each.shape));
  if (!x) return undefined;
  const mean = (y: Value): Value => reduce(graph, 'ReduceMean', y, [x.shape.length - 1]);
  const centred = random.chance(0.6) ? apply(graph, 'Sub', x, mean(x)) : x;
  const squares = random.chance(0.7) ? apply(graph, 'Pow', centred, 2) : apply(graph, 'Mul', centred, centred);
  const deviation = apply(graph, 'Sqrt', apply(graph, 'Add', mean(squares), random.pick([1e-5, 1e-3])));
  const norm = random.chance(0.6)
    ? apply(graph, 'Div', centred, deviation)
    : apply(graph, 'Mul', centred, apply(graph, 'Reciprocal', deviation));
  const [scale, bias] = range(2).map(() => graph.fresh({ ...x, shape: x.shape.slice(-1) }));
  const scaled = apply(graph, 'Mul', norm, scale);
  return centred === x ? scaled : apply(graph, 'Add', scaled, bias);
};

const unitNorm: Step = (graph) => {
  const x = rowsOf(graph, 1);
  if (!x) return undefined;
  const axis = anyAxis(graph, x);
  if (x.type === 'f32' && volume([x.shape[axis]]) > 8 && typeof x.shape[axis] === 'number' && !graph.isPortable)
    return op(graph, 'MeanVarianceNormalization', [x], x, { axes: [axis] });
  return op(graph, 'LpNormalization', [x], x, { axis: spelled(graph, axis, x.shape.length), p: option(graph, [1, 2]) });
};

export const normSteps: readonly Step[] = [
  trainingNorm,
  channelNorm,
  rowNorm,
  skipNorm,
  embedding,
  writtenOut,
  unitNorm,
];
