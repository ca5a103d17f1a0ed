import { compile } from '@weft/api';
import { tensorFromValues } from '@weft/module-format';
import { expect, onTestFinished, test } from 'vitest';
import { decode } from './decode.ts';

// Its next token is the sum of its last token, its last position, its mask and a count of its calls, modulo 16.
const DECODER = `func.func @main(%ids: tensor<1x?xi64>, %mask: tensor<1x?xi64>, %positions: tensor<1x?xi64>,
                                 %calls: tensor<i64>) -> (tensor<1x1x16xf32>, tensor<i64>) {
  %zero = stablehlo.constant dense<0> : tensor<i64>
  %one = stablehlo.constant dense<1> : tensor<i64>
  %size = stablehlo.constant dense<16> : tensor<i64>
  %id = stablehlo.reduce(%ids init: %zero) applies stablehlo.maximum across dimensions = [0, 1] : (tensor<1x?xi64>, tensor<i64>) -> tensor<i64>
  %position = stablehlo.reduce(%positions init: %zero) applies stablehlo.maximum across dimensions = [0, 1] : (tensor<1x?xi64>, tensor<i64>) -> tensor<i64>
  %length = stablehlo.reduce(%mask init: %calls) applies stablehlo.add across dimensions = [0, 1] : (tensor<1x?xi64>, tensor<i64>) -> tensor<i64>
  %part = stablehlo.add %id, %position : tensor<i64>
  %sum = stablehlo.add %part, %length : tensor<i64>
  %token = stablehlo.remainder %sum, %size : tensor<i64>
  %all = stablehlo.broadcast_in_dim %token, dims = [] : (tensor<i64>) -> tensor<1x1x16xi64>
  %iota = stablehlo.iota dim = 2 : tensor<1x1x16xi64>
  %hit = stablehlo.compare EQ, %all, %iota : (tensor<1x1x16xi64>, tensor<1x1x16xi64>) -> tensor<1x1x16xi1>
  %logits = stablehlo.convert %hit : (tensor<1x1x16xi1>) -> tensor<1x1x16xf32>
  %next = stablehlo.add %calls, %one : tensor<i64>
  return %logits, %next : tensor<1x1x16xf32>, tensor<i64>
}`;

test('each call gets the last token, its position, a longer mask and the results that are fed back', async () => {
  const model = await compile(DECODER);
  onTestFinished(() => model.dispose());
  const row = (...values: number[]) => tensorFromValues('i64', [1, 2], values);
  const prompt = [row(1, 2), row(1, 1), row(0, 1), tensorFromValues('i64', [], [0])];
  const decoding = { roles: ['ids', 'mask', 'positions', 1], tokens: [0, 0, 0], encoder: null } as const;
  expect(await decode(model, decoding, prompt)).toEqual([2 + 1 + 2 + 0, 5 + 2 + 3 + 1, (11 + 3 + 4 + 2) % 16]);
});
