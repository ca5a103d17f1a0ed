// Drops the run-time checks of a program.
import { cfAssert, weftAssert } from '@weft/dialect-standard';
import type { Pass } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';

export const stripAssertions: Pass = {
  name: 'iree-util-strip-debug-ops',
  summary: 'Erases assertions.',
  run(module) {
    for (const op of hostOps(module)) if (cfAssert.is(op) || weftAssert.is(op)) op.erase();
  },
};
