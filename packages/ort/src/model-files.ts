// A model and its external data. Local files are read whole only to be compiled: for a cached module, hashing them will do.
import { filesBeside } from '@weft/api/files-beside';
import { messageOf, toByteSource, WeftError, type ByteSource } from '@weft/module-format';
import { fetchWhole, isRemote, nameOfLocation, openLocation, urlBeside } from '@weft/runtime/internal';
import type { ExternalDataFileType } from 'onnxruntime-common';
import { isBuffer, type ModelSource } from './arguments.ts';
import { digestOf, digestOfFile } from './digest.ts';

class InputFile {
  #source: ByteSource;
  #digest: Promise<string> | undefined;
  #bytes: Promise<Uint8Array> | undefined;
  readonly #isCallers: boolean;
  #needsCheck = false;

  /** With `isCallers`, it is memory that the caller can still write. */
  constructor(source: ByteSource | Uint8Array, isCallers = false) {
    this.#isCallers = isCallers;
    this.#source = toByteSource(source);
    if (source instanceof Uint8Array) this.#bytes = Promise.resolve(source);
  }

  /** Fails if the caller's memory has changed, since what was made of it would be cached as another model's. */
  digest(): Promise<string> {
    if (this.#needsCheck) {
      this.#needsCheck = false;
      this.#digest = this.#digest?.then(async (first) => {
        if (first === (await digestOfFile(this.#source))) return first;
        throw new Error('bytes that `create` was given changed before it had finished');
      });
    }
    return (this.#digest ??= digestOfFile(this.#source));
  }

  /** The file may have changed since it was hashed, so from now on its digest is that of these bytes. */
  bytes(): Promise<Uint8Array> {
    this.#needsCheck = this.#isCallers;
    return (this.#bytes ??= Promise.resolve(this.#source.read(0, this.#source.size)).then((bytes) => {
      [this.#source, this.#digest] = [toByteSource(bytes), undefined];
      return bytes;
    }));
  }
}

export class ModelFiles {
  /** What messages call the model. */
  readonly name: string;
  #model!: InputFile;
  readonly #source: ModelSource;
  readonly #external = new Map<string, InputFile>();
  readonly #closers: (() => Promise<void>)[] = [];

  private constructor(source: ModelSource) {
    this.#source = source;
    this.name = isLocation(source) ? nameOfLocation(source) : '<model>';
  }

  static async open(source: ModelSource): Promise<ModelFiles> {
    const files = new ModelFiles(source);
    files.#model = await files.#open(source);
    return files;
  }

  get model(): Pick<InputFile, 'bytes' | 'digest'> {
    return this.#model;
  }

  /** Finds each of the files that the model names: among those that are `given`, or else beside it. */
  async addExternal(paths: readonly string[], given: readonly ExternalDataFileType[] = []): Promise<void> {
    if (!Array.isArray(given)) throw new TypeError('externalData must be an array');
    for (const path of paths) {
      try {
        this.#external.set(path, await this.#find(path, given));
      } catch (cause) {
        throw new WeftError(`${this.name}: cannot get its external data '${path}': ${messageOf(cause)}`, { cause });
      }
    }
  }

  /** Of the model and all its data. */
  async digest(): Promise<string> {
    const digests: string[] = [];
    for (const file of [this.#model, ...this.#external.values()]) digests.push(await file.digest());
    return digestOf(digests);
  }

  async contents(): Promise<{ bytes: Uint8Array; files: Record<string, Uint8Array> }> {
    const entries = [...this.#external].map(async ([path, file]) => [path, await file.bytes()] as const);
    const [bytes, files] = await Promise.all([this.#model.bytes(), Promise.all(entries)]);
    return { bytes, files: Object.fromEntries(files) };
  }

  /** For a compile that comes after `create`, by when the caller may have changed its files and buffers. */
  async takeCopies(): Promise<void> {
    const copy = async (file: InputFile) => new InputFile(new Uint8Array(await file.bytes()));
    this.#model = await copy(this.#model);
    for (const [path, file] of this.#external) this.#external.set(path, await copy(file));
  }

  async close(): Promise<void> {
    await Promise.all(this.#closers.splice(0).map((close) => close()));
  }

  async #find(path: string, given: readonly ExternalDataFileType[]): Promise<InputFile> {
    const entries = given.map((each) => (typeof each === 'string' ? { path: each, data: each } : each));
    // A string both names the file and says where it is, so it may have more folders than the model's name for it.
    const found =
      entries.find((entry) => plainPath(entry.path) === path) ??
      entries.find((entry) => entry.data === entry.path && plainPath(entry.path).endsWith(`/${path}`));
    if (found) return this.#open(found.data);
    const source = this.#source;
    if (isLocation(source) && !isRemote(source)) return new InputFile(await filesBeside(source).open(path));
    const url = isLocation(source) && urlBeside(source, path);
    if (!url) throw new Error("it is not in the option 'externalData', and the model came without a folder");
    return this.#open(url);
  }

  async #open(file: ModelSource | ArrayBufferLike): Promise<InputFile> {
    if (isBuffer(file)) return new InputFile(new Uint8Array(file), true);
    if (ArrayBuffer.isView(file))
      return new InputFile(new Uint8Array(file.buffer, file.byteOffset, file.byteLength), true);
    if (!isLocation(file)) return new InputFile(toByteSource(file));
    if (isRemote(file)) return new InputFile(await fetchWhole(file));
    const opened = await openLocation(file);
    this.#closers.push(opened.close);
    return new InputFile(opened);
  }
}

function isLocation(source: unknown): source is string | URL {
  return typeof source === 'string' || source instanceof URL;
}

function plainPath(path: string): string {
  return `${path}`.replaceAll('\\', '/').replace(/^(\.\/)+/, '');
}
