// Compiles one case for a target, and checks its results.
import { basename } from 'node:path';
import { createSession, load, nativeDriver, type LoadOptions, type Model, type Session } from '@weft/api';
import { emulatingDriver } from '@weft/driver-native/testing';
import { plainDriver } from '@weft/driver-webgpu/testing';
import { WeftError } from '@weft/module-format';
import { TOY_LLAMA, type Case } from './cases.ts';
import { hasF64, isRefusalOfF64 } from './f64.ts';
import { runDynamic, runSelfChecking } from './file-cases.ts';
import { readCall } from './flag-file.ts';
import { checkWithIreeOpt, resumeFromEachPhase } from './phase-dumps.ts';
import { checkToyLlama } from './toy-llama.ts';

export interface Job {
  readonly testCase: Case;
  readonly target: string;
  readonly threadCounts: readonly number[];
  readonly compilerFlags: readonly string[];
  /** Also resume from each phase's dump, and run what comes of it. */
  readonly resumes?: boolean;
  /** The path of IREE's tool, which must then accept the `input` dump. */
  readonly ireeOpt?: string;
  /** Whether native code is for AArch64, and runs under qemu. */
  readonly isEmulated?: boolean;
  /** Whether WebGPU is held to its default limits, with no optional feature. */
  readonly isPlain?: boolean;
}

/** With neither, the case passed. */
export interface Outcome {
  readonly failure?: string;
  /** The source has f64, for which the target refused it. Whatever else could run was right. */
  readonly needsF64?: boolean;
}

function sessionFor(target: string, flags: readonly string[]): Session {
  return createSession([`--iree-hal-target-backends=${target}`, ...flags]);
}

export function compileCase({ model }: Case, target: string, flags: readonly string[]): Promise<Uint8Array> {
  return sessionFor(target, flags).compile(model);
}

export function loadCase({ parameters }: Case, module: Uint8Array, options: LoadOptions): Promise<Model> {
  return load(module, { drivers: [nativeDriver], ...options, parameters: { model: parameters ?? [] } });
}

/** The cases are small, so by default none would reach a second thread, or reuse memory that holds rubbish. */
function strictOptions({ isEmulated, isPlain }: Job, threads: number): LoadOptions {
  const drivers = [isEmulated ? emulatingDriver : nativeDriver, ...(isPlain ? [plainDriver] : [])];
  return { drivers, threads, poison: true, ...(threads > 1 ? { parallelThreshold: 0 } : { inline: true }) };
}

/** Throws if the case fails. */
export async function runCase(job: Job): Promise<Outcome> {
  const session = sessionFor(job.target, job.compilerFlags);
  try {
    await runInSession(session, job);
    return {};
  } catch (error) {
    if (!isRefusalOfF64(error) || !(await hasF64(session, job.testCase.model))) throw error;
    return { needsF64: true };
  }
}

async function runInSession(session: Session, job: Job): Promise<void> {
  const { testCase, target, threadCounts } = job;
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
