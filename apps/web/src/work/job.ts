// Work on a channel, as state that the page can show.
import { batch, signal } from '@preact/signals';
import { messageOf } from '@weft/module-format';
import { Abandoned } from './channel.ts';
import type { Progress, Report } from './messages.ts';

export type JobState =
  | { readonly kind: 'idle' | 'done' | 'cancelled' }
  | { readonly kind: 'working'; readonly progress: Progress }
  | { readonly kind: 'failed'; readonly message: string };

export class Job<Result> {
  readonly state = signal<JobState>({ kind: 'idle' });
  /** The last result, which stays while the next is made. */
  readonly result = signal<Result>();
  #turn = 0;

  constructor(private readonly channel: { cancel(): void }) {}

  /** Replaces whatever is under way. Work with a `delay` never begins if it is replaced within that many milliseconds. */
  async start(step: string, work: (report: Report) => Promise<Result>, delay = 0): Promise<void> {
    const turn = ++this.#turn;
    const report: Report = (progress) => {
      if (turn === this.#turn) this.state.value = { kind: 'working', progress };
    };
    report({ step });
    if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
    if (turn !== this.#turn) return;
    try {
      const result = await work(report);
      if (turn === this.#turn) this.#settle({ kind: 'done' }, result);
    } catch (error) {
      if (turn !== this.#turn) return;
      this.#settle(error instanceof Abandoned ? { kind: 'cancelled' } : { kind: 'failed', message: messageOf(error) });
    }
  }

  /** Stops the work, and forgets the last result. */
  stop(kind: 'cancelled' | 'idle'): void {
    this.#turn++;
    if (this.state.peek().kind === 'working') this.channel.cancel();
    this.#settle({ kind });
  }

  #settle(state: JobState, result?: Result): void {
    batch(() => {
      this.state.value = state;
      this.result.value = result;
    });
  }
}
