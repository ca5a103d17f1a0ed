// Checked reads from a file that is too large to hold whole.

import { piecesOf, WeftError, type ByteSource } from '@weft/module-format';

/** No real index comes near this, so a larger one is damage that would only exhaust memory. */
export const LARGEST_INDEX = 100e6;

export function failure({ name }: ByteSource, message: string): WeftError {
  return new WeftError(name ? `${name}: ${message}` : message);
}

export function cutOff(source: ByteSource, end: number): WeftError {
  return failure(
    source,
    `the file is cut off or damaged: it has ${source.size} bytes, but needs ${end}; download or copy it again`,
  );
}

export async function readRange(source: ByteSource, offset: number, length: number): Promise<Uint8Array> {
  if (offset + length > source.size) throw cutOff(source, offset + length);
  const bytes = length === 0 ? new Uint8Array() : await source.read(offset, length);
  if (bytes.length !== length) throw failure(source, 'the file changed while it was being read');
  return bytes;
}

/** The readers of a tensor that begins at `start`. */
export function readersAt(source: ByteSource, start: number): Pick<ByteSource, 'read' | 'pieces'> {
  const read = (offset: number, length: number) => readRange(source, start + offset, length);
  if (!source.pieces) return { read };
  async function* pieces(offset: number, length: number): AsyncGenerator<Uint8Array> {
    const end = start + offset + length;
    if (end > source.size) throw cutOff(source, end);
    let missing = length;
    for await (const piece of length === 0 ? [] : piecesOf(source, start + offset, length)) {
      missing -= piece.length;
      yield piece;
    }
    if (missing > 0) throw failure(source, 'the file changed while it was being read');
  }
  return { read, pieces };
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Beyond 2^53 it rounds, which no check against a real size can miss. */
export function readSize(view: DataView, offset: number): number {
  return Number(view.getBigUint64(offset, true));
}

/** Undefined unless the bytes are UTF-8. They are copied, since browsers refuse to decode shared memory. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(new Uint8Array(bytes));
  } catch {
    return undefined;
  }
}

/** Undefined unless the text is a JSON object. */
export function parseObject(text: string | undefined): Readonly<Record<string, unknown>> | undefined {
  try {
    const value: unknown = JSON.parse(text ?? '');
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : undefined;
  } catch {
    return undefined;
  }
}
