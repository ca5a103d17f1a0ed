import { expect, test } from 'vitest';
import { decodeKernels, encodeKernels, type KernelVariant } from './kernels.ts';

const variant: KernelVariant = {
  features: [],
  source: '',
  bindings: [{ position: 0, accessors: ['load'] }],
  scalarCount: 1,
};

test('kernels read back', () => expect(decodeKernels(encodeKernels([[variant]]))).toEqual([[variant]]));

test.each([
  ['source', { source: null }],
  ['scalarCount', { scalarCount: 2 ** 31 }],
  ['bindings[0].accessors[0]', { bindings: [{ position: 0, accessors: ['constructor'] }] }],
])('a kernel with a bad %s is refused', (place, change) => {
  const bytes = encodeKernels([[{ ...variant, ...change } as never]]);
  expect(() => decodeKernels(bytes)).toThrow(`damaged: its list of WebGPU kernels is malformed at [0][0].${place}`);
});
