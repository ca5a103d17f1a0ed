// Steps that multiply matrices and convolve.
import type { ElementType } from '@weft/module-format';
import { product, total } from './accuracy.ts';
import { isNumeric, tame } from './arithmetic.ts';
import type { Graph, Step } from './graph.ts';
import { hasAxes } from './movement.ts';
import { range } from './random.ts';
import { anyWindow, LARGEST_SUM, windowCount, type Window } from './reductions.ts';
import { typesText, typeText, volume, type Node, type Size } from './tensors.ts';

/** The most multiply-adds for each element of a graph's capacity, which keeps the interpreter quick. */
const WORK = 40;

const WIDER: Partial<Record<ElementType, ElementType>> = {
  f16: 'f32',
  bf16: 'f32',
  i8: 'i32',
  i16: 'i32',
  ui8: 'ui32',
};

/** `x` and a second operand of `shape`, small enough for sums of `count` products, and what those sums are like. */
function factors(graph: Graph, x: Node, shape: readonly Size[], count: number) {
  const other = graph.random.chance(0.6) ? graph.fresh({ ...x, shape }) : graph.operand({ ...x, shape });
  const [a, b] = [x, other].map((node) => tame(graph, node, Math.min(8, Math.sqrt(LARGEST_SUM / count))));
  const type = (graph.random.chance(0.5) && WIDER[x.type]) || x.type;
  return { a, b, sums: { ...total(type, product(a, b), count), type } };
}

const dot: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose((node) => hasAxes(node) && isNumeric(node));
  if (!x) return undefined;
  const isPlain = random.chance(0.5);
  const axes = isPlain ? range(x.shape.length).reverse() : random.shuffle(range(x.shape.length));
  const summed = axes.splice(0, isPlain ? 1 : random.pick([0, 1, 1, 1, 2]));
  const batch = isPlain ? axes.splice(random.pick([1, Infinity])).reverse() : random.subset(axes, 0.3);
  const free = range(x.shape.length).filter((axis) => !summed.includes(axis) && !batch.includes(axis));
  const [batchSizes, summedSizes, freeSizes] = [batch, summed, free].map((list) => list.map((axis) => x.shape[axis]));
  const largest = Math.max(volume([...batchSizes, ...freeSizes]), volume([...batchSizes, ...summedSizes]));
  const room = Math.min((2 * graph.capacity) / largest, (WORK * graph.capacity) / volume(x.shape));
  const newSizes = graph.sizes(isPlain ? 1 : random.pick([0, 1, 1, 2]), room);

  const sizes = [...batchSizes, ...summedSizes, ...newSizes];
  const order = random.chance(0.5) ? range(sizes.length) : random.shuffle(range(sizes.length));
  const placesOf = (from: number, count: number): number[] => range(count).map((at) => order.indexOf(from + at));
  const shape = order.map((at) => sizes[at]);
  const { a, b, sums } = factors(graph, x, shape, volume(summedSizes));
  const sides = [
    { node: a, batch, summed, freeSizes },
    {
      node: b,
      batch: placesOf(0, batch.length),
      summed: placesOf(batch.length, summed.length),
      freeSizes: shape.filter((_, axis) => order[axis] >= batch.length + summed.length),
    },
  ];
  const [lhs, rhs] = random.chance(0.25) ? sides.reverse() : sides;
  const result = { ...sums, shape: [...batchSizes, ...lhs.freeSizes, ...rhs.freeSizes] };
  const batching = batch.length > 0 ? `, batching_dims = [${lhs.batch}] x [${rhs.batch}]` : '';
  const contracting = `, contracting_dims = [${lhs.summed}] x [${rhs.summed}]`;
  return graph.op('dot_general', [lhs.node, rhs.node], result, batching + contracting);
};

/** An image to convolve, with the roles of its axes: `b`, `f`, and a number for each spatial one. */
function image(graph: Graph): { x: Node; layout: string[] } | undefined {
  const { random } = graph;
  const isImage = (node: Node): boolean => isNumeric(node) && node.shape.length > 2 && node.shape.length < 6;
  const [batch, height, width] = [graph.sizes(1, 3)[0], random.between(1, 9), random.between(1, 13)];
  const shape = [batch, height, width, graph.staticSize(graph.capacity / volume([batch, height, width]))];
  const isNew = random.chance(0.4);
  const x = isNew
    ? graph.parameter({ type: random.chance(0.7) ? 'f32' : graph.anyType(), shape })
    : graph.choose(isImage);
  if (!x || !isNumeric(x)) return undefined;
  const spatial = range(x.shape.length - 2).map(String);
  const layouts = [['b', ...spatial, 'f'], ['b', 'f', ...spatial], random.shuffle(['b', 'f', ...spatial])];
  return { x, layout: layouts[isNew ? 0 : random.between(0, 2)] };
}

const convolution: Step = (graph) => {
  const { random } = graph;
  const { x, layout = [] } = image(graph) ?? {};
  const sizeOf = (role: string): Size => x?.shape[layout.indexOf(role)] ?? 0;
  const channels = sizeOf('f');
  if (!x || typeof channels !== 'number') return undefined;
  const spatial = range(layout.length - 2).map(String);
  const windows = spatial.map(sizeOf).map((size) => anyWindow(graph, size));
  const divisors = range(channels + 1).filter((each) => channels % each === 0);
  const groups = random.pick([1, 1, 1, channels, random.pick(divisors)]) || 1;
  const taps = volume(windows.map(({ size }) => size));
  const room = Math.min(WORK / taps, channels / groups) * (graph.capacity / volume(x.shape));
  const features = groups * (groups === channels && random.chance(0.6) ? 1 : graph.staticSize(Math.min(room, 33)));

  const filterLayout = random.pick([
    [...spatial, 'i', 'o'],
    ['o', 'i', ...spatial],
    random.shuffle(['o', 'i', ...spatial]),
  ]);
  const filterShape = filterLayout.map((role) => ({ i: channels / groups, o: features })[role] ?? windows[+role].size);
  const { a, b, sums } = factors(graph, x, filterShape, (taps * channels) / groups);
  const resultLayout = random.chance(0.8) ? layout : random.shuffle(layout);
  const shape = resultLayout.map(
    (role) => ({ b: sizeOf('b'), f: features })[role] ?? windowCount(sizeOf(role), windows[+role]),
  );
  const list = (part: keyof Window): string => `[${windows.map((window) => window[part])}]`;
  const window = [
    `stride = ${list('stride')}, pad = [${windows.map(({ low, high }) => `[${low}, ${high}]`)}]`,
    `lhs_dilate = ${list('baseDilation')}, rhs_dilate = ${list('dilation')}`,
    `reverse = [${windows.map(() => random.chance(0.1))}]`,
  ];
  return graph.define(
    [{ ...sums, shape }],
    `stablehlo.convolution(${a.name}, ${b.name}) dim_numbers = [${layout}]x[${filterLayout}]->[${resultLayout}], ` +
      `window = {${window.join(', ')}} {batch_group_count = 1 : i64, feature_group_count = ${groups} : i64} : ` +
      `(${typesText([a, b])}) -> ${typeText({ ...sums, shape })}`,
  );
};

export const contractionSteps: readonly Step[] = [dot, dot, dot, dot, convolution, convolution];
