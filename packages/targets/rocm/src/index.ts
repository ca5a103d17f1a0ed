// The rocm target: the GPU schedules, written as HIP and compiled to code objects.
import type { Plugin } from '@weft/ir-core';
import { rocmTarget } from './target.ts';
import { rocmChip, rocmCompiler, rocmWaveSize } from './toolchain/flags.ts';

export { rocmSourceTarget } from './target.ts';

/** Adds `--iree-hal-target-backends=rocm`. It needs clang and lld. No driver runs its modules. */
export const rocmPlugin: Plugin = {
  name: rocmTarget.name,
  activation: 'default',
  options: [rocmChip, rocmWaveSize, rocmCompiler],
  targets: [rocmTarget],
};
