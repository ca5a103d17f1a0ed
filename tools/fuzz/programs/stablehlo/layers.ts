// Steps that write the layers of networks, which the compiler recognises and gives schedules of their own.
import { range } from '../../random.ts';
import { uniform } from '../distributions.ts';
import { hasAxes, type Shaped, type Value } from '../program.ts';
import { leastOf, sameShape, volume } from '../sizes.ts';
import { UNIT_WINDOW } from '../windows.ts';
import { broadcast, compare, dot, finite, iota, op, operand, otherAxes, reduce, scalarOf, select } from './builder.ts';
import { sizesAt, splat, transpose, withScalar, type Graph, type Step } from './builder.ts';
import { convolve, WORK } from './contractions.ts';
import { isRealFloat } from './elementwise.ts';
import { storedElsewhere } from './movement.ts';
import { reduceWindows, someAxes } from './reductions.ts';

export const isActivation = (x: Shaped): boolean => hasAxes(x) && isRealFloat(x);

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
export function along(graph: Graph, name: string, x: Value, axes: readonly number[]): Value {
  return op(graph, name, [x, broadcast(graph, graph.weights({ ...x, shape: sizesAt(x, axes) }), x.shape, axes)]);
}

const softmax: Step = (graph) => {
  const x = graph.choose(isActivation);
  return x && softmaxOf(graph, x, someAxes(graph, x), graph.random.chance(0.3));
};

/** Layer norm or RMS norm. */
const normalisation: Step = (graph) => {
  const input = graph.choose(isActivation);
  if (!input) return undefined;
  // After a bias or a residual, whose sum later layers need too.
  const x = graph.random.chance(0.5) ? input : op(graph, 'add', [input, operand(graph, input)]);
  const axes = someAxes(graph, x);
  const mean = (row: Value): Value => withScalar(graph, 'divide', row, volume(sizesAt(x, axes)));
  const centred = graph.random.chance(0.7) ? op(graph, 'subtract', [x, across(graph, 'add', x, axes, mean)]) : x;
  const squares = op(graph, 'multiply', [centred, centred]);
  const scale = across(graph, 'add', squares, axes, (row) =>
    op(graph, 'rsqrt', [withScalar(graph, 'add', mean(row), 1 / 64)]),
  );
  return [
    along(graph, 'multiply', op(graph, 'multiply', [centred, scale]), axes),
    ...graph.random.subset([x, centred], 0.4).flatMap((each) => storedElsewhere(graph, each)),
  ];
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
  // Only where keys are many does a kernel look for those that the mask hides.
  const manyKeys = volume([batch, heads, length, depth]) < 1500 ? random.pick([128, 129, 200, 257]) : length;
  const keyCount = random.pick([length, length, manyKeys, graph.sizes(1, longest)[0]]);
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
  const [axis, room] = [layout.indexOf('f'), random.chance(0.1) ? 65 : random.pick([9, 17, 33])];
  const [batch, height] = [graph.sizes(1, 2)[0], graph.sizes(1, 160 / room)[0]];
  const sizes = {
    b: batch,
    0: height,
    1: random.between(1, Math.floor(240 / room)),
    f: random.chance(0.2) ? 3 : Math.max(1, graph.staticSize(room)),
  };
  let x = operand(graph, {
    type: graph.anyType(isRealFloat),
    shape: layout.map((role) => sizes[role as keyof typeof sizes]),
  });
  for (let count = random.between(1, 2); count > 0; count--) {
    const [input, channels, size] = [x, leastOf(x.shape[axis]), random.pick([1, 1, 3, 3, 3, 3, room < 10 ? 5 : 3])];
    const groups = random.chance(0.25) ? channels : 1;
    const features = groups > 1 || random.chance(0.4) ? channels : Math.max(1, graph.staticSize(room));
    const window = { ...UNIT_WINDOW, size, low: size >> 1, high: size >> 1, stride: random.pick([1, 1, 1, 2]) };
    const filter = graph.weights({ ...x, shape: [features, channels / groups, size, size] });
    x = convolve(graph, x, filter, {
      layouts: [layout, ['o', 'i', '0', '1'], layout],
      windows: [window, window],
      groups,
    });
    if (random.chance(0.5)) {
      const statistics = range(4).map((at) =>
        graph.weights({ ...x, shape: [features] }, at === 3 ? uniform(0.5, 2) : undefined),
      );
      x = op(
        graph,
        'batch_norm_inference',
        // XLA scales the mean by itself, which makes NaN of an infinite scale.
        [x, ...statistics.map((each) => (graph.isPortable ? finite(graph, each) : each))],
        x,
        `epsilon = 1.0e-3 : f32, feature_index = ${axis} : i64`,
      );
    } else x = along(graph, 'add', x, [axis]);
    if (sameShape(x.shape, input.shape) && random.chance(0.5)) x = op(graph, 'add', [x, input]);
    if (random.chance(0.6)) x = withScalar(graph, 'maximum', x, 0);
    if (window.stride > 1 || random.chance(0.8)) continue;
    x = op(
      graph,
      'concatenate',
      [input, x],
      { ...x, shape: x.shape.with(axis, channels + features) },
      `dimension = ${axis}`,
    );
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

export const layerSteps: readonly Step[] = [softmax, normalisation, attention, convolutionBlock];
