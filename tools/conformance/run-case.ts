// Compiles one case for a target, and checks its results against each of its flag files.
import { basename } from 'node:path';
import { createSession, load, type LoadOptions, type Model } from '@weft/api';
import { WeftError } from '@weft/module-format';
import { TOY_LLAMA, type Case } from './cases.ts';
import { readCall } from './flag-file.ts';
import { checkToyLlama } from './toy-llama.ts';

export interface Job {
  readonly testCase: Case;
  readonly target: string;
  readonly threadCounts: readonly number[];
  readonly compilerFlags: readonly string[];
}

export async function compileCase({ model }: Case, target: string, flags: readonly string[]): Promise<Uint8Array> {
  const session = createSession([`--iree-hal-target-backends=${target}`, ...flags]);
  return session.compile(model);
}

export function loadCase({ parameters }: Case, module: Uint8Array, options: LoadOptions): Promise<Model> {
  return load(module, { ...options, parameters: { model: parameters ?? [] } });
}

/** Throws if the case fails. */
export async function runCase({ testCase, target, threadCounts, compilerFlags }: Job): Promise<void> {
  const { flagFiles } = testCase;
  const isToyLlama = testCase.name === TOY_LLAMA;
  if (flagFiles.length === 0 && !isToyLlama) throw new WeftError('the case has no run_module_io_flags.txt');
  const module = await compileCase(testCase, target, compilerFlags);
  for (const threads of threadCounts) {
    // The cases are small, so by default none would reach a second thread, or reuse memory that holds rubbish.
    const placement = threads > 1 ? { parallelThreshold: 0 } : { inline: true };
    const model = await loadCase(testCase, module, { threads, poison: true, ...placement });
    try {
      const misses = isToyLlama ? await checkToyLlama(model) : [];
      if (misses.length > 0) throw new WeftError([`with threads = ${threads}:`, ...misses].join('\n'));
      for (const flagFile of flagFiles) {
        const call = await readCall(model, flagFile);
        const differences = call.judge(await call.run());
        const heading = `${basename(flagFile)}, with threads = ${threads}:`;
        if (differences.length > 0) throw new WeftError([heading, ...differences].join('\n'));
      }
    } finally {
      await model.dispose();
    }
  }
}
