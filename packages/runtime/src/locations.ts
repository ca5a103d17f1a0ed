// Reads a file or a URL by range, so that weights stream into place.

import { messageOf, PIECE_SIZE, piecesOfStream, toByteSource, WeftError } from '@weft/module-format';
import type { ByteSource } from '@weft/module-format';
import { cutOff, download, wholeBody } from './download.ts';
import { nodeBuiltin } from './node.ts';

/** The first request takes this much, so that most manifests, and all of a small module, need no second one. */
const FIRST_REQUEST = 1 << 20;

const PARTIAL_CONTENT = 206;
const RANGE_NOT_SATISFIABLE = 416;

/** What `ByteSource` asks of the size of each piece but the last. */
const PIECE_MULTIPLE = 64;

/** Node reads less than 2 GiB at a time. */
const LARGEST_READ = 1 << 30;

/** Bytes that can be read until `close` is called. */
export interface OpenLocation extends ByteSource {
  readonly close: () => Promise<void>;
}

/** Whether a location is fetched, as all are in a browser, rather than opened as a file. */
export function isRemote(location: string | URL): boolean {
  return !nodeBuiltin('fs/promises') || /^(https?|data|blob):/i.test(`${location}`);
}

/** Where a relative path leads from the folder of a remote location. A data: or blob: URL has no folder. */
export function urlBeside(location: string | URL, path: string): URL | undefined {
  if (/^(data|blob):/i.test(`${location}`)) return undefined;
  return new URL(path.split('/').map(encodeURIComponent).join('/'), new URL(location, globalThis.location?.href));
}

/** What messages call a location. A data: URL is as long as its file. */
export function nameOfLocation(location: string | URL): string {
  return `${location}`.replace(/^(data:[^,]*).*/s, '$1');
}

/** In one plain request, which HTTP caches keep. */
export function fetchWhole(url: string | URL): Promise<Uint8Array> {
  return reading(`${url}`, async () => wholeBody(await request(`${url}`)));
}

/**
 * Opens a URL or, in Node, a path. With `expectedSize`, a file streams even from a server that doesn't state its size. The
 * `signal` cancels its requests, which then fail as any broken one does.
 */
