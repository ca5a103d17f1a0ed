import { describe, expect, it } from 'vitest';
import { check, convolution, count, generic, main, MULTIPLY_ADD, size } from '../../test/programs.ts';
import { img2col } from './img2col.ts';
import { padMatmuls } from './pad-matmuls.ts';
import { pointwiseConvolutionsToMatmul } from './pointwise-convolutions.ts';

describe('iree-flow-convert-conv2d-1x1-to-matmul', () => {
  it('drops the loops over the window', async () => {
    const source = main('w: 1x3x5, x: 2x4x3', 'y: 2x4x5', convolution('y', 'x: 2x4x3, w: 1x3x5', '2x4x5'));
    await check(
      [pointwiseConvolutionsToMatmul],
      source,
      `
      CHECK: (d0, d1, d2, d3) -> (d0, d1, d3)
      CHECK: flow.tensor.reshape %arg0 : tensor<1x3x5xf32> -> tensor<3x5xf32>
      CHECK: iterator_types = ["parallel", "parallel", "parallel", "reduction"]`,
    );
  });

  it('takes a stride by a slice', async () => {
    const source = main('x: 2x6x3, w: 1x3x5', 'y: 2x3x5', convolution('y', 'x: 2x6x3, w: 1x3x5', '2x3x5', 2));
    await check(
      [pointwiseConvolutionsToMatmul],
      source,
      'CHECK: tensor.extract_slice %arg0[0, 0, 0] [2, 3, 3] [1, 2, 1]',
    );
  });

  it('leaves a wider window', async () => {
    const source = main('x: 2x4x3, w: 2x3x5', 'y: 2x3x5', convolution('y', 'x: 2x4x3, w: 2x3x5', '2x3x5'));
    await check([pointwiseConvolutionsToMatmul], source, 'CHECK: d1 + d3\nCHECK-NOT: reshape');
  });
});

describe('iree-flow-convert-conv2d-to-img2col', () => {
  it('copies the windows, and only reshapes the filter', async () => {
    const output = await check(
      [img2col],
      main('x: 2x7x3, w: 3x3x5', 'y: 2x3x5', convolution('y', 'x: 2x7x3, w: 3x3x5', '2x3x5', 2)),
      `
      CHECK: ins(%arg0 : tensor<2x7x3xf32>) outs(%{{\\d+}} : tensor<2x3x3x3xf32>)
      CHECK: %[[COLUMNS:\\d+]] = flow.tensor.reshape {{.*}} -> tensor<2x3x9xf32>
      CHECK: %[[FILTER:\\d+]] = flow.tensor.reshape %arg1 {{.*}} -> tensor<9x5xf32>
      CHECK: ins(%[[COLUMNS]], %[[FILTER]]`,
    );
    expect(count(output, '"reduction"')).toBe(1);
  });

  it('takes a dynamic batch', async () => {
    const product = convolution('y', 'x: ?x4x3, w: 2x3x5', '?x3x5', 1, '%n');
    await check(
      [img2col],
      main('x: ?x4x3, w: 2x3x5', 'y: ?x3x5', size('n', 'x', '?x4x3'), product),
      'CHECK: tensor<?x3x6xf32>',
    );
  });
});

describe('iree-flow-pad-linalg-ops', () => {
  const matmul = (m: string, k: number, n: number): string =>
    main(
      `x: ${m}x${k}, w: ${k}x${n}`,
      `y: ${m}x${n}`,
      size('m', 'x', `${m}x${k}`),
      generic('y', 'ik,kj->ij', `x: ${m}x${k}, w: ${k}x${n}`, `${m}x${n}`, MULTIPLY_ADD, m === '?' ? '%m' : ''),
    );

  it('pads to a multiple of 4, and slices the result', async () => {
    await check(
      [padMatmuls],
      matmul('3', 5, 8),
      `
      CHECK: tensor.pad %arg0 low[0, 0] high[1, 3]
      CHECK: tensor.pad %arg1 low[0, 0] high[3, 0]
      CHECK: tensor<4x8xf32>, tensor<8x8xf32>) outs(%{{\\d+}} : tensor<4x8xf32>)
      CHECK: tensor.extract_slice %{{\\d+}}[0, 0] [3, 8] [1, 1]`,
    );
  });

  it('takes another multiple', async () => {
    await check([padMatmuls], matmul('3', 5, 8), 'CHECK: tensor<3x6xf32>, tensor<6x9xf32>', [
      '--iree-flow-linalg-ops-padding-size=3',
    ]);
  });

  it('pads a dynamic size', () => check([padMatmuls], matmul('?', 4, 4), 'CHECK: tensor.pad %arg0 low[0, 0] high[%'));

  it('leaves multiples, and convolutions', async () => {
    await check([padMatmuls], matmul('4', 8, 4), 'CHECK-NOT: tensor.pad');
    const windows = main('x: 2x4x3, w: 2x3x5', 'y: 2x3x5', convolution('y', 'x: 2x4x3, w: 2x3x5', '2x3x5'));
    await check([padMatmuls], windows, 'CHECK-NOT: tensor.pad');
  });

  it('multiplies no infinity by its zeros', async () => {
    const infinite =
      '%x = arith.constant dense<0x7F800000> : tensor<2xf32>\n%w = arith.constant dense<1.0> : tensor<3x2xf32>';
    const source = main('', 'y: 2x2', infinite, generic('y', 'i,kj->ij', 'x: 2, w: 3x2', '2x2', MULTIPLY_ADD));
    await check([padMatmuls], source, 'CHECK: tensor<4xf32>, tensor<3x4xf32>)');
  });

  it('refuses a multiple of 0', async () => {
    const padding = check([padMatmuls], matmul('3', 5, 8), '', ['--iree-flow-linalg-ops-padding-size=0']);
    await expect(padding).rejects.toThrow('takes an integer from 1 to');
  });
});
