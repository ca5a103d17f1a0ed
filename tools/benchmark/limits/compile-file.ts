// One process's part in the benchmark of limits: a cold compile of one file.
import { readFileSync } from 'node:fs';
import { CompileError, createSession } from '@weft/api';
import { serve } from '../fresh-process.ts';

export interface Request {
  readonly path: string;
  readonly flags?: readonly string[];
}

export interface Answer {
  readonly seconds: number;
  /** The process's peak resident memory. */
  readonly megabytes: number;
  readonly refusal?: string;
}

serve(async ({ path, flags }: Request): Promise<Answer> => {
  const start = performance.now();
  let refusal: string | undefined;
  try {
    await createSession(flags).compile(readFileSync(path));
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    refusal = error.diagnostic.message;
  }
  return { seconds: (performance.now() - start) / 1000, megabytes: process.resourceUsage().maxRSS / 1000, refusal };
});
