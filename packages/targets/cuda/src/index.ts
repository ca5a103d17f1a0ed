// The cuda target: the GPU schedules, written as CUDA C++ and compiled to PTX.
import type { Plugin } from '@weft/ir-core';
import { cudaTarget } from './target.ts';
import { usesTensorCores } from './tensor-cores.ts';
import { cudaArchitecture, cudaCompiler } from './toolchain/flags.ts';

export { cudaSourceTarget } from './target.ts';

/** Adds `--iree-hal-target-backends=cuda`. It needs NVRTC, nvcc or clang, and its modules need `@weft/driver-cuda`. */
export const cudaPlugin: Plugin = {
  name: cudaTarget.name,
  activation: 'default',
  options: [cudaArchitecture, cudaCompiler, usesTensorCores],
  targets: [cudaTarget],
};
