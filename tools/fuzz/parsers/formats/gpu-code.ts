// The code segment of the targets that are built ahead of time for a GPU.
import { decodeGpuCode, encodeGpuCode, WeftError } from '@weft/module-format';
import { BYTE_MUTATORS, oneOf } from '../byte-mutators.ts';
import type { Format } from '../format.ts';
import { changeJson, withinSized } from '../json-mutators.ts';

const bindings = [0, 2].map((position) => ({ position, isWritten: position > 0 }));
const build = {
  features: ['f16'],
  image: 1,
  entryPoint: 'main',
  threads: 64,
  sharedBytes: 0,
  bindings,
  scalarCount: 2,
};
const kernels = [[build, { ...build, features: [], image: 0 }], [build]];

export const format: Format = {
  extension: '.gpu-code',
  seeds: () => [encodeGpuCode({ kernels, images: [new Uint8Array(20), new Uint8Array(70)] })],
  mutators: [oneOf(BYTE_MUTATORS), withinSized(0, 4, changeJson)],
  read(input) {
    const { kernels: decoded, images } = decodeGpuCode(input, kernels.length);
    return decoded
      .flat()
      .map(({ image, bindings }) => [images[image].length, bindings.map(({ position }) => position)]);
  },
  diagnostics: [WeftError],
};
