// Where stored files lie, and the list of digests that shows them to be as they were written.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** It holds `vVERSION/PROGRAM/FILE`. */
export const STORED = fileURLToPath(new URL('stored', import.meta.url));
export const DIGESTS = 'SHA256SUMS';

export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

/** For the files of one program, in the form that `sha256sum --check` reads. */
export function digestsOf(folder: string): string {
  const digestOf = (name: string) =>
    createHash('sha256')
      .update(readFileSync(join(folder, name)))
      .digest('hex');
  const names = namesIn(folder).filter((name) => name !== DIGESTS);
  return names.map((name) => `${digestOf(name)}  ${name}\n`).join('');
}
