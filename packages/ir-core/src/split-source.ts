// Cuts a file that holds several modules into its parts.
import { toUtf8 } from '@weft/module-format';

/** The line between two parts. */
export const SPLIT_MARKER = '// -----';

/** A comment may follow the marker, as it does in what `--mlir-print-ir-after` prints. */
const MARKER_LINE = new RegExp(`^[ \\t]*${SPLIT_MARKER}[ \\t]*(?://.*)?\\r?$`, 'm');

/** Each part starts with as many empty lines as came before it, so that messages give its place in the whole. */
export function splitSource(source: Uint8Array): Uint8Array[] {
  const parts = new TextDecoder().decode(toUtf8(source)).split(MARKER_LINE);
  if (parts.length === 1) return [source];
  let linesBefore = 0;
  return parts.map((part) => {
    const padded = '\n'.repeat(linesBefore) + part;
    linesBefore += part.split('\n').length - 1;
    return new TextEncoder().encode(padded);
  });
}
