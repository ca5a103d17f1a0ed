// Sources that are named by a path or a URL, and the files that lie beside them.
import { Session, type CompileOptions, type PipelineOptions } from '@weft/compiler';
import type { SourceFolder } from '@weft/ir-core';
import { toByteSource } from '@weft/module-format';
import { openLocation, type OpenLocation } from '@weft/runtime';

/** A model's text or bytes, or where it is: a URL, or a string of one line that ends in .onnx or .mlir. */
export type Source = string | URL | Uint8Array | ArrayBuffer | Blob;

type Whereabouts = Pick<CompileOptions, 'name' | 'files'>;

/** A line of MLIR text could end so only in a comment after its braces. */
const LOCATION = /^(?:(?:https?|file|blob):\S+|(?!.*\{.*\/\/).*\.(?:onnx|mlir)(?:\?\S*)?)$/i;

/**
 * As a plain session, but a source may also be a Blob, or be named by its location. A fork takes such a source, so that
 * flags which are set while it is read don't affect it.
 */
export class LocatingSession extends Session {
  override async compile(source: Source, options: CompileOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    if (!needsReading(source)) return super.compile(source, options);
    const [unchanging, { bytes, ...whereabouts }] = [this.fork(), await read(source, options)];
    return unchanging.compile(bytes, { ...options, ...whereabouts });
  }

  override async runPipeline(
    source: Source,
    pipeline: string,
    options: PipelineOptions = {},
  ): Promise<Uint8Array<ArrayBuffer>> {
    if (!needsReading(source)) return super.runPipeline(source, pipeline, options);
    const [unchanging, { bytes, ...whereabouts }] = [this.fork(), await read(source, options)];
    return unchanging.runPipeline(bytes, pipeline, { ...options, ...whereabouts });
  }
}

function needsReading(source: Source): source is Blob | URL | (string & { readonly isLocation: true }) {
  return source instanceof Blob || source instanceof URL || (typeof source === 'string' && LOCATION.test(source));
}

async function read(
  source: Blob | URL | string,
  { name, files }: Whereabouts,
): Promise<Whereabouts & { bytes: Uint8Array }> {
  if (source instanceof Blob) {
    const file = toByteSource(source);
    return { bytes: await file.read(0, file.size), name: name ?? file.name, files };
  }
  return {
    bytes: await using(source, (file) => file.read(0, file.size)),
    name: name ?? String(source).replace(/^(data:[^,]*).*/s, '$1'),
    files: files ?? filesBeside(source),
  };
}

async function using<T>(location: string | URL, use: (file: OpenLocation) => T | Promise<T>): Promise<T> {
  const file = await openLocation(location);
  try {
    return await use(file);
  } finally {
    await file.close();
  }
}

/** The parts of Node that are used here. They are looked up while running, so that bundlers see no import to resolve. */
interface Builtins {
  fs: {
    existsSync(path: string): boolean;
    realpathSync(path: string): string;
    statSync(path: string): { size: number; isFile(): boolean };
  };
  path: { sep: string; dirname(path: string): string; join(...parts: string[]): string };
  url: { fileURLToPath(url: string): string };
}

interface Host {
  readonly process?: { getBuiltinModule?<Name extends keyof Builtins>(name: Name): Builtins[Name] };
  readonly location?: { readonly href: string };
}

/** The folder of the source at a path or URL, as the `files` of a compilation. */
export function filesBeside(source: string | URL): SourceFolder {
  const { process, location } = globalThis as unknown as Host;
  const name = String(source);
  if (!process?.getBuiltinModule || /^(https?|data|blob):/i.test(name)) {
    const urlOf = (path: string): URL => {
      if (/^(data|blob):/i.test(name))
        throw new Error('a data: or blob: URL has no folder, so pass it among the `files`');
      return new URL(path.split('/').map(encodeURIComponent).join('/'), new URL(name, location?.href));
    };
    return { open: (path) => openLocation(urlOf(path)) };
  }
  const sourcePath = name.startsWith('file:') ? process.getBuiltinModule('url').fileURLToPath(name) : name;
  return localFolder(sourcePath, process.getBuiltinModule('fs'), process.getBuiltinModule('path'));
}

/**
 * A source that is a symbolic link has two folders: the link's, and its target's. In a Hugging Face cache,
 * a model and its data are both links into the second. No link may lead anywhere else.
 */
function localFolder(source: string, fs: Builtins['fs'], { dirname, join, sep }: Builtins['path']): SourceFolder {
  return {
    open(path) {
      const folders = [fs.realpathSync(dirname(source)), dirname(fs.realpathSync(source))];
      const found = folders.map((folder) => join(folder, path)).find((each) => fs.existsSync(each));
      if (found === undefined) throw new Error(`there is no such file in ${folders[0]}`);
      const real = fs.realpathSync(found);
      if (!folders.some((folder) => real.startsWith(join(folder, sep))))
        throw new Error("a symbolic link takes it out of the model's folder");
      const status = fs.statSync(real);
      if (!status.isFile()) throw new Error('it is not a regular file');
      const read = (offset: number, length: number) => using(real, (file) => file.read(offset, length));
      return { name: real, size: status.size, read };
    },
  };
}
