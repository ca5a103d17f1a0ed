// Runs a C compiler.
import { run, runNow } from '@weft/host-tools';

export class CCompiler {
  /** `targetFlags` go before all others. */
  constructor(
    readonly path: string,
    readonly targetFlags: readonly string[],
  ) {}

  /** The macros that these flags define, as the compiler lists them. */
  macros(flags: readonly string[]): string {
    return this.runNow([...flags, '-dM', '-E', '-x', 'c', '-'], '');
  }

  /** Blocks, and gives what the compiler wrote. */
  runNow(flags: readonly string[], input: string): string {
    return runNow(this.path, [...this.targetFlags, ...flags], input);
  }

  async run(flags: readonly string[], folder: string, input = ''): Promise<void> {
    await run(this.path, [...this.targetFlags, ...flags], { folder, input });
  }
}
