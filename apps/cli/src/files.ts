// Reads and writes files, with failures that name the path and the cause.

import * as fs from 'node:fs';
import { dirname, parse } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { fileError, replaceFile } from '@weft/host-tools/output-files';
import { checkLimit } from '@weft/ir-core';
import type { ByteSource } from '@weft/module-format';
import type { Terminal } from './terminal.ts';

/** Node reads less than 2 GiB at a time. */
const LARGEST_TRANSFER = 1 << 30;

function attempt<T>(verb: string, path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw fileError(verb, path, error);
  }
}

export function readFile(path: string): Uint8Array {
  return attempt('read', path, () => {
    const { size } = fs.statSync(path);
    return size > LARGEST_TRANSFER ? readRange(path, 0, size) : fs.readFileSync(path);
  });
}

function readRange(path: string, offset: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  const descriptor = fs.openSync(path, 'r');
  try {
    for (let filled = 0; filled < length;) {
      const count = fs.readSync(
        descriptor,
        bytes,
        filled,
        Math.min(length - filled, LARGEST_TRANSFER),
        offset + filled,
      );
      if (count === 0) return bytes.subarray(0, filled);
      filled += count;
    }
    return bytes;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A regular file as ranges that are read on demand; undefined for a pipe or a device, which can be read only once. */
export function openRanges(path: string): ByteSource | undefined {
  const status = attempt('read', path, () => fs.statSync(path));
  const read = (offset: number, length: number) => attempt('read', path, () => readRange(path, offset, length));
  return status.isFile() ? { name: path, size: status.size, read } : undefined;
}

/** Reads a file, or standard input for `-`. */
export async function readInput(path: string, terminal: Terminal): Promise<Uint8Array> {
  if (path !== '-') checkLimit('sourceBytes', openRanges(path)?.size ?? 0, () => path);
  return path === '-' ? buffer(Readable.from(terminal.streams.stdin)) : readFile(path);
}

/** What to call an input in messages. */
export function inputName(path: string): string {
  return path === '-' ? '<stdin>' : path;
}

/** What the names of the files that are made from an input start with. */
export function stemOf(name: string): string {
  return parse(name).name.replace(/[<>]/g, '');
}

/** Replaces a file in one step, so that a failure leaves the earlier one whole. */
export function writeFile(path: string, contents: string | Uint8Array | Iterable<Uint8Array>): void {
  const whole = typeof contents === 'string' ? Buffer.from(contents) : contents;
  replaceFile(path, whole instanceof Uint8Array ? [whole] : whole);
}

export function requireFolderFor(path: string): void {
  attempt('write', path, () => fs.accessSync(dirname(path)));
}

export function makeFolder(path: string): void {
  attempt('create', path, () => fs.mkdirSync(path, { recursive: true }));
}
