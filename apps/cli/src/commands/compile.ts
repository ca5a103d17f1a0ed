// `weft compile`: from a source to a module, or to the IR of a phase.

import { devNull } from 'node:os';
import { CompileError, UsageError } from '@weft/ir-core';
import { isModule, WeftError } from '@weft/module-format';
import type { Command } from 'commander';
import { addDumpOptions, changedFlag, compileSource, type DumpOptions } from '../compilation.ts';
import type { Context } from '../context.ts';
import { inputName, isSameFile, readInput, requireFolderFor, writeFile } from '../files.ts';
import { folderOf, refuseParameterFile } from '../output-checks.ts';

interface Options extends DumpOptions {
  readonly output: string;
  readonly splitInputFile?: boolean;
  readonly ireeListPlugins?: boolean;
  readonly ireeHalListTargetBackends?: boolean;
}

const EXAMPLES = `
Examples:
  weft compile model.mlir -o model.weft
  weft compile model.mlir --iree-hal-target-backends=wasm,vmvx -o model.weft
  weft compile model.mlir --compile-to=flow`;

const SEPARATOR = '// -----';

export function addCompileCommand(program: Command, context: Context): Command {
  const command = program
    .command('compile')
    .description('Compile a model to a .weft module.')
    .argument('[file]', 'The source; - is standard input.')
    .option('-o, --output <file>', 'Where to write; - is standard output.', '-')
    .option('--split-input-file', `Compile each part between ${SEPARATOR} lines on its own.`)
    .option('--iree-list-plugins', 'List the plugins.')
    .option('--iree-hal-list-target-backends', 'List the targets.')
    .addHelpText('after', EXAMPLES)
    .action((file: string | undefined, options: Options) => compile(context, file, options));
  addDumpOptions(command);
  return command;
}

async function compile(context: Context, file: string | undefined, options: Options): Promise<void> {
  const { session, terminal } = context;
  if (options.ireeListPlugins) return session.plugins.forEach(({ name }) => terminal.print(name));
  if (options.ireeHalListTargetBackends) return session.targets.forEach(({ name }) => terminal.print(name));

  const { output } = options;
  const writesModule = changedFlag(context, 'compile-to') === undefined;
  if (file === undefined) throw new UsageError('name a source to compile, or - for standard input');
  if (isSameFile(file, output)) throw new UsageError(`the output would overwrite the source, ${file}`);
  refuseParameterFile(context, output);
  // Exported parameters are written first, and must not be replaced for a module that then has nowhere to go.
  requireFolderFor(output);
  if (writesModule && output === '-' && terminal.streams.stdout.isTTY) {
    throw new UsageError('a module is binary, so name a file for it with -o');
  }

  const name = inputName(file);
  const source = await readInput(file, terminal);
  if (isModule(source)) throw new WeftError(`${name} is a compiled module already; \`weft run\` runs it`);
  const parts = options.splitInputFile ? split(source) : [source];
  if (writesModule && parts.length > 1 && output !== devNull) {
    throw new UsageError(`a file holds one module; with --split-input-file, add --compile-to or -o ${devNull}`);
  }

  if (parts.length > 1 && changedFlag(context, 'iree-parameter-export')) {
    throw new UsageError('--iree-parameter-export takes the weights of one module, not of a split input');
  }

  const results: Uint8Array[] = [];
  for (const part of parts) {
    try {
      results.push(await compileSource(context, part, name, folderOf(name, output), options));
    } catch (error) {
      if (parts.length === 1 || !(error instanceof CompileError)) throw error;
      terminal.report(error.message);
      context.failed = true;
    }
  }
  const separator = Buffer.from(`\n${SEPARATOR}\n`);
  const joined =
    results.length === 1 ? results[0] : Buffer.concat(results.flatMap((each) => [separator, each]).slice(1));
  if (output === '-') terminal.write(joined);
  else if (!context.failed) writeFile(output, joined);
}

/** Each part starts with as many empty lines as came before it, so that messages give its place in the whole. */
function split(source: Uint8Array): Uint8Array[] {
  const parts = new TextDecoder().decode(source).split(/^[ \t]*\/\/ -----[ \t\r]*$/m);
  let linesBefore = 0;
  return parts.map((part) => {
    const padded = '\n'.repeat(linesBefore) + part;
    linesBefore += part.split('\n').length - 1;
    return new TextEncoder().encode(padded);
  });
}
