// Steps that are whole layers: softmax, norms, attention and losses.
import { between, uniform } from '../distributions.ts';
import { hasAxes, isFloat, type Value } from '../program.ts';
import { divisorsOf, leastOf, productOf, volume, type Size } from '../sizes.ts';
import {
  anyAxis,
  apply,
  aten,
  atens,
  dtype,
  finite,
  float,
  hasElements,
  ofRank,
  on,
  optional,
  reshaping,
} from './builder.ts';
import type { Given, Graph, Step } from './builder.ts';

function parameter(graph: Graph, { type }: Value, shape: readonly Size[]): Value | null {
  return graph.random.chance(0.75) ? finite(graph, graph.fresh({ type, shape })) : null;
}

const anyEpsilon = ({ random }: Graph): number => random.pick([1e-5, 1e-3, 0.1]);

const softmax = on([isFloat], (graph, x) => {
  const { random } = graph;
  const [, dim] = anyAxis(graph, x.shape.length);
  if (random.chance(0.5)) return apply(graph, random.pick(['_softmax', '_log_softmax']), x, dim, false);
  const type = optional(graph, () => graph.anyType(isFloat));
  const name = random.pick(['softmax.int', 'log_softmax.int', '_safe_softmax']);
  return aten(graph, name, [x, dim, dtype(type)], { type: type ?? x.type, shape: x.shape });
});

const layerNorm = on([isFloat, hasAxes, hasElements], (graph, x) => {
  const { random } = graph;
  const kept = random.chance(0.7) ? x.shape.length - 1 : anyAxis(graph, x.shape.length)[0];
  const [shape, epsilon] = [x.shape.slice(kept), anyEpsilon(graph)];
  const weight = parameter(graph, x, shape);
  if (random.chance(0.3))
    return apply(
      graph,
      'rms_norm',
      x,
      shape,
      weight,
      optional(graph, () => epsilon),
    );
  const args = [shape, weight, parameter(graph, x, shape), epsilon];
  if (random.chance(0.5)) return apply(graph, 'layer_norm', x, ...args, false);
  const statistic = { type: x.type, shape: x.shape.map((size, axis) => (axis < kept ? size : 1)) };
  return atens(graph, 'native_layer_norm', [finite(graph, x), ...args], [x, statistic, statistic]).slice(
    0,
    random.pick([1, 3]),
  );
});

const channelNorm = on([isFloat, ofRank(2), hasElements], (graph, source) => {
  const [{ random }, x] = [graph, finite(graph, source)];
  const [batch, channels, ...image] = x.shape;
  const [affine, epsilon] = [[0, 1].map(() => parameter(graph, x, [channels])), anyEpsilon(graph)];
  if (typeof channels === 'number' && random.chance(0.4)) {
    const groups = random.pick(divisorsOf(channels));
    if (random.chance(0.5)) return apply(graph, 'group_norm', x, groups, ...affine, epsilon, false);
    const statistic = { type: x.type, shape: [batch, groups] };
    const args = [
      graph.structural(apply(graph, 'clone', x, 0)),
      ...affine,
      batch,
      channels,
      productOf(image),
      groups,
      epsilon,
    ];
    return atens(graph, 'native_group_norm', args, [x, statistic, statistic]).slice(0, random.pick([1, 3]));
  }
  if (leastOf(productOf(image)) > 1 && random.chance(0.4))
    return apply(
      graph,
      random.pick(['instance_norm', 'batch_norm']),
      x,
      ...affine,
      null,
      null,
      true,
      0.1,
      epsilon,
      false,
    );
  const running = [undefined, uniform(0.25, 2)].map((values) =>
    finite(graph, graph.fresh({ type: x.type, shape: [channels] }, values)),
  );
  if (random.chance(0.5)) return apply(graph, 'batch_norm', x, ...affine, ...running, false, 0.1, epsilon, false);
  const unsaved = { type: x.type, shape: [0] };
  return atens(
    graph,
    '_native_batch_norm_legit_no_training',
    [x, ...affine, ...running, 0.1, epsilon],
    [x, unsaved, unsaved],
  )[0];
});

