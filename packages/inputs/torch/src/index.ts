import { torchDialects } from '@weft/dialect-torch';
import { inputConversionPipeline } from '@weft/input-conversion';
import { containsOnnx, onnxFormat, onnxToTorch, shapeOptions, strictSymbolicShapes } from '@weft/input-onnx';
import { defineOption, type InputType, type Options, type Pass, type Pipeline, type Plugin } from '@weft/ir-core';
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

const inputTypes: readonly InputType[] = [
  {
    name: 'onnx',
    detect: containsOnnx,
    ownOptions: shapeOptions,
    pipeline: (options) => [onnxToTorch, ...torchPipeline(options)],
  },
  { name: 'torch', detect: (module) => !containsOnnx(module) && containsTorch(module), pipeline: torchPipeline },
  { name: 'tm_tensor', detect: containsTmTensor, accompanies: ['torch'], pipeline: () => [tmTensorToLinalgExt] },
];

const convertTorchInput: Pass = {
  name: 'weft-convert-torch-input',
  summary: 'Converts torch, ONNX and tm_tensor input, with the passes that the module needs.',
  isModuleWide: true,
  run: (module, { options, run }) => run(inputConversionPipeline(module, 'auto', inputTypes, options)),
};

const torchToIree: Pipeline = {
  name: 'torch-to-iree',
  summary: 'Converts the torch dialect to linalg on tensors, ready for the flow pipeline.',
  options: { decompose, 'strict-symbolic-shapes': strictSymbolicShapes },
  passes: () => [convertTorchInput],
};

/** Reads the torch dialect, as torch-mlir and iree-turbine export it, and ONNX. */
export const torchPlugin: Plugin = {
  name: 'input_torch',
  activation: 'default',
  dialects: torchDialects,
  passes: [convertTorchInput, onnxToTorch, decomposeComplexOps, torchToLinalg, tmTensorToLinalgExt],
  pipelines: [torchToIree],
  options: [decompose],
  sourceFormats: [onnxFormat],
  inputTypes,
};
