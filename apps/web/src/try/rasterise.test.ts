import { readFile } from 'node:fs/promises';
import { compile, tensorToNumbers } from '@weft/api';
import { expect, test } from 'vitest';
import { DIGIT_STROKES } from '../../test/digit-strokes.ts';
import { rasterise } from './rasterise.ts';

test('the example model reads each digit, wherever it is drawn and at whatever size', async () => {
  const model = await compile(await readFile(new URL('../../../../examples/digits/digits.mlir', import.meta.url)));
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

test('a dot is a little ink in the middle', () => {
  const inked = rasterise([[[5, 90]]]).flatMap((ink, at) => (ink > 0 ? at : []));
  expect(inked).toEqual([27, 28, 35, 36]);
});
