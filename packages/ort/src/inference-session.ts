// `InferenceSession` as callers see it: a factory, a type and a namespace of types, each as onnxruntime declares it.
import type { InferenceSession as Theirs, InferenceSessionFactory } from 'onnxruntime-common';
import { Session } from './session.ts';

/** How a session runs. */
export interface SessionDetails {
  /** Weft's name for it: `wasm`, `llvm-cpu`, `webgpu`, `cuda` or `vulkan-spirv`. */
  readonly target: string;
  readonly threads: number;
  /** Whether its module came from the cache. */
  readonly wasCached: boolean;
  /** Why it runs as it does, where that may surprise. */
  readonly notes: readonly string[];
}

/** A model that is ready to run, and the factory that makes one. */
export interface InferenceSession extends Theirs {
  /** Undefined until the model has been compiled, which for some is at their first run. */
  readonly weft?: SessionDetails;
}

export interface SessionFactory extends InferenceSessionFactory {
  create(
    model: string | URL | Blob | Uint8Array | ArrayBufferLike,
    options?: Theirs.SessionOptions,
  ): Promise<InferenceSession>;
  create(
    buffer: ArrayBufferLike,
    byteOffset: number,
    byteLength?: number,
    options?: Theirs.SessionOptions,
  ): Promise<InferenceSession>;
}

export const InferenceSession: SessionFactory = Session;

// eslint-disable-next-line @typescript-eslint/no-namespace -- Callers write `InferenceSession.SessionOptions`.
export declare namespace InferenceSession {
  type OnnxValueMapType = Theirs.OnnxValueMapType;
  type NullableOnnxValueMapType = Theirs.NullableOnnxValueMapType;
  type FeedsType = Theirs.FeedsType;
  type FetchesType = Theirs.FetchesType;
  type ReturnType = Theirs.ReturnType;
  type SessionOptions = Theirs.SessionOptions;
  type RunOptions = Theirs.RunOptions;
  type ExecutionProviderOptionMap = Theirs.ExecutionProviderOptionMap;
  type ExecutionProviderName = Theirs.ExecutionProviderName;
  type ExecutionProviderConfig = Theirs.ExecutionProviderConfig;
  type ExecutionProviderOption = Theirs.ExecutionProviderOption;
  type CpuExecutionProviderOption = Theirs.CpuExecutionProviderOption;
  type CudaExecutionProviderOption = Theirs.CudaExecutionProviderOption;
  type WebAssemblyExecutionProviderOption = Theirs.WebAssemblyExecutionProviderOption;
  type WebGpuExecutionProviderOption = Theirs.WebGpuExecutionProviderOption;
  type XnnpackExecutionProviderOption = Theirs.XnnpackExecutionProviderOption;
  type CoreMLExecutionProviderOption = Theirs.CoreMLExecutionProviderOption;
  type DmlExecutionProviderOption = Theirs.DmlExecutionProviderOption;
  type NnapiExecutionProviderOption = Theirs.NnapiExecutionProviderOption;
  type QnnExecutionProviderOption = Theirs.QnnExecutionProviderOption;
  type TensorRtExecutionProviderOption = Theirs.TensorRtExecutionProviderOption;
  type WebGLExecutionProviderOption = Theirs.WebGLExecutionProviderOption;
  type WebNNExecutionProviderOption = Theirs.WebNNExecutionProviderOption;
  type WebNNExecutionProviderName = Theirs.WebNNExecutionProviderName;
  type WebNNContextOptions = Theirs.WebNNContextOptions;
  type WebNNOptionsWithMLContext = Theirs.WebNNOptionsWithMLContext;
  type WebNNOptionsWithoutMLContext = Theirs.WebNNOptionsWithoutMLContext;
  type WebNNOptionsWebGpu = Theirs.WebNNOptionsWebGpu;
  type ValueMetadataBase = Theirs.ValueMetadataBase;
  type ValueMetadata = Theirs.ValueMetadata;
  type TensorValueMetadata = Theirs.TensorValueMetadata;
  type NonTensorValueMetadata = Theirs.NonTensorValueMetadata;
}
