// Compiles a source for any command, with progress, warnings and dumps.

import { join, parse } from 'node:path';
import { formatDiagnostic } from '@weft/ir-core';
import { type Command, Option } from 'commander';
import type { Context } from './context.ts';
import { makeFolder, writeFile } from './files.ts';

export interface DumpOptions {
  readonly dumpCompilationPhasesTo?: string;
  readonly ireeHalDumpExecutableSourcesTo?: string;
}

export function addDumpOptions(command: Command): void {
  const add = (flags: string, help: string) => command.addOption(new Option(flags, help).helpGroup('Compiler flags:'));
  add('--dump-compilation-phases-to <folder>', 'Write the IR after each phase.');
  add('--iree-hal-dump-executable-sources-to <folder>', 'Write the source of each kernel.');
}

export function compileSource(
  { session, terminal }: Context,
  source: Uint8Array,
  name: string,
  options: DumpOptions,
): Promise<Uint8Array> {
  const folders = { phase: options.dumpCompilationPhasesTo, executable: options.ireeHalDumpExecutableSourcesTo };
  for (const folder of Object.values(folders)) if (folder !== undefined) makeFolder(folder);
  const stem = parse(name).name.replace(/[<>]/g, '');
  let phaseCount = 0;
  return session.compile(source, {
    name,
    onProgress: (step) => terminal.progress(`compiling ${name}: ${step}`),
    // An error also ends the compilation, and is reported there.
    onDiagnostic: (diagnostic) => {
      if (diagnostic.severity !== 'error') terminal.report(formatDiagnostic(diagnostic));
    },
    onDump: (kind, dumpName, text) => {
      if (kind === 'ir' || kind === 'timing') return terminal.report(text.trimEnd());
      const folder = folders[kind];
      const file = kind === 'phase' ? `${stem}.${++phaseCount}.${dumpName}.mlir` : `${stem}_${dumpName}.mlir`;
      if (folder !== undefined) writeFile(join(folder, file), text);
    },
  });
}

/** The value that the command line gave a compiler flag, if it is not the default. */
export function changedFlag({ session }: Context, name: string): string | undefined {
  const flag = session.getFlags({ nonDefaultOnly: true }).find((each) => each.startsWith(`--${name}=`));
  return flag?.slice(flag.indexOf('=') + 1);
}
