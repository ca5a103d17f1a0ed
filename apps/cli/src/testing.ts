// Runs command lines in this process, for tests.

import type { CommandLine } from './command-line.ts';

export { createProgram } from './main.ts';
export { Terminal } from './terminal.ts';

/** A command's `main`, made to gather what it writes. */
export function capturing(main: CommandLine['main']) {
  return async (args: readonly string[], { stdin = new Uint8Array() as Uint8Array | string, isTTY = false } = {}) => {
    const [stdout, stderr]: Buffer[][] = [[], []];
    const stream = (chunks: Buffer[]) => ({
      isTTY,
      write: (data: string | Uint8Array) => chunks.push(Buffer.from(data)),
    });
    const status = await main(args, { stdin: [Buffer.from(stdin)], stdout: stream(stdout), stderr: stream(stderr) });
    const bytes = Buffer.concat(stdout);
    return { status, bytes, stdout: bytes.toString(), stderr: Buffer.concat(stderr).toString() };
  };
}
