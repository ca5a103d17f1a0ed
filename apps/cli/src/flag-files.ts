// Replaces each `--flagfile` on a command line with the flags in that file.

import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { UsageError } from '@weft/ir-core';
import { parseFlagFile } from '@weft/tensor-io';
import type { Command } from 'commander';
import { readFile } from './files.ts';

/** Only for the help. */
export function addFlagFileOption(command: Command): Command {
  return command.option('--flagfile <file>', 'Read more flags from a file, one a line.');
}

/** `enclosing` are the flag files that are being read already. */
export function expandFlagFiles(args: readonly string[], enclosing: readonly string[] = []): string[] {
  const expanded: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const match = /^--?flagfile(?:=(.*))?$/s.exec(args[index]);
    if (!match) {
      expanded.push(args[index]);
      continue;
    }
    const path = match[1] ?? args.at(++index);
    if (!path) throw new UsageError('--flagfile takes a path');
    if (enclosing.includes(resolve(path))) throw new UsageError(`the flag file ${path} includes itself`);
    const locate = (named: string) => (isAbsolute(named) || existsSync(named) ? named : join(dirname(path), named));
    const flags = parseFlagFile(new TextDecoder().decode(readFile(path)), locate);
    expanded.push(...expandFlagFiles(flags, [...enclosing, resolve(path)]));
  }
  return expanded;
}
