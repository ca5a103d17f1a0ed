// The llvm-cpu target: kernels in C, built into a shared library with the thread pool that runs them.
import type { Plugin } from '@weft/ir-core';
import { scheduleOptions } from '@weft/schedule-cpu';
import { nativeOptions } from './flags.ts';
import { nativeTarget } from './target.ts';

export { nativeSourceTarget } from './target.ts';

/** Adds `--iree-hal-target-backends=llvm-cpu`. It needs clang or gcc, and its modules need `@weft/driver-native`. */
export const nativePlugin: Plugin = {
  name: nativeTarget.name,
  activation: 'default',
  options: [...scheduleOptions, ...nativeOptions],
  targets: [nativeTarget],
};
