// A device whose memory and threads belong to a shared library.

import { outOfMemory } from '@weft/runtime';
import type { ByteRange, Device, DeviceLimits, Effort } from '@weft/runtime';
import { Deputy } from './deputy.ts';
import type { Library } from './library.ts';
import { describeErrno, node } from './node.ts';
import type { Turns } from './turns.ts';

/** Short of 4 GiB, so that the end of every buffer is still a 32-bit address. */
const MEMORY_LIMIT = 2 ** 32 - 2 ** 16;

/** Kernels work out offsets in bytes as signed 32-bit integers. */
const LARGEST_BUFFER = 2 ** 31 - 1;

/** From 0.5 ms in a matrix product to 0.5 s in scalar code. Only a call that may be aborted pays for cutting a dispatch up so. */
const ABORTABLE = { largestChunk: 50_000_000 };

export class NativeDevice implements Device {
  readonly threads: number;
  readonly inline: boolean;
  readonly notes: readonly string[];
  readonly firstAddress = 0;
  readonly limits: DeviceLimits;

  /** Dropped on disposal: a call into code that has been unloaded would end the process. */
  #library: Library | undefined;
  readonly #turns: Turns;
  /** The system would grant more than there is, and end the process once that was touched. */
  readonly #most = Math.min(node().os.totalmem(), process.constrainedMemory() || Infinity);
  #reserved = 0;
  #isInterrupted = false;
  /** Started for the first long call. */
  #deputy: Deputy | undefined;

  constructor(library: Library, turns: Turns, placement: Pick<Device, 'threads' | 'inline' | 'notes'>) {
    this.#library = library;
    this.#turns = turns;
    this.limits = { largestBuffer: LARGEST_BUFFER, needsExtents: library.isSanitised, whenAbortable: ABORTABLE };
    this.threads = placement.threads;
    this.inline = placement.inline;
    this.notes = placement.notes;
  }

  reserve(end: number): void {
    if (end <= this.#reserved) return;
    if (end > MEMORY_LIMIT) throw outOfMemory(end, 'a model can address 4096');
    if (end > this.#most) throw outOfMemory(end, `this process can have ${Math.floor(this.#most / 2 ** 20)}`);
    const errno = this.#settled().reserve(end);
    if (errno !== 0) throw outOfMemory(end, describeErrno(errno));
    this.#reserved = end;
  }

  write(address: number, bytes: Uint8Array): void {
    if (bytes.length > 0) this.#settled().write(this.#checked(address, bytes.length), bytes, bytes.length);
  }

  replay(table: Uint32Array, effort: Effort, isAbortable?: boolean): void {
    if (table.length === 0) return;
    const [library, start] = [this.#settled(), performance.now()];
    this.#isInterrupted = false;
    // A table that was cut short would pass for a quick one.
    const record = () => this.#isInterrupted || this.#turns.record(effort, performance.now() - start);
    if (!this.#turns.take(effort, isAbortable)) return (this.#deputy ??= new Deputy(library)).run(table, record);
    library.replay(table, table.length);
    record();
  }

  interrupt(): void {
    this.#isInterrupted = true;
    this.#deputy?.interrupt();
  }

  abandon(): void {
    this.#deputy?.abandon();
  }

  read(ranges: readonly ByteRange[]): Uint8Array[] | Promise<Uint8Array[]> {
    const copy = () => ranges.map((range) => this.#copyOf(range));
    return this.#deputy?.isBusy ? this.#deputy.afterwards(copy) : copy();
  }

  dispose(): void {
    (this.#deputy ?? this.#library)?.close();
    this.#library = this.#deputy = undefined;
  }

  /**
   * The library, once all earlier operations have taken effect. No call of a model blocks here, since the executor awaits
   * a read after each table.
   */
  #settled(): Library {
    if (!this.#library) throw new Error('the device has been disposed');
    this.#deputy?.finish();
    return this.#library;
  }

  #copyOf({ address, size }: ByteRange): Uint8Array {
    if (size === 0) return new Uint8Array();
    const bytes = unclearedBytes(size);
    this.#settled().read(this.#checked(address, size), bytes, size);
    return bytes;
  }

  #checked(address: number, size: number): number {
    if (address >= 0 && address + size <= this.#reserved) return address;
    throw new RangeError(`bytes ${address} to ${address + size} lie outside the device's memory`);
  }
}

function unclearedBytes(size: number): Uint8Array {
  try {
    return new Uint8Array(Buffer.allocUnsafeSlow(size).buffer);
  } catch {
    throw outOfMemory(size, 'for a result');
  }
}
