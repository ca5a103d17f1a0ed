// Steps that combine elements along axes or in windows, and sorting.
import { anyOf, INTEGRAL, isFloat, total, type Accuracy } from './accuracy.ts';
import { apply, binary, compare, divide, isExact, isNumeric, select, tame, type Arithmetic } from './arithmetic.ts';
import type { Graph, Step } from './graph.ts';
import { hasAxes } from './movement.ts';
import { range } from './random.ts';
import { derived, isStatic, leastOf, mayBeEmpty, typeText, volume, type Node, type Size } from './tensors.ts';

/** Sums must not overflow an `f16`. */
export const LARGEST_SUM = 2 ** 15;

interface Combination {
  readonly input: Node;
  readonly initial: Node;
  readonly accuracy: Accuracy;
  readonly body: string;
}

function anyCombiner(graph: Graph, x: Node): Arithmetic {
  if (!isNumeric(x)) return graph.random.pick(['and', 'or', 'xor']);
  const onIntegers = isFloat(x.type) ? [] : (['multiply', 'xor', 'or'] as const);
  return graph.random.pick(['add', 'add', 'add', 'maximum', 'minimum', ...onIntegers]);
}

/** How to combine up to `count` elements of `x`. Where repeating it changes nothing, the initial value is arbitrary. */
function combination(graph: Graph, name: Arithmetic, x: Node, count: number): Combination {
  const scalar = { type: x.type, shape: [] };
  const body = graph.scalarRegion([x.type, x.type], ([a, b]) => [binary(graph, name, a, b)]);
  if (name !== 'add' && name !== 'multiply' && name !== 'xor') {
    const initial = graph.fresh(scalar);
    return { input: x, initial, accuracy: anyOf(x, initial), body };
  }
  const input = tame(graph, x, LARGEST_SUM / count);
  return {
    input,
    initial: graph.splat(scalar, Number(name === 'multiply')),
    accuracy: total(x.type, input, count),
    body,
  };
}

function otherAxes(x: Node, axes: readonly number[]): number[] {
  return range(x.shape.length).filter((axis) => !axes.includes(axis));
}

function sizesAt(x: Node, axes: readonly number[]): Size[] {
  return axes.map((axis) => x.shape[axis]);
}

function dimensions(axes: readonly number[]): string {
  return `dimensions = array<i64: ${axes}>`;
}

function reduce(graph: Graph, { input, initial, accuracy, body }: Combination, axes: readonly number[]): Node {
  const result = { ...accuracy, type: input.type, shape: sizesAt(input, otherAxes(input, axes)) };
  return graph.generic('reduce', [input, initial], [result], [dimensions(axes)], [body])[0];
}

function sumOf(graph: Graph, x: Node, axes: readonly number[]): Node {
  return reduce(graph, combination(graph, 'add', x, volume(sizesAt(x, axes))), axes);
}

/** Most often the last axis, as in real programs. */
function someAxes({ random }: Graph, { shape }: Node): number[] {
  const axes = random.chance(0.5) ? [] : random.subset(range(shape.length));
  return axes.length > 0 ? axes : [shape.length - 1];
}

const reduction: Step = (graph) => {
  const x = graph.choose(hasAxes);
  if (!x) return undefined;
  const axes = someAxes(graph, x);
  const result = reduce(graph, combination(graph, anyCombiner(graph, x), x, volume(sizesAt(x, axes))), axes);
  if (graph.random.chance(0.5)) return result;
  return [
    result,
    binary(graph, isNumeric(x) ? 'subtract' : 'xor', x, graph.broadcast(result, x.shape, otherAxes(x, axes))),
  ];
};

/** Sums of long rows of narrow floats would be too vague to divide by. */
const isSmooth = (x: Node): boolean => hasAxes(x) && isFloat(x.type) && !mayBeEmpty(x.shape) && x.error < 1e-3;

const softmax: Step = (graph) => {
  const chosen = graph.choose(isSmooth);
  if (!chosen) return undefined;
  const [x, axes] = [tame(graph, chosen, 8), someAxes(graph, chosen)];
  const spread = (row: Node): Node => graph.broadcast(row, x.shape, otherAxes(x, axes));
  const initial = graph.splat({ ...x, shape: [] }, -8);
  const body = graph.scalarRegion([x.type, x.type], ([a, b]) => [binary(graph, 'maximum', a, b)]);
  const greatest = reduce(graph, { input: x, initial, accuracy: x, body }, axes);
  const weights = apply(graph, 'exponential', binary(graph, 'subtract', x, spread(greatest)), 1, 1);
  // The errors of the weights are relative, and so is that of their sum: it matters as it would in a sum of 1.
  const relative = total(x.type, { ...weights, bound: 1 / 64, error: weights.error / 64 }, 64);
  return divide(graph, weights, spread({ ...sumOf(graph, weights, axes), error: 2 * relative.error }), 1);
};

/** As layer norm, but with an epsilon of 1, and dividing by a power of two. */
const normalise: Step = (graph) => {
  const chosen = graph.choose(isSmooth);
  if (!chosen) return undefined;
  const [x, axes] = [tame(graph, chosen, 2), someAxes(graph, chosen)];
  const spread = (row: Node): Node => graph.broadcast(row, x.shape, otherAxes(x, axes));
  const mean = (y: Node): Node => tame(graph, sumOf(graph, y, axes), y.bound);
  const centred = graph.random.chance(0.7) ? binary(graph, 'subtract', x, spread(mean(x))) : x;
  const variance = mean(binary(graph, 'multiply', centred, centred));
  const scale = apply(graph, 'rsqrt', binary(graph, 'add', variance, graph.splat(variance, 1)), 1, 1);
  const normal = binary(graph, 'multiply', centred, spread(scale));
  const gain = graph.broadcast(graph.fresh({ ...x, shape: sizesAt(x, axes) }), x.shape, axes);
  return [binary(graph, 'multiply', normal, gain), ...graph.random.subset([scale, centred], 0.15)];
};

