import { expect, it } from 'vitest';
import { nodeNumbers } from '../../test/run-node.ts';

it('keeps a bin of a short frame that would cancel to zero in f32', async () => {
  const third = Math.fround(1 / 3);
  const [bins] = await nodeNumbers('STFT', ['1x2x1xf32=3 1', 'i64=1', `2xf32=${third} 1`], { constants: [1] });
  expect([...bins]).toEqual([2, 0, 3 * third - 1, 0]);
});

it('takes a signal whose last size is dynamic to be real, if its spectrum is one-sided', async () => {
  const spectrumOf = (signal: string) =>
    nodeNumbers('STFT', [signal, 'i64=1', '2xf32=1 1'], { constants: [1], dynamic: [0] });
  expect([...(await spectrumOf('1x2x1xf32=3 1'))[0]]).toEqual([4, 0, 2, 0]);
  await expect(spectrumOf('1x2x2xf32=3 0 1 0')).rejects.toThrow('expected the shape [1, 2, 1], but found [1, 2, 2]');
});
