// `weft run`: calls one function, then prints, saves or checks its results.

import { compareResults, DEFAULT_TOLERANCE, type FloatType, readExpectations, type Tolerance } from '@weft/tensor-io';
import type { Command } from 'commander';
import type { Context } from '../context.ts';
import { MOST_PRINTED_ELEMENTS } from '../devices.ts';
import { readFile } from '../files.ts';
import {
  addInvocationOptions,
  type Invocation,
  type InvocationOptions,
  VALUE_SYNTAX,
  withInvocation,
} from '../invocation.ts';
import { nonNegativeNumber, repeatable, wholeNumber } from '../option-values.ts';
import { planOutputs, writeOutputs } from '../outputs.ts';

/** What to do with the results of a call. */
export interface ResultOptions extends Readonly<Record<`expected_${FloatType}_threshold`, number>> {
  readonly output?: readonly string[];
  readonly output_max_element_count: number;
  readonly expected_output?: readonly string[];
  readonly expected_rtol: number;
}

const EXAMPLES = `
Examples:
  weft run model.mlir --input=2x2xf32=1,2,3,4
  weft run model.weft --input=@x.npy --output=@y.npy
  weft run model.weft --input=@inputs.npz --expected_output=@outputs.npz`;

export function addRunCommand(program: Command, context: Context): Command {
  const command = program.command('run').description('Call a function, and print, save or check its results.');
  return addResultOptions(addInvocationOptions(command, context))
    .addHelpText('after', `${VALUE_SYNTAX}\n${EXAMPLES}`)
    .action((file: string | undefined, options: InvocationOptions & ResultOptions) =>
      withInvocation(context, file, options, (invocation) => run(context, invocation, options)),
    );
}

export function addResultOptions(command: Command): Command {
  command
    .option(
      '--output <where>',
      'Where the next result goes: @FILE writes, +FILE appends, - prints, and an empty value drops it. A file that is not .npy or .npz gets raw bytes.',
      repeatable,
    )
    .option(
      '--output_max_element_count <n>',
      'How many elements of a result to print.',
      wholeNumber(0),
      MOST_PRINTED_ELEMENTS,
    )
    .option('--expected_output <value>', 'What the next result should be, or (ignored).', repeatable);
  for (const [type, { absolute }] of Object.entries(DEFAULT_TOLERANCE)) {
    command.option(`--expected_${type}_threshold <x>`, `Absolute tolerance for ${type}.`, nonNegativeNumber, absolute);
  }
  return command.option(
    '--expected_rtol <x>',
    'Relative tolerance.',
    nonNegativeNumber,
    DEFAULT_TOLERANCE.f32.relative,
  );
}

export function toleranceOf(options: ResultOptions): Tolerance {
  const bounds = (type: FloatType) => ({
    absolute: options[`expected_${type}_threshold`],
    relative: options.expected_rtol,
  });
  return { f16: bounds('f16'), bf16: bounds('bf16'), f32: bounds('f32'), f64: bounds('f64') };
}

async function run(context: Context, invocation: Invocation, options: ResultOptions): Promise<void> {
  const { terminal } = context;
  const { name, signature, updated, call } = invocation;
  const specs = signature.outputs;
  const expectations = options.expected_output && (await readExpectations(options.expected_output, specs, readFile));
  const outputs = planOutputs(options.output ?? specs.map(() => (expectations ? '' : '-')), signature);

  const results = await call();
  terminal.print(`EXEC @${name}`);
  await writeOutputs(terminal, outputs, [...results, ...updated], signature, options.output_max_element_count);
  if (!expectations) return;
  const differences = compareResults(results, expectations, toleranceOf(options));
  for (const difference of differences) terminal.print(`[FAILED] ${difference}`);
  if (differences.length === 0) terminal.print('[SUCCESS] all function outputs matched their expected values.');
  else context.failed = true;
}
