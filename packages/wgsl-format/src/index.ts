// What the webgpu target writes and its driver reads.

export { decodeKernels, encodeKernels } from './kernels.ts';
export type { Accessor, BindingUse, KernelVariant, WgslKernel } from './kernels.ts';
export { launchWords, link, plainLayout } from './link.ts';
export type { Layout, Placement, Slot } from './link.ts';
