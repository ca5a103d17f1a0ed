// What ONNX's steps build with: nodes, constants, lists of sizes and axes, and the types that operators take.
import type { AttributeValue } from '@weft/input-onnx/testing';
import { elementWidth, tensorFromValues, type ElementType, type Scalar } from '@weft/module-format';
import { range } from '../../random.ts';
import type { Graph as AnyGraph } from '../graph.ts';
import { isBool, isFloat, isInteger, isNumber, type Block, type Shaped, type Value } from '../program.ts';
import { CALLS, isStatic, mayBeEmpty, sizesIn, volume, type Size } from '../sizes.ts';

/** One that is undefined is left to its default. */
export type Attributes = Readonly<Record<string, AttributeValue | boolean | undefined>>;

export interface Node {
  readonly opset: number;
  /** The positions of the optional inputs that are left out before the last. */
  readonly omitted?: readonly number[];
  readonly attributes?: Attributes;
}

export type Graph = AnyGraph<Node> & { readonly opset: number };
export type Step = (graph: Graph) => Value | readonly Value[] | undefined;

type Inputs = readonly (Value | undefined)[];

export const words = (text: string): string[] => text.match(/\S+/g) ?? [];

export function ops(
  graph: Graph,
  name: string,
  inputs: Inputs,
  results: readonly Shaped[],
  attributes?: Attributes,
  regions?: readonly Block<Node>[],
): Value[] {
  const gaps = range(inputs.findLastIndex(Boolean) + 1).filter((at) => !inputs[at]);
  const detail = { opset: graph.opset, omitted: gaps.length > 0 ? gaps : undefined, attributes };
  const operands = inputs.filter((input) => input !== undefined);
  return graph.add(name, operands, results, detail, regions);
}

export function op(graph: Graph, name: string, inputs: Inputs, result: Shaped, attributes?: Attributes): Value {
  return ops(graph, name, inputs, [result], attributes)[0];
}

/** An operator whose result is like its first input. A number is a constant of that type. */
export function apply(graph: Graph, name: string, x: Value, ...others: readonly (Value | number)[]): Value {
  const operands = others.map((each) => (typeof each === 'number' ? scalar(graph, x.type, each) : each));
  return op(graph, name, [x, ...operands], x);
}

/** Half of the time, and never before the opset `since`. */
export function maybe<Item>(graph: Graph, make: () => Item, since = 0): Item | undefined {
  return graph.opset >= since && graph.random.chance(0.5) ? make() : undefined;
}

/** An attribute that is one of `choices`, or is left out. */
export function option<const Item>(graph: Graph, choices: readonly Item[], since = 0): Item | undefined {
  return maybe(graph, () => graph.random.pick(choices), since);
}

export function floatOption(graph: Graph, choices: readonly number[]): { float: number } | undefined {
  return maybe(graph, () => ({ float: graph.random.pick(choices) }));
}

export function flag(graph: Graph, since = 0): boolean | undefined {
  return graph.opset >= since ? graph.random.pick([undefined, undefined, false, true, true]) : undefined;
}

export function anyAxis(graph: Graph, { shape }: Shaped): number {
  return graph.random.between(0, shape.length - 1);
}

/** From opset 11, an axis may count from the end. */
export function spelled(graph: Graph, axis: number, rank: number): number {
  return graph.opset >= 11 && graph.random.chance(0.4) ? axis - rank : axis;
}

export function scalar(graph: Graph, type: ElementType, value: Scalar): Value {
  return graph.filled(type, [], value);
}

/** A list that decides a shape. One that `isLate` is an argument, so that the compiler can't see it. */
export function list(
  graph: Graph,
  items: readonly (number | bigint)[],
  type: ElementType = 'i64',
  isLate = false,
): Value {
  if (!isLate) return graph.structural(graph.constant(tensorFromValues(type, [items.length], [...items])));
  let count = 0;
  return graph.structural(graph.parameter({ type, shape: [items.length] }, () => items[count++ % items.length]));
}

/** What the compiler knows of a shape that a late list decides. A size of 1 in it must not be made to broadcast. */
export function blurred(shape: readonly Size[], isLate = true): readonly Size[] {
  return isLate ? shape.map((size) => ({ byCall: range(CALLS).map((call) => sizesIn([size], call)[0]) })) : shape;
}

/** A size that depends on the data. It may be 0, and is too large for later steps to build on. */
export function unknownSize(): Size {
  return { byCall: range(CALLS).map((call) => (call === 0 ? 0 : Infinity)) };
}

