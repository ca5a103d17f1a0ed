// Requests to a web worker, one at a time, and its answers.

type Reply = { readonly answer: unknown } | { readonly failure: string };

/** In the worker. */
export function answerMessages<Request>(answer: (request: Request) => Promise<unknown>): void {
  const reply = (message: Reply): void => postMessage(message);
  onmessage = ({ data }: MessageEvent<Request>) =>
    answer(data).then(
      (value) => reply({ answer: value }),
      (error: unknown) => reply({ failure: error instanceof Error ? error.message : String(error) }),
    );
}

/** In the page. */
export class Helper<Request> {
  readonly #worker: Worker;

  /** It ends when `signal` aborts. */
  constructor(
    script: string,
    private readonly signal: AbortSignal,
  ) {
    signal.throwIfAborted();
    this.#worker = new Worker(script, { type: 'module' });
    signal.addEventListener('abort', () => this.end());
  }

  readonly ask = (request: Request): Promise<unknown> =>
    new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      const answered = new AbortController();
      this.signal.addEventListener('abort', () => reject(this.signal.reason), { signal: answered.signal });
      this.#worker.onerror = ({ message }) => reject(new Error(message || 'a worker did not start'));
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        answered.abort();
        if ('failure' in data) reject(new Error(data.failure));
        else resolve(data.answer);
      };
      this.#worker.postMessage(request);
    });

  end(): void {
    this.#worker.terminate();
  }
}
