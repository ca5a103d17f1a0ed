// An engine whose memory belongs to a coordinating worker. Operations are batched, so a call is one round trip.

import { align } from '@weft/module-format';
import type { ByteRange } from '../device.ts';
import { MAXIMUM_PAGES } from './engine.ts';
import type { Engine, Fault, FaultReporter } from './engine.ts';
import type { Thread, ThreadGroup } from './thread.ts';

type Operation =
  | { kind: 'reserve'; end: number }
  /** The bytes are at `offset` in one of the batch's blocks. */
  | { kind: 'write'; address: number; block: number; offset: number; size: number }
  | { kind: 'replay'; address: number; end: number; isAbortable: boolean };

type Answer = { blocks: ArrayBuffer[] } & ({ results: Uint8Array[] } | { fault: Fault });

/**
 * Bytes travel to the worker in blocks of this size, which are transferred there and back to be used again. Faulting in
 * fresh pages would take several times as long as the copy itself.
 */
const BLOCK_SIZE = 1 << 20;

const MOST_SPARE_BLOCKS = 16;

export async function startWorkerEngine(
  module: WebAssembly.Module,
  group: ThreadGroup,
  helpers: number,
  report: FaultReporter,
): Promise<Engine> {
  const coordinator = group.start();
  const { ports, ready } = group.startHelpers(helpers);
  await Promise.all([coordinator.request({ module, ports, maximumPages: MAXIMUM_PAGES }, ports), ready]);
  return new WorkerEngine(coordinator, group, report);
}

class WorkerEngine implements Engine {
  readonly #coordinator: Thread;
  readonly #group: ThreadGroup;
  readonly #report: FaultReporter;
  #operations: Operation[] = [];
  #blocks: ArrayBuffer[] = [];
  /** The bytes that are left in the last of those blocks. */
  #room = 0;
  #spares: ArrayBuffer[] = [];

  constructor(coordinator: Thread, group: ThreadGroup, report: FaultReporter) {
    this.#coordinator = coordinator;
    this.#group = group;
    this.#report = report;
  }

  reserve(end: number): void {
    this.#operations.push({ kind: 'reserve', end });
  }

  write(address: number, bytes: Uint8Array): void {
    for (let done = 0; done < bytes.length;) {
      if (this.#room === 0) {
        this.#blocks.push(this.#spares.pop() ?? new ArrayBuffer(BLOCK_SIZE));
        this.#room = BLOCK_SIZE;
      }
      const [block, offset] = [this.#blocks.length - 1, BLOCK_SIZE - this.#room];
      const part = bytes.subarray(done, done + this.#room);
      new Uint8Array(this.#blocks[block]).set(part, offset);
      this.#operations.push({ kind: 'write', address: address + done, block, offset, size: part.length });
      // Copies into shared memory are several times slower from an offset that is not aligned as the target is.
      this.#room -= align(part.length);
      done += part.length;
    }
  }

  replay(address: number, end: number, isAbortable: boolean): void {
    this.#operations.push({ kind: 'replay', address, end, isAbortable });
  }

  interrupt(): void {
    this.#coordinator.tell({});
  }

  async read(reads: readonly ByteRange[]): Promise<Uint8Array[]> {
    const [operations, blocks] = [this.#operations, this.#blocks];
    [this.#operations, this.#blocks, this.#room] = [[], [], 0];
    const answer = (await this.#coordinator.request({ operations, blocks, reads }, blocks)) as Answer;
    this.#spares = [...this.#spares, ...answer.blocks].slice(0, MOST_SPARE_BLOCKS);
    if ('fault' in answer) throw this.#report(answer.fault);
    return answer.results;
  }

  dispose(): Promise<void> {
    this.#spares = [];
    return this.#group.terminate();
  }
}
