// The FILE that `run`, `bench` and `inspect` take: a module, or a source to compile first.

import { UsageError } from '@weft/ir-core';
import { type ByteSource, isModule, toByteSource } from '@weft/module-format';
import type { Command } from 'commander';
import { addDumpOptions, compileSource, type DumpOptions } from './compilation.ts';
import type { Context } from './context.ts';
import { compileFor, type DeviceOptions } from './devices.ts';
import { inputName, openRanges, readInput } from './files.ts';
import { onlyOnce } from './option-values.ts';
import { folderOf } from './output-checks.ts';

export interface ModuleOptions extends DumpOptions {
  readonly module?: string;
}

export interface OpenModule extends ByteSource {
  /** False if it was compiled just now. */
  readonly isStored: boolean;
}

export function addModuleArgument(command: Command): Command {
  command
    .argument('[file]', 'A .weft module, or a source to compile first; - is standard input.')
    .option('--module <file>', 'The same, as a flag.', onlyOnce);
  addDumpOptions(command);
  return command;
}

/** The one file that the command line names, by position or as `--module`. */
export function namedFile(file: string | undefined, { module }: ModuleOptions, wanted: string): string {
  const path = file ?? module;
  if (path === undefined) throw new UsageError(`name ${wanted}, or - for standard input`);
  if (path !== (module ?? path)) throw new UsageError(`both ${path} and --module=${module} are named`);
  return path;
}

/** `runsOn` is where the module will run, if it will, and `outputs` are the files that will then be written. */
export async function openModule(
  context: Context,
  file: string | undefined,
  options: ModuleOptions,
  { runsOn, outputs }: { runsOn?: DeviceOptions; outputs?: readonly string[] } = {},
): Promise<OpenModule> {
  const path = namedFile(file, options, 'a module or a source');
  if (context.session.changedFlag('compile-to'))
    throw new UsageError('--compile-to gives no module; use `weft compile`');

  // A module streams into place, so that its weights are never in memory twice.
  const ranges = path.endsWith('.weft') ? openRanges(path) : undefined;
  if (ranges) return precompiled(context, ranges);

  const [name, bytes] = [inputName(path), await readInput(path, context.terminal)];
  if (isModule(bytes)) return precompiled(context, inMemory(name, bytes));
  if (runsOn) await compileFor(context.session, runsOn);
  const compiled = await compileSource(context, bytes, name, folderOf(name, outputs), options);
  return { ...inMemory(name, compiled), isStored: false };
}

function precompiled({ session, terminal }: Context, module: ByteSource): OpenModule {
  for (const flag of session.getFlags({ nonDefaultOnly: true })) {
    terminal.report(`warning: ${flag} has no effect, since ${module.name} is compiled already`);
  }
  return { ...module, isStored: true };
}

function inMemory(name: string, bytes: Uint8Array): ByteSource {
  return { ...toByteSource(bytes), name };
}
