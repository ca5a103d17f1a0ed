export { containsOnnx, onnxToTorch } from './onnx-to-torch.ts';
export { broadcastingOf, strictSymbolicShapes } from './strict-shapes.ts';
export { onnxFormat } from './reader/index.ts';
