// The library's thread that runs a table while the event loop goes on. It reports through a pipe, so a long call takes
// none of libuv's threads.

import type { Socket } from 'node:net';
import { WeftError } from '@weft/module-format';
import type { Library } from './library.ts';
import { describeErrno, node } from './node.ts';

/** The libraries that are running a table, which `process.exit` would otherwise wait for. */
const running = new Set<Library>();
let watchesExit = false;

function abandonAtExit(library: Library): void {
  running.add(library);
  if (watchesExit) return;
  watchesExit = true;
  // The end of a worker unloads its libraries, so there the wait is needed.
  if (node().workerThreads.isMainThread) process.once('exit', () => running.forEach((each) => each.abandon()));
}

const STILL_RUNNING =
  'a kernel of an aborted call is still running, and cannot be stopped; try later, or load the model again';

export class Deputy {
  readonly #library: Library;
  /** It keeps the process alive only while a table runs. */
  readonly #pipe: Socket;
  /** Set while a table runs: what is to be done when it has. */
  #waiting: (() => void)[] | undefined;
  /** Fails each promise that waits for that table. */
  #rejections: ((error: Error) => void)[] = [];
  #isAbandoned = false;

  constructor(library: Library) {
    const fd = library.startDeputy();
    if (fd < 0) throw new WeftError(`cannot start a thread for a long call (${describeErrno(-fd)})`);
    this.#library = library;
    this.#pipe = new (node().net.Socket)({ fd, readable: true, writable: false }).unref();
    // The byte may be that of an earlier table, which was waited for.
    this.#pipe.on('data', () => this.isBusy && !library.isBusy() && this.finish());
  }

  get isBusy(): boolean {
    return this.#waiting !== undefined;
  }

  run(table: Uint32Array, onEnd: () => void): void {
    const errno = this.#library.handOver(table, table.length);
    if (errno !== 0) throw new WeftError(`cannot start a long call (${describeErrno(errno)})`);
    this.#pipe.ref();
    abandonAtExit(this.#library);
    this.#waiting = [onEnd];
  }

  /** Does `action` as soon as the running table ends, before anything else touches the memory. */
  afterwards<T>(action: () => T): Promise<T> {
    const attempt = async () => action();
    return new Promise((resolve, reject) => {
      this.#checkAttended();
      this.#pipe.ref();
      this.#rejections.push(reject);
      this.#waiting?.push(() => resolve(attempt()));
    });
  }

  interrupt(): void {
    if (this.isBusy) this.#library.interrupt();
  }

  /** A thread can't be ended safely, so its kernel runs on. But nothing waits for it, not even the process. */
  abandon(): void {
    if (!this.isBusy) return;
    this.#isAbandoned = true;
    this.#waiting = [];
    this.#pipe.unref();
    for (const reject of this.#rejections) reject(new WeftError(STILL_RUNNING));
  }

  /** Blocks until no table is running. */
  finish(): void {
    const waiting = this.#waiting;
    if (!waiting) return;
    this.#checkAttended();
    this.#library.finish();
    this.#pipe.unref();
    running.delete(this.#library);
    [this.#waiting, this.#rejections, this.#isAbandoned] = [undefined, [], false];
    for (const action of waiting) action();
  }

  /** Closes the library too: at once, or when an abandoned table has ended. */
  close(): void {
    const close = () => {
      this.#pipe.destroy();
      this.#library.close();
    };
    if (this.#isAbandoned) return void this.#waiting?.push(close);
    this.finish();
    close();
  }

  #checkAttended(): void {
    if (this.#isAbandoned && this.#library.isBusy()) throw new WeftError(STILL_RUNNING);
  }
}
