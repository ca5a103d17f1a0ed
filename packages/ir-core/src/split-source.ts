// Cuts a file that holds several modules into its parts.
import { toUtf8 } from '@weft/module-format';

/** The line between two parts. */
export const SPLIT_MARKER = '// -----';

/** A comment may follow the marker, as it does in what `--mlir-print-ir-after` prints. */
const MARKER_LINE = new RegExp(`^[ \\t]*${SPLIT_MARKER}[ \\t]*(?://.*)?\\r?$`);

const [NEWLINE, SLASH] = [0x0a, 0x2f];
const LONGEST_MARKER_LINE = 1024;

/**
 * Each part starts with as many empty lines as came before it, so that messages give its place in the whole. Only the starts
 * of lines are decoded, since the weights may be more than a string can hold.
 */
export function splitSource(source: Uint8Array): Uint8Array[] {
  const [text, decoder] = [toUtf8(source), new TextDecoder()];
  const parts: Uint8Array[] = [];
  let part = { start: 0, line: 0 };
  const endPart = (end: number): void => {
    const padded = new Uint8Array(part.line + end - part.start).fill(NEWLINE, 0, part.line);
    padded.set(text.subarray(part.start, end), part.line);
    parts.push(padded);
  };
  for (let start = 0, line = 0; start < text.length; line++) {
    const found = text.indexOf(NEWLINE, start);
    const end = found < 0 ? text.length : found;
    const head = text.subarray(start, Math.min(end, start + LONGEST_MARKER_LINE));
    if (head.includes(SLASH) && MARKER_LINE.test(decoder.decode(head))) {
      endPart(start);
      part = { start: end, line };
    }
    start = end + 1;
  }
  if (parts.length === 0) return [source];
  endPart(text.length);
  return parts;
}
