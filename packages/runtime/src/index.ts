// Loads .weft modules and calls their functions.

export { readCommands } from './command-table.ts';
export type { Command, CopyCommand, DispatchCommand } from './command-table.ts';
export type * from './device.ts';
