// The webgpu target: the GPU schedules, written as WGSL.
import type { Plugin } from '@weft/ir-core';
import { webgpuTarget } from './target.ts';

/** Adds `--iree-hal-target-backends=webgpu`. Its modules run on the driver in `@weft/driver-webgpu`. */
export const webgpuPlugin: Plugin = { name: webgpuTarget.name, activation: 'default', targets: [webgpuTarget] };
