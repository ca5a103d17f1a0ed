// Steps that move elements to positions that don't depend on data.
import { anyOf } from './accuracy.ts';
import type { Graph, Step } from './graph.ts';
import { range } from './random.ts';
import { derived, isStatic, leastOf, typeText, volume, type Node, type Size } from './tensors.ts';

export const hasAxes = ({ shape }: Node): boolean => shape.length > 0;

function transposed(graph: Graph, x: Node, order: readonly number[]): Node {
  return graph.op('transpose', [x], { ...x, shape: order.map((axis) => x.shape[axis]) }, `, dims = [${order}]`);
}

function reshaped(graph: Graph, x: Node, shape: readonly Size[]): Node {
  if (isStatic(shape) && isStatic(x.shape)) return graph.op('reshape', [x], { ...x, shape });
  return graph.op('dynamic_reshape', [x, graph.shapeTensor(shape)], { ...x, shape });
}

const transpose: Step = (graph) => {
  const x = graph.choose(({ shape }) => shape.length > 1);
  return x && transposed(graph, x, graph.random.shuffle(range(x.shape.length)));
};

const broadcast: Step = (graph) => {
  const x = graph.choose(({ shape }) => shape.length < 4);
  if (!x) return undefined;
  const sizes = [...x.shape, ...graph.sizes(graph.random.between(1, 2), graph.capacity / volume(x.shape))];
  const order = graph.random.shuffle(range(sizes.length));
  const axes = x.shape.map((_, axis) => order.indexOf(axis));
  const shape = order.map((axis) => sizes[axis]);
  return graph.broadcast(x, shape, axes);
};

/** Splits static sizes into factors, perhaps reorders those, and merges some neighbours. */
const reshape: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose();
  if (!x) return undefined;
  const factors = x.shape.flatMap((size): Size[] => {
    if (typeof size !== 'number' || size === 0 || random.chance(0.4)) return [size];
    const factor = random.pick(range(size + 1).filter((each) => size % each === 0));
    return [factor, size / factor];
  });
  const shape: Size[] = random.chance(0.2) ? [1] : [];
  for (const size of random.chance(0.3) ? random.shuffle(factors) : factors) {
    const last = shape.at(-1);
    const merges = last !== undefined && (shape.length > 3 || random.chance(0.4));
    if (merges) shape[shape.length - 1] = derived([last, size], (a, b) => a * b);
    else shape.push(size);
  }
  return reshaped(graph, x, shape);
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
  if (isStatic(x.shape)) {
    return graph.op(
      'slice',
      [x],
      result,
      ` [${spans.map(({ start, limit, stride }) => `${start}:${limit}:${stride}`)}]`,
    );
  }
  const parts = (['start', 'limit', 'stride'] as const).map((part) =>
    graph.shapeTensor(spans.map((span) => span[part])),
  );
  return graph.op('real_dynamic_slice', [x, ...parts], result);
};

const pad: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose((node) => hasAxes(node) && volume(node.shape) <= graph.capacity / 2);
  if (!x) return undefined;
  const padded = random.shuffle(range(x.shape.length)).slice(0, 2);
  const axes = x.shape.map((size, axis) => {
    if (!padded.includes(axis)) return { low: 0, high: 0, interior: 0, size };
    const [low, high] = [0, 1].map(() => random.between(leastOf(size) > 2 ? -1 : 0, 2));
    const interior = random.chance(0.15) ? 1 : 0;
    return { low, high, interior, size: derived([size], (n) => low + n + high + interior * Math.max(n - 1, 0)) };
  });
  const value = graph.random.chance(0.5) ? graph.splat({ ...x, shape: [] }, 0) : graph.operand({ ...x, shape: [] });
  const amounts = (['low', 'high', 'interior'] as const).map(
    (part) => `, ${part} = [${axes.map((each) => each[part])}]`,
  );
  return graph.op(
    'pad',
    [x, value],
    { ...x, ...anyOf(x, value), shape: axes.map(({ size }) => size) },
    amounts.join(''),
  );
};

const concatenate: Step = (graph) => {
  const x = graph.choose((node) => hasAxes(node) && volume(node.shape) <= graph.capacity / 2);
  const axis = graph.random.between(0, Math.max(0, (x?.shape.length ?? 0) - 1));
  const size = x?.shape[axis];
  if (!x || size === undefined) return undefined;
  const others = range(graph.random.between(1, 3)).map(() => {
    return graph.operand({
      ...x,
      shape: x.shape.with(axis, graph.random.chance(0.5) ? size : graph.sizes(1, volume([size]))[0]),
    });
  });
  const parts = graph.random.shuffle([x, ...others]);
  const length = derived(
    parts.map(({ shape }) => shape[axis]),
    (...lengths) => lengths.reduce((a, b) => a + b),
  );
  return graph.op(
    'concatenate',
    parts,
    { ...x, ...anyOf(...parts), shape: x.shape.with(axis, length) },
    `, dim = ${axis}`,
  );
};

const reverse: Step = (graph) => {
  const x = graph.choose(hasAxes);
  const axes = graph.random.subset(range(x?.shape.length ?? 0), 0.6);
  return x && graph.define([x], `stablehlo.reverse ${x.name}, dims = [${axes}] : ${typeText(x)}`);
};

// prettier-ignore
export const movementSteps: readonly Step[] = [
  transpose, transpose, broadcast, reshape, reshape, slice, slice, pad, concatenate, reverse,
];
