// Compiles one case for a target, and checks its results against each of its flag files.
import { readFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { createSession, load } from '@weft/api';
import { WeftError } from '@weft/module-format';
import type { Model } from '@weft/runtime';
import { compareResults, DEFAULT_TOLERANCE, parseFlagFile, readArguments, readExpectations } from '@weft/tensor-io';
import type { FloatType, Tolerance } from '@weft/tensor-io';
import type { Case } from './cases.ts';

export interface Job {
  readonly testCase: Case;
  readonly target: string;
  readonly threadCounts: readonly number[];
  readonly compilerFlags: readonly string[];
}

/** Results agree within t + t × |expected|, unless the flag file gives a threshold. */
const SUITE_TOLERANCE: Record<FloatType, number> = { f16: 2e-3, bf16: 2e-2, f32: 1e-4, f64: 1e-6 };

const FLAGS = {
  function: { type: 'string' },
  input: { type: 'string', multiple: true },
  expected_output: { type: 'string', multiple: true },
  expected_rtol: { type: 'string' },
  expected_f16_threshold: { type: 'string' },
  expected_bf16_threshold: { type: 'string' },
  expected_f32_threshold: { type: 'string' },
  expected_f64_threshold: { type: 'string' },
} as const;

/** Throws if the case fails. */
export async function runCase({ testCase, target, threadCounts, compilerFlags }: Job): Promise<void> {
  const { model: path, flagFiles } = testCase;
  if (flagFiles.length === 0) throw new WeftError('the case has no run_module_io_flags.txt');
  const session = createSession([`--iree-hal-target-backends=${target}`, ...compilerFlags]);
  const module = await session.compile(await readFile(path), { name: path });
  for (const threads of threadCounts) {
    // The cases are small, so by default none would reach a second thread, or reuse memory that holds rubbish.
    const model = await load(module, { threads, poison: true, ...(threads > 1 && { parallelThreshold: 0 }) });
    try {
      for (const flagFile of flagFiles) {
        const differences = await check(model, flagFile);
        const heading = `${basename(flagFile)}, with threads = ${threads}:`;
        if (differences.length > 0) throw new WeftError([heading, ...differences].join('\n'));
      }
    } finally {
      await model.dispose();
    }
  }
}

async function check(model: Model, flagFile: string): Promise<string[]> {
  const args = parseFlagFile(await readFile(flagFile, 'utf8'), (path) => resolve(dirname(flagFile), path));
  const { values: flags } = parseArgs({ args, options: FLAGS });
  const signature = flags.function ? model.functions[flags.function] : model.signature;
  if (!signature) throw new WeftError(`the module has no function called '${flags.function}'`);
  const inputs = await readArguments(flags.input ?? [], signature.inputs, readFile);
  const expectations = await readExpectations(flags.expected_output ?? [], signature.outputs, readFile);

  const bounds = (type: FloatType) => {
    const threshold = flags[`expected_${type}_threshold`];
    const relative = threshold === undefined ? SUITE_TOLERANCE[type] : DEFAULT_TOLERANCE[type].relative;
    return { absolute: Number(threshold ?? SUITE_TOLERANCE[type]), relative: Number(flags.expected_rtol ?? relative) };
  };
  const tolerance: Tolerance = { f16: bounds('f16'), bf16: bounds('bf16'), f32: bounds('f32'), f64: bounds('f64') };
  const results = await (flags.function ? model.call(flags.function, ...inputs) : model.run(...inputs));
  return compareResults(results, expectations, tolerance);
}
