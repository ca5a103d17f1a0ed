// A folder of files that are kept to save work, which several processes may share. Importing this loads none of the compiler.
import { replaceFile } from './output-files.ts';

/** A file takes at least a block of the disk. */
export const BLOCK_SIZE = 4096;

const ENTRY_OR_DRAFT = /^[0-9a-f]{64}\.([^.]+)(\.[0-9a-f]+\.tmp)?$/;

function node() {
  return {
    fs: process.getBuiltinModule('fs'),
    os: process.getBuiltinModule('os'),
    path: process.getBuiltinModule('path'),
  };
}

/** Holds entries of one kind, by keys of 64 hex digits. Nothing else in the folder is touched. Its methods may throw. */
export class CacheFolder {
  readonly #folder: string;
  readonly #extension: string;

  /** Without a `folder`, it is `weft` in the user's cache folder. */
  constructor(folder: string | undefined, extension: string) {
    const { fs, path } = node();
    this.#folder = path.resolve(folder || usualFolder());
    this.#extension = extension;
    fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    // Whoever can write to the cache can put code in this user's process. Windows has neither of these numbers.
    const { uid, mode } = fs.statSync(this.#folder);
    if (process.geteuid && (uid !== process.geteuid() || mode & 0o022))
      throw new Error(`other users can write to ${this.#folder}`);
  }

  /** The path of an entry, which may not exist. It counts as used. */
  use(key: string): string {
    const file = this.#fileOf(key);
    try {
      node().fs.utimesSync(file, new Date(), new Date());
    } catch {
      // It is not there, or the folder can only be read.
    }
    return file;
  }

  /** An entry appears whole or not at all, unless the system crashes. */
  write(key: string, bytes: Uint8Array): void {
    replaceFile(this.#fileOf(key), [bytes], 0o600);
  }

  /** Removes what was used longest ago, until the rest takes at most `limit` bytes. */
  trim(limit: number): void {
    const { fs, path } = node();
    const entries = fs.readdirSync(this.#folder).flatMap((name) => {
      const file = path.join(this.#folder, name);
      const status = this.#owns(name) && fs.statSync(file, { throwIfNoEntry: false });
      return status && status.isFile() ? [{ file, size: Math.max(status.size, BLOCK_SIZE), used: status.mtimeMs }] : [];
    });
    let kept = 0;
    for (const { file, size } of entries.sort((a, b) => b.used - a.used)) {
      if ((kept += size) > limit) fs.rmSync(file, { force: true });
    }
  }

  /** An entry, or the draft that a killed process left of one. */
  #owns(name: string): boolean {
    return ENTRY_OR_DRAFT.exec(name)?.[1] === this.#extension;
  }

  #fileOf(key: string): string {
    return node().path.join(this.#folder, `${key}.${this.#extension}`);
  }
}

function usualFolder(): string {
  const { os, path } = node();
  const { XDG_CACHE_HOME: given = '' } = process.env;
  if (path.isAbsolute(given)) return path.join(given, 'weft');
  return path.join(os.homedir(), os.platform() === 'darwin' ? 'Library/Caches' : '.cache', 'weft');
}
