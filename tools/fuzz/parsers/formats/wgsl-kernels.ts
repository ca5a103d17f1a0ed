// The code segment of `webgpu`, whose kernels are read and linked.
import { WeftError } from '@weft/module-format';
import { decodeKernels, encodeKernels, link, plainLayout, type KernelVariant } from '@weft/wgsl-format';
import { BYTE_MUTATORS, oneOf } from '../byte-mutators.ts';
import type { Format } from '../format.ts';
import { changeJson } from '../json-mutators.ts';

const variant: KernelVariant = {
  features: [],
  source: '@compute @workgroup_size(1) fn main() {}',
  bindings: [
    { position: 0, accessors: ['load', 'load4'], size: 64 },
    { position: 1, accessors: ['store', 'store4', 'store8'] },
    { position: 3, accessors: ['store16'], holdsHalves: true },
  ],
  scalarCount: 2,
};

export const format: Format = {
  extension: '.wgsl.json',
  seeds: () => [encodeKernels([[{ ...variant, features: ['subgroups'] }, variant], [variant]])],
  mutators: [oneOf(BYTE_MUTATORS), changeJson, changeJson],
  read: (input) =>
    decodeKernels(input)
      .flat()
      .map((each) => link(each, plainLayout(each), { partBytes: 1 << 27, hasF16: true })),
  diagnostics: [WeftError],
};
