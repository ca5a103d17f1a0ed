// Repeats passes that feed one another until they have nothing left to do.
import { walk, type Operation, type Pass } from '@weft/ir-core';

const MAX_ROUNDS = 10;

/** `passes` must only ever shrink the module, on the whole: a round that leaves its size as it was is the last. */
export function untilFixedPoint(passes: readonly Pass[]): Pass {
  return {
    name: 'iree-util-fixed-point-iterator',
    summary: 'Repeats a list of passes until the module stops changing.',
    async run(module, context) {
      for (let round = 0, before = -1, after = sizeOf(module); round < MAX_ROUNDS && after !== before; round++) {
        await context.run(passes);
        [before, after] = [after, sizeOf(module)];
      }
    },
  };
}

function sizeOf(module: Operation): number {
  let count = 0;
  walk(module, () => count++);
  return count;
}