function positionsAlong(graph: Graph, { shape }: Node, axis: number): Node {
  const result = { ...INTEGRAL, type: 'i32', shape } as const;
  if (isStatic(shape)) return graph.define([result], `stablehlo.iota dim = ${axis} : ${typeText(result)}`)[0];
  return graph.op('dynamic_iota', [graph.shapeTensor(shape)], result, `, dim = ${axis}`);
}

/** Ties go to the first position, so the order of the reduction doesn't matter. */
const argmax: Step = (graph) => {
  const x = graph.choose((node) => hasAxes(node) && isExact(node));
  if (!x) return undefined;
  const axis = graph.random.between(0, x.shape.length - 1);
  const direction = graph.random.pick(['GT', 'LT']);
  const body = graph.scalarRegion([x.type, 'i32', x.type, 'i32'], ([a, i, b, j]) => {
    const [wins, ties] = [compare(graph, direction, a, b), compare(graph, 'EQ', a, b)];
    const isFirst = binary(graph, 'or', wins, binary(graph, 'and', ties, compare(graph, 'LT', i, j)));
    return [select(graph, wins, a, b), select(graph, isFirst, i, j)];
  });
  const initial = [graph.fresh({ ...x, shape: [] }), graph.splat({ type: 'i32', shape: [] }, 0)];
  const shape = x.shape.toSpliced(axis, 1);
  const results = [
    { ...x, ...anyOf(x, initial[0]), shape },
    { ...INTEGRAL, type: 'i32', shape },
  ] as const;
  const operands = [x, positionsAlong(graph, x, axis), ...initial];
  return graph.generic('reduce', operands, results, [dimensions([axis])], [body]).slice(graph.random.between(0, 1));
};

export interface Window {
  readonly size: number;
  readonly stride: number;
  readonly low: number;
  readonly high: number;
  readonly baseDilation: number;
  readonly dilation: number;
}

const UNIT_WINDOW: Window = { size: 1, stride: 1, low: 0, high: 0, baseDilation: 1, dilation: 1 };

export function anyWindow({ random }: Graph, axisSize: Size): Window {
  const length = leastOf(axisSize);
  const size = Math.min(random.pick([1, 2, 3, 3, 3, 5]), length + 1);
  const [low, high] = [0, 1].map(() => random.pick([0, 0, size >> 1, size >> 1, length > 4 ? -1 : 1]));
  const [baseDilation, dilation] = [0, 1].map(() => (length > 4 && random.chance(0.12) ? 2 : 1));
  return { size, stride: random.pick([1, 1, 1, 2, 2, 3]), low, high, baseDilation, dilation };
}

export function windowCount(length: Size, { size, stride, low, high, baseDilation, dilation }: Window): Size {
  return derived([length], (n) => {
    const padded = low + (n === 0 ? 0 : (n - 1) * baseDilation + 1) + high;
    return Math.max(0, Math.floor((padded - ((size - 1) * dilation + 1)) / stride) + 1);
  });
}

/** Pooling, or a running total as JAX writes it. */
const windowReduction: Step = (graph) => {
  const x = graph.choose(hasAxes);
  if (!x) return undefined;
  const isRunning = graph.random.chance(0.3);
  const axes = graph.random.shuffle(range(x.shape.length)).slice(0, isRunning ? 1 : 2);
  const windows = x.shape.map((length, axis) => {
    if (length === 0 || !axes.includes(axis)) return UNIT_WINDOW;
    if (!isRunning || typeof length !== 'number' || length > 65) return anyWindow(graph, length);
    return { ...UNIT_WINDOW, size: length, [graph.random.pick(['low', 'low', 'high'])]: length - 1 };
  });
  const count = volume(windows.map(({ size }) => size));
  const { input, initial, accuracy, body } = combination(graph, anyCombiner(graph, x), x, count);
  const list = (part: keyof Window): string => `array<i64: ${windows.map((window) => window[part])}>`;
  const properties = [
    `window_dimensions = ${list('size')}, window_strides = ${list('stride')}`,
    `base_dilations = ${list('baseDilation')}, window_dilations = ${list('dilation')}`,
    `padding = dense<[${windows.map(({ low, high }) => `[${low}, ${high}]`)}]> : tensor<${windows.length}x2xi64>`,
  ];
  const shape = x.shape.map((length, axis) => windowCount(length, windows[axis]));
  return graph.generic('reduce_window', [input, initial], [{ ...accuracy, type: x.type, shape }], properties, [body]);
};

const sort: Step = (graph) => {
  const x = graph.choose((node) => hasAxes(node) && isExact(node));
  if (!x) return undefined;
  const axis = graph.random.between(0, x.shape.length - 1);
  const operands = [x];
  if (graph.random.chance(0.5)) operands.push(positionsAlong(graph, x, axis));
  if (graph.random.chance(0.3)) operands.push(graph.operand({ type: graph.anyType(), shape: x.shape }));
  const types = operands.flatMap(({ type }) => [type, type]);
  const body = graph.scalarRegion(types, ([a, b]) => [compare(graph, graph.random.pick(['LT', 'GT']), a, b)]);
  return graph.generic('sort', operands, operands, [`dimension = ${axis} : i64`, 'is_stable = true'], [body]);
};

export const reductionSteps: readonly Step[] = [
  reduction,
  reduction,
  reduction,
  softmax,
  normalise,
  argmax,
  windowReduction,
  sort,
];
