// The types that every generated index.d.ts holds, as they are written here. So they import nothing, and use neither the
// DOM's types nor Node's.

export type ElementType = keyof Arrays | 'i1' | 'i2' | 'i4' | 'ui2' | 'ui4' | 'ui8' | `f${4 | 6 | 8}E${string}`;

/** The array that holds each element type. Floats narrower than `f32` are bit patterns, and complex parts are interleaved. */
export type ArrayOf<Type extends ElementType> = Type extends keyof Arrays ? Arrays[Type] : Uint8Array;

interface Arrays {
  i8: Int8Array;
  i16: Int16Array;
  i32: Int32Array;
  i64: BigInt64Array;
  ui16: Uint16Array;
  ui32: Uint32Array;
  ui64: BigUint64Array;
  f16: Uint16Array;
  bf16: Uint16Array;
  f32: Float32Array;
  f64: Float64Array;
  'complex<f32>': Float32Array;
  'complex<f64>': Float64Array;
}

/** A result, in row-major order. It is the caller's own. */
export interface Tensor<Type extends ElementType, Shape extends readonly number[] = readonly number[]> {
  readonly type: Type;
  readonly shape: Shape;
  readonly data: ArrayOf<Type>;
}

/** A tensor in the memory of one model's device, which that model's calls take without a copy. */
export interface DeviceTensor<Type extends ElementType, Shape extends readonly number[] = readonly number[]> {
  readonly type: Type;
  readonly shape: Shape;
  /** Copies it back. */
  read(): Promise<Tensor<Type, Shape>>;
  dispose(): void;
}

export type Scalar<Type extends ElementType> = Type extends 'i1'
  ? boolean | number
  : Type extends 'i64' | 'ui64'
    ? bigint | number
    : number;

/** Elements in row-major order. */
export type Values<Type extends ElementType> =
  ArrayOf<Type> | (Type extends 'ui8' ? Uint8ClampedArray : never) | readonly Scalar<Type>[];

type Nested<Type extends ElementType> = readonly (Values<Type> | Nested<Type>)[];

/** An argument that tells its own shape, as one with several dynamic dims must. */
export type ShapedInput<Type extends ElementType> =
  | { readonly type?: Type; readonly shape: readonly number[]; readonly data: Values<Type> }
  | Nested<Type>
  | DeviceTensor<Type>;

/** An argument whose shape follows from its length. */
export type Input<Type extends ElementType> = Values<Type> | ShapedInput<Type>;

/** An argument that the call overwrites. */
export type MutableInput<Type extends ElementType> =
  | ArrayOf<Type>
  | { readonly type?: Type; readonly shape: readonly number[]; readonly data: ArrayOf<Type> }
  | DeviceTensor<Type>;

export interface Signature {
  readonly inputs: object;
  readonly outputs: object;
}

/** An `AbortSignal`. */
export interface Signal {
  readonly aborted: boolean;
  throwIfAborted(): void;
}

export interface CallOptions<Callee extends Signature, Kept> {
  /** The results that stay on the device. */
  readonly keep?: readonly Kept[];
  /** Arguments on the device whose memory the call may reuse. They can't be used again. */
  readonly donate?: readonly (keyof Callee['inputs'])[];
  /** Stops the call, which then rejects with the signal's reason. */
  readonly signal?: Signal;
}

/** A function's results, where those named `Kept` are on the device. */
export type Results<Callee extends Signature, Kept> = {
  -readonly [Name in keyof Callee['outputs']]: Name extends Kept
    ? OnDevice<Callee['outputs'][Name]>
    : Callee['outputs'][Name];
};

type OnDevice<Result> = Result extends Tensor<infer Type, infer Shape> ? DeviceTensor<Type, Shape> : never;

/** What every model has. Calls run one at a time, in order. */
export interface BaseModel<Functions extends { [Name in keyof Functions]: Signature }> {
  /** The driver that runs it, such as `wasm` or `webgpu`. */
  readonly device: string;
  /** How many threads it got. */
  readonly threads: number;
  /** Why it runs as it does, where that may surprise: on one thread, say. */
  readonly notes: readonly string[];
  /** Calls a function by name. */
  call<Name extends keyof Functions, Kept extends keyof Functions[Name]['outputs'] = never>(
    name: Name,
    inputs: Functions[Name]['inputs'],
    options?: CallOptions<Functions[Name], Kept>,
  ): Promise<Results<Functions[Name], Kept>>;
  /** Copies a tensor to the device, to stay there. */
  upload<Type extends ElementType>(tensor: {
    readonly type: Type;
    readonly shape: readonly number[];
    readonly data: Values<Type>;
  }): Promise<DeviceTensor<Type>>;
  /** Lets the calls already made finish, then ends the model's threads and frees its memory. */
  dispose(): Promise<void>;
}

/** A URL, a path (in Node), bytes or a `Blob`. */
export type FileSource =
  | string
  | { readonly href: string; readonly searchParams: object }
  | Uint8Array
  | ArrayBuffer
  | { readonly size: number; arrayBuffer(): Promise<ArrayBuffer> };

/** Files in the .safetensors or .irpa format: one, several, or some for each scope. */
export type ParameterFiles =
  FileSource | readonly FileSource[] | { readonly [scope: string]: FileSource | readonly FileSource[] };

export interface BaseOptions {
  /** Is told how many bytes have been loaded, from 0 to the total, at about every MiB. */
  readonly onProgress?: (progress: { readonly loaded: number; readonly total: number }) => void;
  /** Stops the loading, which then rejects with the signal's reason. */
  readonly signal?: Signal;
  /** The .weft file, if it is not beside this module or its bundle. */
  readonly weights?: FileSource;
  /** By default one a core, up to 8. In a browser, more than one needs cross-origin isolation. */
  readonly threads?: number;
  /** Whether to run on the calling thread, or else on a worker. By default only a small model does. */
  readonly inline?: boolean;
  /** The device to use, or several to try in order. By default, the best that can run. */
  readonly device?: string | readonly string[];
  /** Drivers to use before those that this module holds. */
  readonly drivers?: readonly { readonly name: string; readonly createDevice: unknown }[];
}
