// Runs a range of seeds on some targets, in several processes, and shrinks what fails.
import { join } from 'node:path';
import { IsolatedProcess } from '../../conformance/isolated-process.ts';
import { range } from '../random.ts';
import { isPortable, type Language } from './language.ts';
import { programListing, saveCase, setupText } from './listing.ts';
import { operationsIn, type Program } from './program.ts';
import { randomSetup } from './setups.ts';
import { shrink, signatureOf, type Failure, type RunTrial } from './shrink.ts';
import { Tally } from './tally.ts';
import { isFailure, type Contestant, type Outcome } from './trial.ts';
import type { Job } from './worker.ts';

export interface Campaign {
  /** The seeds take these in turn. */
  readonly languages: readonly Language[];
  readonly firstSeed: number;
  readonly count: number;
  /** A target, or `peer`, and the stride at which it takes the programs. */
  readonly contestants: readonly (readonly [name: string, every: number])[];
  readonly jobs: number;
  /** How many failures to shrink. Errors that say the same count once, and the campaign ends early with that many. */
  readonly findings: number;
  /** Where to save them. */
  readonly folder: string;
  /** Added to that of the processes. */
  readonly environment?: NodeJS.ProcessEnv;
  /** Told of the tally after every so many programs. */
  onProgress?(tally: Tally): void;
}

export interface Finding extends Failure {
  readonly seed: number;
  readonly description: string;
}

const TIMEOUT_SECONDS = 120;
const PROGRAMS_PER_REPORT = 1000;

/** A long-lived process gathers compiled code that nothing frees, some of it in drivers that are not ours. */
const PROGRAMS_PER_PROCESS = 1500;

export async function runCampaign(campaign: Campaign, onFinding: (finding: Finding) => void): Promise<Tally> {
  const { languages, firstSeed, count } = campaign;
  const [tally, seenErrors] = [new Tally(), new Set<string>()];
  let [next, finished, found] = [0, 0, 0];

  const work = async (worker: IsolatedProcess<Job, Outcome>): Promise<void> => {
    let last: Program | undefined;
    for (let done = 1; next < count * languages.length && found < campaign.findings; done++) {
      const [language, seed] = [languages[next % languages.length], firstSeed + Math.floor(next++ / languages.length)];
      const run: RunTrial = (program, contestant) => {
        const isRepeated = program === last;
        last = program;
        return worker.run({ language: language.name, program, isRepeated, contestant });
      };
      const program = language.programOf(seed);
      const contestants = contestantsFor(campaign, language, seed);
      if (contestants.length > 0) tally.addProgram(language.name, program);
      for (const [name, contestant] of contestants) {
        const outcome = await run(program, contestant);
        tally.addOutcome(name, outcome);
        if (!isFailure(outcome)) continue;
        if (outcome.kind === 'error' && seenErrors.has(signatureOf(outcome))) break;
        seenErrors.add(signatureOf(outcome));
        found++;
        const failure = await shrink({ program, contestant, outcome }, run);
        const interpreted = await run(failure.program, undefined);
        const folder = join(campaign.folder, `${language.name}-${seed}`);
        saveCase(folder, language, failure.program, interpreted.kind === 'interpreted' ? interpreted.results : []);
        const sizes = [program, failure.program].map((each) => operationsIn(each).length);
        const heading = `${language.name} seed ${seed} on ${name}, shrunk from ${sizes.join(' ops to ')}, in ${folder}`;
        const message = isFailure(failure.outcome) ? failure.outcome.message : '';
        const lines = [heading, setupText(failure.contestant), message, programListing(failure.program)];
        onFinding({ ...failure, seed, description: lines.filter(Boolean).join('\n') });
        break;
      }
      if (++finished % PROGRAMS_PER_REPORT === 0) campaign.onProgress?.(tally);
      if (done % PROGRAMS_PER_PROCESS === 0) worker.stop();
    }
  };
  const lost = (message: string): Outcome => ({ kind: 'error', message });
  const script = new URL('./worker.ts', import.meta.url);
  const workers = range(campaign.jobs).map(
    () => new IsolatedProcess<Job, Outcome>(script, TIMEOUT_SECONDS, lost, campaign.environment),
  );
  await Promise.all(workers.map((worker) => work(worker).finally(() => worker.stop())));
  return tally;
}

function contestantsFor({ contestants }: Campaign, language: Language, seed: number): [string, Contestant][] {
  return contestants.flatMap(([name, every]): [string, Contestant][] => {
    if (seed % every !== 0) return [];
    if (name !== 'peer') return [[name, randomSetup(language, name, seed)]];
    return isPortable(seed) ? [[language.peer, 'peer']] : [];
  });
}
