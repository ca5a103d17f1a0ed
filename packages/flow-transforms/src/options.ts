// The flags that shape the flow pipeline.
import { defineOption, type Option, type Options } from '@weft/ir-core';
import { minimumExportSize } from './globals/export-parameters.ts';
import { hoistIntoGlobals } from './globals/hoist-into-globals.ts';

const level = defineOption({
  name: 'iree-opt-level',
  kind: 'string',
  default: 'O3',
  choices: ['O0', 'O1', 'O2', 'O3'],
  help: 'O0 neither hoists nor evaluates constants, unless their own flags say so. The others optimise fully.',
});

export const hoisting = defineOption({
  name: 'iree-opt-const-expr-hoisting',
  kind: 'boolean',
  default: true,
  help: 'Compute constant expressions once, not on every call.',
});

export const evaluation = defineOption({
  name: 'iree-opt-const-eval',
  kind: 'boolean',
  default: true,
  help: 'Evaluate hoisted constants and packed weights at compile time, not when the module is loaded.',
});

export const stripping = defineOption({
  name: 'iree-opt-strip-assertions',
  kind: 'boolean',
  default: false,
  help: 'Drop run-time checks. Arguments that one would have refused then give meaningless results.',
});

export const tracing = defineOption({
  name: 'iree-flow-trace-dispatch-tensors2',
  aliases: ['iree-flow-trace-dispatch-tensors'],
  kind: 'boolean',
  default: false,
  help: "Print each dispatch's inputs and outputs at run time.",
});

export const flowOptions: readonly Option[] = [
  level,
  hoisting,
  evaluation,
  ...(hoistIntoGlobals.options ?? []),
  stripping,
  tracing,
  minimumExportSize,
];

/** Whether an optimisation is on: as its flag says, or else as the level implies. */
export function isEnabled(options: Options, optimisation: Option<'boolean'>): boolean {
  return options.get(optimisation) && (options.isSet(optimisation) || options.get(level) !== 'O0');
}
