// An engine whose memory belongs to a coordinating worker. Operations are batched, so a call is one round trip.

import type { ByteRange } from '../device.ts';
import { MAXIMUM_PAGES } from './engine.ts';
import type { Engine, Fault, FaultReporter } from './engine.ts';
import type { Thread, ThreadGroup } from './thread.ts';

type Operation =
  | { kind: 'reserve'; end: number }
  | { kind: 'write'; address: number; bytes: Uint8Array }
  | { kind: 'replay'; address: number; end: number };

type Answer = { results: Uint8Array[]; spares: ArrayBuffer[] } | { fault: Fault };

/** Below this many bytes, copying an array into a message is cheaper than transferring it. */
const TRANSFER_SIZE = 4096;

/**
 * Up to this many bytes of transferred buffers come back, to carry the next call's arguments. Faulting in fresh pages
 * takes several times as long as the copy itself.
 */
const MOST_SPARE_BYTES = 16 << 20;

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
  #transfer: ArrayBuffer[] = [];
  #spares: ArrayBuffer[] = [];

  constructor(coordinator: Thread, group: ThreadGroup, report: FaultReporter) {
    this.#coordinator = coordinator;
    this.#group = group;
    this.#report = report;
  }

  reserve(end: number): void {
    this.#operations.push({ kind: 'reserve', end });
  }

  write(address: number, source: Uint8Array): void {
    const spare = this.#spares.findIndex(({ byteLength }) => byteLength === source.length);
    const bytes = spare < 0 ? new Uint8Array(source) : new Uint8Array(this.#spares.splice(spare, 1)[0]);
    if (spare >= 0) bytes.set(source);
    this.#operations.push({ kind: 'write', address, bytes });
    if (bytes.length >= TRANSFER_SIZE) this.#transfer.push(bytes.buffer);
  }

  replay(address: number, end: number): void {
    this.#operations.push({ kind: 'replay', address, end });
  }

  async read(reads: readonly ByteRange[]): Promise<Uint8Array[]> {
    const transferred = this.#transfer.reduce((sum, { byteLength }) => sum + byteLength, 0);
    const spares = transferred <= MOST_SPARE_BYTES ? this.#transfer : [];
    const request = this.#coordinator.request({ operations: this.#operations, reads, spares }, this.#transfer);
    this.#operations = [];
    this.#transfer = [];
    const answer = (await request) as Answer;
    if ('fault' in answer) throw this.#report(answer.fault);
    this.#spares = answer.spares;
    return answer.results;
  }

  dispose(): Promise<void> {
    this.#spares = [];
    return this.#group.terminate();
  }
}
