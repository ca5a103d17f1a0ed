// The whole of input conversion for StableHLO, as a pipeline that can be run by name.
import { inputConversionPipeline, typeConversionOptions } from '@weft/input-conversion';
import type { Pass, Pipeline } from '@weft/ir-core';
import { conversionPasses } from './input-types.ts';

/** Which of the passes for other dialects are needed depends on the module. */
const convertInput: Pass = {
  name: 'weft-stablehlo-input-conversion',
  summary: 'Runs the passes that take this StableHLO module to linalg on tensors',
  isModuleWide: true,
  options: Object.values(typeConversionOptions),
  run(module, context) {
    const type = { name: 'stablehlo', pipeline: () => conversionPasses };
    return context.run(inputConversionPipeline(module, type.name, [type], context.options));
  },
};

export const inputTransformationPipeline: Pipeline = {
  name: 'iree-stablehlo-input-transformation-pipeline',
  summary: 'Converts StableHLO and CHLO to linalg on tensors, and then the element types that its options name',
  options: typeConversionOptions,
  passes: () => [convertInput],
};
