// Tensors whose location is `gpu-buffer`. A result stays in its model's memory, so that feeding it back copies nothing. It
// moves to a GPUBuffer of its own when someone asks for that buffer, or its session is released.
import type { DeviceTensor, Model } from '@weft/runtime';
import { Tensor } from 'onnxruntime-common';
import { byteLengthOf, bytesFromWeft, tensorOf } from './host-tensors.ts';

const [MAP_READ, COPY_SOURCE, COPY_TARGET, STORAGE] = [0x1, 0x4, 0x8, 0x80];

/** onnxruntime's own buffers are multiples of this, and callers' shaders may read them by the vector. */
const ALIGNMENT = 16;

const GPU_TYPES: readonly Tensor.Type[] = ['float32', 'float16', 'int32', 'int64', 'uint32', 'uint8', 'bool'];

export function mayLieOnGpu(type: Tensor.Type): boolean {
  return GPU_TYPES.includes(type);
}

const roundUp = (size: number, multiple: number): number => Math.ceil(size / multiple) * multiple;

/** Where the data of a tensor on the GPU is. */
export interface GpuData {
  /** The caller's own buffers don't say. */
  readonly gpu?: GPUDevice;
  readonly resident?: { readonly model: Model; readonly tensor: DeviceTensor };
  buffer(): GPUBuffer;
}

/** A result's data, which is in at most one of the two places. */
class Storage implements GpuData {
  #buffer: GPUBuffer | undefined;
  /** Its tensor, and the runs that have yet to read it. */
  #holders = 1;

  constructor(
    readonly gpu: GPUDevice,
    readonly size: number,
    public resident?: GpuData['resident'],
  ) {}

  buffer(): GPUBuffer {
    // After `getData(true)` a tensor still offers its buffer.
    if (this.#holders === 0) throw new Error("the tensor's GPUBuffer has been released");
    const size = roundUp(Math.max(this.size, 1), ALIGNMENT);
    this.#buffer ??= this.gpu.createBuffer({ size, usage: STORAGE | COPY_SOURCE | COPY_TARGET });
    this.resident?.tensor.copyTo(this.#buffer);
    this.#leaveModel();
    return this.#buffer;
  }

  hold(): void {
    this.#holders++;
  }

  letGo(): void {
    if (--this.#holders > 0) return;
    this.#leaveModel();
    this.#buffer?.destroy();
  }

  #leaveModel(): void {
    this.resident?.tensor.dispose();
    this.resident = undefined;
  }
}

const storages = new WeakMap<Tensor, Storage>();

function tensorOn(storage: Storage, type: Tensor.Type, dims: readonly number[]): Tensor {
  const download = async () => {
    const { gpu, resident, size } = storage;
    const bytes = resident
      ? bytesFromWeft(type, await resident.tensor.read())
      : await readBuffer(gpu, storage.buffer(), size);
    return tensorOf(type, dims, bytes).data;
  };
  const options = { dataType: type, dims: [...dims], download, dispose: () => storage.letGo() };
  // The class's own getter then only says whether the tensor still has a buffer.
  const tensor: Tensor = Tensor.fromGpuBuffer(
    storage as unknown as GPUBuffer,
    options as Parameters<typeof Tensor.fromGpuBuffer>[1],
  );
  Object.defineProperty(tensor, 'gpuBuffer', {
    get: () => Reflect.get(Tensor.prototype, 'gpuBuffer', tensor).buffer(),
  });
  storages.set(tensor, storage);
  return tensor;
}

/** The results that lie in the memory of a session's models. */
export class KeptResults {
  readonly #all = new Set<WeakRef<Storage>>();
  #pruneAt = 0;

  add(gpu: GPUDevice, model: Model, tensor: DeviceTensor, type: Tensor.Type): Tensor {
    if (this.#all.size >= this.#pruneAt) {
      for (const each of this.#all) if (!each.deref()?.resident) this.#all.delete(each);
      this.#pruneAt = 2 * this.#all.size + 64;
    }
    const storage = new Storage(gpu, byteLengthOf(type, tensor.shape), { model, tensor });
    this.#all.add(new WeakRef(storage));
    return tensorOn(storage, type, tensor.shape);
  }

  /** Lets them outlive the models. */
  moveOut(): void {
    for (const each of this.#all) if (each.deref()?.resident) each.deref()?.buffer();
    this.#all.clear();
  }
}

export function gpuDataOf(tensor: Tensor): GpuData {
  const storage = storages.get(tensor);
  if (storage) return storage;
  const buffer = tensor.gpuBuffer;
  return { buffer: () => buffer };
}

/** Keeps the data of those that are results on the GPU, even if they are disposed, until the returned function is called. */
export function holdResults(tensors: readonly Tensor[]): () => void {
  const held = tensors.flatMap((tensor) => (tensor.location === 'gpu-buffer' && storages.get(tensor)) || []);
  for (const storage of held) storage.hold();
  return () => held.forEach((storage) => storage.letGo());
}

/** For the result of a model that fell back on the CPU. */
export function copiedToGpu(gpu: GPUDevice, type: Tensor.Type, dims: readonly number[], bytes: Uint8Array): Tensor {
  const storage = new Storage(gpu, bytes.length);
  writeWords(gpu, storage.buffer(), bytes);
  return tensorOn(storage, type, dims);
}

function writeWords(gpu: GPUDevice, buffer: GPUBuffer, bytes: Uint8Array): void {
  const words = new Uint8Array(roundUp(bytes.length, 4));
  words.set(bytes);
  gpu.queue.writeBuffer(buffer, 0, words);
}

/** Runs `action`, and throws what WebGPU finds wrong with it. It would otherwise do nothing, in silence. */
export async function validated(gpu: GPUDevice, action: () => void): Promise<void> {
  let error: Promise<GPUError | null>;
  gpu.pushErrorScope('validation');
  try {
    action();
  } finally {
    error = gpu.popErrorScope();
  }
  const { message } = (await error) ?? {};
  if (message !== undefined) throw new Error(`the GPU refused to copy a tensor: ${message.trim()}`);
}

export function writeBuffer(gpu: GPUDevice, buffer: GPUBuffer, bytes: Uint8Array): Promise<void> {
  return validated(gpu, () => writeWords(gpu, buffer, bytes));
}

export async function readBuffer(gpu: GPUDevice, buffer: GPUBuffer, size: number): Promise<Uint8Array> {
  if (size === 0) return new Uint8Array();
  const staging = gpu.createBuffer({ size: roundUp(size, 4), usage: MAP_READ | COPY_TARGET });
  try {
    await validated(gpu, () => {
      const encoder = gpu.createCommandEncoder();
      encoder.copyBufferToBuffer(buffer, 0, staging, 0, staging.size);
      gpu.queue.submit([encoder.finish()]);
    });
    await staging.mapAsync(MAP_READ);
    return new Uint8Array(staging.getMappedRange().slice(0, size));
  } finally {
    staging.destroy();
  }
}
