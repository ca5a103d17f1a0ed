// Notices large buffers, which lie outside the heap and so escape its limit.

export const LARGEST_BUFFER = 256 * 2 ** 20;

const CONSTRUCTORS = [
  ...[ArrayBuffer, SharedArrayBuffer, Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array],
  ...[Float32Array, Float64Array, BigInt64Array, BigUint64Array],
];

/** Makes every later request for a large buffer fail, and tells `onRequest`, since the reader may catch the error. */
export function refuseLargeBuffers(onRequest: (error: Error, bytes: number) => void): void {
  for (const original of CONSTRUCTORS) {
    const width = 'BYTES_PER_ELEMENT' in original ? original.BYTES_PER_ELEMENT : 1;
    const watched: object = new Proxy(original, {
      construct(target, parameters: unknown[], derived) {
        const [length] = parameters;
        if (typeof length === 'number' && length * width > LARGEST_BUFFER) {
          const error = new RangeError(`a buffer of ${length * width} bytes was requested`);
          onRequest(error, length * width);
          throw error;
        }
        return Reflect.construct(target, parameters, derived === watched ? target : derived);
      },
    });
    Object.assign(globalThis, { [original.name]: watched });
    Object.defineProperty(original.prototype, 'constructor', { value: watched });
  }
}
