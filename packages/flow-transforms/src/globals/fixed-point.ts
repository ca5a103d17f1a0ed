// Repeats passes that feed one another until they have nothing left to do.
import { walk, type Operation, type Pass } from '@weft/ir-core';

const MAX_ROUNDS = 10;

/** Alternates the two lists. It ends once `passes` find a clean module, and leave its size as it was. */
export function untilFixedPoint(passes: readonly Pass[], cleanUp: readonly Pass[]): Pass {
  return {
    name: 'iree-util-fixed-point-iterator',
    summary: 'Repeats a list of passes until the module stops changing.',
    async run(module, context) {
      for (let round = 0, cleanSize = -1; round < MAX_ROUNDS; round++) {
        await context.run(passes);
        if (sizeOf(module) === cleanSize) return;
        await context.run(cleanUp);
        cleanSize = sizeOf(module);
      }
    },
  };
}

function sizeOf(module: Operation): number {
  let count = 0;
  walk(module, () => count++);
  return count;
}
