// Thins out a suite whose every test waits for a slow compiler.
import { beforeEach } from 'vitest';

/** Has only one in `every` of the enclosing suite's tests run, unless WEFT_GPU is `all`. */
export function sampleTests(every: number): void {
  let count = 0;
  beforeEach(({ skip }) => skip(process.env.WEFT_GPU !== 'all' && count++ % every !== 0, 'WEFT_GPU=all runs it'));
}
