// Weft's `wasm` target as a contestant.
import { compete } from './contestant.ts';
import { weftSession } from './weft-session.ts';

compete((job) => weftSession(job, []));
