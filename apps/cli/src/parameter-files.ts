// Keeps a command's output off the files of its parameter flags.

import { resolve } from 'node:path';
import { UsageError } from '@weft/ir-core';
import { splitScope } from '@weft/tensor-io';
import { changedFlag } from './compilation.ts';
import type { Context } from './context.ts';
import { isSameFile } from './files.ts';

export function refuseParameterFile(context: Context, output: string): void {
  const imports = changedFlag(context, 'iree-parameter-import')?.split(',') ?? [];
  for (const value of [...imports, changedFlag(context, 'iree-parameter-export') ?? []].flat()) {
    const { file } = splitScope(value);
    if (resolve(file) === resolve(output) || isSameFile(file, output)) {
      throw new UsageError(`the output would overwrite the parameters, ${file}`);
    }
  }
}
