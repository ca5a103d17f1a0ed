// Keeps the files of `-o` and `--output` off those that a command needs: its parameters, and a model's external data.

import { resolve } from 'node:path';
import { filesBeside } from '@weft/api';
import { isSameFile } from '@weft/host-tools/output-files';
import { type SourceFolder, UsageError } from '@weft/ir-core';
import { splitScope } from '@weft/tensor-io';
import type { Context } from './context.ts';
import { inputName } from './files.ts';

/** `supplied` are the values of `--parameters`. */
export function refuseParameterFile({ session }: Context, output: string, supplied: readonly string[] = []): void {
  const imports = session.changedFlag('iree-parameter-import')?.split(',') ?? [];
  for (const value of [...supplied, ...imports, session.changedFlag('iree-parameter-export') ?? []].flat()) {
    const { file } = splitScope(value);
    if (resolve(file) === resolve(output) || isSameFile(file, output)) {
      throw new UsageError(`the output would overwrite the parameters, ${file}`);
    }
  }
}

/** The files beside the source called `name`, but for `outputs`. Standard input has none. */
export function folderOf(name: string, outputs: readonly string[] = []): SourceFolder | undefined {
  if (name === inputName('-')) return undefined;
  const folder = filesBeside(resolve(name));
  return {
    async open(path) {
      const file = await folder.open(path);
      if (outputs.some((output) => file.name && isSameFile(file.name, output)))
        throw new Error('the output would overwrite that file');
      return file;
    },
  };
}
