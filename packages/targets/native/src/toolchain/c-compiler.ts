// Runs a C compiler. No shell is involved, and sources go in by standard input.
import { UnsupportedError } from '@weft/ir-core';
import { messageOf } from '@weft/module-format';
import { node } from '../node.ts';

/** The compiler refused, or did not run. The message is what it printed. */
export class CompilerFailure extends Error {}

/** Enough of a compiler's messages to show the first error. */
const MOST_LINES = 12;

function failure(printed: string, status: number | null, signal: string | null): CompilerFailure {
  const lines = printed.split('\n').filter(Boolean).slice(0, MOST_LINES);
  const ending = signal ? [`it was ended by ${signal}`] : lines.length === 0 ? [`it exited with status ${status}`] : [];
  return new CompilerFailure([...lines.map((line) => line.slice(0, 400)), ...ending].join('\n'));
}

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
    const { childProcess } = node();
    const ran = childProcess.spawnSync(this.path, [...this.targetFlags, ...flags], { input, encoding: 'utf8' });
    if (ran.status === 0) return ran.stdout;
    throw ran.pid ? failure(ran.stderr ?? '', ran.status, ran.signal) : new CompilerFailure(messageOf(ran.error));
  }

  run(flags: readonly string[], folder: string, input = ''): Promise<void> {
    return new Promise((resolve, reject) => {
      const child = node().childProcess.spawn(this.path, [...this.targetFlags, ...flags], { cwd: folder });
      let printed = '';
      child.on('error', (error) => reject(new CompilerFailure(error.message)));
      child.on('close', (status, signal) => (status === 0 ? resolve() : reject(failure(printed, status, signal))));
      for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (printed += text));
      // A compiler that stops reading reports why itself.
      child.stdin?.on('error', () => {}).end(input);
    });
  }
}

/** A new folder that only this user can reach. The caller removes it. */
export function makeWorkFolder(): string {
  const { fs, os, path } = node();
  try {
    return fs.mkdtempSync(path.resolve(os.tmpdir(), 'weft-'));
  } catch (error) {
    const notes = ['set TMPDIR to a writable folder'];
    throw new UnsupportedError(`the C compiler has nowhere to work: ${messageOf(error)}`, undefined, notes);
  }
}

export function removeFolder(folder: string): void {
  node().fs.rmSync(folder, { recursive: true, force: true });
}
