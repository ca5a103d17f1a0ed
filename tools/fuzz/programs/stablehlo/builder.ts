// The StableHLO ops that steps build with. An op's detail is the text of its properties.
import { tensorFromValues, type ElementType, type Scalar } from '@weft/module-format';
import { range } from '../../random.ts';
import type { Graph as AnyGraph, Step as AnyStep } from '../graph.ts';
import { isComplex, isFloat, type Block, type Shaped, type Value } from '../program.ts';
import { isStatic, type Size } from '../sizes.ts';

export type Graph = AnyGraph<string>;
export type Step = AnyStep<string>;

/** A name without a dialect is StableHLO's. */
export function ops(
  graph: Graph,
  name: string,
  operands: readonly Value[],
  results: readonly Shaped[],
  properties = '',
  regions: readonly Block<string>[] = [],
): Value[] {
  return graph.add(name.includes('.') ? name : `stablehlo.${name}`, operands, results, properties, regions);
}

/** One result, which by default is like the first operand. */
export function op(
  graph: Graph,
  name: string,
  operands: readonly Value[],
  result: Shaped = operands[0],
  properties = '',
): Value {
  return ops(graph, name, operands, [result], properties)[0];
}

export function array(name: string, items: readonly number[]): string {
  return `${name} = array<i64${items.length > 0 ? `: ${items}` : ''}>`;
}

export function scalarOf({ type }: { type: ElementType }): Shaped {
  return { type, shape: [] };
}

/** The sizes as a tensor, computed as JAX does. */
export function shapeTensor(graph: Graph, shape: readonly Size[]): Value {
  const integers = (...sizes: number[]): Shaped => ({ type: 'i32', shape: sizes });
  const parts = shape.map((size) => {
    if (typeof size === 'number') return graph.constant(tensorFromValues('i32', [1], [size]));
    const { source, axis } = graph.sourceOf(size);
    const scalar = graph.structural(op(graph, 'get_dimension_size', [source], integers(), `dimension = ${axis}`));
    return graph.structural(op(graph, 'reshape', [scalar], integers(1)));
  });
  return graph.structural(op(graph, 'concatenate', parts, integers(shape.length), 'dimension = 0'));
}

export function broadcast(graph: Graph, x: Value, shape: readonly Size[], axes: readonly number[]): Value {
  const [result, dimensions] = [{ type: x.type, shape }, array('broadcast_dimensions', axes)];
  if (isStatic(shape)) return op(graph, 'broadcast_in_dim', [x], result, dimensions);
  return op(graph, 'dynamic_broadcast_in_dim', [x, shapeTensor(graph, shape)], result, dimensions);
}

export function reshape(graph: Graph, x: Value, shape: readonly Size[]): Value {
  if (isStatic(shape) && isStatic(x.shape)) return op(graph, 'reshape', [x], { ...x, shape });
  return op(graph, 'dynamic_reshape', [x, shapeTensor(graph, shape)], { ...x, shape });
}

export function transpose(graph: Graph, x: Value, order: readonly number[]): Value {
  return op(graph, 'transpose', [x], { ...x, shape: order.map((axis) => x.shape[axis]) }, array('permutation', order));
}

export function iota(graph: Graph, result: Shaped, axis: number): Value {
  if (isStatic(result.shape)) return op(graph, 'iota', [], result, `iota_dimension = ${axis}`);
  return op(graph, 'dynamic_iota', [shapeTensor(graph, result.shape)], result, `iota_dimension = ${axis}`);
}

export function splat(graph: Graph, { type, shape }: Shaped, value: Scalar): Value {
  if (isStatic(shape) && (shape.length === 0 || graph.random.chance(0.3))) return graph.filled(type, shape, value);
  return broadcast(graph, graph.filled(type, [], value), shape, []);
}

/** As the graph's own `operand`, or a broadcast of a smaller one. */
export function operand(graph: Graph, { type, shape }: Shaped): Value {
  const { random } = graph;
  if (shape.length === 0 || random.chance(0.7)) return graph.operand({ type, shape });
  const axes = random.subset(range(shape.length));
  return broadcast(
    graph,
    graph.operand({ type, shape: axes.map((axis) => (random.chance(0.2) ? 1 : shape[axis])) }),
    shape,
    axes,
  );
}

