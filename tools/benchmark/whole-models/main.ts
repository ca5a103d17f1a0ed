// The command that times whole models beside onnxruntime and IREE.
import { join } from 'node:path';
import { messageOf, WeftError } from '@weft/module-format';
import { Command, InvalidArgumentError, Option } from 'commander';
import { chromiumHost } from '../hosts/chromium.ts';
import type { Host } from '../hosts/host.ts';
import { nodeHost } from '../hosts/node.ts';
import { withScratchFolder } from '../scratch-folder.ts';
import { describeMachine } from '../tables.ts';
import { PARTS, runBenchmark } from './benchmark.ts';
import { CATALOGUE } from './catalogue.ts';
import { Library } from './library.ts';

interface Options {
  readonly folder: string;
  readonly chart?: string;
  readonly host?: 'node' | 'chromium';
  readonly threads: readonly number[];
  readonly turns: number;
  readonly rounds: number;
  readonly engineFlag: readonly string[];
}

const STINTS = { warmUp: { seconds: 1, calls: 3 }, turn: { seconds: 0.2, calls: 1 } };

async function run(pattern: RegExp, options: Options, scratch: string): Promise<void> {
  const { folder, chart = join(folder, 'speed.svg'), host, threads, turns, rounds, engineFlag } = options;
  const node = nodeHost(scratch, engineFlag);
  const hosts: Host[] = host === 'chromium' ? [] : [node];
  if (host !== 'node') hosts.push(await chromiumHost(engineFlag));
  console.log([describeMachine(), ...engineFlag].join(', '));
  try {
    const library = new Library(folder, scratch);
    const setting = { library, hosts, node, threads, schedule: { ...STINTS, turns }, rounds, chart };
    const failed = await runBenchmark(CATALOGUE, pattern, setting);
    if (failed.length > 0) throw new WeftError(`these parts failed: ${failed.join(', ')}`);
  } finally {
    for (const each of hosts) each.close();
  }
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

function patternOf(text: string): RegExp {
  try {
    return new RegExp(text, 'i');
  } catch (error) {
    throw new InvalidArgumentError(`${messageOf(error)}.`);
  }
}

const command = new Command('benchmark:models')
  .description('Export whole models, and time them on Weft and on its peers in turn.')
  .argument(
    '[pattern]',
    `run only the PART or PART/MODEL that matches; the parts are ${PARTS.map(({ name }) => name).join(', ')}`,
    patternOf,
    /^/,
  )
  .option('--folder <path>', 'where the exported models are kept', 'scratch/speed')
  .option('--chart <file>', 'where to write the chart, and its figures as .json (default: speed.svg in that folder)')
  .addOption(new Option('--host <name>', 'run the Wasm parts only in one host').choices(['node', 'chromium']))
  .option('--threads <list>', 'the thread counts', (text) => text.split(',').map(count), [1, 2])
  .option('--turns <n>', 'how many turns each engine takes in a race', count, 7)
  .option('--rounds <n>', 'how many fresh processes measure a start', count, 3)
  .option('--engine-flag <flag...>', 'V8 flags for both engines, such as --experimental-wasm-relaxed-simd', [])
  .addOption(
    new Option('--quick', 'only Node, three turns and one round').implies({ host: 'node', turns: 3, rounds: 1 }),
  )
  .action((pattern: RegExp, options: Options) => withScratchFolder((scratch) => run(pattern, options, scratch)));

await command.parseAsync().catch((error: unknown) => {
  if (!(error instanceof WeftError)) throw error;
  command.error(`error: ${error.message}`);
});
