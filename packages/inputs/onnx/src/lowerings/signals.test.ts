import { expect, it } from 'vitest';
import { nodeNumbers } from '../../test/run-node.ts';

it('keeps a bin of a short frame that would cancel to zero in f32', async () => {
  const third = Math.fround(1 / 3);
  const [bins] = await nodeNumbers('STFT', ['1x2x1xf32=3 1', 'i64=1', `2xf32=${third} 1`], { constants: [1] });
  expect([...bins]).toEqual([2, 0, 3 * third - 1, 0]);
});
