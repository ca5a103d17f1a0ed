// Turns flow functions into the host programs that the runtime plans.

export { buildHostProgram } from './build-host-program.ts';
export type { HostParts } from './build-host-program.ts';
export type { ExecutableLaunch } from './translation.ts';
