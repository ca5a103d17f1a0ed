// Where a StableHLO program shows how it was rounded, on every target. The expected values are JAX's.
import { parseTensor } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { onEachTarget } from '../test/each-target.ts';
import { tensorToNumbers } from './index.ts';

onEachTarget(({ compile }) => {
  /** `op` makes a tensor like `input` from it, as `%x`. In that, `T` stands for their type. */
  async function run(input: string, op: string): Promise<number[]> {
    const source = `func.func @main(%x: T) -> T { ${op} \n return %y : T }`;
    const model = await compile(source.replace(/\bT\b/g, `tensor<${input.split('=')[0]}>`));
    const [result] = await model.run(parseTensor(input)).finally(() => model.dispose());
    return tensorToNumbers(result);
  }

  const runningSum = (type: string, zero: string): string => `
    %zero = stablehlo.constant dense<${zero}> : tensor<${type}>
    %y = "stablehlo.reduce_window"(%x, %zero) <{padding = dense<[[3, 0]]> : tensor<1x2xi64>, window_dimensions = array<i64: 4>}> ({
    ^bb0(%a: tensor<${type}>, %b: tensor<${type}>):
      %sum = stablehlo.add %a, %b : tensor<${type}>
      stablehlo.return %sum : tensor<${type}>
    }) : (T, tensor<${type}>) -> T`;

  test('a short running sum of narrow floats rounds at each step', async () => {
    expect(await run('4xbf16=256 1 1 -256', runningSum('bf16', '0.0'))).toEqual([256, 256, 256, 0]);
  });

  test('a short running sum of complex numbers keeps their order', async () => {
    const sums = await run('4xcomplex<f32>=(16777216,0) (0,0) (1,0) (1,0)', runningSum('complex<f32>', '(0.0, 0.0)'));
    expect(sums.at(-2)).toBe(2 ** 24);
  });

  test.each(['cosh', 'sinh'])('%s is an exponential of a rounded argument', async (name) => {
    const [result] = await run('1xf32=80', `%y = chlo.${name} %x : T -> T`);
    expect(result / Math.exp(Math.fround(80 - Math.LN2))).toBeCloseTo(1, 6);
  });
});
