// What the Explore page has compiled, and what is being looked at. It lasts while other pages are shown.
import { signal } from '@preact/signals';
import type { Place } from '../code/editor.tsx';
import { learnDeclarations } from '../program/declarations.ts';
import { program } from '../program/programs.ts';
import { goTo } from '../route.ts';
import { compilerChannel } from '../work/channels.ts';
import { Job } from '../work/job.ts';
import type { Report } from '../work/messages.ts';
import type { Exploration } from '../workers/explore.ts';

interface Shown extends Exploration {
  /** The text can't be read, so all but the problems are of the last text that could. */
  readonly isStale?: boolean;
}

const channel = compilerChannel();
export const exploring = new Job<Shown>(channel);

export const view = signal<'passes' | 'dispatches' | 'kernels' | 'printed'>('dispatches');
/** Of a kernel, or of an executable, which stands for its first. */
export const kernelName = signal<string>();
export const hidesSource = signal(false);
export const revealed = signal<Place>();

/** Puts the editor's cursor at a place, from any page. */
export function reveal(place: Place): void {
  hidesSource.value = false;
  revealed.value = { ...place };
  goTo('explore');
}

export function startExploring(delay: number): Promise<void> {
  const wanted = program.peek();
  const work = async (report: Report): Promise<Shown> => {
    await learnDeclarations(channel, report);
    const fresh = await channel.call('explore', wanted, report);
    const last = exploring.result.peek();
    // Half-typed text is refused all the time, and the views should not blink at each pause.
    const keepsLast = fresh.isRefused && fresh.stages.length === 0 && last && last.stages.length > 0;
    return keepsLast ? { ...last, problems: fresh.problems, isRefused: true, isStale: true } : fresh;
  };
  return exploring.start('Compiling', work, delay);
}
