// The files that lie beside a source. Importing this loads none of the compiler.
import type { SourceFolder } from '@weft/ir-core';
import { isRemote, openLocation, urlBeside } from '@weft/runtime/internal';

async function readRange(location: string, offset: number, length: number): Promise<Uint8Array> {
  const file = await openLocation(location);
  try {
    return await file.read(offset, length);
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
}

/** The folder of the source at a path or URL, as the `files` of a compilation. */
export function filesBeside(source: string | URL): SourceFolder {
  const { process } = globalThis as unknown as Host;
  const name = String(source);
  if (!process?.getBuiltinModule || isRemote(name)) {
    return {
      open(path) {
        const url = urlBeside(name, path);
        if (!url) throw new Error('a data: or blob: URL has no folder, so pass it among the `files`');
        return openLocation(url);
      },
    };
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
      const read = (offset: number, length: number) => readRange(real, offset, length);
      return { name: real, size: status.size, read };
    },
  };
}
