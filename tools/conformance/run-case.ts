// Compiles one case for a target, and checks its results.
import { basename } from 'node:path';
import { load, type LoadOptions, type Model, type Session } from '@weft/api';
import { WeftError } from '@weft/module-format';
import { TOY_LLAMA, type Case } from './cases.ts';
import { hasF64, isRefusalOfF64 } from './f64.ts';
import { runDynamic, runSelfChecking } from './file-cases.ts';
import { readCall } from './flag-file.ts';
import { checkWithIreeOpt, resumeFromEachPhase } from './phase-dumps.ts';
import { driversFor, sessionFor, type Setup } from './setup.ts';
import { checkToyLlama } from './toy-llama.ts';

export interface Job extends Setup {
  readonly testCase: Case;
  readonly threadCounts: readonly number[];
  /** Also resume from each phase's dump, and run what comes of it. */
  readonly resumes?: boolean;
  /** The path of IREE's tool, which must then accept the `input` dump. */
  readonly ireeOpt?: string;
}

/** With neither, the case passed. */
export interface Outcome {
  readonly failure?: string;
  /** The source has f64, for which the target refused it. Whatever else could run was right. */
  readonly needsF64?: boolean;
}

export function loadCase({ parameters }: Case, module: Uint8Array, options: LoadOptions): Promise<Model> {
  return load(module, { trusted: true, ...options, parameters: { model: parameters ?? [] } });
}

/** The cases are small, so by default none would reach a second thread, or reuse memory that holds rubbish. */
function strictOptions(job: Job, threads: number): LoadOptions {
  const drivers = driversFor(job);
  return { drivers, threads, poison: true, ...(threads > 1 ? { parallelThreshold: 0 } : { inline: true }) };
}

/** Throws if the case fails. */
export async function runCase(job: Job): Promise<Outcome> {
  const session = sessionFor(job);
  try {
    await runInSession(session, job);
    return {};
  } catch (error) {
    if (!isRefusalOfF64(error) || !(await hasF64(session, job.testCase.model))) throw error;
    return { needsF64: true };
  }
}

async function runInSession(session: Session, job: Job): Promise<void> {
  const { testCase, threadCounts } = job;
  const [{ name: target }] = session.chosenTargets;
  if (testCase.kind === 'folder') return runFolder(session, job);
  for (const options of threadCounts.map((threads) => strictOptions(job, threads))) {
    if (testCase.kind === 'dynamic') await runDynamic(session, testCase.model, target, options);
    else await runSelfChecking(session, testCase.model, options);
  }
}

async function runFolder(session: Session, job: Job): Promise<void> {
  const { model } = job.testCase;
  const module = await session.compile(model);
  await runModule(module, job, '');
  if (job.ireeOpt) await checkWithIreeOpt(session, model, job.ireeOpt);
  if (!job.resumes) return;
  for (const [phase, resumed] of await resumeFromEachPhase(session, model, module)) {
    await runModule(resumed, job, `, resumed from ${phase}`);
  }
}

async function runModule(module: Uint8Array, job: Job, remark: string): Promise<void> {
  const { testCase, threadCounts } = job;
  const { flagFiles } = testCase;
  const isToyLlama = testCase.name === TOY_LLAMA;
  if (flagFiles.length === 0 && !isToyLlama) throw new WeftError('the case has no run_module_io_flags.txt');
  for (const threads of threadCounts) {
    const model = await loadCase(testCase, module, strictOptions(job, threads));
    try {
      const misses = isToyLlama ? await checkToyLlama(model) : [];
      if (misses.length > 0) throw new WeftError([`with threads = ${threads}${remark}:`, ...misses].join('\n'));
      for (const flagFile of flagFiles) {
        const call = await readCall(model, flagFile);
        const differences = call.judge(await call.run());
        const heading = `${basename(flagFile)}, with threads = ${threads}${remark}:`;
        if (differences.length > 0) throw new WeftError([heading, ...differences].join('\n'));
      }
    } finally {
      await model.dispose();
    }
  }
}
