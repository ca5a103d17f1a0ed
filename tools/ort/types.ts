// Types that programs written for onnxruntime name. tsc is the test: nothing runs this.
import ort from '@weft/ort';
import type { InferenceSession, InferenceSessionFactory, TensorFromGpuBufferOptions } from '@weft/ort';
import type * as Theirs from 'onnxruntime-web';

export const factory: InferenceSessionFactory = ort.InferenceSession;
export const provider: InferenceSession.DmlExecutionProviderOption = { name: 'dml' };
export const onGpu: TensorFromGpuBufferOptions<'int32'> = { dims: [1], dataType: 'int32' };
export const tensor: ort.Tensor = new ort.Tensor('float32', [1]);
export const ours = (session: Theirs.InferenceSession): ort.InferenceSession => session;
export const theirs = (session: ort.InferenceSession): Theirs.InferenceSession => session;