const gated = on([isFloat, ofRank(2)], (graph, x) => {
  const [axis, dim] = anyAxis(graph, x.shape.length);
  const size = x.shape[axis];
  if (typeof size === 'number' && size % 2 === 0)
    return reshaping(graph, 'glu', x, [dim], x.shape.with(axis, size / 2));
  return apply(graph, 'prelu', x, graph.fresh({ type: x.type, shape: [graph.random.pick([1, x.shape[1]])] }));
});

const attention = on([isFloat, ofRank(2, 4), hasElements], (graph, q) => {
  const { random } = graph;
  const [batch, [rows, depth]] = [q.shape.slice(0, -2), q.shape.slice(-2)];
  const heads = batch.at(-1);
  const isGrouped = typeof heads === 'number' && random.chance(0.4);
  const shared = isGrouped ? batch.with(-1, random.pick(divisorsOf(heads))) : batch;
  const [length, width] = [
    random.chance(0.4) ? rows : graph.sizes(1, 33)[0],
    random.chance(0.7) ? depth : random.between(1, 9),
  ];
  if (leastOf(length) === 0 || volume([...q.shape, length]) > 20 * graph.capacity) return undefined;
  const [k, v] = [depth, width].map((size) =>
    finite(graph, graph.operand({ type: q.type, shape: [...shared, length, size] })),
  );
  const isCausal = random.chance(0.3);
  const masked = {
    type: random.pick([q.type, 'i1'] as const),
    shape: [...graph.broadcastable(batch), random.pick([rows, rows, 1]), length],
  };
  const mask = isCausal ? null : optional(graph, () => finite(graph, graph.operand(masked), -Infinity));
  const args = [k, v, mask, float(0), isCausal, random.pick([null, null, 0.25, float(1)]), isGrouped];
  return reshaping(graph, 'scaled_dot_product_attention', finite(graph, q), args, [...batch, rows, width]);
});

/** The reductions of a loss are none, the mean and the sum. */
function loss(graph: Graph, name: string, x: Value, before: Given[], after: Given[], shape = x.shape): Value {
  const reduction = graph.random.between(0, 2);
  return reshaping(graph, name, x, [...before, reduction, ...after], reduction === 0 ? shape : []);
}

const elementLoss = on([isFloat], (graph, x) => {
  const { random } = graph;
  const name = random.pick(['mse_loss', 'l1_loss', 'huber_loss', 'smooth_l1_loss', 'kl_div', 'binary_cross_entropy']);
  if (name.endsWith('loss'))
    return loss(graph, name, x, [graph.operand(x)], /huber|smooth/.test(name) ? [float(random.pick([1, 0.5]))] : []);
  const target = graph.fresh(x, (source) => source.between(0, 4) / 4);
  if (name === 'kl_div') return loss(graph, name, x, [target], [random.chance(0.3)]);
  return loss(
    graph,
    `${name}_with_logits`,
    x,
    [target, ...[0, 1].map(() => parameter(graph, x, x.shape.slice(-1)))],
    [],
  );
});

const classLoss = on([isFloat, ofRank(2, 4), hasElements], (graph, x) => {
  const { random } = graph;
  const shape = x.shape.toSpliced(1, 1);
  const target = graph.fresh({ type: 'i64', shape }, between(0, leastOf(x.shape[1]) - 1));
  const weight = optional(graph, () => graph.fresh({ type: x.type, shape: [x.shape[1]] }, uniform(0.5, 2)));
  const ignored = random.pick([-100, -100, 1]);
  if (random.chance(0.4)) return loss(graph, 'nll_loss_nd', x, [target, weight], [ignored], shape);
  return loss(graph, 'cross_entropy_loss', x, [target, weight], [ignored, float(random.pick([0, 0, 0.1]))], shape);
});

const similarity = on([isFloat, hasAxes], (graph, x) => {
  const [axis, dim] = anyAxis(graph, x.shape.length);
  return reshaping(graph, 'cosine_similarity', x, [graph.operand(x), dim, 1e-3], x.shape.toSpliced(axis, 1));
});

// prettier-ignore
export const layerSteps: readonly Step[] = [
  softmax, softmax, layerNorm, layerNorm, channelNorm, channelNorm, gated, attention, attention, elementLoss, classLoss, similarity,
];
