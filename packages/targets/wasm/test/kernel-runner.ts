// Compiles one kernel and runs it on typed arrays, for tests.

import { setFlagsFromString } from 'node:v8';
import type { Kernel } from '@weft/kernel-ir';
import { emitKernels } from '../src/emitter/emit-kernels.ts';
import { ModuleBuilder } from '../src/encoder/module-builder.ts';
import { kernelSignature } from '../src/thread-pool.ts';

// Node 20 has relaxed SIMD behind a flag, which later versions no longer know.
if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');

export interface Launch {
  /** Copied in before the run and out after it. */
  readonly buffers: readonly ArrayBufferView[];
  readonly scalars?: readonly number[];
  readonly items?: number;
  readonly scratchBytes?: number;
  readonly relaxedSimd?: boolean;
}

const bytesOf = (view: ArrayBufferView) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
const align = (size: number) => Math.ceil(size / 64) * 64;

/** Lays the buffers out in a memory whose other bytes are poison. */
export function loadKernel(kernel: Kernel, { buffers, scalars = [], scratchBytes = 0, relaxedSimd = false }: Launch) {
  const module = new ModuleBuilder();
  emitKernels(module, [kernel]);
  const entry = module.function('entry', kernelSignature);
  module.export('entry', entry.get(0).get(1).get(2).get(3).get(4).i32(0).callIndirect(module.type(kernelSignature)));

  let scratch = align(4 * (buffers.length + scalars.length));
  const addresses = buffers.map(({ byteLength }) => {
    const address = scratch;
    scratch += align(byteLength);
    return address;
  });
  const memory = new WebAssembly.Memory({ initial: Math.ceil((scratch + scratchBytes) / 65536), maximum: 65536 });
  const heap = new Uint8Array(memory.buffer).fill(0xff);
  new Int32Array(memory.buffer).set([...addresses, ...scalars]);
  buffers.forEach((buffer, at) => heap.set(bytesOf(buffer), addresses[at]));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(module.encode({ relaxedSimd }).bytes), {
    env: { memory },
  });
  const call = exports.entry as (...words: number[]) => void;
  return {
    run: (begin: number, end: number, previous = -1) => call(0, begin, end, scratch, previous),
    scratch: heap.subarray(scratch, scratch + scratchBytes),
    readBack: () =>
      buffers.forEach((buffer, at) =>
        bytesOf(buffer).set(heap.subarray(addresses[at], addresses[at] + buffer.byteLength)),
      ),
  };
}

export function runKernel(kernel: Kernel, launch: Launch): void {
  const loaded = loadKernel(kernel, launch);
  loaded.run(0, launch.items ?? 1);
  loaded.readBack();
}
