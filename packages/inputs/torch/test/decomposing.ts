// The decomposition pass for one op, even one that is backend-legal.
import { Options, walk, type Pass } from '@weft/ir-core';
import { expect } from 'vitest';
import { decomposeComplexOps } from '../src/decompose-complex-ops.ts';
import { nameOf } from '../src/registry.ts';

export function decomposing(name: string): Pass {
  const options = new Options([...decomposeComplexOps.options!, ...decomposeComplexOps.localOptions!]);
  options.setFlags([`--only-ops=aten.${name}`]);
  return {
    ...decomposeComplexOps,
    async run(module, context) {
      await decomposeComplexOps.run(module, { ...context, options });
      walk(module, (op) => expect(nameOf(op)).not.toBe(`aten.${name}`));
    },
  };
}
