// Runs a model's calls, and whatever else touches its device, one at a time and in order.

import { WeftError } from '@weft/module-format';

export class CallQueue {
  #pending = 0;
  /** Settles when the last task has. */
  #idle: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;

  /** Whether a task would start at once, before `run` returns. */
  get isIdle(): boolean {
    return this.#pending === 0;
  }

  checkOpen(): void {
    if (this.#closing) throw new WeftError('the model has been disposed');
  }

  /** `task` must report its failures through its promise. */
  run<T>(task: () => Promise<T>): Promise<T> {
    const outcome = this.#pending++ === 0 ? task() : this.#idle.then(task);
    const leave = () => this.#pending--;
    this.#idle = outcome.then(leave, leave);
    return outcome;
  }

  /** Does something that cannot fail, between the tasks so far and any later ones. */
  afterwards(action: () => void): void {
    if (this.isIdle) action();
    else void this.#idle.then(action);
  }

  /** Lets the tasks so far finish, and then does `last`, once. */
  close(last: () => void | Promise<void>): Promise<void> {
    return (this.#closing ??= this.#idle.then(last));
  }
}
