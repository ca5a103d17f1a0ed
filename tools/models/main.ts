// Compiles each model that write_cases.py wrote, once, and holds it to its framework's results and greedy tokens.
import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UsageError } from '@weft/ir-core';
import { WeftError } from '@weft/module-format';
import { Command } from 'commander';
import { findCases } from '../conformance/cases.ts';
import { EMULATE_HELP, hasThreads, PLAIN_HELP, prepare, type Setup } from '../conformance/setup.ts';

interface Options {
  readonly filter?: RegExp;
  readonly target: string;
  readonly threads: string;
  readonly flag?: string[];
  readonly plain?: boolean;
  readonly emulate?: boolean;
}

async function run(folder: string, options: Options): Promise<void> {
  const { filter, target, flag = [], plain, emulate } = options;
  const cases = findCases(folder).filter(({ name }) => filter?.test(name) ?? true);
  if (cases.length === 0) throw new WeftError(`no model matches ${filter}`);
  const setup: Setup = { target, compilerFlags: flag, isPlain: plain, emulatesCuda: emulate };
  await prepare(setup);
  const threads = hasThreads(setup) ? options.threads : '1';
  const script = fileURLToPath(new URL('./measure.ts', import.meta.url));
  const failed: string[] = [];
  for (const { name, model } of cases) {
    console.log(name);
    const args = [...process.execArgv, script, dirname(model), threads, JSON.stringify(setup)];
    if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) failed.push(name);
  }
  for (const name of failed) console.log(`FAIL ${name}`);
  console.log(`${cases.length - failed.length} passed, ${failed.length} failed`);
  process.exitCode = failed.length > 0 ? 1 : 0;
}

const command = new Command('models')
  .description('Compile and run whole models, each in a new process, and print their errors and times.')
  .argument('<folder>', 'the folder that write_cases.py wrote')
  .option('--filter <pattern>', 'run only the models whose name matches', (text) => new RegExp(text))
  .option('--target <name>', 'the target to compile for', 'wasm')
  .option('--threads <count>', 'the number of threads to run with', '2')
  .option('--flag <flag>', 'a compiler flag; repeatable', (flag, flags?: string[]) => [...(flags ?? []), flag])
  .option('--plain', PLAIN_HELP)
  .option('--emulate', EMULATE_HELP)
  .action(run);

await command.parseAsync().catch((error: unknown) => {
  if (!(error instanceof WeftError || error instanceof UsageError)) throw error;
  command.error(`error: ${error.message}`, { exitCode: 2 });
});
