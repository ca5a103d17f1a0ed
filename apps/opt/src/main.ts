// Reads MLIR text, runs the passes that the command line names, and prints the result.

import type { PipelineOptions } from '@weft/api';
import { addCompilerFlags, addFlagFileOption, addPluginOption, AttachedOption } from '@weft/cli/internal';
import { compileOptions, convertParts, folderOf, inputName, readInput, requireFolderFor } from '@weft/cli/internal';
import { commandLine, type Context, newProgram } from '@weft/cli/internal';
import { CompileError, InternalError, namesOf, SourceFile, SPLIT_MARKER, splitSource, UsageError } from '@weft/ir-core';
import { Expectations } from './expectations.ts';
import { addPassFlags } from './pass-flags.ts';

interface Flags {
  readonly output: string;
  readonly passPipeline?: string;
  readonly splitInputFile?: boolean;
  readonly verifyDiagnostics?: string;
  readonly allowUnregisteredDialect?: boolean;
  readonly listPasses?: boolean;
}

const EXAMPLES = `
Examples:
  weft-opt model.mlir --canonicalize --cse
  weft-opt model.mlir --torch-to-iree='decompose=false strict-symbolic-shapes=false'
  weft-opt test.mlir --split-input-file --pass-pipeline='builtin.module(func.func(canonicalize,cse))'`;

/** These steer the phases of a compilation, of which none runs here. */
const PHASE_FLAGS = ['compile-to', 'compile-from', 'iree-parameter-import', 'iree-parameter-export'];

const command = commandLine(createProgram);

/** Runs one `weft-opt` command line, without the program's name, and gives its exit status. */
export const main = command.main;

/** Runs this process's own command line, and sets its exit status. */
export const runProcess = command.runProcess;

export function createProgram(context: Context): ReturnType<typeof newProgram> {
  const { session } = context;
  const verifying = 'Check diagnostics against the expected-* comments. With =only-expected, others may occur too.';
  const program = newProgram('weft-opt', context)
    .description('Run passes on MLIR text, in the order of their flags, and print the result.')
    .argument('[file]', 'The source; - is standard input.', '-')
    .option('-o, --output <file>', 'Where to write; - is standard output.', '-')
    .option('-p, --pass-pipeline <pipeline>', "The passes as one text in MLIR's syntax, in place of their flags.")
    .option('--split-input-file', `Take each part between ${SPLIT_MARKER} lines on its own.`)
    .addOption(new AttachedOption('verify-diagnostics', 'which', verifying))
    .option('--allow-unregistered-dialect', 'Keep ops that no dialect defines, if they are in the generic form.')
    .option('--list-passes', 'List the passes and pipelines.')
    .addHelpText('after', EXAMPLES);
  addFlagFileOption(addPluginOption(program));

  const [passes, compilerFlags]: string[][] = [[], ['--verify']];
  addPassFlags(program, session.passes, passes);
  // Where a flag turns on the pass of its own name, the name runs that pass.
  const leftOut = new Set([...PHASE_FLAGS, ...session.passes.flatMap(namesOf)]);
  const offered = session.options.flatMap((option) => {
    const [name, ...aliases] = namesOf(option).filter((each) => !leftOut.has(each));
    return name === undefined ? [] : [{ ...option, name, aliases, ...(name === 'verify' && { default: true }) }];
  });
  addCompilerFlags(program, offered, compilerFlags);

  return program.action((file: string, flags: Flags) => {
    session.setFlags(...compilerFlags);
    if (flags.listPasses) return session.passes.forEach(({ name }) => context.terminal.print(name));
    if (flags.passPipeline !== undefined && passes.length > 0)
      throw new UsageError("--pass-pipeline can't be combined with the flags of single passes");
    return optimise(context, file, flags.passPipeline ?? `builtin.module(${passes.join(',')})`, flags);
  });
}

async function optimise(context: Context, file: string, pipeline: string, flags: Flags): Promise<void> {
  const { session, terminal } = context;
  const { output, verifyDiagnostics } = flags;
  if (!['', 'all', 'only-expected'].includes(verifyDiagnostics ?? ''))
    throw new UsageError(`--verify-diagnostics takes all or only-expected, not '${verifyDiagnostics}'`);
  requireFolderFor(output);
  const name = inputName(file);
  const options: PipelineOptions = {
    ...compileOptions(context, name, folderOf(name, [output]), {}),
    allowUnregistered: flags.allowUnregisteredDialect,
  };
  const source = await readInput(file, terminal);
  await convertParts(context, flags.splitInputFile ? splitSource(source) : [source], output, async (part) => {
    if (verifyDiagnostics === undefined) return session.runPipeline(part, pipeline, options);
    const expectations = new Expectations(new SourceFile(name, part));
    const running = session.runPipeline(part, pipeline, { ...options, onDiagnostic: expectations.observe });
    const text = await running.catch(nothingIfRefused);
    for (const failure of expectations.failures({ onlyExpected: verifyDiagnostics === 'only-expected' })) {
      terminal.report(failure);
      context.failed = true;
    }
    return text;
  });
}

/** A refusal has been reported as a diagnostic. No comment can expect a bug. */
function nothingIfRefused(error: unknown): Uint8Array {
  if (error instanceof CompileError && !(error instanceof InternalError)) return new Uint8Array();
  throw error;
}
