// Opens a .weft file and reads its segments, checking everything that it hands out.

import { toByteSource } from './byte-source.ts';
import type { ByteSource, ModuleSource } from './byte-source.ts';
import { checksum } from './checksum.ts';
import { WeftError } from './error.ts';
import { describeWrongFile, RECOGNISED_BYTES } from './file-kinds.ts';
import { decodeJson } from './json-form.ts';
import { align, FORMAT_VERSION, HEADER, LARGEST_MANIFEST, MAGIC, MANIFEST_TOO_LARGE } from './layout.ts';
import type { Manifest, Segment, StoredTarget } from './layout.ts';
import { manifestForm } from './manifest-form.ts';
import { piecesOf } from './pieces.ts';

/** Unwanted bytes between two segments that are cheaper to read than to skip with another request. */
const LARGEST_GAP = 64 << 10;

/** The magic after its line ending or its encoding has been changed, as PowerShell's `>` does. */
const MANGLED_MAGIC = /^.{1,6}W\0?E\0?F\0?T\0?[\r\n]/s;

/** Part of a segment: `bytes` lie `offset` bytes into `segments[index]`. */
export interface SegmentPiece {
  readonly index: number;
  readonly offset: number;
  readonly bytes: Uint8Array;
}

/** An open module. Only its manifest is in memory. */
export interface ModuleReader {
  readonly version: number;
  /** Of the whole file, in bytes. */
  readonly size: number;
  readonly targets: readonly StoredTarget[];
  /** The contents of one segment. */
  read(segment: Segment): Promise<Uint8Array<ArrayBuffer>>;
  /**
   * The contents of many segments, as one batch of pieces for each read. A batch is valid only until the next is asked
   * for. A damaged segment fails at its last piece.
   */
  stream(segments: readonly Segment[]): AsyncIterable<SegmentPiece[]>;
}

/** Whether `bytes` begin as a module does. */
export function isModule(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, index) => bytes[index] === byte);
}

/** Reads and checks a module's header and manifest. */
export async function readModule(input: ModuleSource): Promise<ModuleReader> {
  const source = toByteSource(input);
  const { version, manifestEnd, expectedChecksum } = await readHeader(source);
  const covered = await readRange(source, HEADER.manifestSize, manifestEnd);
  if (checksum(covered) !== expectedChecksum) throw damaged(source, 'its manifest fails its checksum');
  const [json, dataStart] = [covered.subarray(HEADER.size - HEADER.manifestSize), align(manifestEnd)];
  const { targets } = decodeJson<Manifest>(json, manifestForm(source.size - dataStart), 'its manifest', source.name);

  const stream = (segments: readonly Segment[]) => streamSegments(source, dataStart, segments);
  const read = async (segment: Segment) => {
    const contents = new Uint8Array(segment.size);
    for await (const pieces of stream([segment])) for (const { bytes, offset } of pieces) contents.set(bytes, offset);
    return contents;
  };
  return { version, size: source.size, targets, read, stream };
}

