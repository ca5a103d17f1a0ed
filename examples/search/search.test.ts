import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readPassages } from './folder.ts';
import { splitIntoPassages } from './passages.ts';
import { nearest } from './search.ts';

async function folderOf(files: Record<string, string>): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'weft-search-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  return folder;
}

test('a passage is a paragraph with its heading, and knows its line', () => {
  const text = '\nBread\r\n=====\r\n\r\nKnead the dough for ten minutes,\r\nand leave it to rise.\r\n\r\n\r\nBake it.';
  expect(splitIntoPassages('a.md', text)).toEqual([
    { file: 'a.md', line: 2, text: 'Bread Knead the dough for ten minutes, and leave it to rise.' },
    { file: 'a.md', line: 9, text: 'Bake it.' },
  ]);
});

test.each(['word ', 'line\n', '字'])('a long paragraph of %j is cut, and nothing is lost', (unit) => {
  const text = unit.repeat(1200);
  const passages = splitIntoPassages('a.txt', text).map((passage) => passage.text);
  expect(Math.max(...passages.map(({ length }) => length))).toBeLessThanOrEqual(500);
  expect(passages.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
});

test('only text files are read, at any depth', async () => {
  const folder = await folderOf({
    'a.TXT': 'a',
    'b/c.md': 'c',
    'd.png': 'd',
    '.git/e.md': 'e',
    'node_modules/f.md': 'f',
  });
  expect((await readPassages(folder)).map(({ file }) => file).sort()).toEqual(['a.TXT', join('b', 'c.md')]);
});

test('a folder that is missing, is a file or has no text is refused', async () => {
  const folder = await folderOf({ 'empty.txt': ' \n' });
  await expect(readPassages(join(folder, 'absent'))).rejects.toThrow(`there is no folder ${join(folder, 'absent')}`);
  await expect(readPassages(join(folder, 'empty.txt'))).rejects.toThrow('there is no folder');
  await expect(readPassages(folder)).rejects.toThrow('has no text in files that end in .txt, .md, .rst');
});

test('the nearest entries come first', () => {
  const vectors = { away: [-1, 0], near: [0.6, 0.8], same: [1, 0] };
  const entries = Object.entries(vectors).map(([text, vector]) => ({ file: 'a.txt', line: 1, text, vector }));
  expect(nearest(entries, [1, 0], 2)).toMatchObject([
    { text: 'same', score: 1 },
    { text: 'near', score: 0.6 },
  ]);
});