export async function openLocation(
  location: string | URL,
  expectedSize?: number,
  signal?: AbortSignal,
): Promise<OpenLocation> {
  const name = String(location);
  if (name === '') throw new WeftError('the name of a file to read is empty');
  const files = nodeBuiltin('fs/promises');
  if (!files || isRemote(name)) return reading(name, () => openUrl(name, expectedSize, signal));

  const file = await reading(name, () => files.open(name.startsWith('file:') ? new URL(name) : name));
  const close = () => file.close();
  const fill = async (bytes: Uint8Array, offset: number) => {
    for (let filled = 0; filled < bytes.length;) {
      const wanted = Math.min(bytes.length - filled, LARGEST_READ);
      const { bytesRead } = await reading(name, () => file.read(bytes, filled, wanted, offset + filled));
      if (bytesRead === 0) return bytes.subarray(0, filled);
      filled += bytesRead;
    }
    return bytes;
  };
  const read = (offset: number, length: number) => fill(new Uint8Array(length), offset);
  async function* pieces(offset: number, length: number): AsyncGenerator<Uint8Array> {
    const buffer = new Uint8Array(Math.min(length, PIECE_SIZE));
    for (let done = 0; done < length; done += PIECE_SIZE) {
      const wanted = buffer.subarray(0, length - done);
      if ((await fill(wanted, offset + done)).length < wanted.length) return;
      yield wanted;
    }
  }
  try {
    const status = await file.stat();
    if (status.isFile()) return { name, size: status.size, read, pieces, close };
    return { ...toByteSource(await reading(name, () => file.readFile())), name, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function openUrl(url: string, expectedSize?: number, signal?: AbortSignal): Promise<OpenLocation> {
  const name = url.startsWith('data:') ? undefined : url;
  const whole = async (response: Response) => ({
    ...(await download(response, expectedSize, (cause) => unreadable(url, cause))),
    name,
  });
  const first = await request(url, signal, [0, FIRST_REQUEST]);
  // A server may ignore ranges, or hide the total size from other origins.
  if (first.status !== PARTIAL_CONTENT) return whole(first);
  const head = await wholeBody(first);
  const size = totalSize(first) || expectedSize;
  if (!size) return whole(await request(url, signal));
  async function* pieces(offset: number, length: number): AsyncGenerator<Uint8Array> {
    if (offset + length <= head.length) return yield head.subarray(offset, offset + length);
    try {
      yield* fetchPieces(url, [offset, offset + length], first, signal);
    } catch (cause) {
      throw unreadable(url, cause);
    }
  }
  const read = async (offset: number, length: number) => {
    if (offset + length <= head.length) return head.subarray(offset, offset + length);
    const bytes = new Uint8Array(length);
    let filled = 0;
    for await (const piece of pieces(offset, length)) {
      bytes.set(piece, filled);
      filled += piece.length;
    }
    return bytes.subarray(0, filled);
  };
  return { name, size, read, pieces, close: async () => {} };
}

/** A server may send only the start of a range, so the rest is asked for as long as that brings more. */
async function* fetchPieces(
  url: string,
  [start, end]: Range,
  first: Response,
  signal?: AbortSignal,
): AsyncGenerator<Uint8Array> {
  for (let position = start, asked = -1; position < end && position > asked;) {
    asked = position;
    const response = await request(url, signal, [position, end]);
    if (isChanged(first, response)) {
      await response.body?.cancel();
      throw new Error('the file changed on the server while it was being read');
    }
    if (response.status !== PARTIAL_CONTENT || !response.body) {
      return yield (await wholeBody(response)).subarray(position, end);
    }
    try {
      for await (const piece of piecesOfStream(response.body)) {
        const usable = Math.min(end - position, piece.length);
        const size = position + usable === end ? usable : usable - (usable % PIECE_MULTIPLE);
        if (size > 0) yield piece.subarray(0, size);
        position += size;
      }
    } catch (cause) {
      throw cutOff(cause);
    }
  }
}

/** Parameter files have no checksum, so parts of two versions would load without a word. */
function isChanged(first: Response, later: Response): boolean {
  const differ = (read: (response: Response) => unknown) => read(first) && read(later) && read(first) !== read(later);
  return Boolean(differ(totalSize) || differ(({ headers }) => headers.get('ETag')?.replace('W/', '')));
}

function totalSize({ headers }: Response): number {
  return Number(headers.get('Content-Range')?.split('/')[1]);
}

type Range = [start: number, end: number];

async function request(url: string, signal?: AbortSignal, range?: Range): Promise<Response> {
  const response = await fetch(url, { signal, headers: range && { Range: `bytes=${range[0]}-${range[1] - 1}` } });
  const { ok, status, statusText, headers } = response;
  const sent = status === PARTIAL_CONTENT ? /\d+/.exec(headers.get('Content-Range') ?? '') : null;
  if (ok && (!sent || Number(sent[0]) === range?.[0])) return response;
  await response.body?.cancel();
  // An empty file has no first byte to send.
  if (status === RANGE_NOT_SATISFIABLE && range?.[0] === 0) return request(url, signal);
  throw new Error(
    ok ? 'the server sent another range than was asked for' : `the server answered ${status} ${statusText}`,
  );
}

async function reading<T>(name: string, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (cause) {
    throw unreadable(name, cause);
  }
}

function unreadable(name: string, cause: unknown): WeftError {
  const isMissing = cause instanceof Error && 'code' in cause && cause.code === 'ENOENT';
  return new WeftError(`${nameOfLocation(name)}: cannot be read: ${isMissing ? 'no such file' : messageOf(cause)}`, {
    cause,
  });
}
