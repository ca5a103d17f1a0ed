// A fast 32-bit checksum against accidental damage. It is no defence against forgery.

const MULTIPLIER = 0x9e3779b1;

/** Each step is a bijection of either operand, so a change within one word is always detected. */
function mix(state: number, word: number): number {
  const product = Math.imul(state ^ word, MULTIPLIER);
  return (product << 15) | (product >>> 17);
}

/** The checksum of `bytes`. Pass the result as `previous` to continue, after a multiple of 16 bytes. */
export function checksum(bytes: Uint8Array, previous = 1): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const blocksEnd = bytes.length - (bytes.length % 16);
  let state = previous | 0;
  // Only one multiplication of a block waits for the block before, so the processor overlaps the rest.
  for (let offset = 0; offset < blocksEnd; offset += 16) {
    const first = mix(mix(view.getInt32(offset, true), 0), view.getInt32(offset + 4, true));
    state = mix(state, mix(mix(first, view.getInt32(offset + 8, true)), view.getInt32(offset + 12, true)));
  }
  for (let offset = blocksEnd; offset < bytes.length; offset++) state = mix(state, bytes[offset]);
  return state >>> 0;
}
