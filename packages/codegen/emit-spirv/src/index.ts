// Writes GPU kernels as SPIR-V.

export { emitKernel, type SpirvKernel } from './emit-kernel.ts';
export { FEATURES, type Feature, type Profile } from './profile.ts';
