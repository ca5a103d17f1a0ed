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

export class Deputy {
  readonly #library: Library;
  /** It keeps the process alive only while a table runs. */
  readonly #pipe: Socket;
  /** Set while a table runs: what is to be done when it has. */
  #waiting: (() => void)[] | undefined;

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
    return new Promise((resolve) => this.#waiting?.push(() => resolve(attempt())));
  }

  /** Blocks until no table is running. */
  finish(): void {
    const waiting = this.#waiting;
    if (!waiting) return;
    this.#library.finish();
    this.#pipe.unref();
    running.delete(this.#library);
    this.#waiting = undefined;
    for (const action of waiting) action();
  }

  close(): void {
    this.finish();
    this.#pipe.destroy();
  }
}
