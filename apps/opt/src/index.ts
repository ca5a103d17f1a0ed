// The `weft-opt` command.

export { main, runProcess } from './main.ts';
