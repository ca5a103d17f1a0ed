// Starts a page's compilation whenever what it compiles has changed.
import { useEffect } from 'preact/hooks';
import type { Job } from '../work/job.ts';
import type { Program } from '../workers/compilation.ts';
import { program } from './programs.ts';

const TYPING_PAUSE_MS = 300;

/** What each job was last started on. It outlasts the page, so that coming back compiles nothing again. */
const started = new WeakMap<Job<unknown>, { program: Program; variant: string }>();

/** `variant` stands for whatever else the compilation depends on. */
export function useCompilation(job: Job<unknown>, start: (delay: number) => void, variant = ''): void {
  const wanted = program.value;
  useEffect(() => {
    const last = started.get(job);
    if (last?.program === wanted && last.variant === variant) return;
    started.set(job, { program: wanted, variant });
    const isSameProgram = last?.program.name === wanted.name;
    if (!isSameProgram) job.result.value = undefined;
    start(isSameProgram && last.variant === variant ? TYPING_PAUSE_MS : 0);
  }, [wanted, variant]);
}
