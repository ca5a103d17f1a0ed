// Hands a call's submissions to its device: makes room, times them, lets the event loop turn, and stops at an abort.

import { LONGEST_TURN, nextTurn, onAbort } from './abort.ts';
import type { ByteRange, Device } from './device.ts';
import type { Observers } from './observers.ts';
import type { Submission } from './planner.ts';

/**
 * How long a device may take to stop: 3 s. That is counted in ticks, since one timer would run out while this thread was
 * too busy to hear that the device had stopped.
 */
const PATIENCE = { ticks: 12, milliseconds: 250 };

type Contents = Uint8Array[] | Promise<Uint8Array[]>;

/** What the submissions of one call share. */
export interface Setting {
  /** What the residents take. */
  readonly occupied: readonly ByteRange[];
  /** Whether the call changes any of them in place. */
  readonly updates?: boolean;
  readonly signal?: AbortSignal;
}

export class Submitter {
  /** The last submission of the present call that had commands. If there is one, they may have overwritten its arguments. */
  begun: Submission | undefined;
  readonly #device: Device;
  readonly #arenaStart: number;
  readonly #poison: boolean;
  readonly #observers: Observers;
  #setting: Setting = { occupied: [] };
  #poisonedEnd = 0;
  /** How much memory the device is known to have got. */
  #confirmedEnd = 0;
  #turnStart = 0;

  constructor(device: Device, arenaStart: number, poison: boolean, observers: Observers) {
    this.#device = device;
    this.#arenaStart = arenaStart;
    this.#poison = poison;
    this.#observers = observers;
  }

  begin(setting: Setting): void {
    this.begun = undefined;
    this.#setting = setting;
    this.#poisonedEnd = this.#arenaStart;
    // Calls with a signal share their turns, or a loop of short ones would keep its timer from ever firing.
    if (!setting.signal) this.#turnStart = performance.now();
    this.#device.addressSpace?.beginCall(setting.occupied, this.#poison);
  }

  reserve(end: number): void {
    this.#device.reserve(end);
    if (!this.#poison || this.#device.addressSpace) return;
    for (const { address, size } of [...this.#setting.occupied, { address: end, size: 0 }]) {
      const length = address - this.#poisonedEnd;
      if (length > 0) this.#device.write(this.#poisonedEnd, new Uint8Array(length).fill(0xff));
      this.#poisonedEnd = Math.max(this.#poisonedEnd, address + size);
    }
  }

  submit(submission: Submission, isLast = false): Contents {
    const { signal } = this.#setting;
    // With no commands to wait for, any device may answer at once.
    const mayBlock = (signal || !isLast) && (this.#device.inline || submission.table.length === 0);
    const start = () => (signal ? this.#submitAbortably(submission, signal) : this.#submitNow(submission));
    if (!mayBlock || performance.now() - this.#turnStart < LONGEST_TURN) return start();
    return nextTurn().then(() => {
      this.#turnStart = performance.now();
      return start();
    });
  }

  /** What a failed call has left for the device to do would otherwise pile up, and could fail the next call. */
  async drain(): Promise<void> {
    try {
      await this.#device.read([]);
    } catch {
      // The call has its error already.
    }
  }

  async #submitAbortably(submission: Submission, signal: AbortSignal): Promise<Uint8Array[]> {
    signal.throwIfAborted();
    let [ticks, timer]: [number, ReturnType<typeof setInterval>?] = [0];
    const forget = onAbort(signal, () => {
      this.#device.interrupt?.();
      timer = setInterval(() => ++ticks === PATIENCE.ticks && this.#device.abandon?.(), PATIENCE.milliseconds);
    });
    try {
      const contents = await this.#submitNow(submission);
      signal.throwIfAborted();
      return contents;
    } finally {
      forget();
      clearInterval(timer);
    }
  }

  #submitNow(submission: Submission): Contents {
    this.reserve(submission.memoryEnd);
    const hasStakes = this.#setting.updates || submission.stored.length > 0;
    const mayFailLate = !this.#device.inline && !this.#device.addressSpace && submission.memoryEnd > this.#confirmedEnd;
    return this.#observers.onCommands || (hasStakes && mayFailLate)
      ? this.#runApart(submission)
      : this.#run(submission);
  }

  /**
   * Waits first for what the device has put off, such as growing its memory and writing the arguments. So that is not timed,
   * and if it fails, no command has damaged anything.
   */
  async #runApart(submission: Submission): Promise<Uint8Array[]> {
    await this.#device.read([]);
    this.#confirmedEnd = Math.max(this.#confirmedEnd, submission.memoryEnd);
    this.#setting.signal?.throwIfAborted();
    const { onCommands } = this.#observers;
    if (!onCommands) return this.#run(submission);
    const start = performance.now();
    const { results, duration } = await this.#measure(submission);
    onCommands({ dispatch: submission.dispatch, start, duration });
    return results;
  }

  /** Reading is timed on the host's clock, even where the table is not. */
  async #measure(submission: Submission): Promise<{ results: Uint8Array[]; duration: number }> {
    const [{ table, reads }, { timeReplay }] = [submission, this.#device];
    const isClocked = timeReplay && table.length > 0;
    if (isClocked) this.begun = submission;
    const replaying = isClocked ? await timeReplay(table) : 0;
    if (isClocked && reads.length === 0) return { results: [], duration: replaying };
    const start = performance.now();
    const results = await (isClocked ? this.#device.read(reads) : this.#run(submission));
    return { results, duration: replaying + performance.now() - start };
  }

  #run(submission: Submission): Contents {
    const { table, effort, reads } = submission;
    if (table.length > 0) {
      this.begun = submission;
      this.#device.replay(table, effort, this.#setting.signal !== undefined);
    }
    return this.#device.read(reads);
  }
}
