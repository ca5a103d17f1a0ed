// Text files come in UTF-8, with or without a byte-order mark, or in UTF-16 from a PowerShell redirect.

/** The whole text may be longer than a string can be. */
const PIECE = 1 << 24;

/** A text file as UTF-8 with no byte-order mark. Any other file is given as it is. */
export function toUtf8(bytes: Uint8Array): Uint8Array {
  const [first, second, third, fourth] = bytes;
  if (first === 0xef && second === 0xbb && third === 0xbf) return bytes.subarray(3);
  const encoding = first === 0xff && second === 0xfe ? 'utf-16le' : first === 0xfe && second === 0xff && 'utf-16be';
  // A binary file that went through such a redirect is past saving, and keeps the mark that says why.
  if (!encoding || (bytes.length > 2 && (third | fourth) < 9)) return bytes;
  const decoder = new TextDecoder(encoding);
  const pieces: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; at += PIECE) {
    const text = decoder.decode(bytes.subarray(at, at + PIECE), { stream: at + PIECE < bytes.length });
    pieces.push(new TextEncoder().encode(text));
  }
  const whole = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.reduce((offset, piece) => (whole.set(piece, offset), offset + piece.length), 0);
  return whole;
}
