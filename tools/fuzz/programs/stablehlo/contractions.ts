// Steps that multiply matrices and convolve.
import type { ElementType } from '@weft/module-format';
import { range } from '../../random.ts';
import { hasAxes, isBool, type Shaped, type Value } from '../program.ts';
import { divisorsOf, volume, type Size } from '../sizes.ts';
import { anyWindow, windowCount, type Window } from '../windows.ts';
import { dot, finite, op, operand, sizesAt, type Factor, type Graph, type Step } from './builder.ts';
import { isArithmetic } from './elementwise.ts';
import { paddingText, windowList } from './reductions.ts';

/** The most multiply-adds for each element of a graph's capacity, which keeps the interpreter quick. */
export const WORK = 40;

const WIDER: Partial<Record<ElementType, ElementType>> = {
  f16: 'f32',
  bf16: 'f32',
  i8: 'i32',
  i16: 'i32',
  ui8: 'ui32',
};

const isFactor = (x: Pick<Shaped, 'type'>): boolean => isArithmetic(x) && !isBool(x);

function secondFactor(graph: Graph, x: Value, shape: readonly Size[]): { other: Value; type: ElementType } {
  const other = graph.random.chance(0.6) ? graph.fresh({ ...x, shape }) : operand(graph, { ...x, shape });
  return { other, type: (graph.random.chance(0.5) && WIDER[x.type]) || x.type };
}

const product: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose((value) => hasAxes(value) && isFactor(value));
  if (!x) return undefined;
  const isPlain = random.chance(0.5);
  const axes = isPlain ? range(x.shape.length).reverse() : random.shuffle(range(x.shape.length));
  const summed = axes.splice(0, isPlain ? 1 : random.pick([0, 1, 1, 1, 2]));
  const batch = isPlain ? axes.splice(random.pick([1, Infinity])).reverse() : random.subset(axes, 0.3);
  const free = range(x.shape.length).filter((axis) => !summed.includes(axis) && !batch.includes(axis));
  const largest = Math.max(volume(sizesAt(x, [...batch, ...free])), volume(sizesAt(x, [...batch, ...summed])));
  const room = Math.min((2 * graph.capacity) / largest, (WORK * graph.capacity) / volume(x.shape));
  const sizes = [...sizesAt(x, [...batch, ...summed]), ...graph.sizes(isPlain ? 1 : random.pick([0, 1, 1, 2]), room)];

  const order = random.chance(0.5) ? range(sizes.length) : random.shuffle(range(sizes.length));
  const placesOf = (from: number, count: number): number[] => range(count).map((at) => order.indexOf(from + at));
  const { other, type } = secondFactor(
    graph,
    x,
    order.map((at) => sizes[at]),
  );
  const sides: Factor[] = [
    [x, batch, summed],
    [other, placesOf(0, batch.length), placesOf(batch.length, summed.length)],
  ];
  const [lhs, rhs] = random.chance(0.25) ? sides.reverse() : sides;
  return dot(graph, lhs, rhs, type);
};

/** Each layout lists the roles of a tensor's axes: `b`, `f`, `i`, `o`, and a number for each spatial one. */
export interface Convolution {
  readonly layouts: readonly [image: string[], filter: string[], result: string[]];
  readonly windows: readonly Window[];
  readonly groups: number;
  readonly batchGroups?: number;
  readonly type?: ElementType;
  readonly reversal?: readonly boolean[];
}

export function convolve(graph: Graph, x: Value, filter: Value, convolution: Convolution): Value {
  const { layouts, windows, groups, batchGroups = 1, type = x.type, reversal = windows.map(() => false) } = convolution;
  const sizeOf = (role: string): Size => x.shape[layouts[0].indexOf(role)];
  const batch = sizeOf('b');
  const sizes: Record<string, Size> = {
    b: typeof batch === 'number' ? batch / batchGroups : batch,
    f: filter.shape[layouts[1].indexOf('o')],
  };
  const shape = layouts[2].map((role) => sizes[role] ?? windowCount(sizeOf(role), windows[+role]));
  const properties = [
    `dimension_numbers = #stablehlo.conv<[${layouts[0]}]x[${layouts[1]}]->[${layouts[2]}]>`,
    windowList('window_strides', windows, 'stride'),
    windowList('lhs_dilation', windows, 'baseDilation'),
    windowList('rhs_dilation', windows, 'dilation'),
    paddingText(windows),
    `window_reversal = array<i1: ${reversal}>, batch_group_count = ${batchGroups}, feature_group_count = ${groups}`,
  ];
  // XLA may skip the padding, where the specification multiplies it, and so makes NaN of an infinite weight.
  // It may also multiply each group by zeros for all the others.
  const operands = graph.isPortable
    ? [groups * batchGroups > 1 ? finite(graph, x) : x, finite(graph, filter)]
    : [x, filter];
  return op(graph, 'convolution', operands, { type, shape }, properties.join(', '));
}

function anyImage(graph: Graph): { x: Value; layout: string[] } | undefined {
  const { random } = graph;
  const [batch, height, width] = [graph.sizes(1, 3)[0], random.between(1, 9), random.between(1, 13)];
  const shape = [batch, height, width, graph.staticSize(graph.capacity / volume([batch, height, width]))];
  const isNew = random.chance(0.4);
  const x = isNew
    ? graph.parameter({ type: graph.anyType(isFactor), shape })
    : graph.choose((value) => isFactor(value) && value.shape.length > 2 && value.shape.length < 6);
  if (!x) return undefined;
  const spatial = range(x.shape.length - 2).map(String);
  const layouts = [['b', ...spatial, 'f'], ['b', 'f', ...spatial], random.shuffle(['b', 'f', ...spatial])];
  return { x, layout: layouts[isNew ? 0 : random.between(0, 2)] };
}

const convolution: Step = (graph) => {
  const { random } = graph;
  const { x, layout = [] } = anyImage(graph) ?? {};
  const sizeOf = (role: string): Size => x?.shape[layout.indexOf(role)] ?? 0;
  const [batch, channels] = [sizeOf('b'), sizeOf('f')];
  if (!x || typeof channels !== 'number') return undefined;
  const spatial = range(layout.length - 2).map(String);
  const windows = spatial.map(sizeOf).map((size) => anyWindow(random, size));
  const groups = random.pick([1, 1, 1, channels, random.pick(divisorsOf(channels))]) || 1;
  const batchGroups =
    groups === 1 && typeof batch === 'number' && random.chance(0.1) ? random.pick(divisorsOf(batch)) || 1 : 1;
  const room =
    Math.min(WORK / volume(windows.map(({ size }) => size)), channels / groups) * (graph.capacity / volume(x.shape));
  const features =
    groups * batchGroups * (groups === channels && random.chance(0.6) ? 1 : graph.staticSize(Math.min(room, 33)));

  const filterLayout = random.pick([
    [...spatial, 'i', 'o'],
    ['o', 'i', ...spatial],
    random.shuffle(['o', 'i', ...spatial]),
  ]);
  const filterShape = filterLayout.map((role) => ({ i: channels / groups, o: features })[role] ?? windows[+role].size);
  const { other, type } = secondFactor(graph, x, filterShape);
  const layouts = [layout, filterLayout, random.chance(0.8) ? layout : random.shuffle(layout)] as const;
  return convolve(graph, x, other, {
    layouts,
    windows,
    groups,
    batchGroups,
    type,
    reversal: windows.map(() => random.chance(0.1)),
  });
};

export const contractionSteps: readonly Step[] = [product, product, product, product, convolution, convolution];
