// A fast 32-bit checksum against accidental damage. It is no defence against forgery.

const MULTIPLIER = 0x9e3779b1;

/** Each step is a bijection of the state, so a change within one word is always detected. */
function mix(state: number, word: number): number {
  const product = Math.imul(state ^ word, MULTIPLIER);
  return (product << 15) | (product >>> 17);
}

/** The checksum of `bytes`. Pass the result as `previous` to continue, after a multiple of four bytes. */
export function checksum(bytes: Uint8Array, previous = 1): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let state = previous | 0;
  let offset = 0;
  for (; offset + 4 <= bytes.length; offset += 4) state = mix(state, view.getInt32(offset, true));
  for (; offset < bytes.length; offset++) state = mix(state, bytes[offset]);
  return state >>> 0;
}
