// The `weft` command.

export { main, runProcess } from './main.ts';
export type { Streams } from './terminal.ts';
