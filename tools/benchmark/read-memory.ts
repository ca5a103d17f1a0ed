// The bandwidth of memory as a yardstick: a C program that only reads, and shares no code with Weft's kernels.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Timed } from './race.ts';
import { withScratchFolder } from './scratch-folder.ts';

const SOURCE = fileURLToPath(new URL('read-memory.c', import.meta.url));

/** A reader's time is that of reading so many bytes once, on so many threads. */
export function withMemoryReader<T>(
  use: (readerOf: (bytes: number, threads: number) => Timed) => Promise<T>,
): Promise<T> {
  return withScratchFolder((folder) => {
    const program = join(folder, 'read-memory');
    execFileSync(process.env.CC ?? 'cc', ['-O2', '-march=native', '-pthread', SOURCE, '-o', program]);
    return use((bytes, threads) => ({ time: async () => Number(execFileSync(program, [`${bytes}`, `${threads}`])) }));
  });
}
