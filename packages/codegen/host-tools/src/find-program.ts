// Finds programs on the path.
import { node } from './node.ts';

/** The folders that an environment variable lists. A relative one would run code from wherever a model was unpacked. */
export function foldersOf(variable: string): string[] {
  const { path } = node();
  return (process.env[variable] ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
}

/** The names in a folder that match, highest version first. A folder that can't be read has none. */
export function namesIn(folder: string, pattern: RegExp): string[] {
  try {
    const names = node().fs.readdirSync(folder);
    return names.filter((name) => pattern.test(name)).sort(newestFirst);
  } catch {
    return [];
  }
}

function newestFirst(a: string, b: string): number {
  return b.localeCompare(a, 'en', { numeric: true });
}

/** Debian's clang may have only a name with its version. Newest first. */
export function versionedClangs(): string[] {
  return foldersOf('PATH')
    .flatMap((folder) => namesIn(folder, /^clang-\d+$/))
    .sort(newestFirst);
}

/** The program of this name or path, if there is one. */
export function locate(name: string): string[] {
  const { fs, os, path } = node();
  const isPath = path.basename(name) !== name;
  const places = isPath ? [path.resolve(name)] : foldersOf('PATH').map((folder) => path.join(folder, name));
  return places
    .flatMap((place) => (os.platform() === 'win32' ? [`${place}.exe`, place] : place))
    .filter((place) => fs.existsSync(place) && !fs.statSync(place).isDirectory())
    .slice(0, 1);
}
