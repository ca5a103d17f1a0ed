// Runs a program. No shell is involved, and sources go in by standard input.
import { UnsupportedError } from '@weft/ir-core';
import { messageOf } from '@weft/module-format';
import { node, USE_WASM } from './node.ts';

/** Enough of a compiler's messages to show the first error. */
const MOST_LINES = 12;

/** A tool refused, or did not run. The message is the start of what it printed. */
export class ToolFailure extends Error {
  static of(printed: string, status: number | null, signal: string | null = null): ToolFailure {
    const lines = printed.split('\n').filter(Boolean).slice(0, MOST_LINES);
    if (signal) lines.push(`it was ended by ${signal}`);
    if (lines.length === 0) lines.push(`it exited with status ${status}`);
    return new ToolFailure(lines.map((line) => line.slice(0, 400)).join('\n'));
  }
}

/** For `catch`: gives a tool's failure to the user as `fault`, with the tool's messages under it. */
export function refuseAs(fault: string, advice: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof ToolFailure)) throw error;
    throw new UnsupportedError(`${fault}:\n${error.message.replace(/^/gm, '  ')}`, undefined, [advice, USE_WASM]);
  };
}

/** Blocks, and gives what the program wrote to its standard output. */
export function runNow(program: string, flags: readonly string[], input = ''): string {
  const ran = node().childProcess.spawnSync(program, flags, { input, encoding: 'utf8' });
  if (ran.status === 0) return ran.stdout;
  throw ran.pid ? ToolFailure.of(ran.stderr ?? '', ran.status, ran.signal) : new ToolFailure(messageOf(ran.error));
}

export interface RunOptions {
  readonly folder?: string;
  readonly input?: string;
  /** Changes to this process's variables. */
  readonly environment?: Readonly<Record<string, string>>;
}

/** Gives all that the program printed. */
export function run(program: string, flags: readonly string[], options: RunOptions = {}): Promise<string> {
  const { folder, input, environment } = options;
  return new Promise((resolve, reject) => {
    const child = node().childProcess.spawn(program, flags, { cwd: folder, env: { ...process.env, ...environment } });
    let printed = '';
    child.on('error', (error) => reject(new ToolFailure(error.message)));
    child.on('close', (status, signal) =>
      status === 0 ? resolve(printed) : reject(ToolFailure.of(printed, status, signal)),
    );
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (printed += text));
    // A program that stops reading reports why itself.
    child.stdin?.on('error', () => {}).end(input);
  });
}
