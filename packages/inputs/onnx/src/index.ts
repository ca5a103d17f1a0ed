export { containsOnnx, onnxToTorch } from './onnx-to-torch.ts';
export { broadcastingOf, strictSymbolicShapes } from './strict-shapes.ts';
export { shapeOptions } from './input-shapes.ts';
export { inferOnnxTypes } from './inferred-types.ts';
export type { OnnxDescription, OnnxValueDescription } from './reader/description.ts';
export { describeOnnx, onnxFormat } from './reader/index.ts';
export { onnxOperators, type OnnxOperator } from './registry.ts';
