// For tests that need a C compiler.
import { Options, UnsupportedError } from '@weft/ir-core';
import { nativeOptions } from './flags.ts';
import { toolchainFor } from './toolchain/toolchain.ts';

/** Skips a test if no compiler takes these flags. In CI it goes on, and fails. */
export function skipWithoutCompiler({ skip }: { skip(reason: string): void }, ...flags: readonly string[]): void {
  const options = new Options(nativeOptions);
  options.setFlags(flags);
  try {
    toolchainFor(options);
  } catch (error) {
    if (!(error instanceof UnsupportedError)) throw error;
    if (process.env.CI !== 'true') skip(error.diagnostic.message);
  }
}
