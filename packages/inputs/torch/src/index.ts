import { torchDialects } from '@weft/dialect-torch';
import { containsOnnx, onnxFormat, onnxToTorch } from '@weft/input-onnx';
import type { Plugin } from '@weft/ir-core';
import { containsTorch, torchToLinalg } from './torch-to-linalg.ts';

/** Reads the torch dialect, as torch-mlir and iree-turbine export it, and ONNX. */
export const torchPlugin: Plugin = {
  name: 'input_torch',
  activation: 'default',
  dialects: torchDialects,
  passes: [onnxToTorch, torchToLinalg],
  sourceFormats: [onnxFormat],
  inputTypes: [
    { name: 'onnx', detect: containsOnnx, pipeline: () => [onnxToTorch, torchToLinalg] },
    {
      name: 'torch',
      detect: (module) => !containsOnnx(module) && containsTorch(module),
      pipeline: () => [torchToLinalg],
    },
  ],
};
