// Keeps compiled files on disk, by a digest of all that went into them. A cache that fails only makes a build slower.
import type { Options } from '@weft/ir-core';
import { messageOf } from '@weft/module-format';
import { cacheFolder, cacheSize } from './flags.ts';
import { node } from './node.ts';

const DIGEST_SIZE = 32;

/** Entries, and what a killed build may leave of one. Nothing else in the folder is touched. */
const OWN_FILE = /^[0-9a-f]{64}\.weft-object(\.[0-9a-f-]+)?$/;

/** Trimming reads the whole folder, so it is done about once for each such part of the limit that is written. */
const TRIM_INTERVAL = 1 / 16;

/** A file takes at least a block of the disk. */
const BLOCK_SIZE = 4096;

export function keyOf(...parts: readonly (string | readonly string[])[]): string {
  return node().crypto.createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

export class BuildCache {
  /** Why nothing more can be kept, once that is so. */
  fault: string | undefined;
  #folder: string | undefined;
  readonly #limit: number;
  #written = 0;

  constructor(options: Options) {
    this.#limit = options.get(cacheSize) * 2 ** 20;
    const named = options.get(cacheFolder);
    if (named !== 'none') this.#attempt(() => (this.#folder = openFolder(named || usualFolder())));
  }

  get(key: string): Uint8Array | undefined {
    if (!this.#folder) return undefined;
    const { fs } = node();
    const file = fileOf(this.#folder, key);
    let entry: Buffer | undefined;
    try {
      entry = fs.readFileSync(file);
      fs.utimesSync(file, new Date(), new Date());
    } catch {
      // It is not there, or the folder can only be read.
    }
    const bytes = entry?.subarray(DIGEST_SIZE);
    return bytes && entry?.subarray(0, DIGEST_SIZE).equals(digestOf(key, bytes)) ? bytes : undefined;
  }

  /** An entry appears whole or not at all. One that a crash of the system cut short fails its digest. */
  put(key: string, bytes: Uint8Array): void {
    if (!this.#folder || this.fault) return;
    const { crypto, fs } = node();
    const file = fileOf(this.#folder, key);
    const draft = `${file}.${crypto.randomUUID()}`;
    this.#attempt(() => {
      try {
        fs.writeFileSync(draft, Buffer.concat([digestOf(key, bytes), bytes]), { mode: 0o600, flag: 'wx' });
        fs.renameSync(draft, file);
      } finally {
        fs.rmSync(draft, { force: true });
      }
    });
    this.#written += Math.max(bytes.length, BLOCK_SIZE);
  }

  /** Call at the end of a build. Chance spares the builds a shared count of what they wrote. */
  trim(): void {
    const folder = this.#folder;
    if (!folder || this.#written <= Math.random() * this.#limit * TRIM_INTERVAL) return;
    const { fs, path } = node();
    this.#attempt(() => {
      const entries = fs.readdirSync(folder).flatMap((name) => {
        const file = path.join(folder, name);
        const status = OWN_FILE.test(name) && fs.statSync(file, { throwIfNoEntry: false });
        return status ? [{ file, size: Math.max(status.size, BLOCK_SIZE), used: status.mtimeMs }] : [];
      });
      let kept = 0;
      for (const { file, size } of entries.sort((a, b) => b.used - a.used)) {
        if ((kept += size) > this.#limit) fs.rmSync(file, { force: true });
      }
    });
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.fault ??= messageOf(error);
    }
  }
}

function usualFolder(): string {
  const { os, path } = node();
  const { XDG_CACHE_HOME: given = '' } = process.env;
  if (path.isAbsolute(given)) return path.join(given, 'weft');
  return path.join(os.homedir(), os.platform() === 'darwin' ? 'Library/Caches' : '.cache', 'weft');
}

/** Whoever can write to the cache can put code in this user's modules. */
function openFolder(folder: string): string {
  const { fs, path } = node();
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = fs.statSync(folder);
  if (uid !== process.geteuid?.() || mode & 0o022) throw new Error(`other users can write to ${folder}`);
  return path.resolve(folder);
}

function fileOf(folder: string, key: string): string {
  return node().path.join(folder, `${key}.weft-object`);
}

function digestOf(key: string, bytes: Uint8Array): Buffer {
  return node().crypto.createHash('sha256').update(key).update(bytes).digest();
}
