// What tools can run by name.
import type { Pass, Pipeline } from '@weft/ir-core';
import type { RepeatingPass } from './globals/fixed-point.ts';
import { verifyAbi } from './input/verify-abi.ts';
import { evaluation, hoisting } from './options.ts';
import { flowPipeline, type TargetSettings } from './pipeline.ts';

/** Every pass of the pipeline, once, whatever the flags say. */
export function flowPasses(settings: TargetSettings): Pass[] {
  const listed = Object.values(flowPipeline(settings, (_, ...passes) => passes)).flat();
  const all = listed.flatMap((pass: Pass & Partial<RepeatingPass>) => [pass, ...(pass.repeats ?? [])]);
  // The fixed point that is run by name must follow the flags.
  const chosen = Object.values(flowPipeline(settings)).flat();
  return [...new Map([verifyAbi, ...all, ...chosen].map((pass) => [pass.name, pass])).values()];
}

/** The whole flow pipeline for one target, to be run by name. */
export function flowTransformationPipeline(target: TargetSettings): Pipeline {
  return {
    name: 'iree-flow-transformation-pipeline',
    summary: 'Takes linalg on tensors to a host program of dispatches.',
    options: { 'const-expr-hoisting': hoisting, 'const-eval': evaluation },
    passes: (options) => Object.values(flowPipeline({ ...target, options })).flat(),
  };
}
