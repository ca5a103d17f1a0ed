// The aten ops that steps build with. An op's detail is its arguments, in which a tensor is the number of an operand.
import type { ElementType } from '@weft/module-format';
import { range } from '../../random.ts';
import type { Graph as AnyGraph, Step as AnyStep } from '../graph.ts';
import { isComplex, isFloat, type Block, type Shaped, type Value } from '../program.ts';
import { mayBeEmpty, type Size } from '../sizes.ts';

export type NumberKind = 'bool' | 'int' | 'float';

/** An op on Python's numbers, such as `size.int` or `add.int`. */
interface Formula<Item> {
  readonly formula: string;
  readonly kind: NumberKind;
  readonly args: readonly Item[];
}

/** What JSON has no form for is text. A plain number is an int. */
type Literal = null | boolean | number | string | { readonly float: string } | { readonly int: string };

export type Argument =
  Literal | { readonly dtype: ElementType } | { readonly operand: number } | Formula<Argument> | readonly Argument[];

/** A number with a fraction is a float, and a dynamic size is read from a tensor that has it. */
export type Given = Literal | Size | { readonly dtype: ElementType } | Value | Formula<Given> | readonly Given[];

export type Detail = readonly Argument[];
export type Graph = AnyGraph<Detail>;
export type Step = AnyStep<Detail>;
type Suits = (value: Shaped) => boolean;

export const isList = <Item>(value: Item | readonly Item[]): value is readonly Item[] => Array.isArray(value);
export const float = (value: number): Given => ({ float: Object.is(value, -0) ? '-0' : `${value}` });
export const dtype = (type: ElementType | null): Given => type && { dtype: type };
export const formula = (kind: NumberKind, name: string, ...args: Given[]): Given => ({ formula: name, kind, args });

/** What exporters write for a slice that has no end. */
export const NO_END: Given = { int: `${2n ** 63n - 1n}` };

/** A size that depends on data. Being too large to build on, a value that has it can only be a result. */
export const unknownSize = (): Size => ({ byCall: [Infinity, Infinity] });

/** A name without a namespace is aten's. */
export function atens(
  graph: Graph,
  name: string,
  args: readonly Given[],
  results: readonly Shaped[],
  regions: readonly Block<Detail>[] = [],
): Value[] {
  const operands: Value[] = [];
  // No rule says which parts of a complex product are NaN once a factor is infinite.
  const needsFinite = results.some(isComplex) && /add|sub|mul|div|mm|mv|dot|outer|mean/.test(name);
  const encode = (given: Given): Argument => {
    if (typeof given === 'number' && !Number.isInteger(given)) return { float: `${given}` };
    if (given === null || typeof given !== 'object') return given;
    if (isList(given)) return given.map(encode);
    if ('name' in given) return { operand: operands.push(needsFinite ? finite(graph, given) : given) - 1 };
    if ('formula' in given) return { ...given, args: given.args.map(encode) };
    if (!('byCall' in given)) return given;
    const { source, axis } = graph.sourceOf(given);
    return encode(formula('int', 'size.int', source, axis));
  };
  const detail = args.map(encode);
  return graph.add(name.startsWith('prim') ? name : `aten.${name}`, operands, results, detail, regions);
}

export function aten(graph: Graph, name: string, args: readonly Given[], result: Shaped): Value {
  return atens(graph, name, args, [result])[0];
}

/** An op whose result is like its first argument. */
export function apply(graph: Graph, name: string, x: Value, ...others: Given[]): Value {
  return aten(graph, name, [x, ...others], x);
}

/** An op whose result has the type of its first argument. */
export function reshaping(
  graph: Graph,
  name: string,
  x: Value,
  others: readonly Given[],
  shape: readonly Size[],
): Value {
  return aten(graph, name, [x, ...others], { type: x.type, shape });
}

/** The results of an op that gives some elements of `x`, and where each was. */
export const withIndices = ({ type }: Shaped, shape: readonly Size[]): Shaped[] => [
  { type, shape },
  { type: 'i64', shape },
];

export function convert(graph: Graph, x: Value, type: ElementType): Value {
  return aten(graph, 'to.dtype', [x, dtype(type), false, false, null], { type, shape: x.shape });
}

/** In a portable program, `x` without NaN or infinity, for ops in which PyTorch's own kernels differ over those. */
export function finite(graph: Graph, x: Value, lowest = -2): Value {
  if (!graph.isPortable || !isInexact(x)) return x;
  return graph.structural(apply(graph, 'nan_to_num', x, float(0), float(2), float(lowest)));
}

/**
 * As `finite`, and rounded, for an op that blends elements. PyTorch blends in another order, and along axes that keep their
 * size too. So it may round where Weft's sums are exact, and the oracle allows no error.
 */
export function blendable(graph: Graph, x: Value): Value {
  return graph.isPortable ? graph.structural(apply(graph, 'mul.Scalar', finite(graph, x), 0.7)) : x;
}

/** A step that builds on a value that suits all the conditions. */
export function on(conditions: readonly Suits[], build: (graph: Graph, x: Value) => ReturnType<Step>): Step {
  const suits: Suits = (value) => conditions.every((condition) => condition(value));
  return (graph) => {
    let x: Value | undefined;
    for (let tries = 0; tries < 8; tries++) x ??= graph.choose(suits);
    return x && build(graph, x);
  };
}

export const isReal = (x: Pick<Shaped, 'type'>): boolean => !isComplex(x);
export const isInexact = (x: Pick<Shaped, 'type'>): boolean => isFloat(x) || isComplex(x);
export const isWideFloat: Suits = ({ type }) => type === 'f32' || type === 'f64';
export const hasElements: Suits = ({ shape }) => !mayBeEmpty(shape);

export function ofRank(least: number, greatest = Infinity): Suits {
  return ({ shape }) => shape.length >= least && shape.length <= greatest;
}

/** An axis, and a dim that names it from either end. PyTorch takes a tensor of rank 0 to have one. */
export function anyAxis(graph: Graph, rank: number): [axis: number, dim: number] {
  const axis = graph.random.between(0, Math.max(rank, 1) - 1);
  return [axis, dimOf(graph, axis, rank)];
}

export function dimOf({ random }: Graph, axis: number, rank: number): number {
  return random.chance(0.4) ? axis - Math.max(rank, 1) : axis;
}

/** At least one, if there are any, in any order. */
export function someAxes({ random }: Graph, rank: number): number[] {
  return random.shuffle(range(rank)).slice(0, random.between(1, Math.max(rank, 1)));
}

/** None, half of the time. */
export function optional<Item>({ random }: Graph, make: () => Item): Item | null {
  return random.chance(0.5) ? make() : null;
}

/** The shape that NumPy's rules make of some that they allow. */
export function broadcastShape(shapes: readonly (readonly Size[])[]): Size[] {
  const rank = Math.max(...shapes.map(({ length }) => length));
  return range(rank).map((axis) => shapes.map((shape) => shape.at(axis - rank) ?? 1).find((size) => size !== 1) ?? 1);
}
