// Compiles one file in a process that has compiled nothing yet, and answers with the seconds from the file to the module.
import { readFileSync, writeFileSync } from 'node:fs';
import { createSession } from '@weft/api';
import { serve } from '../fresh-process.ts';

export interface FileRequest {
  readonly source: string;
  readonly flags: readonly string[];
  /** Where to write the module. */
  readonly path: string;
}

serve(async ({ source, flags, path }: FileRequest) => {
  const start = performance.now();
  const module = await createSession(flags).compile(readFileSync(source));
  const seconds = (performance.now() - start) / 1000;
  writeFileSync(path, module, { flush: true });
  return seconds;
});
