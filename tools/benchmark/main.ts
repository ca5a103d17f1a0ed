// The benchmarks of kernels beside onnxruntime-web, and of compile time. They print Markdown tables.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSession } from '@weft/api';
import { compareTensors } from '@weft/tensor-io';
import { Command } from 'commander';
import { FreshProcess } from './fresh-process.ts';
import { nodeHost } from './hosts/node.ts';
import { median } from './median.ts';
import { race, ratioOf, type Entrant, type Times } from './race.ts';
import { withScratchFolder } from './scratch-folder.ts';
import { describeMachine, formatRatio, PEER, printHeading, printRow, verdict } from './tables.ts';
import { timeModel } from './time-model.ts';
import type { CompileAnswer, CompileRequest } from './time-compile.ts';
import { instantiate, workloads } from './workloads.ts';

interface Options {
  readonly threads: readonly number[];
  readonly rounds: number;
  readonly turns: number;
  readonly engineFlag: readonly string[];
  readonly model?: string;
}

const KERNEL_STINTS = { warmUp: { seconds: 1, calls: 3 }, turn: { seconds: 0.1, calls: 3 } };
const SHORT_PROGRAM = { operations: 5000, mostSeconds: 3 };
const LONG_PROGRAM = { operations: 50_000, mostGrowth: 12 };
const MODEL = { mostSeconds: 3, mostCopies: 3, moreMegabytes: 150 };

async function benchmarkKernels(filter: RegExp, options: Options, folder: string): Promise<void> {
  const chosen = workloads.filter(({ name }) => filter.test(name));
  if (chosen.length === 0) return;
  const host = nodeHost(folder, options.engineFlag);
  const [module, file] = ['model.weft', 'model.onnx'].map((name) => join(folder, name));
  const schedule = { ...KERNEL_STINTS, turns: options.turns };
  printHeading('Workload', 'Threads', 'Weft (ms)', `${PEER} (ms)`, 'Speed-up (range)', 'Goal');
  for (const workload of chosen) {
    const { name, goal, inputShape } = workload;
    const { stablehlo, onnx } = instantiate(workload);
    writeFileSync(module, await createSession().compile(stablehlo));
    writeFileSync(file, onnx);
    for (const threads of options.threads) {
      const entrants: Entrant[] = [
        { engine: 'weft', location: module, threads },
        { engine: 'peer', location: file, threads },
      ];
      const rounds: Times[][] = [];
      while (rounds.length < options.rounds) {
        rounds.push(await race(host, entrants, [{ shape: inputShape, values: 'noise' }], compareTensors, schedule));
      }
      const [weft, peer] = entrants.map((_, at) => rounds.flatMap((round) => round[at]));
      const speedUps = rounds.map(([weft, peer]) => ratioOf(peer, weft));
      const range = [Math.min, Math.max].map((pick) => pick(...speedUps).toFixed(2)).join('–');
      const speedUp = ratioOf(peer, weft);
      const figures = [median(weft).toFixed(3), median(peer).toFixed(3), `${formatRatio(speedUp)} (${range})`];
      printRow(name, threads, ...figures, verdict(`${goal}×`, speedUp >= goal));
    }
  }
}

async function benchmarkCompiler({ rounds }: Options): Promise<void> {
  const ask = ({ operations }: CompileRequest) => {
    const child = new FreshProcess<CompileRequest, CompileAnswer>(new URL('./time-compile.ts', import.meta.url));
    return child.ask({ operations }).finally(() => child.end());
  };
  const answers: CompileAnswer[][] = [];
  for (let round = 0; round < rounds; round++) answers.push([await ask(SHORT_PROGRAM), await ask(LONG_PROGRAM)]);
  const [short, long] = [0, 1].map((program) => median(answers.map((pair) => pair[program].seconds)));
  const [shortKernels, longKernels] = answers[0].map(({ kernels }) => kernels);

  const { mostSeconds } = SHORT_PROGRAM;
  const { mostGrowth } = LONG_PROGRAM;
  const growth = verdict(`${(long / short).toFixed(1)}× that, at most ${mostGrowth}×`, long <= mostGrowth * short);
  printHeading('Operations', 'Kernels', 'Compile time (s)', 'Goal');
  printRow(
    SHORT_PROGRAM.operations,
    shortKernels,
    short.toFixed(2),
    verdict(`under ${mostSeconds} s`, short < mostSeconds),
  );
  printRow(LONG_PROGRAM.operations, longKernels, long.toFixed(2), growth);
}

function benchmarkModel(path: string, { rounds }: Options, folder: string): void {
  const costs = Array.from({ length: rounds }, () => timeModel(path, join(folder, 'model.weft')));
  const [seconds, cpuSeconds] = (['seconds', 'cpuSeconds'] as const).map((key) =>
    median(costs.map((cost) => cost[key])),
  );
  const peak = Math.max(...costs.map(({ peakMegabytes }) => peakMegabytes));
  const size = statSync(path).size / 1e6;
  const most = MODEL.mostCopies * size + MODEL.moreMegabytes;
  printHeading('File (MB)', 'Compile time (s)', 'CPU time (s)', 'Peak memory (MB)', 'Goals');
  const goals = [
    verdict(`under ${MODEL.mostSeconds} s`, seconds < MODEL.mostSeconds),
    verdict(`under ${most.toFixed(0)} MB`, peak < most),
  ];
  printRow(size.toFixed(0), seconds.toFixed(2), cpuSeconds.toFixed(2), peak.toFixed(0), goals.join('; '));
}

await new Command('benchmark')
  .description('Time kernels beside onnxruntime-web, and time the compiler.')
  .argument('[pattern]', 'run only what matches, such as matmul, GELU or compile', (text) => new RegExp(text, 'i'), /^/)
  .option('--threads <list>', 'the thread counts', (text) => text.split(',').map(Number), [1, 2])
  .option('--rounds <n>', 'how many fresh processes measure each figure', Number, 5)
  .option('--turns <n>', 'how many turns each engine takes in each of them', Number, 6)
  .option('--engine-flag <flag...>', 'V8 flags for both engines, such as --experimental-wasm-relaxed-simd', [])
  .option('--model <file>', 'measure only `weft compile` of this file; the goals are those for MiniLM')
  .action(async (filter: RegExp, options: Options) => {
    console.log(describeMachine());
    const { model } = options;
    if (model) return withScratchFolder((folder) => benchmarkModel(model, options, folder));
    await withScratchFolder((folder) => benchmarkKernels(filter, options, folder));
    if (filter.test('compile')) await benchmarkCompiler(options);
  })
  .parseAsync();
