import { highLevelDialect } from '@weft/dialect-linalg';
import { mlProgramDialect } from '@weft/dialect-standard';
import { torchDialects } from '@weft/dialect-torch';
import { containsOnnx, onnxFormat, onnxToTorch, shapeOptions } from '@weft/input-onnx';
import { defineOption, type Options, type Pass, type Plugin } from '@weft/ir-core';
import { decomposeComplexOps } from './decompose-complex-ops.ts';
import { containsTmTensor, tmTensorToLinalgExt } from './tm-tensor-to-linalg-ext.ts';
import { containsTorch, torchToLinalg } from './torch-to-linalg.ts';

const decompose = defineOption({
  name: 'iree-torch-decompose-complex-ops',
  kind: 'boolean',
  default: true,
  help: 'Rewrite composite torch ops into simpler ones before converting them. The results are the same without.',
});

function torchPipeline(options: Options): Pass[] {
  return [...(options.get(decompose) ? [decomposeComplexOps] : []), torchToLinalg];
}

/** Reads the torch dialect, as torch-mlir and iree-turbine export it, and ONNX. */
export const torchPlugin: Plugin = {
  name: 'input_torch',
  activation: 'default',
  dialects: [...torchDialects, mlProgramDialect, highLevelDialect],
  passes: [onnxToTorch, decomposeComplexOps, torchToLinalg, tmTensorToLinalgExt],
  options: [decompose],
  sourceFormats: [onnxFormat],
  inputTypes: [
    {
      name: 'onnx',
      detect: containsOnnx,
      ownOptions: shapeOptions,
      pipeline: (options) => [onnxToTorch, ...torchPipeline(options)],
    },
    { name: 'torch', detect: (module) => !containsOnnx(module) && containsTorch(module), pipeline: torchPipeline },
    { name: 'tm_tensor', detect: containsTmTensor, accompanies: ['torch'], pipeline: () => [tmTensorToLinalgExt] },
  ],
};
