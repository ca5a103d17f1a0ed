// Elementwise ops that keep track of accuracy, for steps to build with.
import type { ElementType } from '@weft/module-format';
import { anyOf, INTEGRAL, isFloat, product, rounded, smooth, sum } from './accuracy.ts';
import type { Graph } from './graph.ts';
import { namesText, typesText, typeText, type Node } from './tensors.ts';

export const isExact = (x: Node): boolean => x.error === 0;
export const isNumeric = (x: Node): boolean => x.type !== 'i1';

export type Arithmetic = 'add' | 'subtract' | 'multiply' | 'maximum' | 'minimum' | 'and' | 'or' | 'xor';

export function binary(graph: Graph, name: Arithmetic, x: Node, y: Node): Node {
  const isChoice = name === 'maximum' || name === 'minimum';
  const accuracy = isChoice ? anyOf(x, y) : rounded(x.type, (name === 'multiply' ? product : sum)(x, y));
  return graph.op(name, [x, y], { ...x, ...accuracy });
}

export function compare(graph: Graph, direction: string, x: Node, y: Node): Node {
  const result = { ...INTEGRAL, type: 'i1', shape: x.shape } as const;
  const signature = `(${typesText([x, y])}) -> ${typeText(result)}`;
  return graph.define([result], `stablehlo.compare ${direction}, ${namesText([x, y])} : ${signature}`)[0];
}

export function select(graph: Graph, condition: Node, x: Node, y: Node): Node {
  return graph.op('select', [condition, x, y], { ...x, ...anyOf(x, y) });
}

/** A float that becomes an integer must be exact. */
export function convert(graph: Graph, x: Node, type: ElementType): Node {
  if (isFloat(x.type) || !isFloat(type)) {
    const ideal = { bound: x.bound, grain: x.grain, error: x.error };
    return graph.op('convert', [x], { ...rounded(type, ideal), type, shape: x.shape });
  }
  const small = x.type === 'i1' ? x : graph.op('remainder', [x, graph.splat(x, 5)], x);
  return graph.op('convert', [small], { bound: 4, grain: 1, error: 0, type, shape: x.shape });
}

/** Scales floats by a power of two until they are within `limit`. */
export function tame(graph: Graph, x: Node, limit: number): Node {
  if (x.bound <= limit) return x;
  return binary(graph, 'multiply', x, graph.splat(x, 2 ** -Math.ceil(Math.log2(x.bound / limit))));
}

/** |x| + 1, on which logarithms, roots and division are well conditioned. */
export function atLeastOne(graph: Graph, x: Node): Node {
  return binary(graph, 'add', graph.op('abs', [x], x), graph.splat(x, 1));
}

/** `y` must be 1 or more. The result is at most `bound`. */
export function divide(graph: Graph, x: Node, y: Node, bound = x.bound): Node {
  return graph.op('divide', [x, y], { ...x, ...smooth(x.type, { ...x, error: x.error + bound * y.error }, bound, 2) });
}

/** A library function that is at most `bound`, with a slope of at most `slope`. */
export function apply(graph: Graph, name: string, x: Node, bound: number, slope: number): Node {
  const result = { ...x, ...smooth(x.type, x, bound, slope) };
  if (!name.startsWith('chlo.')) return graph.op(name, [x], result);
  return graph.define([result], `${name} ${x.name} : ${typeText(x)} -> ${typeText(x)}`)[0];
}
