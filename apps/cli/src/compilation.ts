// Compiles a source for any command, with progress, warnings and dumps.

import { join } from 'node:path';
import { type CompileOptions, PHASES } from '@weft/api';
import { formatDiagnostic, type SourceFolder } from '@weft/ir-core';
import { type Command, Option } from 'commander';
import type { Context } from './context.ts';
import { makeFolder, stemOf, writeFile } from './files.ts';

export interface DumpOptions {
  readonly dumpCompilationPhasesTo?: string;
  readonly ireeHalDumpExecutableSourcesTo?: string;
}

export function addDumpOptions(command: Command): void {
  const add = (flags: string, help: string) => command.addOption(new Option(flags, help).helpGroup('Compiler flags:'));
  add('--dump-compilation-phases-to <folder>', 'Write the IR after each phase; - is standard output.');
  add('--iree-hal-dump-executable-sources-to <folder>', 'Write the source of each kernel; - is standard output.');
}

export function compileSource(
  context: Context,
  source: Uint8Array,
  name: string,
  files: SourceFolder | undefined,
  options: DumpOptions,
): Promise<Uint8Array> {
  return context.session.compile(source, compileOptions(context, name, files, options));
}

export function compileOptions(
  { terminal }: Context,
  name: string,
  files: SourceFolder | undefined,
  options: DumpOptions,
): CompileOptions {
  const { dumpCompilationPhasesTo: phaseFolder, ireeHalDumpExecutableSourcesTo: executableFolder } = options;
  const stem = stemOf(name);
  const writerTo = (folder: string | undefined, fileName: (dumpName: string) => string) => {
    if (folder === undefined) return undefined;
    if (folder === '-') return (_: string, text: string) => terminal.print(text);
    makeFolder(folder);
    return (dumpName: string, text: string) => writeFile(join(folder, fileName(dumpName)), text);
  };
  // A phase keeps its number when a compilation resumes after another, and for each target.
  const numberOf = (dump: string): number => PHASES.findIndex((phase) => phase === dump.split('.')[0]);
  return {
    name,
    files,
    onStep: (step) => terminal.progress(`compiling ${name}: ${step}`),
    // An error also ends the compilation, and is reported there.
    onDiagnostic: (diagnostic) => {
      if (diagnostic.severity !== 'error') terminal.report(formatDiagnostic(diagnostic));
    },
    onPrint: (text) => terminal.report(text.trimEnd()),
    onPhase: writerTo(phaseFolder, (phase) => `${stem}.${numberOf(phase)}.${phase}.mlir`),
    onExecutable: writerTo(executableFolder, (file) => `${stem}_${file.replace(/[^\w.-]/g, '_')}`),
  };
}
