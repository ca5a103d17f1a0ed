// Steps that combine elements along axes or in windows, and sorting.
import { integerRange, type Scalar } from '@weft/module-format';
import { range } from '../../random.ts';
import { hasAxes, isBool, isComplex, isFloat, type Shaped, type Value } from '../program.ts';
import { isStatic, leastOf, mayBeEmpty } from '../sizes.ts';
import { anyWindow, UNIT_WINDOW, windowCount, type Window } from '../windows.ts';
import {
  array,
  broadcast,
  canonical,
  combiner,
  compare,
  iota,
  op,
  operand,
  ops,
  otherAxes,
  reduce,
} from './builder.ts';
import { finite, scalarOf, scalarRegion, select, splat, type Graph, type Step } from './builder.ts';
import { isArithmetic, isOrdered, isRealFloat } from './elementwise.ts';

function anyCombiner({ random }: Graph, x: Value): string {
  if (isBool(x)) return random.pick(['and', 'or', 'xor']);
  if (isComplex(x)) return 'add';
  return random.pick(['add', 'add', 'add', 'maximum', 'minimum', ...(isFloat(x) ? [] : ['multiply', 'xor', 'or'])]);
}

function identityOf(name: string, { type }: Shaped): Scalar {
  const [least, greatest] = integerRange(type) ?? [-Infinity, Infinity];
  return { multiply: 1, and: 1, maximum: least, minimum: greatest }[name] ?? 0;
}

/** It may be arbitrary where repeating it changes nothing. But XLA takes it to be the identity, and may leave it out. */
function initialFor(graph: Graph, name: string, x: Value): Value {
  const isArbitrary = !graph.isPortable && !['add', 'multiply', 'xor'].includes(name) && graph.random.chance(0.5);
  return isArbitrary ? graph.fresh(scalarOf(x)) : splat(graph, scalarOf(x), identityOf(name, x));
}

/** Often the last axes, as in real programs. */
export function someAxes({ random }: Graph, { shape }: Shaped): number[] {
  const axes = random.pick([[], random.subset(range(shape.length)), range(shape.length).slice(random.between(0, 2))]);
  return axes.length > 0 ? axes : [shape.length - 1];
}

const isReducible = (x: Shaped): boolean => hasAxes(x) && isArithmetic(x);
const isSortable = (x: Shaped): boolean => hasAxes(x) && isOrdered(x);

const reduction: Step = (graph) => {
  const x = graph.choose(isReducible);
  if (!x) return undefined;
  const [axes, name] = [someAxes(graph, x), anyCombiner(graph, x)];
  const result = reduce(graph, name, x, initialFor(graph, name, x), axes);
  if (graph.random.chance(0.5)) return result;
  return [
    result,
    op(graph, isBool(x) ? 'xor' : 'subtract', [x, broadcast(graph, result, x.shape, otherAxes(x, axes))]),
  ];
};

/** As JAX writes it: a NaN wins, and ties go to the first position, so the order of the reduction doesn't matter. */
const argmax: Step = (graph) => {
  const x = graph.choose(isSortable);
  if (!x) return undefined;
  const axis = graph.random.between(0, x.shape.length - 1);
  const direction = graph.random.pick(['GT', 'LT']);
  const [either, both] = ['or', 'and'].map((name) => (a: Value, b: Value) => op(graph, name, [a, b]));
  const body = scalarRegion(graph, [x.type, 'i32', x.type, 'i32'], ([a, i, b, j]) => {
    const wins = either(compare(graph, direction, a, b), compare(graph, 'NE', a, a));
    const isFirst = either(wins, both(compare(graph, 'EQ', a, b), compare(graph, 'LT', i, j)));
    return [select(graph, wins, a, b), select(graph, isFirst, i, j)];
  });
  const initial = [initialFor(graph, direction === 'GT' ? 'maximum' : 'minimum', x), graph.filled('i32', [], 0)];
  const shape = x.shape.toSpliced(axis, 1);
  const operands = [x, graph.structural(iota(graph, { ...x, type: 'i32' }, axis)), ...initial];
  const results = ops(
    graph,
    'reduce',
    operands,
    [
      { ...x, shape },
      { type: 'i32', shape },
    ],
    array('dimensions', [axis]),
    [body],
  );
  return results.slice(graph.random.between(0, 1));
};

export function paddingText(windows: readonly Window[]): string {
  return `padding = dense<[${windows.map(({ low, high }) => `[${low}, ${high}]`)}]> : tensor<${windows.length}x2xi64>`;
}

export function windowList(name: string, windows: readonly Window[], part: keyof Window): string {
  return array(
    name,
    windows.map((window) => window[part]),
  );
}

function windowsText(windows: readonly Window[]): string {
  return `${windowList('window_dimensions', windows, 'size')}, ${windowList('window_strides', windows, 'stride')}, ${paddingText(windows)}`;
}

