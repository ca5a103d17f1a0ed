// The metal-spirv target: the GPU schedules, written as SPIR-V and translated to the Metal Shading Language.
import type { Plugin } from '@weft/ir-core';
import { translatorFlag } from './spirv-cross.ts';
import { metalTarget } from './target.ts';

/** Adds `--iree-hal-target-backends=metal-spirv`. It needs `spirv-cross`. No driver runs its modules. */
export const metalPlugin: Plugin = {
  name: metalTarget.name,
  activation: 'default',
  options: [translatorFlag],
  targets: [metalTarget],
};
