// Reads a file or a URL by range, so that weights stream into place.

import { messageOf, toByteSource, WeftError } from '@weft/module-format';
import type { ByteSource } from '@weft/module-format';
import { nodeBuiltin } from './node.ts';

/** The first request takes this much, so that most manifests, and all of a small module, need no second one. */
const FIRST_REQUEST = 1 << 20;

/** Node reads less than 2 GiB at a time. */
const LARGEST_READ = 1 << 30;

/** Bytes that can be read until `close` is called. */
export interface OpenLocation extends ByteSource {
  readonly close: () => Promise<void>;
}

/** Opens a URL or, in Node, a path. */
export async function openLocation(location: string | URL): Promise<OpenLocation> {
  const name = String(location);
  if (name === '') throw new WeftError('the name of a file to read is empty');
  const files = nodeBuiltin('fs/promises');
  if (!files || /^(https?|data|blob):/i.test(name)) {
    return { ...(await reading(name, () => openUrl(name))), close: () => Promise.resolve() };
  }

  const file = await reading(name, () => files.open(name.startsWith('file:') ? new URL(name) : name));
  const close = () => file.close();
  const read = async (offset: number, length: number) => {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length;) {
      const wanted = Math.min(length - filled, LARGEST_READ);
      const { bytesRead } = await reading(name, () => file.read(bytes, filled, wanted, offset + filled));
      if (bytesRead === 0) return bytes.subarray(0, filled);
      filled += bytesRead;
    }
    return bytes;
  };
  try {
    const status = await file.stat();
    if (status.isFile()) return { name, size: status.size, read, close };
    return { ...toByteSource(await reading(name, () => file.readFile())), name, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function openUrl(url: string): Promise<ByteSource> {
  const name = url.startsWith('data:') ? undefined : url;
  const first = await fetchBytes(url, [0, FIRST_REQUEST]);
  // A server may ignore ranges, or hide the total size from other origins.
  const head = first.isPartial && !first.total ? (await fetchBytes(url)).bytes : first.bytes;
  const read = async (offset: number, length: number) => {
    if (offset + length <= head.length) return head.subarray(offset, offset + length);
    const { bytes, isPartial } = await reading(url, () => fetchBytes(url, [offset, offset + length]));
    return isPartial ? bytes : bytes.subarray(offset, offset + length);
  };
  return { name, size: first.total || head.length, read };
}

async function fetchBytes(url: string, range?: [start: number, end: number]) {
  const response = await fetch(url, range && { headers: { Range: `bytes=${range[0]}-${range[1] - 1}` } });
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
  const total = Number(response.headers.get('Content-Range')?.split('/')[1]);
  return { bytes, isPartial: response.status === 206, total };
}

async function reading<T>(name: string, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (cause) {
    const isMissing = cause instanceof Error && 'code' in cause && cause.code === 'ENOENT';
    throw new WeftError(`${name}: cannot be read: ${isMissing ? 'no such file' : messageOf(cause)}`, { cause });
  }
}