/** The sizes as a tensor, computed in one of the ways that exporters have. */
export function sizeList(graph: Graph, shape: readonly Size[]): Value {
  if (isStatic(shape)) return list(graph, shape);
  const sizes = (name: string, inputs: Inputs, own: number[], attributes?: Attributes): Value =>
    graph.structural(op(graph, name, inputs, { type: 'i64', shape: own }, attributes));
  const parts = shape.map((size) => {
    if (typeof size === 'number') return list(graph, [size]);
    const { source, axis } = graph.sourceOf(size);
    const rank = source.shape.length;
    if (graph.opset >= 15 && graph.random.chance(0.3))
      return sizes('Shape', [source], [1], { start: spelled(graph, axis, rank), end: axis + 1 });
    const whole = sizes('Shape', [source], [rank]);
    if (graph.random.chance(0.4)) return sizes('Gather', [whole, list(graph, [spelled(graph, axis, rank)])], [1]);
    const single = sizes('Gather', [whole, graph.structural(scalar(graph, 'i64', axis))], []);
    return graph.structural(withAxes(graph, 'Unsqueeze', single, [1], [0]));
  });
  return sizes('Concat', parts, [shape.length], { axis: 0 });
}

/** An operator whose axes are an attribute before the opset `since`, and an input from then on. */
export function withAxes(
  graph: Graph,
  name: string,
  x: Value,
  shape: readonly Size[],
  axes: number[] | undefined,
  { since = 13, attributes = {} }: { since?: number; attributes?: Attributes } = {},
): Value {
  if (graph.opset < since) return op(graph, name, [x], { ...x, shape }, { ...attributes, axes });
  return op(graph, name, [x, axes && list(graph, axes)], { ...x, shape }, attributes);
}

export function transpose(graph: Graph, x: Value, perm: number[]): Value {
  return op(graph, 'Transpose', [x], { ...x, shape: perm.map((axis) => x.shape[axis]) }, { perm });
}

/** A size for a new axis, such that `others` times it is no more work than a program should take. */
export function affordable(graph: Graph, others: readonly Size[], most = 33): number {
  return Math.max(1, graph.staticSize(Math.min(most, (12 * graph.capacity) / volume(others))));
}

type Typed = Pick<Shaped, 'type'>;
export type TypeTest = (x: Typed) => boolean;

export const isReal: TypeTest = (x) => isFloat(x) && elementWidth(x.type) >= 16;

export const isSingle: TypeTest = ({ type }) => type === 'f32';

/** The floats of 8 bits and the integers of 4 are for storage: they are only converted and reshaped. */
export const isPlain: TypeTest = (x) => isBool(x) || isReal(x) || (isInteger(x) && elementWidth(x.type) >= 8);

/** `kernels` lists the types that onnxruntime has besides f32, in which it also computes f16. */
export function limited(graph: Graph, isValid: TypeTest, kernels = ''): TypeTest {
  return (x) => isValid(x) && (!graph.isPortable || words(`f16 f32 ${kernels}`).includes(x.type));
}

export function reals(graph: Graph, kernels = ''): TypeTest {
  return limited(graph, isReal, kernels);
}

/** Floats, and from the opset `since` integers, of which those below 32 bits came in opset 14. */
export function numbers(graph: Graph, kernels = 'f64 i8 i16 i32 i64 ui8 ui16 ui32 ui64', since = 0): TypeTest {
  const isAllowed: TypeTest = (x) => isReal(x) || graph.opset >= Math.max(since, elementWidth(x.type) < 32 ? 14 : 0);
  return limited(graph, (x) => isNumber(x) && isPlain(x) && isAllowed(x), kernels);
}

/** Whether a layer may take `x`. Only its first axis may be empty, and that only where onnxruntime needn't run it. */
export function hasElements(graph: Graph, { shape }: Shaped): boolean {
  return !mayBeEmpty(graph.isPortable || shape.length < 2 ? shape : shape.slice(1));
}

/** An earlier value that suits a layer, or else a new one. */
export function ofRank(graph: Graph, rank: number, hasType: TypeTest, suits = (_: Shaped) => true): Value | undefined {
  const isRight = (x: Shaped): boolean => x.shape.length === rank && hasType(x) && hasElements(graph, x) && suits(x);
  if (graph.pool.some(isRight)) return graph.choose(isRight);
  const shaped = { type: graph.anyType(hasType), shape: graph.sizes(rank) };
  return graph.random.chance(0.5) && isRight(shaped) ? graph.parameter(shaped) : undefined;
}

/** In a portable program, `x` with 1 for whatever is NaN or beyond `limit`, for operators that leave those open. */
export function tamed(graph: Graph, x: Value, limit = Infinity): Value {
  if (!graph.isPortable || !isFloat(x)) return x;
  const size = graph.structural(apply(graph, 'Abs', x));
  // onnxruntime keeps a chain of f16 ops in f32, where a value that overflows is still finite.
  const bound = scalar(graph, x.type, Math.min(limit, x.type === 'f16' ? 6e4 : Infinity));
  const isTame = graph.structural(op(graph, 'Less', [size, bound], { ...x, type: 'i1' }));
  return graph.structural(op(graph, 'Where', [isTame, x, scalar(graph, x.type, 1)], x));
}

/**
 * In a portable program, `x` plus `level`. Where onnxruntime's error is a share of the inputs and not of the result, a result
 * near 0 can't be compared by its own digits.
 */
export function levelled(graph: Graph, x: Value, level: number): Value {
  return graph.isPortable ? apply(graph, 'Add', graph.structural(x), level) : x;
}
