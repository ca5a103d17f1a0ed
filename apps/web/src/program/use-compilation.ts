// Starts a page's compilation whenever what it compiles has changed.
import { useLayoutEffect } from 'preact/hooks';
import { notice } from '../notice.tsx';
import type { Job } from '../work/job.ts';
import type { Program } from '../workers/compilation.ts';
import { loadCompiling, saveCompiling } from './drafts.ts';
import { program } from './programs.ts';

const TYPING_PAUSE_MS = 300;

/** What each job was last started on. It outlasts the page, so that coming back compiles nothing again. */
const started = new WeakMap<Job<unknown>, { program: Program; variant: string }>();

/** A program that exhausts the tab's memory would crash it again at each reload, and shut the user out of their drafts. */
let suspect = loadCompiling();
addEventListener('pagehide', () => saveCompiling(undefined));

/** `variant` stands for whatever else the compilation depends on. Gives the way to start it again. */
export function useCompilation(job: Job<unknown>, start: (delay: number) => Promise<void>, variant = ''): () => void {
  const wanted = program.value;
  useLayoutEffect(() => {
    const last = started.get(job);
    if (last?.program === wanted && last.variant === variant) return;
    started.set(job, { program: wanted, variant });
    // Many models are called model.onnx.
    const isSameProgram =
      last?.program.name === wanted.name &&
      (typeof wanted.source === 'string' || last.program.source === wanted.source);
    if (!isSameProgram) job.result.value = undefined;
    if (wanted.name === suspect) {
      notice.value = { text: `This tab may have crashed while it compiled ${suspect}, so that has not been started.` };
      job.stop('cancelled');
      saveCompiling(undefined);
    } else {
      void noting(wanted.name, () => start(isSameProgram && last.variant === variant ? TYPING_PAUSE_MS : 0));
    }
    suspect = undefined;
  }, [wanted, variant]);
  // Otherwise the next page's compilation would share the processor and the memory with one that nobody waits for.
  useLayoutEffect(
    () => () => {
      if (job.state.peek().kind !== 'working') return;
      job.stop('idle');
      started.delete(job);
    },
    [job],
  );
  return () => void noting(wanted.name, () => start(0));
}

let latestTurn = 0;

async function noting(name: string, compile: () => Promise<void>): Promise<void> {
  const turn = ++latestTurn;
  saveCompiling(name);
  await compile();
  if (turn === latestTurn) saveCompiling(undefined);
}
