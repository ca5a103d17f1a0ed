// Replaces several files of a folder together, by way of a staging folder inside it.

import * as fs from 'node:fs';
import { mkdir, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { removeAfter } from '@weft/host-tools/output-files';

const PREFIX = '.weft-';

/** A staging folder that has not changed for this many milliseconds was left by a process that was killed. */
const ABANDONED_AFTER = 3_600_000;

/** Those of other writes, running or killed. */
export function stagingFoldersIn(folder: string): string[] {
  const entries = fs.existsSync(folder) ? fs.readdirSync(folder, { withFileTypes: true }) : [];
  const isStaging = (entry: fs.Dirent) => entry.isDirectory() && /^\.weft-[a-zA-Z0-9]{6}$/.test(entry.name);
  return entries.filter(isStaging).map(({ name }) => join(folder, name));
}

/** Nothing moves until every file has been written in full. They then move in order, and the `stale` ones are removed. */
export async function replaceFiles(
  folder: string,
  files: ReadonlyMap<string, AsyncIterable<Uint8Array>>,
  stale: readonly string[],
): Promise<void> {
  const created = await mkdir(resolve(folder), { recursive: true });
  try {
    const staging = fs.mkdtempSync(join(folder, PREFIX));
    await removeAfter(staging, async () => {
      for (const [name, parts] of files) await writeFile(join(staging, name), parts);
      moveIn(staging, folder, [...files.keys()], stale);
    });
  } catch (error) {
    for (let path = resolve(folder); created && path.length >= created.length; path = dirname(path)) {
      // Another process may have put something there, and the error to give is still this write's.
      await rmdir(path).catch(() => {});
    }
    throw error;
  }
  for (const other of stagingFoldersIn(folder)) {
    const changed = fs.statSync(other, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - changed > ABANDONED_AFTER) fs.rmSync(other, { recursive: true, force: true });
  }
}

/** It never waits, so Ctrl-C comes before all of it or after. If a move fails, the earlier ones are undone. */
function moveIn(staging: string, folder: string, names: readonly string[], stale: readonly string[]): void {
  const undoings: (() => void)[] = [];
  try {
    for (const name of [...names, ...stale]) {
      const [target, backup] = [join(folder, name), join(staging, `${name}.old`)];
      const exists = fs.existsSync(target);
      if (exists) backUp(target, backup);
      if (stale.includes(name)) fs.rmSync(target, { force: true });
      else fs.renameSync(join(staging, name), target);
      undoings.unshift(() => (exists ? fs.renameSync(backup, target) : fs.rmSync(target, { force: true })));
    }
  } catch (error) {
    for (const undo of undoings) undo();
    throw error;
  }
}

/** The file keeps its name meanwhile, so that a kill leaves none missing. */
function backUp(file: string, backup: string): void {
  try {
    fs.linkSync(file, backup);
  } catch {
    // Not every file system has hard links.
    fs.copyFileSync(file, backup);
  }
}
