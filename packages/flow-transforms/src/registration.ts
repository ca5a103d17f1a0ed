// What tools can run by name.
import type { Pass, Pipeline } from '@weft/ir-core';
import { hoisting } from './options.ts';
import {
  abiPipeline,
  dispatchCreationPipeline,
  globalOptimizationPipeline,
  legalityPipeline,
  outliningPipeline,
  preprocessingPipeline,
  type TargetSettings,
} from './pipeline.ts';

/** Every pass of this package. */
export function flowPasses(settings: TargetSettings): Pass[] {
  const passes = flowTransformationPipeline(settings).passes(settings.options);
  return [...new Map(passes.map((pass) => [pass.name, pass])).values()];
}

export function flowTransformationPipeline(target: TargetSettings): Pipeline {
  return {
    name: 'iree-flow-transformation-pipeline',
    summary: 'Takes linalg on tensors to a host program of dispatches.',
    options: { 'const-expr-hoisting': hoisting },
    passes(options) {
      const settings = { ...target, options };
      return [
        ...legalityPipeline(),
        ...abiPipeline(),
        ...preprocessingPipeline(settings),
        ...globalOptimizationPipeline(settings),
        ...dispatchCreationPipeline(settings),
        ...outliningPipeline(),
      ];
    },
  };
}
