import { sampleTests, testSchedules } from '@weft/kernel-tests';
import { ASKED, describeOn } from '../test/processors.ts';

if (!ASKED) sampleTests(4, 'WEFT_MACHINES');

// The schedules' own tests on Wasm have vectors of four lanes, so these have the widest.
for (const build of ASKED ?? ([['avx512', 'gcc']] as const)) {
  describeOn(...build, (processor) => testSchedules(processor, ASKED ? 1 : Infinity));
}
