// Turns dispatches into kernels for GPUs.

export { COMMON_GPU, LARGE_GPU, type GpuCapabilities } from './capabilities.ts';
export { flowCapabilitiesOf, scheduleProgram } from './program.ts';
export { scheduleExecutable, type BindingFacts, type Schedule } from './schedule.ts';
