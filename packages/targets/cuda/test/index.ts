// Runs the cuda target's kernels, and its driver, without a GPU.
export { createCudaOnCpuTarget, cudaOnCpuTarget } from './cpu-target.ts';
export { hostCompilerObstacle, skipWithoutHostCompiler, type CpuOptions } from './host-builds.ts';
export { cudaOnCpuDriver, openStandIn, type StandIn, type StandInSettings } from './stand-in.ts';
