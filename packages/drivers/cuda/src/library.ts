// The part of the CUDA driver API that Weft calls. Every symbol is in CUDA 11.4, and keeps its meaning in later versions.

import { loadForGood, loadKoffi } from '@weft/driver-core';
import { messageOf, WeftError } from '@weft/module-format';
import { IncompatibleCodeError } from '@weft/runtime';
import type { LibraryHandle } from 'koffi';

/** A context, module, function, stream, event or graph; or an address, on the GPU or the host. */
export type Handle = bigint;

/** As cuda.h has them, with `void *` for a handle or a result, and `uint64_t` for a `CUdeviceptr`. Each returns a `CUresult`. */
const PARAMETERS = {
  cuInit: 'unsigned int',
  cuDriverGetVersion: 'void *',
  cuDeviceGetCount: 'void *',
  cuDeviceGet: 'void *, int',
  cuDeviceGetName: 'void *, int, int',
  cuDeviceGetAttribute: 'void *, int, int',
  cuDeviceTotalMem_v2: 'void *, int',
  cuDevicePrimaryCtxRetain: 'void *, int',
  cuDevicePrimaryCtxRelease_v2: 'int',
  cuCtxPushCurrent_v2: 'void *',
  cuCtxPopCurrent_v2: 'void *',
  cuModuleLoadDataEx: 'void *, const void *, unsigned int, void *, void *',
  cuModuleGetFunction: 'void *, void *, const char *',
  cuModuleUnload: 'void *',
  cuMemAlloc_v2: 'void *, size_t',
  cuMemFree_v2: 'uint64_t',
  cuMemAllocHost_v2: 'void *, size_t',
  cuMemFreeHost: 'void *',
  cuMemcpyHtoDAsync_v2: 'uint64_t, const void *, size_t, void *',
  cuMemcpyDtoHAsync_v2: 'void *, uint64_t, size_t, void *',
  cuMemcpyDtoDAsync_v2: 'uint64_t, uint64_t, size_t, void *',
  cuMemsetD8Async: 'uint64_t, unsigned char, size_t, void *',
  cuLaunchKernel: `void *, ${'unsigned int, '.repeat(7)}void *, void *, void *`,
  cuStreamCreate: 'void *, unsigned int',
  cuStreamSynchronize: 'void *',
  cuStreamDestroy_v2: 'void *',
  cuStreamBeginCapture_v2: 'void *, int',
  cuStreamEndCapture: 'void *, void *',
  cuGraphInstantiateWithFlags: 'void *, void *, uint64_t',
  cuGraphLaunch: 'void *, void *',
  cuGraphDestroy: 'void *',
  cuGraphExecDestroy: 'void *',
  cuEventCreate: 'void *, unsigned int',
  cuEventRecord: 'void *, void *',
  cuEventQuery: 'void *',
  cuEventElapsedTime: 'void *, void *, void *',
  cuEventDestroy_v2: 'void *',
};

type Argument = number | Handle | string | ArrayBufferView | null;

/** Each throws a `CudaError` if it fails, and otherwise gives `success` or `notReady`. */
export type Cuda = Readonly<Record<keyof typeof PARAMETERS, (...values: Argument[]) => number>>;

/** The values of `CUresult` that are told apart. */
export const STATUS = { success: 0, outOfMemory: 2, stubLibrary: 34, noDevice: 100, newerPtx: 222, notReady: 600 };

export class CudaError extends WeftError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const GET_DRIVER =
  "install NVIDIA's driver, version 470 or newer, from your system's packages or nvidia.com/drivers";

const opened = new Map<string, Cuda>();

export function openCuda(library?: string): Cuda {
  const koffi = loadKoffi('CUDA');
  const name = library ?? (process.platform === 'win32' ? 'nvcuda.dll' : 'libcuda.so.1');
  let cuda = opened.get(name);
  if (cuda) return cuda;
  let handle: LibraryHandle | undefined;
  try {
    cuda = bind((handle = loadForGood(koffi, name)));
  } catch (cause) {
    const fault = handle ? 'is older than CUDA 11.4, or is not CUDA' : 'did not load';
    const reason = messageOf(cause).replace('Failed to load shared library: ', '');
    throw new IncompatibleCodeError(`${name} ${fault} (${reason}); ${GET_DRIVER}`, { cause });
  }
  opened.set(name, cuda);
  return cuda;
}

function bind(handle: LibraryHandle): Cuda {
  const describers = ['Name', 'String'].map((kind) => handle.func(`int cuGetError${kind}(int, _Out_ const char **)`));
  const describe = (status: number): string => {
    const [name, meaning] = describers.map((describer) => {
      const text: (string | null)[] = [null];
      describer(status, text);
      return text[0];
    });
    return name ? `${name} (${meaning})` : `error ${status}`;
  };
  const functions = Object.entries(PARAMETERS).map(([name, parameters]) => {
    const call = handle.func(`int ${name}(${parameters})`);
    const checked = (...values: Argument[]): number => {
      const status: number = call(...values);
      if (status === STATUS.success || status === STATUS.notReady) return status;
      throw new CudaError(status, `${name.replace('_v2', '')} gave ${describe(status)}`);
    };
    return [name, checked];
  });
  return Object.fromEntries(functions);
}

/** The `int` that a call writes through the pointer that it is given. */
export function integerFrom(call: (result: Int32Array) => void): number {
  const result = new Int32Array(1);
  call(result);
  return result[0];
}

/** The bytes stay there for as long as the buffer is referred to. */
export function addressOf(buffer: ArrayBuffer): Handle {
  return loadKoffi('CUDA').address(buffer);
}
