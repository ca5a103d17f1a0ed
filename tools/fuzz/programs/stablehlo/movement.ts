// Steps that move elements to positions that don't depend on data.
import { range } from '../../random.ts';
import { hasAxes, type Shaped, type Value } from '../program.ts';
import { derived, isStatic, leastOf, regrouped, sumOf, volume } from '../sizes.ts';
import {
  array,
  broadcast,
  op,
  operand,
  reshape,
  scalarOf,
  shapeTensor,
  splat,
  transpose,
  type Graph,
  type Step,
} from './builder.ts';

const transposition: Step = (graph) => {
  const x = graph.choose(({ shape }) => shape.length > 1);
  return x && transpose(graph, x, graph.random.shuffle(range(x.shape.length)));
};

const expansion: Step = (graph) => {
  const x = graph.choose(({ shape }) => shape.length < 4);
  if (!x) return undefined;
  const sizes = [...x.shape, ...graph.sizes(graph.random.between(1, 2), graph.capacity / volume(x.shape))];
  const order = graph.random.shuffle(range(sizes.length));
  return broadcast(
    graph,
    x,
    order.map((axis) => sizes[axis]),
    x.shape.map((_, axis) => order.indexOf(axis)),
  );
};

const regrouping: Step = (graph) => {
  const x = graph.choose();
  return x && reshape(graph, x, regrouped(graph.random, x.shape));
};

const slice: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(hasAxes);
  if (!x) return undefined;
  const spans = x.shape.map((size) => {
    if (random.chance(0.5)) return { start: 0, limit: size, stride: 1, size };
    const least = leastOf(size);
    const [start, stride] = [random.between(0, least >> 1), random.pick([1, 1, 1, 2, 3])];
    const limit = random.chance(0.3) ? size : random.between(Math.min(start + 1, least), least);
    return { start, limit, stride, size: derived([limit], (end) => Math.ceil((end - start) / stride)) };
  });
  const result = { ...x, shape: spans.map(({ size }) => size) };
  const [starts, strides] = [spans.map(({ start }) => start), spans.map(({ stride }) => stride)];
  const limits = spans.map(({ limit }) => limit);
  if (!isStatic(x.shape) || !isStatic(limits)) {
    return op(
      graph,
      'real_dynamic_slice',
      [x, ...[starts, limits, strides].map((part) => shapeTensor(graph, part))],
      result,
    );
  }
  return op(
    graph,
    'slice',
    [x],
    result,
    `${[array('start_indices', starts), array('limit_indices', limits), array('strides', strides)]}`,
  );
};

const hasRoom =
  (graph: Graph) =>
  (x: Shaped): boolean =>
    hasAxes(x) && volume(x.shape) <= graph.capacity / 2;

const pad: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(hasRoom(graph));
  if (!x) return undefined;
  const padded = random.shuffle(range(x.shape.length)).slice(0, 2);
  const axes = x.shape.map((size, axis) => {
    if (!padded.includes(axis)) return { low: 0, high: 0, interior: 0, size };
    const [low, high] = [0, 1].map(() => random.between(leastOf(size) > 2 ? -1 : 0, 2));
    const interior = random.chance(0.15) ? 1 : 0;
    return { low, high, interior, size: derived([size], (n) => low + n + high + interior * Math.max(n - 1, 0)) };
  });
  const value = random.chance(0.5) ? splat(graph, scalarOf(x), 0) : graph.operand(scalarOf(x));
  const amounts = [
    array(
      'edge_padding_low',
      axes.map(({ low }) => low),
    ),
    array(
      'edge_padding_high',
      axes.map(({ high }) => high),
    ),
    array(
      'interior_padding',
      axes.map(({ interior }) => interior),
    ),
  ];
  return op(graph, 'pad', [x, value], { ...x, shape: axes.map(({ size }) => size) }, amounts.join(', '));
};

const concatenate: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(hasRoom(graph));
  if (!x) return undefined;
  const axis = random.between(0, x.shape.length - 1);
  const anyLength = () => (random.chance(0.5) ? x.shape[axis] : graph.sizes(1, volume([x.shape[axis]]))[0]);
  const others = range(random.pick([1, 1, 2, 3, 9])).map(() =>
    operand(graph, { ...x, shape: x.shape.with(axis, anyLength()) }),
  );
  const parts = random.shuffle([x, ...others]);
  const length = sumOf(parts.map(({ shape }) => shape[axis]));
  return op(graph, 'concatenate', parts, { ...x, shape: x.shape.with(axis, length) }, `dimension = ${axis}`);
};

const reverse: Step = (graph) => {
  const x = graph.choose(hasAxes);
  return x && op(graph, 'reverse', [x], x, array('dimensions', graph.random.subset(range(x.shape.length), 0.6)));
};

/** A second use of `x`, which may have its kernel store it in another order, or in part of a larger tensor. */
export function storedElsewhere(graph: Graph, x: Value): Value[] {
  const { pool } = graph;
  graph.pool = [x];
  const stored = graph.random.pick([pad, concatenate, concatenate, transposition, () => x])(graph);
  graph.pool = pool;
  return [stored ?? x].flat();
}

const barrier: Step = (graph) => {
  const x = graph.random.chance(0.3) ? graph.choose() : undefined;
  return x && op(graph, 'optimization_barrier', [x]);
};

// prettier-ignore
export const movementSteps: readonly Step[] = [
  transposition, transposition, expansion, regrouping, regrouping, slice, slice, pad, concatenate, reverse, barrier,
];
