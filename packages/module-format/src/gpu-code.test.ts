import { expect, test } from 'vitest';
import { decodeGpuCode, encodeGpuCode } from './gpu-code.ts';

const entry = {
  features: ['subgroups'],
  image: 1,
  entryPoint: 'main',
  threads: 128,
  sharedBytes: 64,
  bindings: [{ position: 2, isWritten: true }],
  scalarCount: 3,
};
const code = {
  kernels: [[entry, { ...entry, features: [], image: 0 }]],
  images: [Uint8Array.of(1, 2, 3), new Uint8Array(70).fill(9)],
};

test('GPU code reads back, with each image aligned', () => {
  const decoded = decodeGpuCode(encodeGpuCode(code), 1);
  expect(decoded).toEqual(code);
  expect(decoded.images.map(({ byteOffset }) => byteOffset % 64)).toEqual([0, 0]);
});

test('GPU code that is cut off, or has too few kernels, is refused', () => {
  const bytes = encodeGpuCode(code);
  expect(() => decodeGpuCode(bytes.subarray(0, 2), 1)).toThrow('damaged: the index of its GPU code is not JSON');
  expect(() => decodeGpuCode(bytes.subarray(0, 40), 1)).toThrow('is not JSON');
  expect(() => decodeGpuCode(bytes.subarray(0, -64), 1)).toThrow('is cut off');
  expect(() => decodeGpuCode(bytes, 2)).toThrow('is malformed at kernels, which has fewer than 2 items');
});

test.each([
  { image: 2 },
  { threads: 0 },
  { scalarCount: -1 },
  { scalarCount: 2 ** 30 },
  { entryPoint: 7 },
  { bindings: [null] },
  { features: 'f64' },
])('a kernel with %j is refused', (change) => {
  const bytes = encodeGpuCode({ ...code, kernels: [[{ ...entry, ...change } as never]] });
  expect(() => decodeGpuCode(bytes, 1)).toThrow(`is malformed at kernels[0][0].${Object.keys(change)[0]}`);
});
