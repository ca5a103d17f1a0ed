import { readFile } from 'node:fs/promises';
import { compile, tensorToNumbers } from '@weft/api';
import { expect, test } from 'vitest';
import { DIGIT_STROKES, strokesOf } from '../../test/digit-strokes.ts';
import { rasterise } from './rasterise.ts';

const MODEL = new URL('../../../../examples/digits/digits.mlir', import.meta.url);

test('the example model reads each digit, wherever it is drawn and at whatever size', async () => {
  const model = await compile(await readFile(MODEL));
  for (const [scale, shift] of [
    [1, 0],
    [0.3, 60],
  ]) {
    const images = DIGIT_STROKES.map((strokes) =>
      rasterise(strokes.map((stroke) => stroke.map(([x, y]) => [x * scale + shift, y * scale]))),
    );
    const scores = tensorToNumbers((await model.run({ shape: [10, 8, 8], data: images.flat() }))[0]);
    const read = images.map((_, at) => scores.slice(10 * at, 10 * at + 10)).map((row) => row.indexOf(Math.max(...row)));
    expect(read).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  }
  await model.dispose();
});

test.each([
  [7, 'no crossbar', '25,20 75,20 45,85'],
  [1, 'a flag and a foot', '36,30 52,14 52,84 | 34,85 70,85'],
  [4, 'an open top', '30,14 28,54 74,54 | 66,14 66,88'],
  [2, 'straight strokes', '28,26 48,14 70,28 30,84 76,82'],
])('it reads a %i with %s', async (digit, _, drawing) => {
  const model = await compile(await readFile(MODEL));
  const [result] = await model.run(rasterise(strokesOf(drawing))).finally(() => model.dispose());
  const scores = tensorToNumbers(result);
  expect(scores.indexOf(Math.max(...scores))).toBe(digit);
});

test('a dot is a little ink in the middle', () => {
  const inked = rasterise([[[5, 90]]]).flatMap((ink, at) => (ink > 0 ? at : []));
  expect(inked).toEqual([27, 28, 35, 36]);
});
