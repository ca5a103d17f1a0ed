// Runs a command line in this process, and gathers what it writes.
import { main } from '../src/main.ts';

export async function weft(args: string[], { stdin = new Uint8Array() as Uint8Array, isTTY = false } = {}) {
  const [stdout, stderr]: Buffer[][] = [[], []];
  const stream = (chunks: Buffer[]) => ({
    isTTY,
    write: (data: string | Uint8Array) => chunks.push(Buffer.from(data)),
  });
  const status = await main(args, { stdin: [stdin], stdout: stream(stdout), stderr: stream(stderr) });
  const bytes = Buffer.concat(stdout);
  return { status, bytes, stdout: bytes.toString(), stderr: Buffer.concat(stderr).toString() };
}
