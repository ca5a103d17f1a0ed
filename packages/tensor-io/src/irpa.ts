// IREE's parameter archives: a chain of headers, each with a table of entries, their names, and their data.
// The format knows only bytes. A type and a shape come from the metadata that iree-turbine writes, where there is some.

import { tensorBytes, type ByteSource, type ParameterEntry, type Tensor } from '@weft/module-format';
import { isShape, TYPE_NAMES } from './parameter-types.ts';
import {
  cutOff,
  decodeText,
  failure,
  LARGEST_INDEX,
  parseObject,
  readersAt,
  readRange,
  readSize,
  viewOf,
} from './ranges.ts';

const MAGIC = new TextEncoder().encode('IRPA');

/** Where each field lies. A segment, a name, metadata and data are each an offset and a length. */
const HEADER = { major: 4, ownSize: 8, next: 16, count: 32, entries: 40, text: 56, storage: 72, size: 88 } as const;
const ENTRY = { ownSize: 0, kind: 8, name: 20, metadata: 36, alignment: 52, size: 60 } as const;
const DATA_ENTRY = { kind: 2, data: 60, size: 76 } as const;
const SPLAT_ENTRY = { kind: 1, length: 60, pattern: 68, patternLength: 84, size: 85 } as const;
const SKIPPED_KIND = 0;

const ALIGNMENT = { entry: 16, data: 64, file: 4096 } as const;
/** How many times over an index may use the file's bytes, as entries that share their metadata would. */
const SHARING_ALLOWED = 16;

const TORCH_METADATA = 'PYTORCH:';

type Range = readonly [offset: number, length: number];

const roundUp = (offset: number, alignment: number): number => Math.ceil(offset / alignment) * alignment;
const rangeAt = (view: DataView, offset: number): Range => [readSize(view, offset), readSize(view, offset + 8)];
const damaged = (source: ByteSource, cause: string) => failure(source, `the .irpa file is damaged: ${cause}`);

export function isIrpa(head: Uint8Array): boolean {
  return MAGIC.every((byte, index) => head[index] === byte);
}

export async function readIrpa(source: ByteSource): Promise<Map<string, ParameterEntry>> {
  const entries = new Map<string, ParameterEntry>();
  const spend = indexBudget(source);
  for (let base = 0, step = Infinity; step > 0; base += step) {
    spend(HEADER.size);
    const bytes = await readRange(source, base, HEADER.size);
    const header = viewOf(bytes);
    const major = header.getUint16(HEADER.major, true);
    if (!isIrpa(bytes)) throw damaged(source, `there is no header at offset ${base}`);
    if (major !== 0) throw failure(source, `the .irpa file has version ${major}, but Weft reads version 0`);
    for (const [key, entry] of await readArchive(source, base, header, spend)) {
      if (entries.has(key)) throw damaged(source, `it holds '${key}' twice`);
      entries.set(key, entry);
    }
    step = readSize(header, HEADER.next);
  }
  return entries;
}

type Spend = (bytes: number) => void;

/**
 * Counts the bytes of index that are read and decoded. Headers and entries may all refer to the same ones, so that a small
 * file could take any time.
 */
function indexBudget(source: ByteSource): Spend {
  let left = Math.min(LARGEST_INDEX, SHARING_ALLOWED * source.size);
  return (bytes) => {
    if ((left -= bytes) < 0) throw damaged(source, 'its index is too large, or overlaps itself');
  };
}

async function readArchive(
  source: ByteSource,
  base: number,
  header: DataView,
  spend: Spend,
): Promise<[string, ParameterEntry][]> {
  const segment = (field: number): Range => {
    const [offset, length] = rangeAt(header, field);
    if (length > 0 && base + offset + length > source.size) throw cutOff(source, base + offset + length);
    if (field !== HEADER.storage) spend(length);
    return length > 0 ? [base + offset, length] : [0, 0];
  };
  const storage = segment(HEADER.storage);
  const table = await readRange(source, ...segment(HEADER.entries));
  const text = await readRange(source, ...segment(HEADER.text));

  const entries: [string, ParameterEntry][] = [];
  for (let index = 0, start = 0; index < readSize(header, HEADER.count); index++) {
    const size = start + ENTRY.size <= table.length ? readSize(viewOf(table), start + ENTRY.ownSize) : 0;
    if (size < ENTRY.size || start + size > table.length)
      throw damaged(source, `entry ${index} lies outside its table`);
    const entry = viewOf(table.subarray(start, start + size));
    start = roundUp(start + size, ALIGNMENT.entry);
    if (entry.getUint32(ENTRY.kind, true) === SKIPPED_KIND) continue;

    const [key, metadata] = [ENTRY.name, ENTRY.metadata].map((field) => {
      const [offset, length] = rangeAt(entry, field);
      if (length > 0 && offset + length > text.length) throw damaged(source, `entry ${index} refers outside its text`);
      spend(length);
      return decodeText(text.subarray(offset, offset + length));
    });
    if (key === undefined) throw damaged(source, `the name of entry ${index} is not UTF-8`);
    entries.push([key, { ...describedBy(metadata), ...contentsOf(source, key, entry, storage) }]);
  }
  return entries;
}

