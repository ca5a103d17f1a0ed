// The plugin that converts StableHLO to linalg on tensors.
import { stablehloDialects } from '@weft/dialect-stablehlo';
import type { Plugin } from '@weft/ir-core';
import { conversionPasses, inputTypes } from './input-types.ts';
import { inputTransformationPipeline } from './pipeline.ts';

/** Reads StableHLO and CHLO, as JAX exports them, and MHLO. */
export const stablehloPlugin: Plugin = {
  name: 'input_stablehlo',
  activation: 'default',
  dialects: stablehloDialects,
  passes: conversionPasses,
  pipelines: [inputTransformationPipeline],
  inputTypes,
};
