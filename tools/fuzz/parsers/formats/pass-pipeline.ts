// Pass pipelines as weft-opt takes them, run on a small module.
import { createSession } from '@weft/api';
import { BYTE_MUTATORS, oneOf } from '../byte-mutators.ts';
import { COMPILER_RULES } from '../compiling.ts';
import type { Format } from '../format.ts';
import { changeNumber, swapping, TEXT_MUTATORS } from '../text-mutators.ts';

const MODULE = `func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = stablehlo.negate %x : tensor<?xf32>
  return %y : tensor<?xf32>
}`;

const session = createSession();

export const format: Format = {
  extension: '.pipeline',
  seeds() {
    const passes = session.passes
      .filter(({ name }) => !name.includes('parameter'))
      .map(({ name, options }) => {
        const values = Object.entries(options).map(([option, { default: value }]) => `${option}="${value}"`);
        return values.length > 0 ? `${name}{${values.join(' ')}}` : name;
      });
    return passes.map((pass) => Buffer.from(`builtin.module(${pass}, func.func(canonicalize,cse))`));
  },
  mutators: [
    oneOf(TEXT_MUTATORS),
    oneOf(BYTE_MUTATORS),
    changeNumber,
    swapping(/[\w-]+(?:\{.*?\})?(?=[,)])/g),
    swapping(/"[^"]*"/g),
  ],
  read: (input) => session.runPipeline(MODULE, new TextDecoder().decode(input)),
  ...COMPILER_RULES,
};
