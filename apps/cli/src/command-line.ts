// Runs a command line: its flag files, its plugins, LLVM's ways to spell a flag, and its exit status.

import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { createSession } from '@weft/api';
import { Command, Help, type HelpConfiguration } from 'commander';
import { AttachedOption } from './compiler-flags.ts';
import type { Context } from './context.ts';
import { ExitStatus, reportFailure } from './failures.ts';
import { expandFlagFiles } from './flag-files.ts';
import { loadPlugins } from './plugin-files.ts';
import { type Streams, Terminal } from './terminal.ts';

/** Some flags are so long that they would leave no room beside them, so their descriptions start on the next line. */
const HELP_LAYOUT: HelpConfiguration = {
  padWidth: () => 26,
  formatItem(term, width, description, help) {
    const item = Help.prototype.formatItem.call(help, term.length > width ? '' : term, width, description, help);
    return term.length > width ? `  ${term}\n${item}` : item;
  },
};

/** A program with `--help` and `--version`, which writes to the context's terminal. */
export function newProgram(name: string, { terminal }: Context): Command {
  const manifest: { version: string } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  return new Command(name)
    .version(manifest.version, '-V, --version', 'Print the version.')
    .helpOption('-h, --help', 'Print this help.')
    .configureOutput({ writeOut: (text) => terminal.write(text), writeErr: (text) => terminal.report(text.trimEnd()) })
    .configureHelp(HELP_LAYOUT)
    .exitOverride();
}

export interface CommandLine {
  /** Runs one command line, without the program's name, and gives its exit status. */
  main(args: readonly string[], streams: Streams): Promise<number>;
  /** Runs this process's own command line. */
  runProcess(): Promise<void>;
}

export function commandLine(createProgram: (context: Context) => Command): CommandLine {
  const main: CommandLine['main'] = (args, streams) => runCommandLine(args, streams, createProgram);
  return { main, runProcess: () => runAsProcess(main) };
}

async function runCommandLine(
  args: readonly string[],
  streams: Streams,
  createProgram: (context: Context) => Command,
): Promise<number> {
  const terminal = new Terminal(streams);
  try {
    const { plugins, rest } = await loadPlugins(await expandFlagFiles(args, terminal));
    const context: Context = { terminal, session: createSession([], plugins), failed: false };
    const program = createProgram(context);
    await program.parseAsync(respell(rest, program), { from: 'user' });
    return context.failed ? ExitStatus.failure : ExitStatus.success;
  } catch (error) {
    return reportFailure(terminal, error);
  } finally {
    terminal.clearProgress();
  }
}

async function runAsProcess(main: CommandLine['main']): Promise<void> {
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

/**
 * LLVM's tools take a long flag with one dash too. Commander would take the `=` of `-o=FILE` for part of the name, and
 * the argument after a bare switch for its value; and it corrects a misspelt flag only if that has no value.
 */
function respell(args: readonly string[], program: Command): string[] {
  const options = [program, ...program.commands].flatMap((command) => command.options);
  const known = new Map(options.map((option) => [option.long, option]));
  return args.map((arg) => {
    const [, dashes, name, value] = /^(--?)([^=]+)(=.*)?$/s.exec(arg) ?? [];
    if (dashes === '-' && name === 'o' && value) return `--output${value}`;
    const option = known.get(`--${name}`);
    if (option) return `--${name}${value ?? (option instanceof AttachedOption ? '=' : '')}`;
    return dashes === '--' ? `--${name}` : arg;
  });
}
