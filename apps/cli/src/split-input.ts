// `--split-input-file`: each part of a source is taken on its own, and the results are joined again.

import { CompileError, SPLIT_MARKER } from '@weft/ir-core';
import type { Context } from './context.ts';
import { writeFile } from './files.ts';

/**
 * Writes what `convert` makes of each part to `output`. A part that is refused is reported and leaves a gap, and the
 * others go on. A file is written only if all went well.
 */
export async function convertParts(
  context: Context,
  parts: readonly Uint8Array[],
  output: string,
  convert: (part: Uint8Array) => Promise<Uint8Array>,
): Promise<void> {
  const results: Uint8Array[] = [];
  for (const part of parts) {
    try {
      results.push(await convert(part));
    } catch (error) {
      if (parts.length === 1 || !(error instanceof CompileError)) throw error;
      context.terminal.report(error.message);
      context.failed = true;
      results.push(new Uint8Array());
    }
  }
  const separator = Buffer.from(`\n${SPLIT_MARKER}\n`);
  const joined = parts.length === 1 ? results[0] : Buffer.concat(results.flatMap((each) => [separator, each]).slice(1));
  if (output === '-') context.terminal.write(joined);
  else if (!context.failed) writeFile(output, joined);
}
