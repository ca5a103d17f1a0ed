// onnxruntime's JavaScript API, on Weft.
import { Tensor } from 'onnxruntime-common';
import { env } from './env.ts';
import { InferenceSession } from './inference-session.ts';

export type {
  Env,
  ExternalDataFileType,
  OnnxValue,
  OnnxValueDataLocation,
  TensorConstructor,
  TypedTensor,
} from 'onnxruntime-common';
export { env, InferenceSession, Tensor };

/** For `import ort from`. */
export default { env, InferenceSession, Tensor };
