// `weft compare`: runs a target beside the interpreter, and says where they part.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { compare, type Divergence, seededInputs } from '@weft/diagnose';
import { formatDiagnostic } from '@weft/ir-core';
import { isModule, WeftError } from '@weft/module-format';
import { readArguments } from '@weft/tensor-io';
import { Command } from 'commander';
import { addDumpOptions, compileOptions } from '../compilation.ts';
import type { Context } from '../context.ts';
import { loadOptionsFor, namedDevice, soleTarget, traceTo } from '../devices.ts';
import { inputName, makeFolder, readFile, readInput, stemOf, writeFile } from '../files.ts';
import { addCallOptions, chooseFunction, type InvocationOptions, VALUE_SYNTAX } from '../invocation.ts';
import { namedFile } from '../module-argument.ts';
import { nonNegativeNumber, onlyOnce, wholeNumber } from '../option-values.ts';
import { folderOf } from '../output-checks.ts';
import { addResultOptions, type ResultOptions } from './run.ts';

interface Options extends InvocationOptions, Pick<ResultOptions, 'expected_output'> {
  readonly seed: number;
  readonly dynamicSize: number;
  readonly tolerance?: number;
  readonly reproducer?: string;
}

const EXAMPLES = `
Examples:
  weft compare model.mlir
  weft compare model.onnx --input=@image.npy --tolerance=1e-6`;

const SEEDING_NOTE = 'note: the arguments were drawn at random; try another --dynamic-size, or give them with --input';

export function addCompareCommand(program: Command, context: Context): Command {
  const command = program
    .command('compare')
    .description('Run a target beside the interpreter, and find the first dispatch that diverges.')
    .argument('[file]', 'The source; - is standard input.')
    .option('--module <file>', 'The same, as a flag.', onlyOnce);
  addDumpOptions(addCallOptions(command, context));
  // So that a flag file for `weft run` serves here too.
  for (const option of addResultOptions(new Command()).options) command.addOption(option.hideHelp());
  return command
    .option('--seed <n>', 'Without --input, arguments are drawn from this seed.', wholeNumber(0), 0)
    .option('--dynamic-size <n>', 'The size of their dynamic dims.', wholeNumber(0), 3)
    .option(
      '--tolerance <t>',
      'The relative tolerance for floats (default: 1e-4 for f32, 1e-6 for f64, 2e-3 for f16, 2e-2 for bf16).',
      nonNegativeNumber,
    )
    .option('--reproducer <folder>', 'Where to write a diverging dispatch (default: NAME-reproducer).')
    .addHelpText('after', `${VALUE_SYNTAX}\n${EXAMPLES}`)
    .action((file: string | undefined, options: Options) =>
      compareFile(context, namedFile(file, options, 'a source to compare'), options),
    );
}

async function compareFile(context: Context, file: string, options: Options): Promise<void> {
  const { session, terminal } = context;
  const [name, source] = [inputName(file), await readInput(file, terminal)];
  if (isModule(source)) throw new WeftError(`${name} is a compiled module, but the interpreter needs its source`);
  if (options.output ?? options.expected_output)
    terminal.report('warning: --output and --expected_output have no effect on a comparison');
  if (options.parameters) session.setFlags(...options.parameters.map((path) => `--iree-parameter-import=${path}`));
  const { threads } = loadOptionsFor(options);
  const target = soleTarget(session, options);

  let areInputsSeeded = false;
  const { dispatches, divergence } = await compare(session, source, {
    ...compileOptions(context, name, folderOf(name), options),
    target,
    device: namedDevice(options),
    threads,
    tolerance: options.tolerance,
    onTrace: traceTo(terminal),
    async call(functions) {
      const chosen = chooseFunction(Object.keys(functions), options.function);
      const { inputs } = functions[chosen];
      areInputsSeeded = !options.input && inputs.length > 0;
      terminal.progress(`comparing @${chosen}`);
      return {
        name: chosen,
        inputs: options.input ? await readArguments(options.input, inputs, readFile) : seededInputs(inputs, options),
      };
    },
  }).catch((error: unknown) => {
    throw areInputsSeeded && error instanceof WeftError ? new WeftError(`${error.message}\n${SEEDING_NOTE}`) : error;
  });
  const count = `${dispatches} dispatch${dispatches === 1 ? '' : 'es'}`;
  if (!divergence)
    return terminal.print(`[SUCCESS] ${target} agrees with the interpreter, in ${count} and in the results.`);
  // Nothing is at fault then, so it fails only a bound that was asked for.
  context.failed = divergence.kind !== 'rounding' || options.tolerance !== undefined;
  terminal.print(`[${context.failed ? 'FAILED' : 'SUCCESS'}] ${explain(divergence, target, dispatches)}`);
  for (const difference of divergence.differences) terminal.print(`  ${difference}`);
  if (divergence.kind !== 'dispatch') return;

  terminal.print(
    formatDiagnostic({
      severity: 'error',
      message: `${divergence.executable} computes this op`,
      location: divergence.location,
    }),
  );
  const folder = unusedFolder(options.reproducer ?? `${stemOf(name)}-reproducer`);
  makeFolder(folder);
  for (const [fileName, contents] of divergence.reproducer) writeFile(join(folder, fileName), contents);
  terminal.print(`To see it alone:\n  weft run ${join(folder, 'model.mlir')} --flagfile=${join(folder, 'flags.txt')}`);
}

/** `wanted`, or if that holds anything, the first of `wanted-2`, `wanted-3` and so on that doesn't. */
function unusedFolder(wanted: string): string {
  const isUsed = (path: string): boolean =>
    existsSync(path) && !(statSync(path).isDirectory() && readdirSync(path).length === 0);
  let folder = wanted;
  for (let number = 2; isUsed(folder); number++) folder = `${resolve(wanted)}-${number}`;
  return folder;
}

function explain(divergence: Divergence, target: string, dispatches: number): string {
  switch (divergence.kind) {
    case 'dispatch':
      return `${divergence.executable} is the first dispatch to diverge on ${target}, after ${dispatches - 1} that agree.`;
    case 'phase':
      return `each dispatch agrees, but the phase ${divergence.phase} changes the interpreter's own results.`;
    case 'host':
      return `each dispatch and phase agrees, but ${target} goes wrong between the dispatches.`;
    case 'rounding':
      return `${target} agrees with the interpreter in each dispatch and between them, but the roundings add up in the results.`;
  }
}