export function reduceWindows(graph: Graph, name: string, x: Value, windows: readonly Window[]): Value {
  const dilations = [
    windowList('base_dilations', windows, 'baseDilation'),
    windowList('window_dilations', windows, 'dilation'),
  ];
  const shape = x.shape.map((length, axis) => windowCount(length, windows[axis]));
  const [operands, properties] = [[x, initialFor(graph, name, x)], [windowsText(windows), ...dilations].join(', ')];
  return ops(graph, 'reduce_window', operands, [{ ...x, shape }], properties, [combiner(graph, name, x)])[0];
}

/** Pooling, or a running total as JAX writes it. */
const windowReduction: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(isReducible);
  if (!x) return undefined;
  const isRunning = random.chance(0.3);
  const axes = random.shuffle(range(x.shape.length)).slice(0, isRunning ? 1 : random.pick([2, 2, 3]));
  const windows = x.shape.map((length, axis) => {
    if (length === 0 || !axes.includes(axis)) return UNIT_WINDOW;
    if (!isRunning || typeof length !== 'number' || length > 257) return anyWindow(random, length);
    return { ...UNIT_WINDOW, size: length, [random.pick(['low', 'low', 'high'])]: length - 1 };
  });
  return reduceWindows(graph, anyCombiner(graph, x), x, windows);
};

/** The gradient of max pooling. */
const selectAndScatter: Step = (graph) => {
  const chosen = graph.choose((x) => hasAxes(x) && isRealFloat(x) && isStatic(x.shape) && !mayBeEmpty(x.shape));
  if (!chosen || graph.random.chance(0.5)) return undefined;
  const x = canonical(graph, chosen, 1);
  const windows = x.shape.map((length, axis) => {
    const { size, stride, low } = axis < x.shape.length - 2 ? UNIT_WINDOW : anyWindow(graph.random, length);
    const padding = low > 0 ? (size - 1) >> 1 : 0;
    return { ...UNIT_WINDOW, size: Math.min(size, leastOf(length) + 2 * padding), stride, low: padding, high: padding };
  });
  const source = operand(graph, { ...x, shape: x.shape.map((length, axis) => windowCount(length, windows[axis])) });
  const regions = [
    scalarRegion(graph, [x.type, x.type], ([a, b]) => [compare(graph, 'GE', a, b)]),
    combiner(graph, 'add', x),
  ];
  return ops(
    graph,
    'select_and_scatter',
    [x, source, splat(graph, scalarOf(x), 0)],
    [x],
    windowsText(windows),
    regions,
  );
};

/** A plain comparison is no order where there are NaNs, so its keys have none. */
const sort: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(isSortable);
  if (!x) return undefined;
  const [axis, isTotal] = [random.between(0, x.shape.length - 1), isFloat(x) && random.chance(0.5)];
  const operands = [canonical(graph, x, isTotal ? NaN : 1)];
  if (random.chance(0.5)) operands.push(iota(graph, { ...x, type: 'i32' }, axis));
  if (random.chance(0.3)) operands.push(operand(graph, { ...x, type: graph.anyType() }));
  const types = operands.flatMap(({ type }) => [type, type]);
  const body = scalarRegion(graph, types, ([a, b]) => [compare(graph, random.pick(['LT', 'GT']), a, b, isTotal)]);
  return ops(graph, 'sort', operands, operands, `dimension = ${axis} : i64, is_stable = true`, [body]);
};

const topK: Step = (graph) => {
  const x = graph.choose(
    (value) => isSortable(value) && !isBool(value) && isStatic(value.shape) && !mayBeEmpty(value.shape),
  );
  if (!x) return undefined;
  const length = leastOf(x.shape[x.shape.length - 1]);
  const k = Math.min(length, graph.random.pick([1, 2, 5, 40]));
  const shape = x.shape.with(-1, k);
  return ops(
    graph,
    'chlo.top_k',
    [canonical(graph, x, NaN)],
    [
      { ...x, shape },
      { type: 'i32', shape },
    ],
    `k = ${k} : i64`,
  );
};

const fourierTransform: Step = (graph) => {
  const x = graph.choose(
    (value) => hasAxes(value) && isStatic(value.shape) && !mayBeEmpty(value.shape) && value.type.includes('f32'),
  );
  const length = x?.shape.at(-1);
  if (!x || typeof length !== 'number' || length > 257 || graph.random.chance(0.6)) return undefined;
  const kind = isComplex(x) ? graph.random.pick(['FFT', 'IFFT']) : 'RFFT';
  const shape = isComplex(x) ? x.shape : x.shape.with(-1, (length >> 1) + 1);
  // How far an infinity spreads depends on the method.
  const signal = finite(graph, x);
  return op(
    graph,
    'fft',
    [signal],
    { type: 'complex<f32>', shape },
    `fft_type = #stablehlo<fft_type ${kind}>, ${array('fft_length', [length])}`,
  );
};

// prettier-ignore
export const reductionSteps: readonly Step[] = [
  reduction, reduction, reduction, reduction, argmax, windowReduction, windowReduction, selectAndScatter, sort, topK, fourierTransform,
];
