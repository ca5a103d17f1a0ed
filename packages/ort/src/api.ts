// What the package exports, both by name and as its default.
export type * from 'onnxruntime-common';
export { Tensor } from 'onnxruntime-common';
export { env } from './env.ts';
export { InferenceSession } from './inference-session.ts';