async function readHeader(
  source: ByteSource,
): Promise<{ version: number; manifestEnd: number; expectedChecksum: number }> {
  const bytes = await readRange(source, 0, Math.min(RECOGNISED_BYTES, source.size));
  if (bytes.length === 0 || !bytes.subarray(0, MAGIC.length).every((byte, index) => byte === MAGIC[index])) {
    if (MANGLED_MAGIC.test(String.fromCharCode(...bytes))) throw damaged(source, 'it was copied or redirected as text');
    throw failure(source, describeWrongFile('a Weft module', bytes, '`weft compile` makes one from a model'));
  }
  if (bytes.length < HEADER.size) throw failure(source, 'the module is cut off within its header');

  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = header.getUint32(HEADER.version, true);
  if (version === 0) throw damaged(source, 'it has no format version');
  if (version > FORMAT_VERSION) {
    const versions = `it has format version ${version}, but this Weft reads up to ${FORMAT_VERSION}`;
    throw failure(source, `the module is from a newer Weft: ${versions}; update Weft, or compile the model again`);
  }
  const fileSize = header.getBigUint64(HEADER.fileSize, true);
  if (source.size < fileSize) {
    throw failure(
      source,
      `the module is cut off: it has ${source.size} of ${fileSize} bytes; download or copy it again`,
    );
  }
  if (source.size > fileSize) throw damaged(source, `it has ${source.size} bytes, but should have ${fileSize}`);
  const manifestEnd = HEADER.size + Number(header.getBigUint64(HEADER.manifestSize, true));
  if (manifestEnd > source.size) throw damaged(source, 'its manifest runs past its end');
  if (manifestEnd > LARGEST_MANIFEST) throw failure(source, MANIFEST_TOO_LARGE);
  return { version, manifestEnd, expectedChecksum: header.getUint32(HEADER.checksum, true) };
}

async function* streamSegments(
  source: ByteSource,
  dataStart: number,
  segments: readonly Segment[],
): AsyncGenerator<SegmentPiece[]> {
  const checksums = new Map<number, number>();
  /** The part of a segment that lies in a window of the file. */
  const cut = (index: number, window: Uint8Array, windowStart: number): SegmentPiece => {
    const segment = segments[index];
    const offset = Math.max(windowStart - segment.offset, 0);
    const bytes = window.subarray(segment.offset + offset - windowStart, endOf(segment) - windowStart);
    const sum = checksum(bytes, checksums.get(index));
    checksums.set(index, sum);
    if (offset + bytes.length === segment.size && sum !== segment.checksum) {
      throw damaged(source, `the ${segment.size} bytes at offset ${dataStart + segment.offset} fail their checksum`);
    }
    return { index, offset, bytes };
  };

  for (const { start, end, members } of gatherRuns(segments)) {
    let [position, next, begun] = [start, 0, [] as number[]];
    for await (const window of piecesOf(source, dataStart + start, end - start)) {
      while (next < members.length && segments[members[next]].offset < position + window.length) {
        begun.push(members[next++]);
      }
      const pieces = begun.map((index) => cut(index, window, position));
      position += window.length;
      begun = begun.filter((index) => endOf(segments[index]) > position);
      yield pieces;
    }
    if (position < end) throw failure(source, `the module is cut off before byte ${dataStart + end}`);
  }
}

/** A range of the file that is read from start to end, and the positions of the segments in it, in order. */
interface Run {
  readonly start: number;
  end: number;
  readonly members: number[];
}

function gatherRuns(segments: readonly Segment[]): Run[] {
  const runs: Run[] = [];
  for (const [index, segment] of [...segments.entries()].sort(([, a], [, b]) => a.offset - b.offset)) {
    if (segment.size === 0) continue;
    let run = runs.at(-1);
    if (!run || segment.offset > run.end + LARGEST_GAP)
      runs.push((run = { start: segment.offset, end: 0, members: [] }));
    run.end = Math.max(run.end, endOf(segment));
    run.members.push(index);
  }
  return runs;
}

function endOf({ offset, size }: Segment): number {
  return offset + size;
}

async function readRange(source: ByteSource, start: number, end: number): Promise<Uint8Array> {
  if (start === end) return new Uint8Array();
  const bytes = end <= source.size ? await source.read(start, end - start) : undefined;
  if (bytes && !ArrayBuffer.isView(bytes)) throw failure(source, "the source's `read` must give a Uint8Array");
  if (bytes?.length !== end - start) throw failure(source, `the module is cut off before byte ${end}`);
  return bytes;
}

function damaged(source: ByteSource, cause: string): WeftError {
  return failure(source, `the module is damaged: ${cause}`);
}

function failure({ name }: ByteSource, message: string): WeftError {
  return new WeftError(name ? `${name}: ${message}` : message);
}
