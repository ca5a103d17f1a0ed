// The command that runs unmodified transformers.js on onnxruntime and on Weft, and compares their answers and their speed.
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { messageOf, WeftError } from '@weft/module-format';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { withScratchFolder } from '../benchmark/scratch-folder.ts';
import { describeMachine, printTitle } from '../benchmark/tables.ts';
import { contest, type Figures } from './contest.ts';
import { chromiumHost, nodeHost, type Host } from './hosts.ts';
import { provideModel } from './models.ts';
import { makeProjects, TRANSFORMERS_VERSION } from './projects.ts';
import type { DataType } from './protocol.ts';
import { printReport } from './report.ts';
import { TASKS, type Task } from './tasks.ts';

const HOSTS = { node: nodeHost, chromium: chromiumHost };

interface Options {
  readonly folder: string;
  readonly host?: keyof typeof HOSTS;
  readonly dtype?: DataType;
  readonly tarball?: string;
  readonly threads: number;
  readonly turns: number;
}

const STINTS = { warmUp: { seconds: 0.7, calls: 1 }, turn: { seconds: 0.2, calls: 1 } };

/** Gives the tasks that failed. */
async function runOn(
  host: Host,
  tasks: readonly Task[],
  { folder, dtype, threads, turns }: Options,
): Promise<string[]> {
  const dataType = dtype ?? host.dataType;
  for (const task of tasks) await provideModel(task, dataType, folder);
  printTitle(`${host.name}, ${dataType}`);
  const [results, failed] = [new Map<Task, Figures[]>(), [] as string[]];
  for (const task of tasks) {
    try {
      results.set(task, await contest(host, task, { dataType, threads, schedule: { ...STINTS, turns } }));
    } catch (error) {
      console.error(`${task.name}: ${messageOf(error)}`);
      failed.push(`${task.name} in ${host.name}`);
    }
  }
  if (results.size > 0) printReport(host.engines, dataType, results);
  return failed;
}

async function run(names: readonly string[], options: Options, scratch: string): Promise<void> {
  const tasks = TASKS.filter(({ name }) => names.length === 0 || names.includes(name));
  console.log(`${describeMachine()}, transformers.js ${TRANSFORMERS_VERSION}, threads: ${options.threads}`);
  const projects = await makeProjects(scratch, options.tarball);
  const failed: string[] = [];
  for (const open of options.host ? [HOSTS[options.host]] : Object.values(HOSTS)) {
    const host = await open(projects, options.folder);
    failed.push(...(await runOn(host, tasks, options).finally(host.close)));
  }
  if (failed.length > 0) throw new WeftError(`these tasks failed: ${failed.join(', ')}`);
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

const path = (text: string): string => resolve(text);

const command = new Command('benchmark:transformers')
  .description('Run transformers.js on onnxruntime and on Weft. It fails unless their answers agree.')
  .addArgument(new Argument('[tasks...]', 'run only these').choices(TASKS.map(({ name }) => name)))
  .option('--folder <path>', 'where the models are kept', path, path('scratch/transformers-js'))
  .addOption(new Option('--host <name>', 'run in only one host').choices(Object.keys(HOSTS)))
  .addOption(
    new Option('--dtype <type>', 'the weights (default: fp32 in Node, q8 in Chromium)').choices(['fp32', 'q8']),
  )
  .option('--tarball <file>', "a packed @weft/ort (default: build and pack this checkout's)", path)
  .option('--threads <n>', 'how many threads each engine has', count, availableParallelism())
  .option('--turns <n>', 'how many turns each engine takes at being timed', count, 5)
  .addOption(new Option('--quick', 'only Node, and one turn').implies({ host: 'node', turns: 1 }))
  .action((names: string[], options: Options) => withScratchFolder((scratch) => run(names, options, scratch)));

await command.parseAsync().catch((error: unknown) => {
  if (!(error instanceof WeftError)) throw error;
  command.error(`error: ${error.message}`);
});
