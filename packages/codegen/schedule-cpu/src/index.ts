// Turns dispatches into vectorised kernels for CPUs.

export type { CpuCapabilities } from './capabilities.ts';
export { scheduleExecutable, type Schedule } from './schedule.ts';
