// Fetches a model's files with Hugging Face's client, into the cache that all its libraries share.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import {
  downloadFile,
  getHFHubCachePath,
  getRepoFolderName,
  HUB_URL,
  listFiles,
  type ListFileEntry,
} from '@huggingface/hub';
import { describeError, progressBar } from './terminal.ts';

export interface HubFiles {
  readonly repo: string;
  /** A commit's hash. What is cached of one commit never goes stale, so a second run needs no network. */
  readonly revision: string;
  readonly paths: readonly string[];
}

/** Gives the folder that holds the files. */
export async function download({ repo, revision, paths }: HubFiles): Promise<string> {
  const storage = join(getHFHubCachePath(), getRepoFolderName({ type: 'model', name: repo }));
  const folder = join(storage, 'snapshots', revision);
  const missing = paths.filter((path) => !existsSync(join(folder, path)));
  if (missing.length === 0) return folder;
  try {
    await fetchInto(storage, { repo, revision, paths: missing });
  } catch (cause) {
    throw new Error(`cannot download ${repo}: ${describeError(cause)}`, { cause });
  }
  return folder;
}

// The client's own downloadFileToCacheDir reports no progress, so this counts the bytes of its downloadFile.
async function fetchInto(storage: string, { repo, revision, paths }: HubFiles): Promise<void> {
  const hubUrl = (process.env.HF_ENDPOINT || HUB_URL).replace(/\/+$/, '');
  const hub = { repo, revision, hubUrl, accessToken: process.env.HF_TOKEN?.trim() };
  const files = [];
  for await (const file of listFiles({ ...hub, recursive: true })) if (paths.includes(file.path)) files.push(file);
  const listed = files.map(({ path }) => path);
  const absent = paths.find((path) => !listed.includes(path));
  if (absent) throw new Error(`it has no file ${absent}`);

  const total = files.reduce((sum, { size }) => sum + size, 0);
  const bar = progressBar(`Downloading ${repo} (${(total / 1e6).toFixed(1)} MB)`, total);
  try {
    for (const file of files) {
      const { path, size, oid = '' } = file;
      // The listing has said what the client would otherwise ask about each file.
      const downloadInfo = { size, etag: oid, url: `${hubUrl}/${repo}/resolve/${revision}/${path}` };
      const blob = await downloadFile({ ...hub, path, downloadInfo });
      if (!blob) throw new Error(`it has no file ${path}`);
      await save(
        storage,
        join(revision, path),
        checked(blob, file, (bytes) => bar.increment(bytes)),
      );
    }
  } finally {
    bar.stop();
  }
}

/** Throws at the end unless the bytes are those listed. The hub's libraries trust whatever they find in the cache. */
async function* checked(blob: Blob, file: ListFileEntry, onBytes: (count: number) => void): AsyncGenerator<Uint8Array> {
  const { path, size, lfs, oid } = file;
  // A large file is listed with its SHA-256, and a small one with git's hash.
  const hash = lfs ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
  let received = 0;
  for await (const piece of blob.stream()) {
    received += piece.length;
    hash.update(piece);
    onBytes(piece.length);
    yield piece;
  }
  if (received !== size) throw new Error(`got ${received} bytes of a file of ${size}`);
  if (hash.digest('hex') !== (lfs?.oid ?? oid)) throw new Error(`${path} does not have the hash that the hub lists`);
}

/** As Python's client does where there are no links: the file grows among the blobs, and moves to its snapshot once whole. */
async function save(storage: string, path: string, pieces: AsyncIterable<Uint8Array>): Promise<void> {
  const [partial, file] = [join(storage, 'blobs', `${randomUUID()}.incomplete`), join(storage, 'snapshots', path)];
  // Without `snapshots`, Python's client calls the folder corrupt.
  for (const name of ['snapshots', 'blobs']) await mkdir(join(storage, name), { recursive: true });
  const discard = () => rmSync(partial, { force: true });
  const interrupt = () => {
    discard();
    process.kill(process.pid, 'SIGINT');
  };
  process.once('SIGINT', interrupt);
  try {
    await writeFile(partial, pieces);
    await mkdir(dirname(file), { recursive: true });
    await rename(partial, file);
  } finally {
    process.off('SIGINT', interrupt);
    discard();
  }
}
