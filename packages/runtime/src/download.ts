// Reads by range from a server that sends only whole files. A range is ready as soon as it has arrived.

import { messageOf, PIECE_SIZE, toByteSource } from '@weft/module-format';
import type { ByteSource } from '@weft/module-format';

export interface Download extends ByteSource {
  readonly close: () => Promise<void>;
}

/** The error of a body that did not arrive whole. Engines say only "terminated" or "network error". */
export function cutOff(cause: unknown): Error {
  return new Error(`the download was cut off (${messageOf(cause)}); try again`, { cause });
}

export function wholeBody(response: Response): Promise<Uint8Array> {
  return response.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    (cause: unknown) => Promise.reject(cutOff(cause)),
  );
}

/** Without a size, the whole file must arrive first. `failure` words the error of a broken connection. */
export async function download(
  response: Response,
  expectedSize: number | undefined,
  failure: (cause: unknown) => Error,
): Promise<Download> {
  const size = statedSize(response) || expectedSize;
  if (!size || !response.body) return { ...toByteSource(await wholeBody(response)), close: async () => {} };

  const [reader, bytes] = [response.body.getReader(), new Uint8Array(size)];
  let filled = 0;
  const read = async (offset: number, length: number) => {
    while (filled < Math.min(offset + length, size)) {
      const { value } = await reader.read().catch((cause: unknown) => Promise.reject(failure(cutOff(cause))));
      if (!value) break;
      if (filled + value.length > size) throw failure(`it has more than the ${size} bytes that were expected`);
      bytes.set(value, filled);
      filled += value.length;
    }
    return bytes.subarray(offset, Math.min(offset + length, filled));
  };
  async function* pieces(offset: number, length: number): AsyncGenerator<Uint8Array> {
    for (let done = 0; done < length; done += PIECE_SIZE) {
      const wanted = Math.min(PIECE_SIZE, length - done);
      const piece = await read(offset + done, wanted);
      if (piece.length < wanted) return;
      yield piece;
    }
  }
  // A stream that has failed has already thrown its error.
  return { size, read, pieces, close: () => reader.cancel().catch(() => {}) };
}

/** The header counts compressed bytes, and another origin may hide that it compresses. */
function statedSize({ headers, type }: Response): number {
  return type === 'cors' || headers.has('Content-Encoding') ? 0 : Number(headers.get('Content-Length'));
}
