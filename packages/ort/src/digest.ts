// SHA-256, of values and of files.
import type { ByteSource } from '@weft/module-format';

/** Web Crypto takes no stream, so a file's digest is that of its blocks' digests. A few are hashed at once, on its threads. */
const BLOCK_SIZE = 4 << 20;
const BLOCKS_AT_ONCE = 4;

async function sha256(bytes: Uint8Array): Promise<string> {
  // It refuses shared memory.
  const plain = bytes.buffer instanceof ArrayBuffer ? (bytes as Uint8Array<ArrayBuffer>) : new Uint8Array(bytes);
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', plain));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Of anything that JSON can hold. */
export function digestOf(value: unknown): Promise<string> {
  return sha256(new TextEncoder().encode(JSON.stringify(value)));
}

export async function digestOfFile(file: ByteSource): Promise<string> {
  const digests: string[] = [];
  let next = 0;
  const hashBlocks = async (): Promise<void> => {
    for (let block = next++; block * BLOCK_SIZE < file.size; block = next++) {
      const offset = block * BLOCK_SIZE;
      digests[block] = await sha256(await file.read(offset, Math.min(BLOCK_SIZE, file.size - offset)));
    }
  };
  await Promise.all(Array.from({ length: BLOCKS_AT_ONCE }, hashBlocks));
  return digestOf(digests);
}
