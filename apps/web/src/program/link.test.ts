import { expect, test } from 'vitest';
import { decodeLink, encodeLink, MOST_TEXT } from './link.ts';

test('a link holds any text and flags, in characters that need no escape', async () => {
  const shared = { text: '// é😀 "%#?&\n\tfunc', flags: '--dim="a + 1=3"' };
  const code = await encodeLink(shared);
  expect(code).toMatch(/^[\w-]+$/);
  expect(await decodeLink(code)).toEqual(shared);
});

test('a link that is cut off, altered or of the wrong form is damaged', async () => {
  const code = await encodeLink({ text: 'func.func @main() { return }', flags: '' });
  const altered = code.slice(0, 20) + (code[20] === 'A' ? 'B' : 'A') + code.slice(21);
  for (const bad of ['', '%%', code.slice(0, -8), altered, await encodeLink({ text: 3, flags: '' } as never)])
    await expect(decodeLink(bad)).rejects.toThrow('damaged');
});

test('a short link cannot unpack to a vast text', async () => {
  await expect(decodeLink(await encodeLink({ text: ' '.repeat(3 * MOST_TEXT), flags: '' }))).rejects.toThrow(
    'more text',
  );
});
