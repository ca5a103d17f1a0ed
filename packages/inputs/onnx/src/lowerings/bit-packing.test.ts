import { expect, it } from 'vitest';
import { runNode } from '../../test/run-node.ts';

const run = (type: string, inputs: string[], attributes: Record<string, number>) =>
  runNode(type, inputs, { attributes, opset: 29, dynamic: true });

it.each([
  ['codes that span bytes', { bits: 3 }, '3xui8=7 0 5', '2xui8=71 1'],
  ['along the first axis', { bits: 4, axis: 0 }, '3x1xui8=[1][2][3]', '2x1xui8=[33][3]'],
  ['a partial group of digits', { radix: 3, group_size: 5 }, '6xui8=2 0 0 0 1 2', '2xui8=83 2'],
  ['a group wider than a word', { radix: 10, group_size: 4 }, '5xui8=9 9 9 9 1', '4xui8=15 103 0 0'],
])('packs and unpacks %s', async (_, attributes, codes, words) => {
  expect(await run('Pack', [codes], attributes)).toEqual([words]);
  expect(await run('Unpack', [words, `i64=${parseInt(codes)}`], attributes)).toEqual([codes]);
});

it('packs into 32-bit words', async () => {
  expect(await run('Pack', ['5xui8=1 0 0 0 127'], { bits: 7, output_type: 12 })).toEqual(['2xui32=4026531841 7']);
});

it('refuses two spellings of a group, and a count that does not match the words', async () => {
  await expect(run('Pack', ['1xui8=0'], { bits: 2, radix: 4 })).rejects.toThrow("either 'bits', or both");
  await expect(run('Unpack', ['1xui8=0', 'i64=3'], { bits: 3 })).rejects.toThrow('3 codes take 2 words, not 1');
});
