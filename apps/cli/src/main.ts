// Builds the command line from the commands and the compiler's options, and runs it.

import type { Command } from 'commander';
import { commandLine, newProgram } from './command-line.ts';
import { addBenchCommand } from './commands/bench.ts';
import { addCheckCommand } from './commands/check.ts';
import { addCompareCommand } from './commands/compare.ts';
import { addCompileCommand } from './commands/compile.ts';
import { addImportOnnxCommand } from './commands/import-onnx.ts';
import { addInspectCommand } from './commands/inspect.ts';
import { addRunCommand } from './commands/run.ts';
import { addCompilerFlags } from './compiler-flags.ts';
import type { Context } from './context.ts';
import { addFlagFileOption } from './flag-files.ts';
import { addPluginOption } from './plugin-files.ts';

const EPILOGUE = `
Examples:
  weft compile model.onnx -o model.weft
  weft run model.weft --input=@image.npy
  weft help run

The exit status is 0 on success, 1 for refused input or a failed expectation, and 2 for wrong usage.`;

const command = commandLine(createProgram);

/** Runs one `weft` command line, without the program's name, and gives its exit status. */
export const main = command.main;

/** Runs this process's own command line, and sets its exit status. */
export const runProcess = command.runProcess;

export function createProgram(context: Context): Command {
  const { session } = context;
  const compilerFlags: string[] = [];
  const program = newProgram('weft', context)
    .description('Compile machine-learning models ahead of time, and run them.')
    .helpCommand('help [command]', "Print a command's flags.")
    .addHelpText('after', EPILOGUE)
    .hook('preAction', () => session.setFlags(...compilerFlags));
  for (const addCommand of [
    addCompileCommand,
    addRunCommand,
    addBenchCommand,
    addCheckCommand,
    addCompareCommand,
    addInspectCommand,
  ]) {
    const command = addFlagFileOption(addPluginOption(addCommand(program, context)));
    addCompilerFlags(command, session.options, compilerFlags);
  }
  addImportOnnxCommand(program, context);
  return program;
}