function contentsOf(source: ByteSource, key: string, entry: DataView, storage: Range): ParameterEntry {
  const kind = entry.getUint32(ENTRY.kind, true);
  if (kind === DATA_ENTRY.kind && entry.byteLength >= DATA_ENTRY.size) {
    const [start, size] = rangeAt(entry, DATA_ENTRY.data);
    if (size > 0 && start + size > storage[1]) throw damaged(source, `'${key}' lies outside its storage`);
    return { size, ...readersAt(source, storage[0] + start) };
  }
  if (kind === SPLAT_ENTRY.kind && entry.byteLength >= SPLAT_ENTRY.size) {
    const [size, period] = [readSize(entry, SPLAT_ENTRY.length), entry.getUint8(SPLAT_ENTRY.patternLength)];
    if (![1, 2, 4, 8, 16].includes(period) || !Number.isSafeInteger(size) || size % period !== 0) {
      throw damaged(source, `'${key}' cannot fill ${size} bytes with a pattern of ${period}`);
    }
    const read = (offset: number, length: number) => {
      const bytes = new Uint8Array(length);
      for (let at = 0; at < period; at++) bytes[at] = entry.getUint8(SPLAT_ENTRY.pattern + ((offset + at) % period));
      for (let filled = period; filled < length; filled *= 2) bytes.copyWithin(filled, 0, filled);
      return bytes;
    };
    return { size, read };
  }
  throw failure(source, `'${key}' is an entry of kind ${kind}; Weft reads only whole data and splat entries`);
}

function describedBy(metadata: string | undefined): Pick<ParameterEntry, 'type' | 'shape'> {
  const fields = metadata?.startsWith(TORCH_METADATA) ? parseObject(metadata.slice(TORCH_METADATA.length)) : undefined;
  const { dtype, shape } = fields ?? {};
  const type = TYPE_NAMES.find(({ torch }) => torch === dtype)?.type;
  return type && isShape(shape) ? { type, shape } : {};
}

/** The parts of a file, in order. They share the tensors' memory. */
export function writeIrpa(tensors: Iterable<readonly [string, Tensor]>): Uint8Array[] {
  const encoder = new TextEncoder();
  const items = [...tensors].map(([key, tensor]) => {
    const dtype = TYPE_NAMES.find(({ type }) => type === tensor.type)?.torch;
    const metadata = dtype ? TORCH_METADATA + JSON.stringify({ type: 'Tensor', dtype, shape: tensor.shape }) : '';
    return { texts: [key, metadata].map((text) => encoder.encode(text)), data: tensorBytes(tensor) };
  });
  const [tableStart, stride] = [HEADER.size, DATA_ENTRY.size].map((size) => roundUp(size, ALIGNMENT.entry));
  const textStart = tableStart + items.length * stride;
  const textSize = items.flatMap(({ texts }) => texts).reduce((sum, { length }) => sum + length, 0);
  const head = new Uint8Array(roundUp(textStart + textSize, ALIGNMENT.data));
  const view = viewOf(head);
  const put = (offset: number, ...sizes: number[]) =>
    sizes.forEach((size, at) => view.setBigUint64(offset + 8 * at, BigInt(size), true));

  const parts: Uint8Array[] = [head];
  let [textEnd, dataEnd] = [0, 0];
  items.forEach(({ texts, data }, index) => {
    const [entry, start] = [tableStart + index * stride, roundUp(dataEnd, ALIGNMENT.data)];
    put(entry + ENTRY.ownSize, DATA_ENTRY.size);
    view.setUint32(entry + ENTRY.kind, DATA_ENTRY.kind, true);
    [ENTRY.name, ENTRY.metadata].forEach((field, at) => {
      put(entry + field, textEnd, texts[at].length);
      head.set(texts[at], textStart + textEnd);
      textEnd += texts[at].length;
    });
    put(entry + ENTRY.alignment, ALIGNMENT.data);
    put(entry + DATA_ENTRY.data, start, data.length);
    parts.push(new Uint8Array(start - dataEnd), data);
    dataEnd = start + data.length;
  });
  head.set(MAGIC);
  put(HEADER.ownSize, HEADER.size);
  put(HEADER.count, items.length);
  put(HEADER.entries, tableStart, items.length * stride);
  put(HEADER.text, textStart, textSize);
  put(HEADER.storage, head.length, dataEnd);
  const end = head.length + dataEnd;
  return [...parts, new Uint8Array(roundUp(end, ALIGNMENT.file) - end)];
}
