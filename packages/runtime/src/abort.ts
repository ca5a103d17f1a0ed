// Listens to AbortSignals, and gives the event loop the turns in which they fire.

/** How many milliseconds a call may keep its thread's event loop waiting, where it has the choice. */
export const LONGEST_TURN = 50;

/** Each signal has one listener, however many calls share it: Node takes more than ten for a leak, and warns. */
const actions = new WeakMap<AbortSignal, Set<() => void>>();

function notify(this: AbortSignal): void {
  for (const action of actions.get(this) ?? []) action();
}

/** Does `action` when the signal aborts, unless the function that this returns has been called. */
export function onAbort(signal: AbortSignal, action: () => void): () => void {
  const all = actions.get(signal) ?? new Set();
  actions.set(signal, all.add(action));
  signal.addEventListener('abort', notify);
  return () => {
    if (all.delete(action) && all.size === 0) signal.removeEventListener('abort', notify);
  };
}

/**
 * Rejects with the signal's reason, without waiting for `work` to stop. It does so a turn later, so that work which has
 * just taken effect still gives its result.
 */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const giveUp = () => void nextTurn().then(() => reject(signal.reason));
    const forget = onAbort(signal, giveUp);
    if (signal.aborted) giveUp();
    work.finally(forget).then(resolve, (error: unknown) => reject(signal.aborted ? signal.reason : error));
  });
}

/** The same items, but an abort ends the wait for the next. */
export async function* untilAborted<T>(iterable: AsyncIterable<T>, signal: AbortSignal | undefined): AsyncGenerator<T> {
  const items = iterable[Symbol.asyncIterator]();
  try {
    for (let step; !(step = await unlessAborted(items.next(), signal)).done;) {
      signal?.throwIfAborted();
      yield step.value;
    }
  } finally {
    // This waits its turn behind a `next` that may never end.
    const ending = items.return?.();
    if (signal?.aborted) ending?.catch(() => {});
    else await ending;
  }
}

/** A timer would take a millisecond or more, and in a hidden tab a second. */
export function nextTurn(): Promise<unknown> {
  return new Promise((resume) => {
    const { setImmediate } = globalThis as { setImmediate?: (action: typeof resume) => unknown };
    if (setImmediate) return void setImmediate(resume);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(0);
  });
}
