import { expect, it } from 'vitest';
import { check, constant, count, generic, main, MULTIPLY_ADD, size } from '../../test/programs.ts';
import { channelsLast } from './channels-last.ts';

const pass = channelsLast({ maxBindings: 8, panelWidth: 8 });

/** Of an image [batch, channel, place] by a filter of two taps. */
function convolution(
  name: string,
  image: string,
  channels: number,
  features: number,
  shape: string,
  sizes = '',
): string {
  const filter = `${features}x${channels}x2`;
  return [
    constant(`${name}.flat`, features, channels * 2),
    `%${name}.filter = flow.tensor.reshape %${name}.flat : tensor<${features}x${channels * 2}xf32> -> tensor<${filter}xf32>`,
    generic(name, 'bjh,fjk->bfh', `${image}, ${name}.filter: ${filter}`, shape, MULTIPLY_ADD, sizes).replace(
      '(b,j,h)',
      '(b,j,h + k)',
    ),
  ].join('\n');
}

it.each([
  ['2', ''],
  ['?', '%n'],
])('keeps the channels last from one convolution to the next, in a batch of %s', async (batch, sizes) => {
  const source = main(
    `x: ${batch}x3x7`,
    `z: ${batch}x9x5`,
    size('n', 'x', `${batch}x3x7`),
    convolution('y', `x: ${batch}x3x7`, 3, 8, `${batch}x8x6`, sizes),
    generic('negated', 'bfh->bfh', `y: ${batch}x8x6`, `${batch}x8x6`, ['arith.negf %a'], sizes),
    convolution('z', `negated: ${batch}x8x6`, 8, 9, `${batch}x9x5`, sizes),
  );
  const output = await check(
    [pass],
    source,
    `CHECK-NOT: x8x6xf32>\nCHECK: x6x8xf32>\nCHECK-NOT: x8x6xf32>\nCHECK: x5x9xf32>`,
  );
  // The one transpose is that of the result.
  expect(count(output, 'linalg.generic')).toBe(4);
});

it('transposes a constant once, in an initializer', async () => {
  const source = main(
    'x: 1x3x7',
    'z: 1x8x6',
    convolution('y', 'x: 1x3x7', 3, 8, '1x8x6'),
    constant('offsets', 8, 6),
    generic('sums', 'bfh,fh->bfh', 'y: 1x8x6, offsets: 8x6', '1x8x6', ['arith.addf %a, %b']),
    generic('z', 'bfh,fh->bfh', 'sums: 1x8x6, offsets: 8x6', '1x8x6', ['arith.mulf %a, %b']),
  );
  const checks = 'CHECK: util.global private @transposed_0 : tensor<6x8xf32>\nCHECK: util.initializer';
  expect(count(await check([pass], source, checks), 'util.global private')).toBe(1);
});

it('transposes back before a reshape that merges channels with places', async () => {
  const flatten = '%z = flow.tensor.reshape %y : tensor<1x8x6xf32> -> tensor<2x24xf32>';
  const source = main('x: 1x3x7', 'z: 2x24', convolution('y', 'x: 1x3x7', 3, 8, '1x8x6'), flatten);
  await check([pass], source, 'CHECK: tensor<1x6x8xf32>\nCHECK: tensor<1x8x6xf32> -> tensor<2x24xf32>');
});

it.each([5, 9])('leaves a convolution whose %i features would leave much of a panel empty', async (features) => {
  const shape = `1x${features}x6`;
  const source = main('x: 1x3x7', `y: ${shape}`, convolution('y', 'x: 1x3x7', 3, features, shape));
  await check([pass], source, `CHECK-NOT: tensor<1x6x${features}xf32>`);
});

it('transposes back before a convolution to two features', async () => {
  const layers = [convolution('y', 'x: 1x3x7', 3, 8, '1x8x6'), convolution('z', 'y: 1x8x6', 8, 2, '1x2x5')];
  const output = await check([pass], main('x: 1x3x7', 'z: 1x2x5', ...layers), 'CHECK: tensor<1x6x8xf32>');
  expect(output).not.toContain('tensor<1x5x2xf32>');
});

it.each([
  [8, 'tensor<1x6x16xf32>'],
  [9, 'tensor<1x17x6xf32>'],
])('concatenates 8 channels and %i others in the layout of the larger part', async (others, type) => {
  const shape = `1x${8 + others}x6`;
  const source = main(
    `x: 1x3x7, more: 1x${others}x6`,
    `z: ${shape}`,
    convolution('y', 'x: 1x3x7', 3, 8, '1x8x6'),
    `%z = tensor.concat dim(1) %y, %more : (tensor<1x8x6xf32>, tensor<1x${others}x6xf32>) -> tensor<${shape}xf32>`,
  );
  await check([pass], source, `CHECK: tensor.concat {{.*}} -> ${type}`);
});

it('leaves a plain matrix product', async () => {
  const product = generic('y', 'ik,kj->ij', 'w: 8x3, x: 3x7', '8x7', MULTIPLY_ADD);
  await check([pass], main('x: 3x7', 'y: 8x7', constant('w', 8, 3), product), 'CHECK-NOT: tensor<7x8xf32>');
});
