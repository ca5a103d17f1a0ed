// `weft check`: runs self-checking programs.

import type { Model } from '@weft/api';
import { check } from '@weft/diagnose';
import { plural, UsageError } from '@weft/ir-core';
import { isModule, WeftError } from '@weft/module-format';
import type { Command } from 'commander';
import { addDumpOptions, compileOptions, type DumpOptions } from '../compilation.ts';
import type { Context } from '../context.ts';
import { addDeviceOptions, choiceNotes, compileFor, type DeviceOptions, loadOptionsFor, traceTo } from '../devices.ts';
import { inputName, readInput } from '../files.ts';
import { onlyOnce } from '../option-values.ts';

interface Options extends DeviceOptions, DumpOptions {
  readonly module?: string;
}

const EXAMPLES = `
Each public function without arguments is run, in each part of a file between // ----- lines.

Example:
  weft check tests/*.mlir --device=vmvx`;

export function addCheckCommand(program: Command, context: Context): Command {
  const command = program
    .command('check')
    .description('Run self-checking programs.')
    .argument('[files...]', 'Sources with check ops; - is standard input.')
    .option('--module <file>', 'One such source, as a flag.', onlyOnce)
    .addHelpText('after', EXAMPLES)
    .action((files: string[], options: Options) =>
      checkFiles(context, [...files, ...(options.module ? [options.module] : [])], options),
    );
  addDumpOptions(addDeviceOptions(command, context.session));
  return command;
}

async function checkFiles(context: Context, files: readonly string[], options: Options): Promise<void> {
  const { session, terminal } = context;
  if (files.length === 0) throw new UsageError('name the sources to check, or - for standard input');
  if (session.changedFlag('compile-to')) throw new UsageError('--compile-to gives no module to check');
  const loadOptions = loadOptionsFor(options);
  await compileFor(session, options);
  const counts = { passed: 0, failed: 0, checks: 0 };
  const record = (label: string, failures: readonly string[]): void => {
    terminal.print(`${failures.length > 0 ? '[  FAILED  ]' : '[       OK ]'} ${label}`);
    for (const failure of failures) terminal.report(failure);
    counts[failures.length > 0 ? 'failed' : 'passed']++;
  };
  let lastNotes = '';
  const onLoad = (model: Model): void => {
    const notes = choiceNotes(model, session.chosenTargets.length, options).join('\n');
    if (notes !== lastNotes) terminal.report((lastNotes = notes));
  };
  for (const file of files) {
    const name = inputName(file);
    try {
      const source = await readInput(file, terminal);
      if (isModule(source)) throw new WeftError(`${name} is a compiled module, but checks are read from the source`);
      const settings = {
        ...compileOptions(context, name, undefined, options),
        ...loadOptions,
        onTrace: traceTo(terminal),
        onLoad,
      };
      for await (const result of check(session, source, settings)) {
        record(result.name === undefined ? name : `${name} @${result.name}`, result.failures);
        counts.checks += result.checks;
      }
    } catch (error) {
      if (!(error instanceof WeftError)) throw error;
      record(name, [`error: ${error.message}`]);
    }
  }
  context.failed = counts.failed > 0;
  terminal.print(
    `[${context.failed ? 'FAILED' : 'SUCCESS'}] ${counts.passed} passed, ${counts.failed} failed; ${plural(counts.checks, 'check')} ran`,
  );
}
