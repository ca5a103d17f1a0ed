// The benchmarks: kernels beside onnxruntime-web, and compile time. They print Markdown tables.
import { availableParallelism, cpus } from 'node:os';
import { compareTensors } from '@weft/tensor-io';
import { Command } from 'commander';
import { askFreshProcess } from './fresh-process.ts';
import { median } from './median.ts';
import type { CallAnswer, CallRequest } from './time-calls.ts';
import type { CompileAnswer, CompileRequest } from './time-compile.ts';
import { workloads } from './workloads.ts';

interface Options {
  readonly threads: readonly number[];
  readonly rounds: number;
  readonly seconds: number;
}

const SHORT_PROGRAM = { operations: 5000, mostSeconds: 3 };
const LONG_PROGRAM = { operations: 50_000, mostGrowth: 12 };

const printRow = (...cells: (string | number)[]) => console.log(`| ${cells.join(' | ')} |`);
const verdict = (goal: string, met: boolean) => `${goal}: ${met ? 'met' : 'MISSED'}`;

function printHeading(...titles: string[]): void {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => '---'));
}

/** The two engines' median times for one workload, taken in turn, once their results are known to agree. */
async function race(workload: string, threads: number, { rounds, seconds }: Options) {
  const ask = (engine: CallRequest['engine'], seconds: number) =>
    askFreshProcess<CallRequest, CallAnswer>(new URL('./time-calls.ts', import.meta.url), {
      engine,
      workload,
      threads,
      seconds,
    });
  const resultOf = async (engine: CallRequest['engine']) => {
    const { result } = await ask(engine, 0);
    return { type: 'f32', shape: [result.length], data: result } as const;
  };
  const difference = compareTensors(await resultOf('weft'), await resultOf('peer'));
  if (difference) throw new Error(`${workload}: Weft and onnxruntime-web disagree: ${difference}`);

  const times: Record<CallRequest['engine'], number[]> = { weft: [], peer: [] };
  for (let round = 0; round < rounds; round++) {
    const order = round % 2 === 0 ? (['weft', 'peer'] as const) : (['peer', 'weft'] as const);
    for (const engine of order) times[engine].push((await ask(engine, seconds)).medianMs);
  }
  const speedUps = times.weft.map((ms, round) => times.peer[round] / ms);
  return { weftMs: median(times.weft), peerMs: median(times.peer), speedUps };
}

async function benchmarkKernels(filter: RegExp, options: Options): Promise<void> {
  const chosen = workloads.filter(({ name }) => filter.test(name));
  if (chosen.length === 0) return;
  printHeading('Workload', 'Threads', 'Weft (ms)', 'onnxruntime-web (ms)', 'Speed-up (range)', 'Goal');
  for (const { name, goal } of chosen) {
    for (const threads of options.threads) {
      const { weftMs, peerMs, speedUps } = await race(name, threads, options);
      const range = [Math.min(...speedUps), Math.max(...speedUps)].map((ratio) => ratio.toFixed(2)).join('–');
      const speedUp = median(speedUps);
      const figures = [weftMs.toFixed(3), peerMs.toFixed(3), `${speedUp.toFixed(2)}× (${range})`];
      printRow(name, threads, ...figures, verdict(`${goal}×`, speedUp >= goal));
    }
  }
}

async function benchmarkCompiler({ rounds }: Options): Promise<void> {
  const ask = ({ operations }: CompileRequest) =>
    askFreshProcess<CompileRequest, CompileAnswer>(new URL('./time-compile.ts', import.meta.url), { operations });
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

await new Command('benchmark')
  .description('Time kernels beside onnxruntime-web, and time the compiler.')
  .argument('[pattern]', 'run only what matches, such as matmul, GELU or compile', (text) => new RegExp(text, 'i'), /^/)
  .option('--threads <list>', 'the thread counts', (text) => text.split(',').map(Number), [1, 2])
  .option('--rounds <n>', 'how many fresh processes measure each figure', Number, 3)
  .option('--seconds <s>', 'how long each of them times calls for', Number, 1)
  .action(async (filter: RegExp, options: Options) => {
    console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
    await benchmarkKernels(filter, options);
    if (filter.test('compile')) await benchmarkCompiler(options);
  })
  .parseAsync();
