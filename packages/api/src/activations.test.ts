// The activations that kernels compute by shorter routes than their parts would take.
import { test } from 'vitest';
import { Network } from '../test/networks/network.ts';
import { range } from '../test/random.ts';

const EXTREMES = [0, 1e-30, 20, 87, 89, 1e4, 1e12, 3e38, Infinity, NaN].flatMap((x) => [x, -x]);
const VALUES = [...EXTREMES, ...range(601).map((at) => (at - 300) / 37)];

const ACTIVATIONS: Record<string, (n: Network, x: string) => string> = {
  sigmoid: (n, x) => n.op('Sigmoid', [x]),
  SiLU: (n, x) => n.op('Mul', [x, n.op('Sigmoid', [x])]),
  'SiLU as a quotient': (n, x) => n.op('Div', [x, onePlus(n, n.op('Exp', [n.op('Neg', [x])]))]),
  'a large quotient': (n, x) =>
    n.op('Div', [n.weights([], 1, [3e38]), onePlus(n, n.op('Exp', [n.op('Add', [x, n.weights([], 1, [88])])]))]),
  GELU: (n, x) => n.op('Gelu', [x]),
  'tanh GELU': (n, x) => n.op('Gelu', [x], { approximate: 'tanh' }),
  'erf of a quotient, plus 1': (n, x) => onePlus(n, n.op('Erf', [n.op('Div', [x, n.weights([], 1, [1.5])])])),
  'erf of a large multiple, plus 1': (n, x) => onePlus(n, n.op('Erf', [n.op('Mul', [x, n.weights([], 1, [-1e6])])])),
};

function onePlus(n: Network, x: string): string {
  return n.op('Add', [x, n.weights([], 1, [1])]);
}

test.each(Object.entries(ACTIVATIONS))('%s is within 1e-6', async (_, activation) => {
  const n = new Network(0);
  n.outputs.push(activation(n, n.input([VALUES.length], [], VALUES)));
  await n.expectAgreement(undefined, 1e-6);
});
