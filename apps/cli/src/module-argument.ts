// The FILE that `run`, `bench` and `inspect` take: a module, or a source to compile first.

import { UsageError } from '@weft/ir-core';
import { type ByteSource, isModule, toByteSource } from '@weft/module-format';
import type { Command } from 'commander';
import { addDumpOptions, changedFlag, compileSource, type DumpOptions } from './compilation.ts';
import type { Context } from './context.ts';
import { inputName, openRanges, readInput } from './files.ts';
import { folderOf } from './output-checks.ts';

export interface ModuleOptions extends DumpOptions {
  readonly module?: string;
}

export function addModuleArgument(command: Command): Command {
  command
    .argument('[file]', 'A .weft module, or a source to compile first; - is standard input.')
    .option('--module <file>', 'The same, as a flag.');
  addDumpOptions(command);
  return command;
}

/** `target` is what to compile a source for, unless the compiler flags say. */
export async function openModule(
  context: Context,
  file: string | undefined,
  options: ModuleOptions,
  target?: string,
): Promise<ByteSource> {
  const path = file ?? options.module;
  if (path === undefined) throw new UsageError('name a module or a source, or - for standard input');
  if (path !== (options.module ?? path)) throw new UsageError(`both ${path} and --module=${options.module} are named`);
  if (changedFlag(context, 'compile-to')) throw new UsageError('--compile-to gives no module; use `weft compile`');

  // A module streams into place, so that its weights are never in memory twice.
  const ranges = path.endsWith('.weft') ? openRanges(path) : undefined;
  if (ranges) return precompiled(context, ranges);

  const [name, bytes] = [inputName(path), await readInput(path, context.terminal)];
  if (isModule(bytes)) return precompiled(context, inMemory(name, bytes));
  if (target && !changedFlag(context, 'iree-hal-target-backends')) {
    context.session.setFlags(`--iree-hal-target-backends=${target}`);
  }
  return inMemory(name, await compileSource(context, bytes, name, folderOf(name), options));
}

function precompiled({ session, terminal }: Context, module: ByteSource): ByteSource {
  for (const flag of session.getFlags({ nonDefaultOnly: true })) {
    terminal.report(`warning: ${flag} has no effect, since ${module.name} is compiled already`);
  }
  return module;
}

function inMemory(name: string, bytes: Uint8Array): ByteSource {
  return { ...toByteSource(bytes), name };
}
