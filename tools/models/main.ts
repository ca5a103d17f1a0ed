// Compiles each model that write_cases.py wrote, once, and holds it to its framework's results and greedy tokens.
import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { WeftError } from '@weft/module-format';
import { Command } from 'commander';
import { findCases } from '../conformance/cases.ts';

interface Options {
  readonly filter?: RegExp;
  readonly target: string;
  readonly threads: string;
  readonly flag?: string[];
}

function run(folder: string, { filter, target, threads, flag = [] }: Options): void {
  const cases = findCases(folder).filter(({ name }) => filter?.test(name) ?? true);
  if (cases.length === 0) throw new WeftError(`no model matches ${filter}`);
  const script = fileURLToPath(new URL('./measure.ts', import.meta.url));
  const failed: string[] = [];
  for (const { name, model } of cases) {
    console.log(name);
    const args = [...process.execArgv, script, dirname(model), target, threads, ...flag];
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
  .action(run);

await command.parseAsync().catch((error: unknown) => {
  if (!(error instanceof WeftError)) throw error;
  command.error(`error: ${error.message}`, { exitCode: 2 });
});
