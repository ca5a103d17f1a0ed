import { stablehloDialects } from '@weft/dialect-stablehlo';
import type { Plugin } from '@weft/ir-core';
import { containsStablehlo } from './legality.ts';
import { stablehloToLinalg } from './stablehlo-to-linalg.ts';

/** Reads StableHLO and CHLO, as JAX exports them. */
export const stablehloPlugin: Plugin = {
  name: 'input_stablehlo',
  activation: 'default',
  dialects: stablehloDialects,
  passes: [stablehloToLinalg],
  inputTypes: [{ name: 'stablehlo', detect: containsStablehlo, pipeline: () => [stablehloToLinalg] }],
};
