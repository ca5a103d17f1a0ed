// Builds the command line from the commands and the compiler's options, and runs it.

import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { createSession } from '@weft/api';
import { Command, Help, type HelpConfiguration } from 'commander';
import { addBenchCommand } from './commands/bench.ts';
import { addCheckCommand } from './commands/check.ts';
import { addCompareCommand } from './commands/compare.ts';
import { addCompileCommand } from './commands/compile.ts';
import { addImportOnnxCommand } from './commands/import-onnx.ts';
import { addInspectCommand } from './commands/inspect.ts';
import { addRunCommand } from './commands/run.ts';
import { addCompilerFlags, normaliseCompilerFlags } from './compiler-flags.ts';
import type { Context } from './context.ts';
import { ExitStatus, reportFailure } from './failures.ts';
import { expandFlagFiles } from './flag-files.ts';
import { type Streams, Terminal } from './terminal.ts';

const EPILOGUE = `
Examples:
  weft compile model.onnx -o model.weft
  weft run model.weft --input=@image.npy
  weft help run

The exit status is 0 on success, 1 for refused input or a failed expectation, and 2 for wrong usage.`;

/** Some flags are so long that they would leave no room beside them, so their descriptions start on the next line. */
const HELP_LAYOUT: HelpConfiguration = {
  padWidth: () => 26,
  formatItem(term, width, description, help) {
    const item = Help.prototype.formatItem.call(help, term.length > width ? '' : term, width, description, help);
    return term.length > width ? `  ${term}\n${item}` : item;
  },
};

/** Runs one command line, without the program's name, and gives its exit status. */
export async function main(args: readonly string[], streams: Streams): Promise<number> {
  const terminal = new Terminal(streams);
  try {
    const context: Context = { terminal, session: createSession(), failed: false };
    const normalised = normaliseCompilerFlags(expandFlagFiles(args), context.session.options);
    const program = createProgram(context);
    await program.parseAsync(respell(normalised, program), { from: 'user' });
    return context.failed ? ExitStatus.failure : ExitStatus.success;
  } catch (error) {
    return reportFailure(terminal, error);
  } finally {
    terminal.clearProgress();
  }
}

/** Runs this process's own command line. */
export async function runProcess(): Promise<void> {
  // Later versions have relaxed SIMD on already. The flag is process-wide, which is why the library leaves it alone.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early, which is no failure.
    if (error.code === 'EPIPE') return;
    process.stderr.write(`error: cannot write to standard output: ${error.message}\n`);
    process.exit(ExitStatus.failure);
  });
  process.exitCode = await main(process.argv.slice(2), process);
}

/** Commander would take the `=` of `-o=FILE` for part of the name, and corrects a misspelt flag only if it has no value. */
function respell(args: readonly string[], program: Command): string[] {
  const known = new Set(program.commands.flatMap(({ options }) => options.map(({ long }) => long)));
  return args.map((arg) => {
    const [name] = arg.split('=');
    if (arg.startsWith('-o=')) return `--output${arg.slice(name.length)}`;
    return name.startsWith('--') && !known.has(name) ? name : arg;
  });
}

function createProgram(context: Context): Command {
  const { session, terminal } = context;
  const manifest: { version: string } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  const compilerFlags: string[] = [];
  const program = new Command('weft')
    .description('Compile machine-learning models ahead of time, and run them.')
    .version(manifest.version, '-V, --version', 'Print the version.')
    .helpOption('-h, --help', 'Print this help.')
    .helpCommand('help [command]', "Print a command's flags.")
    .addHelpText('after', EPILOGUE)
    .configureOutput({ writeOut: (text) => terminal.write(text), writeErr: (text) => terminal.report(text.trimEnd()) })
    .configureHelp(HELP_LAYOUT)
    .exitOverride()
    .hook('preAction', () => session.setFlags(...compilerFlags));
  for (const addCommand of [
    addCompileCommand,
    addRunCommand,
    addBenchCommand,
    addCheckCommand,
    addCompareCommand,
    addInspectCommand,
  ]) {
    const command = addCommand(program, context);
    command.option('--flagfile <file>', 'Read more flags from a file, one a line.');
    addCompilerFlags(command, session.options, compilerFlags);
  }
  addImportOnnxCommand(program, context);
  return program;
}
