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
