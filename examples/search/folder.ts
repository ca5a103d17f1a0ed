// Reads the passages of the text files in a folder.
import { readdir, readFile, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { splitIntoPassages, type Passage } from './passages.ts';

const EXTENSIONS = ['.txt', '.md', '.rst'];

/** Each passage's file is relative to `folder`. Hidden entries, links and node_modules are passed over. */
export async function readPassages(folder: string): Promise<Passage[]> {
  const found = await stat(folder).catch(() => undefined);
  if (!found?.isDirectory()) throw new Error(`there is no folder ${folder}`);
  const passages = await readBelow(folder, '');
  if (passages.length === 0) throw new Error(`${folder} has no text in files that end in ${EXTENSIONS.join(', ')}`);
  return passages;
}

async function readBelow(root: string, below: string): Promise<Passage[]> {
  const passages: Passage[][] = [];
  for (const entry of await readdir(join(root, below), { withFileTypes: true })) {
    const path = join(below, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) passages.push(await readBelow(root, path));
    if (entry.isFile() && EXTENSIONS.includes(extname(path).toLowerCase())) {
      passages.push(splitIntoPassages(path, await readFile(join(root, path), 'utf8')));
    }
  }
  return passages.flat();
}
