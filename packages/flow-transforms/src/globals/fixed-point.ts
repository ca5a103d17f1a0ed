// Repeats passes that feed one another until they have nothing left to do.
import { defineOption, walk, type Operation, type Pass } from '@weft/ir-core';

const maxRounds = defineOption({
  name: 'max-iterations',
  kind: 'integer',
  default: 10,
  help: 'The most rounds. A module that is still changing then is valid, only less optimised.',
});

export interface RepeatingPass extends Pass {
  readonly repeats: readonly Pass[];
}

/** Alternates the two lists. It ends once `passes` find a clean module, and leave its size as it was. */
export function untilFixedPoint(passes: readonly Pass[], cleanUp: readonly Pass[]): RepeatingPass {
  return {
    name: 'iree-util-fixed-point-iterator',
    summary: 'Repeats the passes of global optimisation until the module stops changing.',
    isModuleWide: true,
    localOptions: [maxRounds],
    repeats: [...passes, ...cleanUp],
    async run(module, context) {
      for (let round = 0, cleanSize = -1; round < context.options.get(maxRounds); round++) {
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
