// `--output-format=esm`: compiles a source into a folder that JavaScript imports.

import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { ParameterFile } from '@weft/esm';
import { isSameFile } from '@weft/host-tools/output-files';
import { UsageError } from '@weft/ir-core';
import { splitScope } from '@weft/tensor-io';
import { compileOptions, type DumpOptions } from './compilation.ts';
import type { Context } from './context.ts';
import { folderOf } from './output-checks.ts';

/** Refuses what can't make an ES module, before the wait for a compilation. */
export function checkEsModuleFlags({ session }: Context, folder: string, splitsInput: boolean): void {
  if (folder === '-' || folder === '') throw new UsageError('an ES module is a folder, so name one for it with -o');
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new UsageError(`an ES module is a folder, but ${folder} is a file`);
  }
  if (session.changedFlag('compile-to')) throw new UsageError('--compile-to writes IR, not an ES module');
  if (splitsInput) throw new UsageError('a folder holds one ES module, so --split-input-file does not apply');

  const exported = session.changedFlag('iree-parameter-export');
  if (!exported) return;
  const { file } = splitScope(exported);
  const path = join(folder, basename(file));
  if (file !== basename(file) && resolve(dirname(file)) !== resolve(folder)) {
    throw new UsageError(`an ES module holds its exported parameters, so name them ${basename(file)} or ${path}`);
  }
  const imports = session.changedFlag('iree-parameter-import')?.split(',') ?? [];
  if (imports.some((each) => isSameFile(splitScope(each).file, path))) {
    throw new UsageError(`--iree-parameter-export would overwrite the input ${path}`);
  }
}

export async function compileEsModule(
  context: Context,
  source: Uint8Array,
  name: string,
  folder: string,
  options: DumpOptions,
): Promise<void> {
  const { session, terminal } = context;
  const { scope } = splitScope(session.changedFlag('iree-parameter-export') ?? '');
  let parameters: ParameterFile | undefined;
  const module = await session.compile(source, {
    ...compileOptions(context, name, folderOf(name), options),
    onParameters: (file, contents) => void (parameters = { name: basename(file), scope, contents }),
  });
  // It holds the text of the runtime and the drivers, which no other command should wait for.
  const { createEsModule, writeEsModule } = await import('@weft/esm');
  const { files, notes } = await createEsModule(module, { parameters });
  await writeEsModule(folder, files);
  for (const note of notes) terminal.report(`note: ${note}`);
}
