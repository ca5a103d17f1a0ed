// Turns dispatches into vectorised kernels for CPUs.

export type { CpuCapabilities } from './capabilities.ts';
export { flowCapabilitiesOf, scheduleOptions, scheduleProgram } from './program.ts';
export { scheduleExecutable, type Schedule } from './schedule.ts';
