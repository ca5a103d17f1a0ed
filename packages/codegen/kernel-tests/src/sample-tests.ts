// Thins out a suite whose every test waits for a slow compiler.
import { beforeEach } from 'vitest';

/** Has only one in `every` of the enclosing suite's tests run, unless the `variable` is `all`. */
export function sampleTests(every: number, variable = 'WEFT_GPU'): void {
  let count = 0;
  beforeEach(({ skip }) => skip(process.env[variable] !== 'all' && count++ % every !== 0, `${variable}=all runs it`));
}
