// Padded convolutions and pooling on the CPU targets, against the interpreter at phase `input`.
import { expect, test } from 'vitest';
import { sampleOtherTargets } from '../test/other-targets.ts';
import { interpreterFor } from '../test/interpreter.ts';
import { windowProgram } from '../test/windows.ts';
import { compile, tensorToNumbers } from './index.ts';

const IMG2COL = '--iree-flow-enable-conv-img2col-transform';
const FLAGS = [[], [], [], [IMG2COL], [IMG2COL, '--iree-flow-enable-padding-linalg-ops']];

test.each(Array.from({ length: 80 }, (_, at) => at + 1))('window %i', async (seed) => {
  const { source, inputs } = windowProgram(seed);
  const [expected] = (await interpreterFor(source)).run('main', inputs);
  const sharing = seed % 8 === 0 ? { threads: 2, parallelThreshold: 0 } : { threads: 1, inline: true };
  const flags = ['--verify', ...FLAGS[seed % FLAGS.length]];
  const model = await compile(source, { ...sharing, poison: true, flags });
  const [actual] = await model.run(...inputs);
  await model.dispose();
  const plain = (tensor: typeof actual): unknown => [tensor.shape, `${tensorToNumbers(tensor)}`];
  expect(plain(actual), source).toEqual(plain(expected));
  await sampleOtherTargets(
    source,
    [inputs],
    ([[result]]) => expect(plain(result), source).toEqual(plain(expected)),
    flags,
  );
});

test('two axes of a window are neighbours in the image, but padding parts them', async () => {
  const source = `func.func @main(%x: tensor<3x1x4x3xf32>) -> tensor<1x3x1x4xf32> {
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %sums = "stablehlo.reduce_window"(%x, %zero) ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        %sum = stablehlo.add %a, %b : tensor<f32>
        stablehlo.return %sum : tensor<f32>
    }) {window_dimensions = array<i64: 3, 1, 4, 2>, padding = dense<[[0, 0], [1, 1], [0, 0], [1, 1]]> : tensor<4x2xi64>}
      : (tensor<3x1x4x3xf32>, tensor<f32>) -> tensor<1x3x1x4xf32>
    return %sums : tensor<1x3x1x4xf32>
  }`;
  const model = await compile(source, { threads: 1, inline: true, poison: true });
  const [sums] = await model.run(Array<number>(36).fill(1)).finally(() => model.dispose());
  expect(tensorToNumbers(sums)).toEqual([0, 0, 0, 0, 12, 24, 24, 12, 0, 0, 0, 0]);
});
