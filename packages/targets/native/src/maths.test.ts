import { testMaths } from '@weft/kernel-tests';
import { describe } from 'vitest';
import { ASKED, describeOn } from '../test/processors.ts';

// The bounds depend on little but whether multiply-adds are fused.
for (const build of ASKED ??
  ([
    ['avx2', 'gcc'],
    ['sse2', 'clang'],
  ] as const)) {
  describeOn(...build, (processor) => {
    describe.each(ASKED ? [1, 16] : [8])('on %i lanes', (lanes) => testMaths({ processor, lanes }));
  });
}
