// Compiles folders of cases for the GPUs, has each GPU's tools judge the code, and counts what they accept.
import { createSession } from '@weft/api';
import { locate } from '@weft/host-tools';
import { UsageError } from '@weft/ir-core';
import { messageOf, WeftError } from '@weft/module-format';
import { Command } from 'commander';
import { hasF64, isRefusalOfF64 } from '../conformance/f64.ts';
import { positive, selectCases, type Selection } from '../conformance/selection.ts';
import { checkModel, CHECKS } from './checks.ts';

interface Options extends Selection {
  readonly targets: string[];
  readonly flag?: string[];
}

const TARGETS = [...new Set(CHECKS.map(({ target }) => target))];

async function run(folders: string[], options: Options): Promise<void> {
  const cases = selectCases(folders, options);
  const unknown = options.targets.find((target) => !TARGETS.includes(target));
  if (unknown !== undefined) throw new WeftError(`--targets takes some of ${TARGETS.join(', ')}, not '${unknown}'`);
  const checks = CHECKS.filter(({ target }) => options.targets.includes(target));
  const missing = new Set(checks.flatMap(({ needs }) => needs).filter((name) => locate(name).length === 0));
  if (missing.size > 0) {
    const advice = "conda-forge's spirv-tools has spirv-val, and its cuda-nvcc-tools has ptxas";
    throw new WeftError(`the PATH has no ${[...missing].join(' or ')}; ${advice}`);
  }

  const rows = [];
  for (const check of checks) {
    const start = performance.now();
    const row = { passed: 0, failed: 0, 'need f64': 0, kernels: 0, images: 0, gemms: 0, spilling: 0 };
    for (const { name, model } of cases) {
      try {
        const counts = await checkModel(model, check, options.flag ?? []);
        for (const key of ['kernels', 'images', 'gemms', 'spilling'] as const) row[key] += counts[key];
        row.passed++;
      } catch (error) {
        if (error instanceof UsageError) throw error;
        const needsF64 = isRefusalOfF64(error) && (await hasF64(createSession(), model));
        row[needsF64 ? 'need f64' : 'failed']++;
        if (!needsF64) console.log(`FAIL  ${name} on ${check.label}\n${messageOf(error).replace(/^/gm, '        ')}`);
      }
    }
    rows.push([check.label, { ...row, seconds: Math.round((performance.now() - start) / 1000) }] as const);
  }
  console.table(Object.fromEntries(rows));
  process.exitCode = rows.some(([, { failed }]) => failed > 0) ? 1 : 0;
}

const command = new Command('check:gpu-code')
  .description("Compile cases for each GPU target, and have that GPU's tools check the code. Nothing is run.")
  .argument('<folders...>', 'a folder of suites, a folder of cases, or one case')
  .option('--filter <pattern>', 'check only the cases whose suite/name matches', (text) => new RegExp(text))
  .option('--every <n>', 'check a sample: one case in this many', positive, 1)
  .option('--targets <list>', 'the targets to compile for', (text) => text.split(','), TARGETS)
  .option('--flag <flag>', 'a compiler flag; repeatable', (flag, flags?: string[]) => [...(flags ?? []), flag])
  .action(run);

await command.parseAsync().catch((error: unknown) => {
  if (!(error instanceof WeftError || error instanceof UsageError)) throw error;
  command.error(`error: ${error.message}`, { exitCode: 2 });
});
