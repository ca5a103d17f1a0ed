// Keeps compiled files on disk, by a digest of all that went into them. A cache that fails only makes a build slower.
import { BLOCK_SIZE, CacheFolder } from '@weft/host-tools/cache-folder';
import type { Options } from '@weft/ir-core';
import { messageOf } from '@weft/module-format';
import { cacheFolder, cacheSize } from './flags.ts';
import { node } from './node.ts';

const DIGEST_SIZE = 32;

/** Trimming reads the whole folder, so it is done about once for each such part of the limit that is written. */
const TRIM_INTERVAL = 1 / 16;

export function keyOf(...parts: readonly (string | readonly string[])[]): string {
  return node().crypto.createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

export class BuildCache {
  /** Why nothing more can be kept, once that is so. */
  fault: string | undefined;
  #folder: CacheFolder | undefined;
  readonly #limit: number;
  #written = 0;

  constructor(options: Options) {
    this.#limit = options.get(cacheSize) * 2 ** 20;
    const named = options.get(cacheFolder);
    if (named !== 'none') this.#attempt(() => (this.#folder = new CacheFolder(named, 'weft-object')));
  }

  get(key: string): Uint8Array | undefined {
    if (!this.#folder) return undefined;
    let entry: Buffer;
    try {
      entry = node().fs.readFileSync(this.#folder.use(key));
    } catch {
      return undefined;
    }
    const bytes = entry.subarray(DIGEST_SIZE);
    return entry.subarray(0, DIGEST_SIZE).equals(digestOf(key, bytes)) ? bytes : undefined;
  }

  /** An entry that a crash of the system cut short fails its digest. */
  put(key: string, bytes: Uint8Array): void {
    if (this.fault) return;
    this.#attempt(() => this.#folder?.write(key, Buffer.concat([digestOf(key, bytes), bytes])));
    this.#written += Math.max(bytes.length, BLOCK_SIZE);
  }

  /** Call at the end of a build. Chance spares the builds a shared count of what they wrote. */
  trim(): void {
    if (this.#written > Math.random() * this.#limit * TRIM_INTERVAL)
      this.#attempt(() => this.#folder?.trim(this.#limit));
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.fault ??= messageOf(error);
    }
  }
}

function digestOf(key: string, bytes: Uint8Array): Buffer {
  return node().crypto.createHash('sha256').update(key).update(bytes).digest();
}
