// The process in which programs are compiled and run. It answers each job with its outcome.
import { languageNamed } from './languages.ts';
import type { Program } from './program.ts';
import { Trials, type Contestant } from './trial.ts';

export interface Job {
  readonly language: string;
  readonly program: Program;
  /** Whether the last job had this program too, so that its oracle can be used again. */
  readonly isRepeated: boolean;
  readonly contestant: Contestant | undefined;
}

let trials: Trials | undefined;

process.on('message', async ({ language, program, isRepeated, contestant }: Job) => {
  if (!trials || !isRepeated) trials = new Trials(await languageNamed(language), program);
  process.send?.(await trials.run(contestant));
});
