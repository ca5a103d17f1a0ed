// Attention in the spellings that exporters have, with random sizes.
import { DATA_TYPES, type Network } from './network.ts';

export interface Sizes {
  readonly batch: number;
  /** Of keys and values. */
  readonly heads: number;
  /** The heads of queries for each of those. */
  readonly group: number;
  readonly queries: number;
  readonly keys: number;
  readonly depth: number;
  readonly columns: number;
  readonly isDynamic: boolean;
  readonly type: 'f16' | 'f32' | 'f64';
}

export interface Operands {
  readonly q: string;
  readonly k: string;
  readonly v: string;
  /** `[batch, 1, queries, keys]`, to be added. */
  readonly mask: string;
}

export function operandsFor(n: Network, sizes: Sizes): Operands {
  const { batch, heads, group, queries, keys, depth, columns, isDynamic, type } = sizes;
  const input = (shape: number[], names: (string | undefined)[], values?: number[]): string =>
    n.op('Cast', [n.input(shape, isDynamic ? names : [], values)], { to: DATA_TYPES[type] });
  // The first query sees no key.
  const hidden = Array.from({ length: batch * queries * keys }, (_, at) => at < keys || n.random.chance(0.2));
  return {
    q: input([batch, heads * group, queries, depth], ['batch', undefined, 'queries']),
    k: input([batch, heads, keys, depth], ['batch', undefined, 'keys']),
    v: input([batch, heads, keys, columns], ['batch', undefined, 'keys']),
    mask: input(
      [batch, 1, queries, keys],
      ['batch', undefined, 'queries', 'keys'],
      hidden.map((is) => (is ? -Infinity : 0)),
    ),
  };
}

function repeated(n: Network, x: string, { heads, group }: Sizes): string {
  const copies = n.op('Expand', [n.op('Unsqueeze', [x, n.integers(2)]), n.sizes([x, 0], heads, group, [x, 2], [x, 3])]);
  return n.op('Reshape', [copies, n.sizes([x, 0], heads * group, [x, 2], [x, 3])], { allowzero: 1 });
}

const swapped = (n: Network, x: string): string => n.op('Transpose', [x], { perm: [0, 1, 3, 2] });

export const SPELLINGS: Record<string, (n: Network, operands: Operands, sizes: Sizes) => string> = {
  'one causal operator': (n, { q, k, v }) => n.op('Attention', [q, k, v], { is_causal: 1 }),
  'one operator with a mask and a cap': (n, { q, k, v, mask }) =>
    n.op('Attention', [q, k, v, mask], { softcap: { float: 2 } }),
  'products and a softmax'(n, { q, k, v, mask }, sizes) {
    const scores = n.op('MatMul', [q, swapped(n, repeated(n, k, sizes))]);
    return n.op('MatMul', [n.op('Softmax', [n.op('Add', [scores, mask])]), repeated(n, v, sizes)]);
  },
  'products of rank 3'(n, { q, k, v, mask }, sizes) {
    const count = n.op('Mul', [n.sizes([q, 0]), n.integers(sizes.heads * sizes.group)]);
    const merged = (x: string): string =>
      n.op('Reshape', [x, n.op('Concat', [count, n.sizes([x, 2], [x, 3])], { axis: 0 })], { allowzero: 1 });
    const split = (x: string): string =>
      n.op('Reshape', [x, n.sizes([q, 0], [q, 1], [x, 1], [x, 2])], { allowzero: 1 });
    const scores = split(n.op('MatMul', [merged(q), merged(swapped(n, repeated(n, k, sizes)))]));
    return split(
      n.op('MatMul', [merged(n.op('Softmax', [n.op('Add', [scores, mask])])), merged(repeated(n, v, sizes))]),
    );
  },
  'keys first'(n, { q, k, v }, sizes) {
    const weights = n.op('Softmax', [n.op('MatMul', [repeated(n, k, sizes), swapped(n, q)])], { axis: 2 });
    return swapped(n, n.op('MatMul', [swapped(n, repeated(n, v, sizes)), weights]));
  },
  'transposed scores and an epilogue'(n, { q, k, v }, sizes) {
    const scores = swapped(n, n.op('MatMul', [repeated(n, k, sizes), swapped(n, q)]));
    return n.op('Tanh', [n.op('MatMul', [n.op('Softmax', [scores]), repeated(n, v, sizes)])]);
  },
};

/** They have all the parts of attention, but no block of queries can go through them alone. */
export const LOOKALIKES: typeof SPELLINGS = {
  'a softmax over the queries'(n, { q, k, v }, sizes) {
    const scores = n.op('MatMul', [q, swapped(n, repeated(n, k, sizes))]);
    return n.op('MatMul', [n.op('Softmax', [scores], { axis: 2 }), repeated(n, v, sizes)]);
  },
  'weights that are returned'(n, { q, k, v }, sizes) {
    const weights = n.op('Softmax', [n.op('MatMul', [q, swapped(n, repeated(n, k, sizes))])]);
    n.outputs.push(weights);
    return n.op('MatMul', [weights, repeated(n, v, sizes)]);
  },
  'scores that meet their own transpose'(n, { q }) {
    const scores = n.op('MatMul', [q, swapped(n, n.op('Relu', [q]))]);
    return n.op('MatMul', [n.op('Softmax', [n.op('Sub', [scores, swapped(n, scores)])]), q]);
  },
  'a maximum over the heads'(n, { q, k, v }, sizes) {
    const scores = n.op('MatMul', [q, swapped(n, repeated(n, k, sizes))]);
    const weights = n.op('Exp', [n.op('Sub', [scores, n.op('ReduceMax', [scores, n.integers(1)])])]);
    return n.op('MatMul', [weights, repeated(n, v, sizes)]);
  },
};
