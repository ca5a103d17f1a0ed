// The page's end of a worker. Only the latest call matters, and work is stopped by ending the worker.
import type { Reply, Report, Request, Services } from './messages.ts';

/** Rejects a call that was cancelled, or that a later one replaced. */
export class Abandoned extends Error {}

/** How long a replaced call may take to finish. A new worker starts cold, so short work is worth waiting for. */
const GRACE_MS = 700;

interface Call extends Request {
  readonly report?: Report;
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

export class Channel<Offered extends Services> {
  #worker: Worker | undefined;
  #state: 'absent' | 'loading' | 'idle' | 'busy' = 'absent';
  /** The call that has yet to be sent, and the one under way if its answer is still wanted. */
  #waiting: Call | undefined;
  #running: Call | undefined;
  #deadline: ReturnType<typeof setTimeout> | undefined;

  /** `title` is what messages call the script. */
  constructor(
    private readonly script: string,
    private readonly title: string,
  ) {}

  call<Name extends keyof Offered & string>(
    service: Name,
    request: Parameters<Offered[Name]>[0],
    report?: Report,
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    this.#rejectCalls(new Abandoned());
    return new Promise((resolve, reject) => {
      this.#waiting = { service, request, report, resolve, reject };
      if (this.#state === 'busy') this.#deadline ??= setTimeout(() => this.#end(), GRACE_MS);
      if (this.#state === 'absent' || this.#state === 'loading') report?.({ step: `Loading ${this.title}` });
      this.#advance();
    });
  }

  cancel(): void {
    this.#rejectCalls(new Abandoned());
    // A script that is slow to come may never come, and then only a new worker asks for it again.
    if (this.#state !== 'idle') this.#end();
  }

  #advance(): void {
    if (!this.#waiting) return;
    if (this.#state === 'absent') this.#start();
    if (this.#state !== 'idle') return;
    const { service, request } = this.#waiting;
    [this.#running, this.#waiting, this.#state] = [this.#waiting, undefined, 'busy'];
    this.#worker?.postMessage({ service, request } satisfies Request);
  }

  #start(): void {
    // A worker from a blob: URL inherits the page's policy. One from its own URL has none, unless the host sends headers.
    const source = `import ${JSON.stringify(new URL(this.script, location.href))};`;
    const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    this.#worker = new Worker(url, { type: 'module' });
    this.#state = 'loading';
    URL.revokeObjectURL(url);
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    this.#worker.onerror = ({ message }) => {
      const fault = this.#state === 'loading' ? 'could not be loaded; check the connection' : `stopped: ${message}`;
      this.#rejectCalls(new Error(`${this.title} ${fault}`));
      this.#end();
    };
  }

  #receive(reply: Reply): void {
    if (reply.kind === 'progress') return this.#running?.report?.(reply.progress);
    if (reply.kind === 'answer') this.#running?.resolve(reply.answer);
    if (reply.kind === 'failure') this.#running?.reject(new Error(reply.message));
    this.#become('idle');
  }

  #end(): void {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#become('absent');
  }

  #become(state: 'absent' | 'idle'): void {
    clearTimeout(this.#deadline);
    [this.#state, this.#running, this.#deadline] = [state, undefined, undefined];
    this.#advance();
  }

  #rejectCalls(error: Error): void {
    for (const call of [this.#waiting, this.#running]) call?.reject(error);
    this.#waiting = this.#running = undefined;
  }
}
