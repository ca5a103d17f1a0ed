// The benchmarks: kernels beside onnxruntime-web, and compile time. They print Markdown tables.
import { statSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { Command } from 'commander';
import { FreshProcess } from './fresh-process.ts';
import { median } from './median.ts';
import { race, type Turn } from './race.ts';
import { timeModel } from './time-model.ts';
import type { CompileAnswer, CompileRequest } from './time-compile.ts';
import { workloads } from './workloads.ts';

interface Options {
  readonly threads: readonly number[];
  readonly rounds: number;
  readonly turns: number;
  readonly model?: string;
}

const SHORT_PROGRAM = { operations: 5000, mostSeconds: 3 };
const LONG_PROGRAM = { operations: 50_000, mostGrowth: 12 };
const MODEL = { mostSeconds: 3, mostCopies: 3, moreMegabytes: 150 };

const printRow = (...cells: (string | number)[]) => console.log(`| ${cells.join(' | ')} |`);
const verdict = (goal: string, met: boolean) => `${goal}: ${met ? 'met' : 'MISSED'}`;

function printHeading(...titles: string[]): void {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => '---'));
}

async function benchmarkKernels(filter: RegExp, options: Options): Promise<void> {
  const chosen = workloads.filter(({ name }) => filter.test(name));
  if (chosen.length === 0) return;
  printHeading('Workload', 'Threads', 'Weft (ms)', 'onnxruntime-web (ms)', 'Speed-up (range)', 'Goal');
  for (const { name, goal } of chosen) {
    for (const threads of options.threads) {
      const rounds: Turn[][] = [];
      while (rounds.length < options.rounds) rounds.push(await race(name, threads, options.turns));
      const [weftMs, peerMs] = (['weft', 'peer'] as const).map((engine) =>
        median(rounds.flat().map((turn) => turn[engine])),
      );
      const speedUpOf = (turns: readonly Turn[]) => median(turns.map(({ weft, peer }) => peer / weft));
      const range = [Math.min, Math.max].map((pick) => pick(...rounds.map(speedUpOf)).toFixed(2)).join('–');
      const speedUp = speedUpOf(rounds.flat());
      const figures = [weftMs.toFixed(3), peerMs.toFixed(3), `${speedUp.toFixed(2)}× (${range})`];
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

function benchmarkModel(path: string, { rounds }: Options): void {
  const costs = Array.from({ length: rounds }, () => timeModel(path));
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
  .option('--model <file>', 'measure only `weft compile` of this file; the goals are those for MiniLM')
  .action(async (filter: RegExp, options: Options) => {
    console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
    if (options.model) return benchmarkModel(options.model, options);
    await benchmarkKernels(filter, options);
    if (filter.test('compile')) await benchmarkCompiler(options);
  })
  .parseAsync();
