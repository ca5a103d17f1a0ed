// Replaces each `--flagfile` on a command line with the flags in that file.

import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { UsageError } from '@weft/ir-core';
import { describeWrongFile, recogniseFile, toUtf8 } from '@weft/module-format';
import { parseFlagFile } from '@weft/tensor-io';
import type { Command } from 'commander';
import { inputName, readInput } from './files.ts';
import type { Terminal } from './terminal.ts';

/** Commander's time is quadratic in the flags. Files that each include the next twice would never end. */
const [MOST_FLAGS, MOST_FLAG_FILES] = [10_000, 1000];

/** It is read as one string. */
const MOST_BYTES = 2 ** 28;

/** Only for the help. */
export function addFlagFileOption(command: Command): Command {
  return command.option('--flagfile <file>', 'Read more flags from a file, one a line.');
}

export async function expandFlagFiles(args: readonly string[], terminal: Terminal): Promise<string[]> {
  const expanded: string[] = [];
  let opened = 0;
  /** `enclosing` are the flag files that are being read already. */
  const expand = async (flags: readonly string[], enclosing: readonly string[]): Promise<void> => {
    for (let index = 0; index < flags.length; index++) {
      const match = /^--?flagfile(?:=(.*))?$/s.exec(flags[index]);
      if (!match) {
        if (expanded.push(flags[index]) > MOST_FLAGS) throw new UsageError(`there are more than ${MOST_FLAGS} flags`);
        continue;
      }
      const path = match[1] ?? flags.at(++index);
      if (!path) throw new UsageError('--flagfile takes a path');
      if (enclosing.includes(resolve(path))) throw new UsageError(`the flag file ${path} includes itself`);
      if (++opened > MOST_FLAG_FILES) throw new UsageError(`more than ${MOST_FLAG_FILES} flag files are included`);
      await expand(await readFlagFile(path, terminal), [...enclosing, resolve(path)]);
    }
  };
  await expand(args, []);
  return expanded;
}

async function readFlagFile(path: string, terminal: Terminal): Promise<string[]> {
  const bytes = toUtf8(await readInput(path, terminal));
  if (bytes.length > MOST_BYTES)
    throw new UsageError(`${inputName(path)} is not a flag file, which has at most 256 MiB`);
  if (bytes.length > 0 && (recogniseFile(bytes) || bytes.includes(0)))
    throw new UsageError(`${inputName(path)} is ${describeWrongFile('a flag file', bytes)}`);
  const locate = (named: string) => (isAbsolute(named) || existsSync(named) ? named : join(dirname(path), named));
  return parseFlagFile(new TextDecoder().decode(bytes), locate);
}