export function withScalar(graph: Graph, name: string, x: Value, value: number): Value {
  return op(graph, name, [x, splat(graph, x, value)]);
}

export function convert(graph: Graph, x: Value, type: ElementType): Value {
  return op(graph, 'convert', [x], { type, shape: x.shape });
}

export function compare(graph: Graph, direction: string, x: Value, y: Value, isTotal = false): Value {
  const kind = isTotal ? ', compare_type = #stablehlo<comparison_type TOTALORDER>' : '';
  const properties = `comparison_direction = #stablehlo<comparison_direction ${direction}>${kind}`;
  return op(graph, 'compare', [x, y], { type: 'i1', shape: x.shape }, properties);
}

export function select(graph: Graph, condition: Value, x: Value, y: Value): Value {
  return op(graph, 'select', [condition, x, y], x);
}

/** `value` in place of each NaN, whose sign and payload no one defines, and 0 in place of -0. */
export function canonical(graph: Graph, x: Value, value: number): Value {
  if (!isFloat(x)) return x;
  const zero = splat(graph, x, 0);
  const signless = graph.structural(select(graph, compare(graph, 'EQ', x, zero), zero, x));
  return graph.structural(select(graph, compare(graph, 'NE', x, x), splat(graph, x, value), signless));
}

/** Zero in place of each infinity and NaN. */
export function finite(graph: Graph, x: Value): Value {
  if (isComplex(x)) {
    const part = { ...x, type: x.type === 'complex<f32>' ? 'f32' : 'f64' } as const;
    return graph.structural(
      op(
        graph,
        'complex',
        ['real', 'imag'].map((name) => finite(graph, op(graph, name, [x], part))),
        x,
      ),
    );
  }
  return isFloat(x)
    ? graph.structural(select(graph, op(graph, 'is_finite', [x], { ...x, type: 'i1' }), x, splat(graph, x, 0)))
    : x;
}

/** A region of scalars, such as a reduction's combiner. Shrinking leaves it whole, so that it stays associative. */
export function scalarRegion(
  graph: Graph,
  types: readonly ElementType[],
  fill: (values: Value[]) => readonly Value[],
): Block<string> {
  const region = graph.region(
    types.map((type) => scalarOf({ type })),
    fill,
  );
  for (const { results } of region.statements) results.forEach((value) => graph.structural(value));
  return region;
}

export function combiner(graph: Graph, name: string, { type }: Shaped): Block<string> {
  return scalarRegion(graph, [type, type], (values) => [op(graph, name, values)]);
}

export function otherAxes({ shape }: Shaped, axes: readonly number[]): number[] {
  return range(shape.length).filter((axis) => !axes.includes(axis));
}

export function sizesAt({ shape }: Shaped, axes: readonly number[]): Size[] {
  return axes.map((axis) => shape[axis]);
}

export function reduce(graph: Graph, name: string, x: Value, initial: Value, axes: readonly number[]): Value {
  const result = { type: x.type, shape: sizesAt(x, otherAxes(x, axes)) };
  return ops(graph, 'reduce', [x, initial], [result], array('dimensions', axes), [combiner(graph, name, x)])[0];
}

/** An operand of `dot`, with its batch axes and those that are summed. */
export type Factor = readonly [value: Value, batch: readonly number[], summed: readonly number[]];

export function dot(graph: Graph, lhs: Factor, rhs: Factor, type = lhs[0].type): Value {
  const free = ([value, batch, summed]: Factor): Size[] => sizesAt(value, otherAxes(value, [...batch, ...summed]));
  const numbers = [
    `lhs_batching_dimensions = [${lhs[1]}], rhs_batching_dimensions = [${rhs[1]}]`,
    `lhs_contracting_dimensions = [${lhs[2]}], rhs_contracting_dimensions = [${rhs[2]}]`,
  ];
  const shape = [...sizesAt(lhs[0], lhs[1]), ...free(lhs), ...free(rhs)];
  return op(
    graph,
    'dot_general',
    // Which parts of a complex product are NaN and which infinite depends on its formula.
    [lhs[0], rhs[0]].map((x) => (graph.isPortable && isComplex(x) ? finite(graph, x) : x)),
    { type, shape },
    `dot_dimension_numbers = #stablehlo.dot<${numbers.join(', ')}>`,
  );
}
