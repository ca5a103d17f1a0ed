// `weft bench`: times whole calls of one function, from arguments in to results out.

import type { Model } from '@weft/api';
import { profile, type DispatchProfile } from '@weft/diagnose';
import { UsageError } from '@weft/ir-core';
import { WeftError } from '@weft/module-format';
import { compareResults, readExpectations } from '@weft/tensor-io';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Context } from '../context.ts';
import { placeOf } from '../devices.ts';
import { readFile, requireFolderFor, writeFile } from '../files.ts';
import {
  addInvocationOptions,
  type Invocation,
  type InvocationOptions,
  namedFunction,
  VALUE_SYNTAX,
  withInvocation,
} from '../invocation.ts';
import { wholeNumber } from '../option-values.ts';
import { planOutputs, writeOutputs } from '../outputs.ts';
import { profileTable } from '../profile-table.ts';
import { addResultOptions, type ResultOptions, toleranceOf } from './run.ts';

/** Calls go on until both are reached. */
interface Budget {
  readonly ms: number;
  readonly runs: number;
}

interface Options extends Omit<InvocationOptions, keyof ResultOptions>, ResultOptions {
  readonly json?: boolean;
  readonly profile?: boolean;
  readonly benchmark_min_time: Budget;
  readonly benchmark_repetitions: number;
}

const FEWEST_RUNS = 3;

/** The share of the measuring time to spend first on calls that are not timed, while the engine optimises. */
const WARM_UP_SHARE = 0.25;

export function addBenchCommand(program: Command, context: Context): Command {
  const command = program.command('bench').description('Time a function.');
  const minTime = new Option('--benchmark_min_time <time>', 'How long to measure: seconds, as 2s, or calls, as 100x.');
  addInvocationOptions(command, context)
    .option('--json', 'Print one JSON object, with medianMs, minMs, loadMs and firstRunMs.')
    .option('--profile', "Also print each dispatch's time, share, GFLOP/s and source line.")
    .option('--profile-trace <file>', 'Profile, and write one call as a Chrome trace.')
    .addOption(minTime.argParser(parseBudget).default(parseBudget('1s'), '1s'))
    .option('--benchmark_repetitions <n>', 'How many times to measure for that long.', wholeNumber(1), 1);
  return addResultOptions(command)
    .addHelpText('after', `${VALUE_SYNTAX}\n\nExample:\n  weft bench model.weft --input=1x224x224x3xf32 --threads=2`)
    .action((file: string | undefined, options: Options) => benchAll(context, file, options));
}

function benchAll(context: Context, file: string | undefined, options: Options): Promise<void> {
  if (options.profileTrace === '-')
    throw new UsageError('--profile-trace takes a file, since the times go to standard output');
  if (options.profileTrace !== undefined) requireFolderFor(options.profileTrace);
  return withInvocation(context, file, options, (invocation) => bench(context, invocation, options), functionsToTime);
}

/** Unless a call is described, a module's benchmark functions are all timed. */
function functionsToTime(model: Model, options: InvocationOptions): string[] {
  const names = Object.keys(model.functions).filter(
    (name) => name.includes('benchmark') && model.functions[name].inputs.length === 0,
  );
  if (names.length === 0 || options.function !== undefined || options.input) return namedFunction(model, options);
  if (names.length > 1 && options.profileTrace !== undefined) {
    throw new UsageError(`a trace holds one function; choose it with --function: ${names.join(', ')}`);
  }
  return names;
}

function parseBudget(text: string): Budget {
  if (/^[1-9]\d*x$/.test(text)) return { ms: 0, runs: parseInt(text) };
  if (/^\d*\.?\d+s?$/.test(text)) return { ms: parseFloat(text) * 1000, runs: FEWEST_RUNS };
  throw new InvalidArgumentError('Write seconds, as 0.5s, or a number of calls, as 100x.');
}

async function bench(context: Context, invocation: Invocation, options: Options): Promise<void> {
  const { terminal } = context;
  const { model, name, loadMs, call } = invocation;
  const firstRunMs = await firstRun(context, invocation, options);
  const { benchmark_min_time: budget, benchmark_repetitions: repetitions } = options;
  terminal.progress(`warming up @${name}`);
  await timeCalls(call, { ms: budget.ms * WARM_UP_SHARE, runs: 0 });
  terminal.progress(`timing @${name}`);
  const times = await timeCalls(call, { ms: budget.ms * repetitions, runs: budget.runs * repetitions });

  times.sort((a, b) => a - b);
  const runs = times.length;
  const medianMs = (times[(runs - 1) >> 1] + times[runs >> 1]) / 2;
  const { device, description, threads } = model;
  const dispatches = await profileCalls(context, invocation, options, runs);
  if (options.json) {
    const figures = {
      function: name,
      device,
      description,
      threads,
      runs,
      medianMs,
      minMs: times[0],
      loadMs,
      firstRunMs,
      dispatches,
    };
    return terminal.print(JSON.stringify(figures));
  }
  terminal.print(`@${name} on ${placeOf(model)}, ${runs} runs`);
  for (const [label, ms] of Object.entries({
    median: medianMs,
    minimum: times[0],
    'first run': firstRunMs,
    load: loadMs,
  })) {
    terminal.print(`  ${label.padEnd(9)} ${ms.toFixed(3).padStart(10)} ms`);
  }
  if (!invocation.isAnnounced) for (const note of model.notes) terminal.print(`note: ${note}`);
  if (dispatches) terminal.print(`\n${profileTable(dispatches)}`);
}

/** More calls than this would add little to a median. */
const MOST_PROFILED_CALLS = 200;

async function profileCalls(
  { terminal }: Context,
  invocation: Invocation,
  options: Options,
  runs: number,
): Promise<readonly DispatchProfile[] | undefined> {
  if (!options.profile && options.profileTrace === undefined) return undefined;
  const { module, name, inputs, loadOptions, model } = invocation;
  terminal.progress(`profiling @${name}`);
  const settings = { ...loadOptions, threads: model.threads, calls: Math.min(runs, MOST_PROFILED_CALLS) };
  const { dispatches, chromeTrace } = await profile(module, name, inputs, settings);
  if (options.profileTrace !== undefined) writeFile(options.profileTrace, chromeTrace);
  return dispatches;
}

/** Times the first call. Its results go where `weft run` would send them, and wrong ones end the benchmark. */
async function firstRun({ terminal }: Context, invocation: Invocation, options: Options): Promise<number> {
  const { signature, updated, call } = invocation;
  const specs = signature.outputs;
  const expectations = options.expected_output ? await readExpectations(options.expected_output, specs, readFile) : [];
  const outputs = options.output ? planOutputs(options.output, signature) : [];
  const start = performance.now();
  const results = await call();
  const elapsed = performance.now() - start;
  await writeOutputs(terminal, outputs, [...results, ...updated], signature, options.output_max_element_count);
  const differences = compareResults(results, expectations, toleranceOf(options));
  if (differences.length > 0) throw new WeftError(differences.join('\n'));
  return elapsed;
}

async function timeCalls(call: () => Promise<unknown>, { ms, runs }: Budget): Promise<number[]> {
  const times: number[] = [];
  const end = performance.now() + ms;
  for (let start = performance.now(); times.length < runs || start < end; start = performance.now()) {
    await call();
    times.push(performance.now() - start);
  }
  return times;
}
