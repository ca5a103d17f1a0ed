// `weft compile`: from a source to a module or an ES module, or to the IR of a phase.

import { devNull } from 'node:os';
import { isSameFile } from '@weft/host-tools/output-files';
import { SPLIT_MARKER, splitSource, UsageError } from '@weft/ir-core';
import { isModule, WeftError } from '@weft/module-format';
import { type Command, Option } from 'commander';
import { addDumpOptions, compileSource, type DumpOptions } from '../compilation.ts';
import type { Context } from '../context.ts';
import { checkEsModuleFlags, compileEsModule } from '../es-module-output.ts';
import { inputName, readInput, requireFolderFor } from '../files.ts';
import { folderOf, refuseParameterFile } from '../output-checks.ts';
import { convertParts } from '../split-input.ts';

/** The last is IREE's name for its own module. */
const FORMATS = ['weft', 'esm', 'vm-bytecode'] as const;

interface Options extends DumpOptions {
  readonly output: string;
  readonly outputFormat: (typeof FORMATS)[number];
  readonly splitInputFile?: boolean;
  readonly ireeListPlugins?: boolean;
  readonly ireeHalListTargetBackends?: boolean;
}

const EXAMPLES = `
Examples:
  weft compile model.mlir -o model.weft
  weft compile model.onnx --output-format=esm -o model/
  weft compile model.mlir --iree-hal-target-backends=wasm,vmvx -o model.weft
  weft compile model.mlir --compile-to=flow`;

export function addCompileCommand(program: Command, context: Context): Command {
  const command = program
    .command('compile')
    .description('Compile a model to a .weft module, or to an ES module.')
    .argument('[file]', 'The source; - is standard input.')
    .option('-o, --output <file>', 'Where to write; - is standard output.', '-')
    .addOption(
      new Option('--output-format <format>', 'esm is a folder to import from JavaScript; vm-bytecode means weft.')
        .choices(FORMATS)
        .default('weft'),
    )
    .option('--split-input-file', `Compile each part between ${SPLIT_MARKER} lines on its own.`)
    .option('--iree-list-plugins', 'List the plugins.')
    .option('--iree-hal-list-target-backends', 'List the targets.')
    .addHelpText('after', EXAMPLES)
    .action((file: string | undefined, options: Options) => compile(context, file, options));
  addDumpOptions(command);
  return command;
}

async function compile(context: Context, file: string | undefined, options: Options): Promise<void> {
  const { session, terminal } = context;
  if (options.ireeListPlugins) return list(context, 'Loaded plugins:', session.plugins);
  if (options.ireeHalListTargetBackends) return list(context, 'Registered target backends:', session.targets);

  const { output } = options;
  const writesModule = session.changedFlag('compile-to') === undefined;
  if (file === undefined) throw new UsageError('name a source to compile, or - for standard input');
  if (isSameFile(file, output)) throw new UsageError(`the output would overwrite the source, ${file}`);
  refuseParameterFile(context, output);
  const writesFolder = options.outputFormat === 'esm';
  if (writesFolder) checkEsModuleFlags(context, output, options.splitInputFile ?? false);
  // Exported parameters are written first, and must not be replaced for a module that then has nowhere to go.
  else requireFolderFor(output);
  if (writesModule && output === '-' && terminal.streams.stdout.isTTY) {
    throw new UsageError('a module is binary, so name a file for it with -o');
  }

  const name = inputName(file);
  const source = await readInput(file, terminal);
  if (isModule(source)) throw new WeftError(`${name} is a compiled module already; \`weft run\` runs it`);
  if (writesFolder) return compileEsModule(context, source, name, output, options);
  const parts = options.splitInputFile ? splitSource(source) : [source];
  if (writesModule && parts.length > 1 && output !== devNull) {
    throw new UsageError(`a file holds one module; with --split-input-file, add --compile-to or -o ${devNull}`);
  }

  if (parts.length > 1 && session.changedFlag('iree-parameter-export')) {
    throw new UsageError('--iree-parameter-export takes the weights of one module, not of a split input');
  }

  await convertParts(context, parts, output, (part) =>
    compileSource(context, part, name, folderOf(name, [output]), options),
  );
}

function list({ terminal }: Context, heading: string, items: readonly { name: string }[]): void {
  terminal.print([heading, ...items.map(({ name }) => `  ${name}`).sort()].join('\n'));
}
