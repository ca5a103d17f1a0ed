// The C emitter's operations and statements, as compiled and run.
import { testOperations, testStatements } from '@weft/kernel-tests';
import { describe } from 'vitest';
import { ASKED, describeOn, type Build } from '../test/processors.ts';

/** Each family has instructions of its own for whole registers, and each architecture has scalars once. */
// prettier-ignore
const SAMPLE: readonly (readonly [Build, lanes: readonly number[]])[] = [
  [['avx512', 'gcc'], [16]],
  [['avx512', 'clang'], [8]],
  [['avxvnni', 'gcc'], [8]],
  [['sse4', 'clang'], [4]],
  [['sse2', 'gcc'], [1, 4]],
  [['dotprod', 'gcc'], [4]],
  [['neon', 'clang'], [1]],
];

for (const [build, counts] of ASKED?.map((build) => [build, [1, 4, 8, 16]] as const) ?? SAMPLE) {
  describeOn(...build, (processor) => {
    describe.each(counts)('on %i lanes', (lanes) => testOperations({ processor, lanes }, ASKED !== undefined));
    // Shuffles differ only with the width of the registers.
    if (ASKED || (build[1] === 'gcc' && build[0] !== 'dotprod')) testStatements(processor);
  });
}
