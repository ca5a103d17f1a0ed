// Random networks in which reshapes, transposes, slices and concatenations stand between the layers that compute.
import { range } from '../random.ts';
import type { Network } from './network.ts';

export interface Tokens {
  readonly name: string;
  readonly shape: readonly number[];
  /** The axis whose size the model doesn't know, or -1. It is never the last. */
  readonly dynamic: number;
}

export function tokens(n: Network, shape: number[], isDynamic: boolean): Tokens {
  return { name: n.input(shape, isDynamic ? ['batch'] : []), shape, dynamic: isDynamic ? 0 : -1 };
}

export function apply(n: Network, type: string, x: Tokens, ...others: Tokens[]): Tokens {
  return { ...x, name: n.op(type, [x.name, ...others.map(({ name }) => name)]) };
}

export function reshape(n: Network, x: Tokens, shape: readonly number[], dynamic = x.dynamic): Tokens {
  const sizes = n.integers(...shape.map((size, axis) => (axis === dynamic ? -1 : size)));
  return { name: n.op('Reshape', [x.name, sizes]), shape, dynamic };
}

export function transpose(n: Network, x: Tokens, perm: number[]): Tokens {
  const shape = perm.map((axis) => x.shape[axis]);
  return { name: n.op('Transpose', [x.name], { perm }), shape, dynamic: perm.indexOf(x.dynamic) };
}

export function slice(n: Network, x: Tokens, axis: number, start: number, end: number, step = 1): Tokens {
  const name = n.op('Slice', [x.name, ...[start, end, axis, step].map((each) => n.integers(each))]);
  return { ...x, name, shape: x.shape.with(axis, Math.ceil((end - start) / step)) };
}

export function concat(n: Network, axis: number, ...parts: Tokens[]): Tokens {
  const size = parts.reduce((sum, { shape }) => sum + (shape.at(axis) ?? 0), 0);
  const name = n.op(
    'Concat',
    parts.map(({ name }) => name),
    { axis },
  );
  return { ...parts[0], name, shape: parts[0].shape.with(axis, size) };
}

const widthOf = ({ shape }: Tokens): number => shape[shape.length - 1];

export function linear(n: Network, x: Tokens, width: number): Tokens {
  const product = n.op('MatMul', [x.name, n.weights([widthOf(x), width], 1 / Math.sqrt(widthOf(x)))]);
  return { ...x, name: n.op('Add', [product, n.weights([width])]), shape: x.shape.with(-1, width) };
}

export function norm(n: Network, x: Tokens): Tokens {
  const [scale, bias] = range(2).map(() => n.weights([widthOf(x)]));
  return { ...x, name: n.op('LayerNormalization', [x.name, scale, bias], { epsilon: { float: 0.1 } }) };
}

export function roll(n: Network, x: Tokens, axis: number, shift: number): Tokens {
  return concat(n, axis, slice(n, x, axis, shift, x.shape[axis]), slice(n, x, axis, 0, shift));
}

/** Its halves turn as the two parts of complex numbers. */
export function rotary(n: Network, x: Tokens): Tokens {
  const width = widthOf(x);
  const turned = concat(n, -1, apply(n, 'Neg', slice(n, x, -1, width / 2, width)), slice(n, x, -1, 0, width / 2));
  const scaled = ({ name }: Tokens): string => n.op('Mul', [name, n.weights([width])]);
  return { ...x, name: n.op('Add', [scaled(x), scaled(turned)]) };
}

const staticAxes = ({ shape, dynamic }: Tokens): number[] => range(shape.length).filter((axis) => axis !== dynamic);

type Step = (n: Network, x: Tokens) => Tokens;

export const MOVES: Record<string, Step> = {
  split(n, x) {
    const axis = n.random.pick(staticAxes(x));
    const outer = n.random.pick([1, 2, 2, 3, 3, 4].filter((each) => x.shape[axis] % each === 0));
    const shape = x.shape.toSpliced(axis, 1, outer, x.shape[axis] / outer);
    return shape.length > 6 ? x : reshape(n, x, shape, x.dynamic + (x.dynamic > axis ? 1 : 0));
  },
  merge(n, x) {
    if (x.shape.length < 3) return x;
    const axis = n.random.pick(range(x.shape.length - (x.dynamic === x.shape.length - 2 ? 2 : 1)));
    const shape = x.shape.toSpliced(axis, 2, x.shape[axis] * x.shape[axis + 1]);
    return reshape(n, x, shape, x.dynamic - (x.dynamic > axis ? 1 : 0));
  },
  transpose(n, x) {
    const axes = range(x.shape.length);
    const [a, b] = range(2).map(() =>
      n.random.pick(x.dynamic < 0 ? [...axes, ...axes.slice(0, -1)] : axes.slice(0, -1)),
    );
    return transpose(n, x, axes.with(a, b).with(b, a));
  },
  slice(n, x) {
    const axis = n.random.pick(staticAxes(x));
    const length = Math.ceil(x.shape[axis] / n.random.pick([2, 2, 3]));
    const start = n.random.pick([0, 1, length, x.shape[axis] - length].filter((at) => at + length <= x.shape[axis]));
    return slice(n, x, axis, start, start + length, n.random.pick([1, 1, 1, 2]));
  },
  repeat(n, x) {
    const axis = n.random.pick(range(x.shape.length));
    const wider = reshape(n, x, x.shape.toSpliced(axis, 0, 1), x.dynamic + (x.dynamic >= axis ? 1 : 0));
    const name = n.op('Expand', [wider.name, n.integers(...wider.shape.map((_, at) => (at === axis ? 2 : 1)))]);
    return x.shape.length > 5 ? x : { ...wider, name, shape: wider.shape.with(axis, 2) };
  },
  roll(n, x) {
    const axis = n.random.pick(staticAxes(x));
    return x.shape[axis] < 2 ? x : roll(n, x, axis, n.random.between(1, x.shape[axis] - 1));
  },
  concat(n, x) {
    const parts = [x, linear(n, x, widthOf(x)), norm(n, x), apply(n, 'Tanh', x)];
    const chosen = range(n.random.pick([2, 2, 3])).map(() => n.random.pick(parts));
    return concat(n, n.random.pick(range(x.shape.length)), ...chosen);
  },
};

export const LAYERS: Record<string, Step> = {
  linear: (n, x) => linear(n, x, n.random.pick([6, 8, 12, 24])),
  norm,
  softmax: (n, x) => apply(n, 'Softmax', x),
  activation: (n, x) => apply(n, n.random.pick(['Tanh', 'Sigmoid', 'Gelu']), x),
  residual: (n, x) => apply(n, 'Add', x, linear(n, x, widthOf(x))),
  rotary: (n, x) => (widthOf(x) % 2 === 0 ? rotary(n, x) : x),
  'dense block'(n, x) {
    const parts = [linear(n, x, 8)];
    const isNested = n.random.chance(0.5);
    let whole = parts[0];
    for (const width of [8, 3, 5]) {
      if (n.random.chance(0.1)) n.outputs.push(whole.name);
      parts.push(linear(n, apply(n, 'Relu', whole), width));
      whole = concat(n, -1, ...(isNested ? [whole, parts[parts.length - 1]] : parts));
    }
    return whole;
  },
  'an output'(n, x) {
    n.outputs.push(n.op('Identity', [x.name]));
    return x;
  },
};
