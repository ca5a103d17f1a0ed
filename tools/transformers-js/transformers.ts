// The part of transformers.js that the contestants use. It is installed only in their projects, so its own types are not here.

export interface Tensor {
  readonly dims: readonly number[];
  readonly data: ArrayLike<number | bigint>;
}

export type Pipeline = <Output>(input: unknown, options?: object) => Promise<Output>;

export interface Transformers {
  readonly env: {
    allowLocalModels: boolean;
    allowRemoteModels: boolean;
    localModelPath: string;
    useBrowserCache: boolean;
    useWasmCache: boolean;
    readonly backends: { readonly onnx: { readonly wasm?: { numThreads?: number; wasmPaths?: unknown } } };
  };
  readonly RawImage: new (data: Uint8ClampedArray, width: number, height: number, channels: number) => object;
  readonly Tensor: new (type: string, data: Float32Array | bigint[], dims: number[]) => Tensor;
  pipeline(task: string, model: string | undefined, options: object): Promise<Pipeline>;
  interpolate_4d(x: Tensor, options: { size: number[]; mode: string }): Promise<Tensor>;
  matmul(a: Tensor, b: Tensor): Promise<Tensor>;
  rfft(x: Tensor, axis: Tensor): Promise<Tensor>;
  slice(x: Tensor, starts: number[], ends: number[], axes: number[], steps?: number[]): Promise<Tensor>;
  topk(x: Tensor, count: number): Promise<[Tensor, Tensor]>;
}
