import { Block, Builder, DYNAMIC, f32, print, tensorType } from '@weft/ir-core';
import { expect, it } from 'vitest';
import { buildFunction, type Tensor } from '../index.ts';
import { einsum, matmul } from './index.ts';

/** The types of the inputs of each generic. */
function operandsOf(shapes: number[][], build: (...tensors: Tensor[]) => Tensor): string[] {
  const parameters = shapes.map((shape, at) => ({ name: `x${at}`, type: tensorType(shape, f32) }));
  const text = print(buildFunction(new Builder(new Block()), { name: 'f', parameters }, (_, xs) => [build(...xs)]));
  return [...text.matchAll(/linalg\.generic.* ins\(.* : (.*)\) outs/g)].map(([, types]) =>
    types.replace(/tensor|xf32/g, ''),
  );
}

it.each<[string, number[], (x: Tensor, w: Tensor) => Tensor, string]>([
  ['a matrix', [4, 5], matmul, '<4x5>'],
  ['a batch of one', [1, 4, 5], matmul, '<4x5>'],
  ['a transposed matrix', [5, 4], (x, w) => matmul(x, w, { transposeB: true }), '<5x4>'],
  ['an expanded matrix', [4, 5], (x, w) => matmul(x, w.broadcastTo([x.shape[0], 4, 5])), '<4x5>'],
  ['a term of an einsum', [5, 4], (x, w) => einsum(x.builder, '...k,nk->...n', [x, w]), '<5x4>'],
])('multiplies sequences by %s in one contraction, with no copy', (_, shape, multiply, weight) => {
  expect(operandsOf([[DYNAMIC, DYNAMIC, 4], shape], multiply)).toEqual([`<?x?x4>, ${weight}`]);
});

it('contracts the cheapest pair of an einsum first', () => {
  const chain = (...operands: Tensor[]): Tensor => einsum(operands[0].builder, 'ij,jk,k', operands);
  expect(operandsOf([[7, 8], [8, 9], [9]], chain)).toEqual(['<8x9>, <9>', '<7x8>, <8>']);
});

it.each([
  ['ij,jk', "the equation 'ij,jk' has 2 terms for 1 operand"],
  ['ijk', "the equation 'ijk' has the term 'ijk' for f32[2, 3]"],
  ['i.j', "the equation 'i.j' is malformed"],
  ['ij->k', 'has an output letter that is repeated, or that no operand has'],
  ['ii', 'axes of [2, 3] that share a letter differ in size'],
])('refuses the equation %s for a matrix', (equation, message) => {
  expect(() => operandsOf([[2, 3]], (x) => einsum(x.builder, equation, [x]))).toThrow(message);
});

it('names the sizes that keep matrices from being multiplied', () => {
  expect(() => operandsOf([[2, 3], [4]], matmul)).toThrow('the first has 3 columns, and the second 4 rows');
});
