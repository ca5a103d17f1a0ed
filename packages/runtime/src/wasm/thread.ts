// A worker, in Node or a browser, that answers requests in order.

import { messageOf, WeftError } from '@weft/module-format';
import { nodeBuiltin } from '../node.ts';
import { WORKER_SOURCE } from './worker-source.ts';

interface Listeners {
  message(data: unknown): void;
  failure(cause: unknown): void;
}

interface Connection {
  postMessage(message: unknown, transfer: Transferable[]): void;
  terminate(): unknown;
  /** Only Node has a process to keep alive. */
  ref?(): void;
  unref?(): void;
}

function connect({ message, failure }: Listeners): Connection {
  const node = nodeBuiltin('worker_threads');
  if (node) {
    // Without an empty execArgv, a worker would load the parent's loaders and hooks.
    const worker = new node.Worker(WORKER_SOURCE, { eval: true, execArgv: [] });
    worker.on('message', message);
    worker.on('messageerror', failure);
    worker.on('error', failure);
    worker.on('exit', () => failure('it has exited'));
    return worker;
  }
  const url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }));
  try {
    const worker = new Worker(url);
    worker.onmessage = ({ data }) => message(data);
    worker.onmessageerror = () => failure('its answer could not be read');
    worker.onerror = (event) => failure(event.message ?? 'its script was blocked');
    return worker;
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** Keeps Node alive only while a request is waiting for its answer. */
export class Thread {
  readonly #connection: Connection;
  readonly #pending: { resolve(answer: unknown): void; reject(error: Error): void }[] = [];
  #ending: Promise<unknown> | undefined;
  #failure: Error | undefined;

  constructor(failure: Listeners['failure']) {
    this.#connection = connect({ message: (data) => this.#settle()?.resolve(data), failure });
  }

  request(message: unknown, transfer: Transferable[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#connection.postMessage(message, transfer);
      this.#pending.push({ resolve, reject });
      this.#connection.ref?.();
    });
  }

  /** Sends what needs no answer. */
  tell(message: unknown): void {
    this.#connection.postMessage(message, []);
  }

  /** Ends the worker, once. Its requests, now and later, fail with `failure`. */
  terminate(failure: Error): Promise<unknown> {
    if (this.#ending) return this.#ending;
    this.#failure = failure;
    // An answer that is still on its way must not let Node exit before the worker has.
    for (const { reject } of this.#pending.splice(0)) reject(failure);
    this.#connection.ref?.();
    return (this.#ending = Promise.resolve(this.#connection.terminate()));
  }

  #settle() {
    const pending = this.#pending.shift();
    if (pending && this.#pending.length === 0) this.#connection.unref?.();
    return pending;
  }
}

/** The workers of one model. They fail together, since the others would wait for ever for a dead one's chunk. */
export class ThreadGroup {
  readonly #threads: Thread[] = [];
  /** Why they have ended, if they have. */
  failure: Error | undefined;

  start(): Thread {
    const thread = new Thread((cause) => this.fail(`a worker thread failed: ${messageOf(cause)}`, cause));
    this.#threads.push(thread);
    return thread;
  }

  /** Starts helpers 1 to `count`. Each is ready once its port has been sent the module and the memory. */
  startHelpers(count: number): { ports: MessagePort[]; ready: Promise<unknown> } {
    const helpers = Array.from({ length: count }, () => ({ thread: this.start(), channel: new MessageChannel() }));
    const answers = helpers.map(({ thread, channel: { port2: port } }, index) =>
      thread.request({ thread: index + 1, port }, [port]),
    );
    return { ports: helpers.map(({ channel }) => channel.port1), ready: Promise.all(answers) };
  }

  fail(reason: string, cause?: unknown): void {
    this.failure ??= new WeftError(`${reason}; load the model again`, { cause });
    void this.terminate();
  }

  async terminate(): Promise<void> {
    const failure = (this.failure ??= new WeftError('the model has been disposed'));
    await Promise.all(this.#threads.map((thread) => thread.terminate(failure)));
  }
}
