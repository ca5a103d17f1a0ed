import { expect, test } from 'vitest';
import { compareTexts } from './diff.ts';

test('a diff folds what is unchanged, and may overlook renumbering', async () => {
  const lines = (first: number) => Array.from({ length: 9 }, (_, at) => `%${first + at} = op${at}`);
  const [before, after] = [lines(0), ['%0 = new', ...lines(1)]].map((each) => new Blob([each.join('\n')]));
  expect(await compareTexts({ before, after, ignoresNumbers: true })).toEqual({
    text: '%0 = new\n%1 = op0\n%2 = op1\n%3 = op2\n// 6 unchanged lines',
    kinds: ['added', 'kept', 'kept', 'kept', 'gap'],
    added: 1,
    removed: 0,
  });
  expect(await compareTexts({ before, after, ignoresNumbers: false })).toMatchObject({ added: 10, removed: 9 });
});
