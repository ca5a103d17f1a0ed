// The part of the ZIP format that NumPy uses: stored and deflated entries, with ZIP64 sizes on reading.

import { describeWrongFile, WeftError } from '@weft/module-format';

const SIGNATURE = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50, locator64: 0x07064b50 } as const;
const SIZE = { local: 30, central: 46, end: 22, locator64: 20 } as const;
const STORED = 0;
const DEFLATED = 8;
const ENCRYPTED_FLAG = 1;
const UTF8_FLAG = 1 << 11;
const ZIP64_EXTRA = 1;
/** A 32-bit field with this value has its real one in a ZIP64 record. */
const OVERFLOW = 0xffffffff;
const VERSION = 20;
/** 1 January 1980, the format's earliest date, so that the same entries give the same bytes. */
const DATE = 0x21;

/** Of all the compressed entries together. Stored ones take no memory of their own. */
const MOST_UNPACKED = 2 ** 31;

/** Deflate needs two bits for its longest match, of 258 bytes. */
const GREATEST_RATIO = 1032;

/** A browser unpacks at once all that it is given, so this bounds what an entry that lies about its size can cost. */
const PACKED_PIECE = 64 << 10;

const CRC_TABLE = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ bytes[index]) & 0xff];
  return ~crc >>> 0;
}

const damaged = (cause: string) => new WeftError(`the archive is damaged: ${cause}`);

/** Reads parts of an archive, and refuses those that lie outside it. */
class Archive {
  constructor(readonly bytes: Uint8Array) {}

  range(start: number, size: number): Uint8Array {
    if (start + size > this.bytes.length) throw damaged('a record runs past its end');
    return this.bytes.subarray(start, start + size);
  }

  integer(start: number, size: 2 | 4 | 8): number {
    return this.range(start, size).reduceRight((value, byte) => value * 256 + byte, 0);
  }
}

interface Entry {
  readonly name: string;
  readonly method: number;
  readonly crc: number;
  readonly size: number;
  readonly packed: Uint8Array;
}

/** An archive's files, in order. Every size is checked before anything is unpacked. */
export async function* readZip(bytes: Uint8Array): AsyncGenerator<[name: string, contents: Uint8Array]> {
  const entries = readDirectory(new Archive(bytes));
  const total = (sizeOf: (entry: Entry) => number) => entries.reduce((sum, entry) => sum + sizeOf(entry), 0);
  if (total(({ packed }) => packed.length) > bytes.length) throw damaged('its entries overlap');
  const unpacked = total(({ method, size }) => (method === STORED ? 0 : size));
  if (unpacked > MOST_UNPACKED) {
    throw new WeftError(
      `the archive unpacks to ${unpacked} bytes, but the limit is 2 GiB; save it without compression`,
    );
  }
  for (const entry of entries) yield [entry.name, await unpack(entry)];
}

function readDirectory(archive: Archive): Entry[] {
  const { count, size, start } = findDirectory(archive);
  const entries: Entry[] = [];
  let position = start;
  while (position < start + size) {
    const { entry, next } = readEntry(archive, position);
    entries.push(entry);
    position = next;
  }
  // No checksum covers the directory, so this is all that shows a lost entry.
  if (entries.length !== count) throw damaged(`its directory has ${entries.length} entries, but states ${count}`);
  return entries;
}

function findDirectory(archive: Archive): { count: number; size: number; start: number } {
  // Only a comment of at most 65,535 bytes can follow the end record.
  const last = archive.bytes.length - SIZE.end;
  for (let end = last; end >= Math.max(0, last - 0xffff); end--) {
    if (archive.integer(end, 4) !== SIGNATURE.end) continue;
    const locator = end - SIZE.locator64;
    if (locator < 0 || archive.integer(locator, 4) !== SIGNATURE.locator64) {
      return {
        count: archive.integer(end + 10, 2),
        size: archive.integer(end + 12, 4),
        start: archive.integer(end + 16, 4),
      };
    }
    const end64 = archive.integer(locator + 8, 8);
    return {
      count: archive.integer(end64 + 32, 8),
      size: archive.integer(end64 + 40, 8),
      start: archive.integer(end64 + 48, 8),
    };
  }
  const startsWell = archive.bytes.length >= 4 && archive.integer(0, 4) === SIGNATURE.local;
  throw startsWell
    ? damaged('it is cut off before its directory')
    : new WeftError(describeWrongFile('a .npz archive', archive.bytes));
}

