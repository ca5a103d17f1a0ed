// Compiles kernels to Wasm and runs them, for tests.

import { setFlagsFromString } from 'node:v8';
import type { Kernel } from '@weft/kernel-ir';
import type { Processor } from '@weft/kernel-tests';
import { emitKernels } from '../src/emitter/emit-kernels.ts';
import { ModuleBuilder } from '../src/encoder/module-builder.ts';
import { CPU } from '../src/target.ts';
import { kernelSignature } from '../src/thread-pool.ts';

// Node 20 has relaxed SIMD behind a flag, which later versions no longer know.
if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');

function compile(kernel: Kernel, relaxedSimd: boolean): WebAssembly.Module {
  const module = new ModuleBuilder();
  emitKernels(module, [kernel]);
  const entry = module.function('entry', kernelSignature);
  module.export('entry', entry.get(0).get(1).get(2).get(3).get(4).i32(0).callIndirect(module.type(kernelSignature)));
  return new WebAssembly.Module(module.encode({ relaxedSimd }).bytes);
}

function processor(relaxedSimd: boolean): Processor {
  return {
    cpu: CPU,
    execute(images) {
      const modules = new Map<Kernel, WebAssembly.Module>();
      for (const { kernel, memory: contents, scratch, calls } of images) {
        const module = modules.get(kernel) ?? compile(kernel, relaxedSimd);
        modules.set(kernel, module);
        const memory = new WebAssembly.Memory({ initial: Math.ceil(contents.length / 65536), maximum: 65536 });
        const heap = new Uint8Array(memory.buffer, 0, contents.length);
        heap.set(contents);
        const entry = new WebAssembly.Instance(module, { env: { memory } }).exports.entry as (
          ...words: number[]
        ) => void;
        for (const [begin, end, previous] of calls) entry(0, begin, end, scratch, previous);
        contents.set(heap);
      }
    },
  };
}

export const [PORTABLE, RELAXED] = [false, true].map(processor);
