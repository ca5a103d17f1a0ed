// Fetches a model's files with Hugging Face's client, into the cache that all its libraries share.
import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { downloadFile, getHFHubCachePath, getRepoFolderName, HUB_URL, listFiles } from '@huggingface/hub';
import { describeError, progressBar } from './terminal.ts';

export interface HubFiles {
  readonly repo: string;
  /** A commit's hash. What is cached of one commit never goes stale, so a second run needs no network. */
  readonly revision: string;
  readonly paths: readonly string[];
}

/** Gives the folder that holds the files. */
export async function download({ repo, revision, paths }: HubFiles): Promise<string> {
  const folder = join(getHFHubCachePath(), getRepoFolderName({ type: 'model', name: repo }), 'snapshots', revision);
  const missing = paths.filter((path) => !existsSync(join(folder, path)));
  if (missing.length === 0) return folder;
  try {
    await fetchInto(folder, { repo, revision, paths: missing });
  } catch (cause) {
    throw new Error(`cannot download ${repo}: ${describeError(cause)}`, { cause });
  }
  return folder;
}

// The client's own downloadFileToCacheDir reports no progress, so this counts the bytes of its downloadFile.
async function fetchInto(folder: string, { repo, revision, paths }: HubFiles): Promise<void> {
  const hub = { repo, revision, hubUrl: process.env.HF_ENDPOINT ?? HUB_URL };
  const files = [];
  for await (const file of listFiles({ ...hub, recursive: true })) if (paths.includes(file.path)) files.push(file);
  const listed = files.map(({ path }) => path);
  const absent = paths.find((path) => !listed.includes(path));
  if (absent) throw new Error(`it has no file ${absent}`);

  const total = files.reduce((sum, { size }) => sum + size, 0);
  const bar = progressBar(`Downloading ${repo} (${(total / 1e6).toFixed(1)} MB)`, total);
  try {
    for (const { path, size, oid = '' } of files) {
      // The listing has said what the client would otherwise ask about each file.
      const downloadInfo = { size, etag: oid, url: `${hub.hubUrl}/${repo}/resolve/${revision}/${path}` };
      const blob = await downloadFile({ ...hub, path, downloadInfo });
      if (!blob) throw new Error(`it has no file ${path}`);
      await save(blob, join(folder, path), (bytes) => bar.increment(bytes));
    }
  } finally {
    bar.stop();
  }
}

/** The file gets its name only once it is whole, so a download that breaks off is never taken for a model. */
async function save(blob: Blob, file: string, onBytes: (count: number) => void): Promise<void> {
  async function* pieces(): AsyncGenerator<Uint8Array> {
    let received = 0;
    for await (const piece of blob.stream()) {
      received += piece.length;
      onBytes(piece.length);
      yield piece;
    }
    if (received !== blob.size) throw new Error(`got ${received} bytes of a file of ${blob.size}`);
  }
  const partial = `${file}.${randomUUID()}.incomplete`;
  await mkdir(dirname(file), { recursive: true });
  const discard = () => rmSync(partial, { force: true });
  const interrupt = () => {
    discard();
    process.kill(process.pid, 'SIGINT');
  };
  process.once('SIGINT', interrupt);
  try {
    await writeFile(partial, pieces());
    await rename(partial, file);
  } finally {
    process.off('SIGINT', interrupt);
    discard();
  }
}
