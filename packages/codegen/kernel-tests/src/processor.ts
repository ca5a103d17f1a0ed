// Runs kernels on typed arrays, through whatever a target supplies.

import type { Kernel } from '@weft/kernel-ir';
import { align } from '@weft/module-format';
import type { CpuCapabilities } from '@weft/schedule-cpu';

type Call = readonly [begin: number, end: number, previous: number];

/** A kernel, and a memory that starts with its arguments. */
export interface Image {
  readonly kernel: Kernel;
  readonly memory: Uint8Array;
  readonly scratch: number;
  readonly calls: readonly Call[];
}

export interface Processor {
  readonly cpu: CpuCapabilities;
  /** Makes each image's calls, which change its memory. They come together, since a build may cost more than a kernel. */
  execute(images: readonly Image[]): void;
}

export interface Launch {
  readonly kernel: Kernel;
  /** Copied in before the run and out after it. */
  readonly buffers: readonly ArrayBufferView[];
  readonly scalars?: readonly number[];
  readonly scratchBytes?: number;
  /** By default, one for the first item. */
  readonly calls?: readonly Call[];
}

const POISON = 0xff;

/** After the scratch memory. A kernel may load from the start of it, but not store. */
const GUARD = 256;

const bytesOf = (view: ArrayBufferView) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** Lays each launch's buffers out in a memory whose other bytes are poison. Gives what each left in its scratch memory. */
export function launch(processor: Processor, ...launches: readonly Launch[]): Uint8Array[] {
  const images = launches.map(({ kernel, buffers, scalars = [], scratchBytes = 0, calls = [[0, 1, -1]] }) => {
    let scratch = align(4 * (buffers.length + scalars.length));
    const addresses = buffers.map(({ byteLength }) => (scratch += align(byteLength)) - align(byteLength));
    const memory = new Uint8Array(scratch + align(scratchBytes) + GUARD).fill(POISON);
    new Int32Array(memory.buffer).set([...addresses, ...scalars]);
    buffers.forEach((buffer, at) => memory.set(bytesOf(buffer), addresses[at]));
    return { kernel, memory, scratch, calls, addresses };
  });
  processor.execute(images);
  return images.map(({ kernel, memory, scratch, addresses }, position) => {
    const { buffers, scratchBytes = 0 } = launches[position];
    if (!isPoison(memory.subarray(-GUARD))) throw new Error(`${kernel.name} writes past its scratch memory`);
    buffers.forEach((buffer, at) =>
      bytesOf(buffer).set(memory.subarray(addresses[at], addresses[at] + buffer.byteLength)),
    );
    return memory.subarray(scratch, scratch + scratchBytes);
  });
}

export function poisoned(size: number): Uint8Array {
  return new Uint8Array(size).fill(POISON);
}

export function isPoison(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte === POISON);
}
