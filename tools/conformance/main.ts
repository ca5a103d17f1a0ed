// The conformance runner: compiles and runs folders of cases on each target, and counts what passes.
import { WeftError } from '@weft/module-format';
import { Command } from 'commander';
import { findCases } from './cases.ts';
import { expectedFailures } from './expected-failures.ts';
import { IsolatedRunner } from './isolated-runner.ts';
import { summariseOperators } from './operators.ts';

interface Options {
  readonly filter?: RegExp;
  readonly every: number;
  readonly targets: string[];
  readonly threads: number[];
  readonly flag?: string[];
  readonly resume?: boolean;
  readonly ireeOpt?: string;
  readonly timeout: number;
  readonly verbose?: boolean;
  readonly quiet?: boolean;
}

const LINES_SHOWN = 8;

function report(verdict: string, label: string, details = '', verbose = false): void {
  const lines = details === '' ? [] : details.split('\n');
  const shown = verbose ? lines : lines.slice(0, LINES_SHOWN).map((line) => line.slice(0, 240));
  console.log([`${verdict.padEnd(5)} ${label}`, ...shown].join('\n        '));
}

async function run(folders: string[], options: Options): Promise<void> {
  const cases = folders
    .flatMap(findCases)
    .filter(({ name }) => options.filter?.test(name) ?? true)
    .filter((_, position) => position % options.every === 0);
  if (cases.length === 0) throw new WeftError(`no case matches ${options.filter}`);

  const runner = new IsolatedRunner(options.timeout);
  const counts = { passed: 0, failed: 0, expected: 0 };
  const failing = new Set<string>();
  for (const testCase of cases) {
    const reason = expectedFailures.get(testCase.name);
    for (const target of options.targets) {
      const start = performance.now();
      const threadCounts = target === 'vmvx' ? [1] : options.threads;
      const failure = await runner.run({
        testCase,
        target,
        threadCounts,
        compilerFlags: options.flag ?? [],
        resumes: options.resume,
        ireeOpt: options.ireeOpt,
      });
      const label = `${testCase.name} on ${target} (${((performance.now() - start) / 1000).toFixed(2)} s)`;
      if (failure !== undefined) failing.add(testCase.name);
      if (failure !== undefined && reason !== undefined) {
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
  }
  runner.stop();
  for (const line of summariseOperators(cases, failing)) console.log(line);
  if (counts.expected > 0) console.log(`${counts.expected} known failures`);
  console.log(`${counts.passed} passed, ${counts.failed} failed`);
  process.exitCode = counts.failed > 0 ? 1 : 0;
}

const command = new Command('conformance')
  .description('Compile and run cases. Each case counts once for each target.')
  .argument('<folders...>', 'a folder of suites, a folder of cases, or one case')
  .option('--filter <pattern>', 'run only the cases whose suite/name matches', (text) => new RegExp(text))
  .option('--every <n>', 'run a sample: one case in this many', Number, 1)
  .option('--targets <list>', 'the targets to compile for', (text) => text.split(','), ['wasm', 'vmvx'])
  .option('--threads <list>', 'the thread counts to run with', (text) => text.split(',').map(Number), [1, 2])
  .option('--flag <flag>', 'a compiler flag; repeatable', (flag, flags?: string[]) => [...(flags ?? []), flag])
  .option('--resume', "for case folders: also read back each phase's dump, and resume from it")
  .option('--iree-opt <path>', 'for case folders: have this tool verify the input dump')
  .option('--timeout <seconds>', 'how long one case may take on one target', Number, 120)
  .option('--quiet', 'print only failures and totals')
  .option('--verbose', 'show failures in full')
  .action(run);

await command.parseAsync().catch((error: unknown) => {
  if (!(error instanceof WeftError)) throw error;
  command.error(`error: ${error.message}`, { exitCode: 2 });
});
