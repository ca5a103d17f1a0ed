// Turns dispatches into kernels for GPUs.

export type { GpuCapabilities } from './capabilities.ts';
export { flowCapabilitiesOf, scheduleProgram } from './program.ts';
export { scheduleExecutable, type BindingFacts, type Schedule } from './schedule.ts';
