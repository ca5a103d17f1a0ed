// The wasm target: SIMD kernels and the thread pool that runs them, in one WebAssembly module.
import type { Plugin } from '@weft/ir-core';
import { scheduleOptions } from '@weft/schedule-cpu';
import { wasmTarget } from './target.ts';

/** Adds `--iree-hal-target-backends=wasm`, the default target. The runtime has its driver built in. */
export const wasmPlugin: Plugin = {
  name: wasmTarget.name,
  activation: 'default',
  options: scheduleOptions,
  targets: [wasmTarget],
};
