// An engine that runs on the calling thread, with no message at all. In Node it may have helper threads.

import { messageOf, WeftError } from '@weft/module-format';
import { LONGEST_TURN, nextTurn } from '../abort.ts';
import type { ByteRange } from '../device.ts';
import { MAXIMUM_PAGES, PAGE_SIZE } from './engine.ts';
import type { Engine, FaultReporter, PoolExports } from './engine.ts';
import type { ThreadGroup } from './thread.ts';

/** Shared memory puts no pressure on the collector, so disposed memories would pile up if they were not reused. */
const spareMemories: WeakRef<WebAssembly.Memory>[] = [];

function obtainMemory(shared: boolean): WebAssembly.Memory {
  while (shared && spareMemories.length > 0) {
    const memory = spareMemories.pop()?.deref();
    if (!memory) continue;
    new Uint8Array(memory.buffer).fill(0);
    return memory;
  }
  let cause: unknown;
  for (const maximum of MAXIMUM_PAGES) {
    try {
      return new WebAssembly.Memory({ initial: 1, maximum, shared });
    } catch (error) {
      cause = error;
    }
  }
  throw new WeftError('out of memory; dispose of the models that are no longer needed', { cause });
}

export async function startInlineEngine(
  module: WebAssembly.Module,
  group: ThreadGroup,
  helpers: number,
  report: FaultReporter,
): Promise<Engine> {
  const memory = obtainMemory(helpers > 0);
  const { exports } = await WebAssembly.instantiate(module, { env: { memory } });
  const { ports, ready } = group.startHelpers(helpers);
  for (const port of ports) port.postMessage({ module, memory });
  await ready;
  for (const port of ports) port.close();
  return new InlineEngine(memory, exports as unknown as PoolExports, group, report);
}

/** In damaged code even this may trap, and then no kernel is known to be at fault. */
function recover(pool: PoolExports): number {
  try {
    return pool.recover();
  } catch {
    return NaN;
  }
}

class InlineEngine implements Engine {
  /** Dropped on disposal, so that the memory is freed even while the model is still referred to. */
  #instance: { memory: WebAssembly.Memory; pool: PoolExports; bytes: Uint8Array } | undefined;
  readonly #group: ThreadGroup;
  readonly #report: FaultReporter;
  /** An abortable table, until the read that follows it. */
  #stepping: Promise<void> | undefined;
  #isInterrupted = false;

  constructor(memory: WebAssembly.Memory, pool: PoolExports, group: ThreadGroup, report: FaultReporter) {
    this.#instance = { memory, pool, bytes: new Uint8Array(memory.buffer) };
    this.#group = group;
    this.#report = report;
  }

  get #live() {
    if (this.#group.failure || !this.#instance) throw this.#group.failure;
    return this.#instance;
  }

  reserve(end: number): void {
    const { memory, bytes } = this.#live;
    if (end <= bytes.length) return;
    try {
      memory.grow(Math.ceil((end - bytes.length) / PAGE_SIZE));
    } catch (error) {
      throw this.#report({ bytes: end, message: messageOf(error) });
    }
    this.#live.bytes = new Uint8Array(memory.buffer);
  }

  write(address: number, bytes: Uint8Array): void {
    this.#live.bytes.set(bytes, address);
  }

  replay(table: number, end: number, isAbortable: boolean): void {
    if (isAbortable) this.#stepping = this.#stepThrough(table, end);
    else this.#enter((pool) => pool.replay(table, end));
  }

  interrupt(): void {
    this.#isInterrupted = true;
  }

  read(ranges: readonly ByteRange[]): Uint8Array[] | Promise<Uint8Array[]> {
    const stepping = this.#stepping;
    this.#stepping = undefined;
    if (stepping) return stepping.then(() => this.read(this.#isInterrupted ? [] : ranges));
    // Unlike slice, the constructor does not clear the copy first.
    return ranges.map(({ address, size }) => new Uint8Array(this.#live.bytes.subarray(address, address + size)));
  }

  async dispose(): Promise<void> {
    const memory = this.#instance?.memory;
    this.#instance = undefined;
    await this.#group.terminate();
    if (memory && !(memory.buffer instanceof ArrayBuffer)) spareMemories.push(new WeakRef(memory));
  }

  async #stepThrough(command: number, end: number): Promise<void> {
    this.#isInterrupted = false;
    let last: number | undefined;
    const takeTurn = (pool: PoolExports) => {
      for (const start = performance.now(); command !== end && performance.now() - start < LONGEST_TURN;) {
        const resumes = command === last;
        last = command;
        command = pool.step(command, resumes);
      }
    };
    for (this.#enter(takeTurn); command !== end; this.#enter(takeTurn)) {
      await nextTurn();
      if (this.#isInterrupted) return this.#enter((pool) => pool.stop());
    }
  }

  #enter(action: (pool: PoolExports) => void): void {
    const instance = this.#live;
    const { pool } = instance;
    try {
      action(pool);
    } catch (error) {
      throw this.#report({ kernel: recover(pool), message: messageOf(error) });
    } finally {
      // Damaged code may grow the memory, which detaches its buffer.
      if (instance.bytes.length === 0) instance.bytes = new Uint8Array(instance.memory.buffer);
    }
  }
}
