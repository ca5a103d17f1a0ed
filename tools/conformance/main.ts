// The conformance runner: compiles and runs folders of cases on each target, and counts what passes.
import { availableParallelism } from 'node:os';
import { UsageError } from '@weft/ir-core';
import { WeftError } from '@weft/module-format';
import { Command, Option } from 'commander';
import { expectedFailureOf } from './expected-failures.ts';
import { IsolatedProcess } from './isolated-process.ts';
import { summariseOperators } from './operators.ts';
import type { Job, Outcome } from './run-case.ts';
import { SANITISER_FLAGS, sanitiserEnvironment } from './sanitiser.ts';
import { positive, selectCases, type Selection } from './selection.ts';
import { EMULATE_HELP, hasThreads, PLAIN_HELP, prepare } from './setup.ts';

interface Options extends Selection {
  readonly targets: string[];
  readonly threads: number[];
  readonly flag?: string[];
  readonly resume?: boolean;
  readonly ireeOpt?: string;
  readonly sanitize?: boolean;
  readonly qemu?: boolean;
  readonly plain?: boolean;
  readonly emulate?: boolean;
  readonly jobs: number;
  readonly timeout: number;
  readonly verbose?: boolean;
  readonly quiet?: boolean;
}

const WORKER = new URL('./worker.ts', import.meta.url);
const LINES_SHOWN = 8;

function report(verdict: string, label: string, details = '', verbose = false): void {
  const lines = details === '' ? [] : details.split('\n');
  const shown = verbose ? lines : lines.slice(0, LINES_SHOWN).map((line) => line.slice(0, 240));
  console.log([`${verdict.padEnd(5)} ${label}`, ...shown].join('\n        '));
}

async function run(folders: string[], options: Options): Promise<void> {
  const cases = selectCases(folders, options);
  const environment = options.sanitize ? sanitiserEnvironment() : {};
  const common = {
    compilerFlags: [...(options.sanitize ? SANITISER_FLAGS : []), ...(options.flag ?? [])],
    resumes: options.resume,
    ireeOpt: options.ireeOpt,
    usesQemu: options.qemu,
    emulatesCuda: options.emulate,
    isPlain: options.plain,
  };
  const setups = options.targets.map((target) => ({ ...common, target }));
  for (const setup of setups) await prepare(setup);
  const jobs = setups.map((setup) => ({ ...setup, threadCounts: hasThreads(setup) ? options.threads : [1] }));
  const queue = cases.flatMap((testCase) => jobs.map((job): Job => ({ ...job, testCase })));

  const counts = { passed: 0, failed: 0, expected: 0, needsF64: 0 };
  const failing = new Set<string>();
  const drain = async (): Promise<void> => {
    const runner = new IsolatedProcess<Job, Outcome>(WORKER, options.timeout, (failure) => ({ failure }), environment);
    for (let job; (job = queue.shift());) {
      const [{ name }, start] = [job.testCase, performance.now()];
      const [{ failure, needsF64 }, reason] = [await runner.run(job), expectedFailureOf(name, job.target)];
      const label = `${name} on ${job.target} (${((performance.now() - start) / 1000).toFixed(2)} s)`;
      if (failure !== undefined) failing.add(name);
      if (needsF64) {
        counts.needsF64++;
        if (!options.quiet) report('F64', label);
      } else if (failure !== undefined && reason !== undefined) {
        counts.expected++;
        if (!options.quiet) report('XFAIL', `${label}: ${reason}`);
      } else if (failure !== undefined || reason !== undefined) {
        counts.failed++;
        report('FAIL', label, failure ?? 'it passes, so take it out of expected-failures.ts', options.verbose);
      } else {
        counts.passed++;
        if (!options.quiet) report('ok', label);
      }
    }
    runner.stop();
  };
  await Promise.all(Array.from({ length: options.jobs }, drain));
  for (const line of summariseOperators(cases, failing)) console.log(line);
  if (counts.needsF64 > 0) console.log(`${counts.needsF64} need f64`);
  if (counts.expected > 0) console.log(`${counts.expected} known failures`);
  console.log(`${counts.passed} passed, ${counts.failed} failed`);
  process.exitCode = counts.failed > 0 ? 1 : 0;
}

const command = new Command('conformance')
  .description('Compile and run cases. Each case counts once for each target.')
  .argument('<folders...>', 'a folder of suites, a folder of cases, or one case')
  .option('--filter <pattern>', 'run only the cases whose suite/name matches', (text) => new RegExp(text))
  .option('--every <n>', 'run a sample: one case in this many', positive, 1)
  .option('--targets <list>', 'the targets to compile for', (text) => text.split(','), ['wasm', 'vmvx'])
  .option('--threads <list>', 'the thread counts to run with', (text) => text.split(',').map(Number), [1, 2])
  .option('--flag <flag>', 'a compiler flag; repeatable', (flag, flags?: string[]) => [...(flags ?? []), flag])
  .option('--resume', "for case folders: also read back each phase's dump, and resume from it")
  .option('--iree-opt <path>', 'for case folders: have this tool verify the input dump')
  .option('--sanitize', "for llvm-cpu: build with gcc's AddressSanitizer, and run under it")
  .addOption(new Option('--qemu', 'for llvm-cpu: build for AArch64, and run under qemu-aarch64').conflicts('sanitize'))
  .option('--plain', PLAIN_HELP)
  .option('--emulate', EMULATE_HELP)
  .option('--jobs <n>', 'how many cases to run at once', positive, availableParallelism())
  .option('--timeout <seconds>', 'how long one case may take on one target', Number, 120)
  .option('--quiet', 'print only failures and totals')
  .option('--verbose', 'show failures in full')
  .action(run);

await command.parseAsync().catch((error: unknown) => {
  if (!(error instanceof WeftError || error instanceof UsageError)) throw error;
  command.error(`error: ${error.message}`, { exitCode: 2 });
});
