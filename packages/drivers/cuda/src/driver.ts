// The driver for the cuda target: finds a GPU, and loads a model's kernels on it.

import { decodeGpuCode, WeftError } from '@weft/module-format';
import { IncompatibleCodeError, Rank, type Driver } from '@weft/runtime';
import { Context } from './context.ts';
import { CudaDevice } from './device.ts';
import { chooseGpu, listGpus } from './gpus.ts';
import { loadKernels } from './kernels.ts';
import { CudaError, openCuda } from './library.ts';

/** The options of `createCudaDriver`. */
export interface CudaOptions {
  /** The name or path of the CUDA driver's library. By default `libcuda.so.1`, or on Windows `nvcuda.dll`. */
  readonly library?: string;
}

/** A driver to pass in the `drivers` option of `load`. It opens CUDA's library when it is first used. */
export function createCudaDriver({ library }: CudaOptions = {}): Driver {
  return {
    name: 'cuda',
    rank: Rank.cuda,
    listDevices: () => listGpus(openCuda(library)).map(({ description }) => ({ description })),
    async createDevice({ code, kernels }, { ordinal }) {
      if (code.length === 0) throw new WeftError('the module is damaged: cuda has no code');
      const cuda = openCuda(library);
      const [gpu, { bytes }] = chooseGpu(listGpus(cuda), code, ordinal);
      const decoded = decodeGpuCode(bytes, kernels.length);
      let context: Context | undefined;
      try {
        context = new Context(cuda, gpu);
        return new CudaDevice(context, await loadKernels(context, decoded));
      } catch (cause) {
        context?.dispose();
        // The GPU may be full, or taken, or its JIT may refuse the code. The module's next target may do better.
        if (!(cause instanceof CudaError)) throw cause;
        throw new IncompatibleCodeError(`cannot load the kernels on ${gpu.description}: ${cause.message}`, { cause });
      }
    },
  };
}

/** Runs on the system's CUDA driver. */
export const cudaDriver: Driver = /* @__PURE__ */ createCudaDriver();
