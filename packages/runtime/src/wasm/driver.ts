// The built-in driver, which runs the wasm target.

import { messageOf, WeftError } from '@weft/module-format';
import type { KernelEntry } from '@weft/module-format';
import { LARGEST_TABLE } from '../command-table.ts';
import { outOfMemory } from '../device-errors.ts';
import type { ByteRange, Device, Driver, Effort } from '../device.ts';
import { Rank } from '../rank.ts';
import { chooseCode, compileCode } from './code.ts';
import { MAXIMUM_PAGES, PAGE_SIZE } from './engine.ts';
import type { Engine, Fault } from './engine.ts';
import { startInlineEngine } from './inline-engine.ts';
import { choosePlacement, currentHost } from './placement.ts';
import type { Placement } from './placement.ts';
import { ThreadGroup } from './thread.ts';
import { startWorkerEngine } from './worker-engine.ts';

/** Memory begins with the thread pool's control words, and then the command tables. */
const TABLES_START = 1024;
const TABLES_END = TABLES_START + LARGEST_TABLE;

/** One page short of 4 GiB, so that the end of every buffer is still a 32-bit address. */
const MEMORY_LIMIT = (MAXIMUM_PAGES[0] - 1) * PAGE_SIZE;

/**
 * About 1 ms of work. Even a lone thread cuts a long dispatch up, because V8 swaps in a kernel's optimised code only
 * between calls. At a tenth of this, a matrix product loses 10% to packing the same rows again for each chunk.
 */
const LARGEST_CHUNK = 20_000_000;

/** `load` always has this driver, after those in its `drivers` option. */
export const wasmDriver: Driver = {
  name: 'wasm',
  rank: Rank.wasm,
  listDevices: () => [{ description: 'WebAssembly' }],
  async createDevice({ code, kernels, workload }, options) {
    const bytes = chooseCode(code, options.relaxedSimd ?? true);
    const placement = choosePlacement(workload, options, currentHost());
    const module = await compileCode(bytes, placement.threads > 1);
    try {
      return await startDevice(module, kernels, placement);
    } catch (cause) {
      const reason = `workers cannot start (${messageOf(cause)})`;
      if (placement.inline && placement.threads === 1) throw cause;
      if (options.inline === false) throw new WeftError(reason, { cause });
      const notes = [`running inline on one thread: ${reason}`];
      return startDevice(await compileCode(bytes, false), kernels, { threads: 1, inline: true, notes });
    }
  },
};

async function startDevice(module: WebAssembly.Module, kernels: readonly KernelEntry[], placement: Placement) {
  const report = (fault: Fault) => {
    if ('bytes' in fault) return outOfMemory(fault.bytes, fault.message);
    const kernel = kernels[fault.kernel] as KernelEntry | undefined;
    const culprit = kernel ? `the kernel ${kernel.name}` : fault.kernel === -1 ? 'a copy' : "the module's damaged code";
    return new WeftError(`${culprit} trapped (${fault.message})`);
  };
  const group = new ThreadGroup();
  try {
    const start = placement.inline ? startInlineEngine : startWorkerEngine;
    return new WasmDevice(await start(module, group, placement.threads - 1, report), group, placement);
  } catch (error) {
    // The advice to load the model again is no help here.
    const cause = group.failure?.cause ?? error;
    await group.terminate();
    throw cause;
  }
}

/** Keeps command tables in its engine's memory, so that a repeated call sends only its arguments. */
class WasmDevice implements Device {
  readonly threads: number;
  readonly inline: boolean;
  readonly notes: readonly string[];
  readonly firstAddress = TABLES_END;
  readonly limits = { largestChunk: LARGEST_CHUNK };
  readonly #engine: Engine;
  readonly #group: ThreadGroup;
  #tables = new WeakMap<Uint32Array, number>();
  #nextTable = TABLES_START;

  constructor(engine: Engine, group: ThreadGroup, { threads, inline, notes }: Placement) {
    this.#engine = engine;
    this.#group = group;
    this.threads = threads;
    this.inline = inline;
    this.notes = notes;
  }

  reserve(end: number): void {
    if (end > MEMORY_LIMIT) throw outOfMemory(end, 'WebAssembly can address 4096');
    this.#engine.reserve(end);
  }

  write(address: number, bytes: Uint8Array): void {
    this.#engine.write(address, bytes);
  }

  replay(table: Uint32Array, _: Effort, isAbortable = false): void {
    const address = this.#tables.get(table) ?? this.#upload(table);
    this.#engine.replay(address, address + table.byteLength, isAbortable);
  }

  interrupt(): void {
    this.#engine.interrupt();
  }

  /** Only the end of its thread stops a kernel midway, and the memory goes with it. */
  abandon(): void {
    if (!this.inline) this.#group.fail('a kernel of an aborted call could be stopped only by ending its thread');
  }

  async read(ranges: readonly ByteRange[]): Promise<Uint8Array[]> {
    try {
      return await this.#engine.read(ranges);
    } catch (error) {
      // A batch stops at its first fault, perhaps before a table was written.
      this.#forgetTables();
      throw error;
    }
  }

  dispose(): Promise<void> {
    return this.#engine.dispose();
  }

  #upload(table: Uint32Array): number {
    if (this.#nextTable + table.byteLength > TABLES_END) this.#forgetTables();
    const address = this.#nextTable;
    this.#engine.write(address, new Uint8Array(table.buffer, table.byteOffset, table.byteLength));
    this.#tables.set(table, address);
    this.#nextTable += table.byteLength;
    return address;
  }

  #forgetTables(): void {
    this.#tables = new WeakMap();
    this.#nextTable = TABLES_START;
  }
}
