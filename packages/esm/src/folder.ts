// Writes an ES module into a folder: all of it or none, and over no file but those of an earlier one.

import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import { fileError } from '@weft/host-tools/output-files';
import { piecesOf, toByteSource, WeftError } from '@weft/module-format';
import type { EsModule } from './es-module.ts';
import { replaceFiles, stagingFoldersIn } from './staging.ts';
import { BANNER } from './text.ts';

type Contents = string | Uint8Array | Blob;

const MANIFEST = 'package.json';

/** So that the entry point never names a file that is not there yet. */
const LAST_TO_MOVE = ['index.js', MANIFEST];

/** A generated package.json records the SHA-256 of each file that was written with it. Other fields may be the user's. */
interface Manifest {
  readonly weft?: { readonly files?: Readonly<Record<string, string>> };
}

/**
 * Makes the folder if need be, replaces what an earlier call wrote there, and removes the scripts and weights that are
 * left over from it. It refuses to replace any other file, and a failure leaves the folder as it was.
 */
export async function writeEsModule(folder: string, files: EsModule['files']): Promise<void> {
  try {
    const earlier = await readManifest(folder);
    const recorded = new Map(Object.entries(earlier?.weft?.files ?? {}));
    const hashes = new Map<string, string>();
    for (const [name, contents] of files) if (name !== MANIFEST) hashes.set(name, await hashOf(partsOf(contents)));

    const present = new Set(await fs.readdir(folder).catch(unlessMissing));
    // The manifest moves last, so that of a write which was killed midway is still staged.
    const staged = await Promise.all(stagingFoldersIn(folder).map((each) => readManifest(each).catch(() => undefined)));
    const isOurs = (name: string) =>
      isGenerated(join(folder, name), [
        hashes.get(name),
        ...[earlier, ...staged].map((each) => each?.weft?.files?.[name]),
      ]);
    for (const name of hashes.keys()) if ((await isOurs(name)) === false) throw foreign(join(folder, name));
    const stale: string[] = [];
    for (const [name, hash] of recorded) {
      if (files.has(name) || !present.has(name) || !(await isOurs(name))) continue;
      // Old parameters stay: they may be the only copy of a model's weights, and an input of this very compilation.
      if (/\.(js|weft)$/.test(name)) stale.push(name);
      else hashes.set(name, hash);
    }

    const own = JSON.parse(String(files.get(MANIFEST) ?? '{}')) as object;
    const manifest = { ...earlier, ...own, weft: { files: Object.fromEntries(hashes) } };
    const all = [...new Map(files).set(MANIFEST, `${JSON.stringify(manifest, undefined, 2)}\n`)];
    const ordered = all.sort(([a], [b]) => LAST_TO_MOVE.indexOf(a) - LAST_TO_MOVE.indexOf(b));
    await replaceFiles(folder, new Map(ordered.map(([name, contents]) => [name, partsOf(contents)])), stale);
  } catch (cause) {
    throw cause instanceof WeftError ? cause : fileError('write', folder, cause);
  }
}

function foreign(path: string): WeftError {
  const advice = 'move it away, or name a folder for the model alone';
  return new WeftError(`the output would overwrite ${path}, which is not as Weft wrote it; ${advice}`);
}

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

async function readManifest(folder: string): Promise<Manifest | undefined> {
  const path = join(folder, MANIFEST);
  const status = await fs.lstat(path).catch(unlessMissing);
  if (!status) return undefined;
  const text = status.isFile() ? await fs.readFile(path, 'utf8') : '';
  try {
    const manifest = JSON.parse(text) as Manifest;
    if (manifest.weft?.files?.['index.js']) return manifest;
  } catch {
    // Then it is someone else's.
  }
  throw foreign(path);
}

/** Undefined if there is no such file. A script counts by its first line, since formatters and git change the rest. */
async function isGenerated(path: string, hashes: readonly (string | undefined)[]): Promise<boolean | undefined> {
  const status = await fs.lstat(path).catch(unlessMissing);
  if (!status?.isFile()) return status && false;
  if (/\.[jt]s$/.test(path)) return (await fs.readFile(path, 'utf8')).startsWith(BANNER.trimEnd());
  return hashes.includes(await hashOf(createReadStream(path)));
}

function partsOf(contents: Contents): AsyncIterable<Uint8Array> {
  const source = toByteSource(typeof contents === 'string' ? Buffer.from(contents) : contents);
  return piecesOf(source, 0, source.size);
}

async function hashOf(parts: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for await (const part of parts) hash.update(part);
  return hash.digest('hex');
}
