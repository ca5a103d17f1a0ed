// The `weft` command, run in this process.
import { main } from '../src/main.ts';
import { capturing } from '../src/testing.ts';

export const weft = capturing(main);
