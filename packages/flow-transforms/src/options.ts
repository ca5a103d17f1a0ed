// The flags that shape the flow pipeline.
import { defineOption, type Option, type Options } from '@weft/ir-core';
import { padMatmuls } from './contractions/pad-matmuls.ts';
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
  help: 'Drop run-time checks. Arguments that one would have refused then give meaningless results, or crash native code.',
});

export const usingImg2col = defineOption({
  name: 'iree-flow-enable-conv-img2col-transform',
  aliases: ['iree-global-opt-use-im2col-for-convs'],
  kind: 'boolean',
  default: false,
  help: 'Rewrite convolutions as a copy of their windows and a matrix product.',
});

export const padding = defineOption({
  name: 'iree-flow-enable-padding-linalg-ops',
  kind: 'boolean',
  default: false,
  help: 'Pad the sizes of matrix products to a multiple of --iree-flow-linalg-ops-padding-size.',
});

export const demoting = defineOption({
  name: 'iree-flow-demote-f32-to-f16',
  aliases: ['iree-input-demote-f32-to-f16'],
  kind: 'boolean',
  default: false,
  help: 'Convert all f32 to f16, in signatures too.',
});

export const detensorizing = defineOption({
  name: 'iree-flow-enable-linalg-detensorize',
  kind: 'boolean',
  default: false,
  help: 'Move scalar work on tensors of rank 0 to the host.',
});

export const benchmarking = defineOption({
  name: 'iree-flow-export-benchmark-funcs',
  kind: 'boolean',
  default: false,
  help: 'Export a function on dummy arguments for each entry point and each executable.',
});

export const tracing = defineOption({
  name: 'iree-flow-trace-dispatch-tensors2',
  aliases: ['iree-flow-trace-dispatch-tensors'],
  kind: 'boolean',
  default: false,
  help: "Print each dispatch's inputs and outputs at run time.",
});

/** For a session to declare. */
export const flowOptions: readonly Option[] = [
  level,
  hoisting,
  evaluation,
  ...(hoistIntoGlobals.options ?? []),
  stripping,
  usingImg2col,
  padding,
  ...(padMatmuls.options ?? []),
  demoting,
  detensorizing,
  benchmarking,
  tracing,
  minimumExportSize,
];

/** Whether an optimisation is on: as its flag says, or else as the level implies. */
export function isEnabled(options: Options, optimisation: Option<'boolean'>): boolean {
  return options.get(optimisation) && (options.isSet(optimisation) || options.get(level) !== 'O0');
}
