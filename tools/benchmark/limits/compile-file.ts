// One process's part in the benchmark of limits: a cold compile of one file.
import { readFileSync } from 'node:fs';
import { CompileError, createSession } from '@weft/api';
import { serve } from '../fresh-process.ts';
import { peakMegabytesOf } from '../hosts/host.ts';

export interface Request {
  readonly path: string;
  readonly flags?: readonly string[];
}

export interface Answer {
  /** Of processor time. */
  readonly seconds: number;
  /** The process's peak resident memory, on Linux. */
  readonly megabytes: number;
  readonly refusal?: string;
}

serve(async ({ path, flags }: Request): Promise<Answer> => {
  const start = process.cpuUsage();
  let refusal: string | undefined;
  try {
    await createSession(flags).compile(readFileSync(path));
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    refusal = error.diagnostic.message;
  }
  const { user, system } = process.cpuUsage(start);
  return { seconds: (user + system) / 1e6, megabytes: peakMegabytesOf(process.pid), refusal };
});