function readEntry(archive: Archive, at: number): { entry: Entry; next: number } {
  if (archive.integer(at, 4) !== SIGNATURE.central) throw damaged('its directory is malformed');
  const [flags, method, nameSize, extraSize, commentSize] = [8, 10, 28, 30, 32].map((i) => archive.integer(at + i, 2));
  const nameAt = (start: number) => new TextDecoder().decode(new Uint8Array(archive.range(start, nameSize)));
  const name = nameAt(at + SIZE.central);
  if (flags & ENCRYPTED_FLAG) throw new WeftError(`'${name}' is encrypted`);

  let extra = at + SIZE.central + nameSize;
  const extraEnd = extra + extraSize;
  while (extra < extraEnd && archive.integer(extra, 2) !== ZIP64_EXTRA) extra += 4 + archive.integer(extra + 2, 2);
  // The ZIP64 record holds just those of these fields that overflowed, in this order.
  let overflows = 0;
  const [size, packedSize, local] = [24, 20, 42]
    .map((offset) => archive.integer(at + offset, 4))
    .map((value) => (value === OVERFLOW ? archive.integer(extra + 4 + 8 * overflows++, 8) : value));

  if (archive.integer(local, 4) !== SIGNATURE.local || nameAt(local + SIZE.local) !== name) {
    throw damaged(`'${name}' is not where the directory says`);
  }
  const dataStart = local + SIZE.local + archive.integer(local + 26, 2) + archive.integer(local + 28, 2);
  const entry = { name, method, crc: archive.integer(at + 16, 4), size, packed: archive.range(dataStart, packedSize) };
  return { entry, next: extraEnd + commentSize };
}

async function unpack({ name, method, crc, size, packed }: Entry): Promise<Uint8Array> {
  if (method !== STORED && method !== DEFLATED) {
    throw new WeftError(`'${name}' uses compression method ${method}, but Weft reads only stored and deflated entries`);
  }
  if (size > packed.length * GREATEST_RATIO) throw damaged(`'${name}' is too short to unpack to ${size} bytes`);
  const contents = method === STORED ? packed : await inflate(packed, size);
  if (!contents) throw damaged(`'${name}' does not unpack to its ${size} bytes`);
  if (contents.length !== size || crc32(contents) !== crc) throw damaged(`'${name}' fails its checksum`);
  return contents;
}

/** Undefined if the data is malformed, or as soon as it gives more than `size` bytes. */
async function inflate(packed: Uint8Array, size: number): Promise<Uint8Array | undefined> {
  const [contents, stream] = [new Uint8Array(size), new DecompressionStream('deflate-raw')];
  const [writer, reader] = [stream.writable.getWriter(), stream.readable.getReader()];
  const feed = async () => {
    for (let at = 0; at < packed.length; at += PACKED_PIECE)
      await writer.write(new Uint8Array(packed.subarray(at, at + PACKED_PIECE)));
    await writer.close();
  };
  // The reader meets the same error.
  feed().catch(() => {});
  for (let filled = 0; ;) {
    const step = await reader.read().catch(() => undefined);
    if (!step) return undefined;
    if (step.done) return contents.subarray(0, filled);
    if (filled + step.value.length > size) return void (await reader.cancel().catch(() => {}));
    contents.set(step.value, filled);
    filled += step.value.length;
  }
}

async function deflate(bytes: Uint8Array): Promise<Uint8Array> {
  const output = new Blob([new Uint8Array(bytes)]).stream().pipeThrough(new CompressionStream('deflate-raw'));
  return new Uint8Array(await new Response(output).arrayBuffer());
}

const u16 = (value: number) => [value & 0xff, (value >>> 8) & 0xff];
const u32 = (value: number) => [...u16(value), ...u16(value >>> 16)];

/** An archive of `files`. */
export async function writeZip(
  files: ReadonlyMap<string, Uint8Array>,
  compress: boolean,
): Promise<Uint8Array<ArrayBuffer>> {
  const entries: ArrayLike<number>[] = [];
  const directory: number[] = [];
  let offset = 0;
  for (const [path, contents] of files) {
    const name = new TextEncoder().encode(path);
    if (name.length > 0xffff) throw new WeftError('a name in a .npz file must be shorter than 64 KiB');
    const packed = compress ? await deflate(contents) : contents;
    const description = [
      ...[VERSION, UTF8_FLAG, compress ? DEFLATED : STORED, 0, DATE].flatMap(u16),
      ...[crc32(contents), packed.length, contents.length].flatMap(u32),
      ...[name.length, 0].flatMap(u16),
    ];
    entries.push([...u32(SIGNATURE.local), ...description, ...name], packed);
    const noCommentOrAttributes = new Uint8Array(10);
    directory.push(...u32(SIGNATURE.central), ...u16(VERSION), ...description, ...noCommentOrAttributes);
    directory.push(...u32(offset), ...name);
    offset += SIZE.local + name.length + packed.length;
    if (Math.max(offset, contents.length) >= OVERFLOW || files.size >= 0xffff) {
      throw new WeftError('Weft writes .npz files of less than 4 GiB and 65,535 arrays; use .npy files');
    }
  }
  const counts = [0, 0, files.size, files.size].flatMap(u16);
  const end = [...u32(SIGNATURE.end), ...counts, ...u32(directory.length), ...u32(offset), ...u16(0)];

  const archive = new Uint8Array(offset + directory.length + end.length);
  let position = 0;
  for (const part of [...entries, directory, end]) {
    archive.set(part, position);
    position += part.length;
  }
  return archive;
}
