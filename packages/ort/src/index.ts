// onnxruntime's JavaScript API, on Weft.
export * from './api.ts';

// As a namespace, so that after `import ort from` a program can write `ort.Tensor` for a type too.
export * as default from './api.ts';
