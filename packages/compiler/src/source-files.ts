// The files that come with a source.
import type { SourceFolder } from '@weft/ir-core';
import { toByteSource, type ModuleSource } from '@weft/module-format';

/** Either their contents, by their paths from the source's folder, or a way to open them. */
export type SourceFiles = Readonly<Record<string, ModuleSource>> | SourceFolder;

function isFolder(files: SourceFiles): files is SourceFolder {
  return typeof files.open === 'function';
}

export function sourceFolderOf(files: SourceFiles | undefined): SourceFolder | undefined {
  if (!files || isFolder(files)) return files;
  const byPath = new Map(Object.entries(files).map(([path, contents]) => [path.replace(/^\.\//, ''), contents]));
  return {
    open(path) {
      const contents = byPath.get(path);
      if (contents) return toByteSource(contents);
      throw new Error(`it is not among the files given (${[...byPath.keys()].join(', ') || 'none'})`);
    },
  };
}
