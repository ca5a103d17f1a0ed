// The vulkan-spirv target: the GPU schedules, written as SPIR-V.
import type { Plugin } from '@weft/ir-core';
import { usesF64, vulkanTarget } from './target.ts';

/** Adds `--iree-hal-target-backends=vulkan-spirv`. Its modules run on the driver in `@weft/driver-vulkan`. */
export const vulkanPlugin: Plugin = {
  name: vulkanTarget.name,
  activation: 'default',
  options: [usesF64],
  targets: [vulkanTarget],
};
