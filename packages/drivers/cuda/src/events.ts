// Waits for the stream, and times it, while the event loop goes on. It asks CUDA on each turn rather than block a worker
// thread: those are few, are shared with the file system, and have no current context.

import type { Context } from './context.ts';
import { STATUS, type Handle } from './library.ts';

const FLAGS = { timed: 0, untimed: 2 };

/** For this many milliseconds it asks on every turn. After that a timer's delay is a small part of the wait, and spares a core. */
const EAGER_WAIT = 20;

export class Events {
  readonly #idle: Record<keyof typeof FLAGS, Handle[]> = { timed: [], untimed: [] };

  constructor(private readonly context: Context) {}

  /** Settles once all that is in the stream now has been done. */
  async passed(): Promise<void> {
    const event = this.#record('untimed');
    await this.#wait(event).finally(() => this.#idle.untimed.push(event));
  }

  /** The milliseconds that the GPU takes over what `enqueue` gives it. */
  async time(enqueue: () => void): Promise<number> {
    const [{ context }, events, elapsed] = [this, [this.#record('timed')], new Float32Array(1)];
    try {
      context.use(enqueue);
      events.push(this.#record('timed'));
      await this.#wait(events[1]);
      context.use(() => context.cuda.cuEventElapsedTime(elapsed, ...events));
      return elapsed[0];
    } finally {
      this.#idle.timed.push(...events);
    }
  }

  #record(kind: keyof typeof FLAGS): Handle {
    const [{ context }, { cuda, stream }] = [this, this.context];
    return context.use(() => {
      const event =
        this.#idle[kind].pop() ??
        context.hold((result) => cuda.cuEventCreate(result, FLAGS[kind]), cuda.cuEventDestroy_v2).handle;
      cuda.cuEventRecord(event, stream);
      return event;
    });
  }

  /** It always gives up one turn, so that a loop of short submissions can't starve the event loop. */
  async #wait(event: Handle): Promise<void> {
    const [{ context }, start] = [this, performance.now()];
    do {
      await new Promise(performance.now() - start < EAGER_WAIT ? setImmediate : (resume) => setTimeout(resume, 1));
    } while (context.use(() => context.cuda.cuEventQuery(event)) === STATUS.notReady);
  }
}
