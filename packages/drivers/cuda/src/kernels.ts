// Has the driver's JIT compile a module's PTX, and finds the kernels in it.

import { handleFrom, textOf } from '@weft/driver-core';
import { WeftError, type GpuCode, type GpuEntry } from '@weft/module-format';
import { IncompatibleCodeError } from '@weft/runtime';
import type { Context } from './context.ts';
import { addressOf, CudaError, integerFrom, STATUS, type Handle } from './library.ts';
import { withLeastVersion } from './ptx-version.ts';

/** `CU_JIT_ERROR_LOG_BUFFER`, and its size. */
const LOG_OPTIONS = [5, 6];
const LOG_BYTES = 2048;

export interface Kernel extends GpuEntry {
  readonly function: Handle;
}

export async function loadKernels(context: Context, { kernels, images }: GpuCode): Promise<Kernel[]> {
  const modules: Handle[] = [];
  for (const image of images) {
    modules.push(context.use(() => loadImage(context, new TextDecoder().decode(image))));
    // The JIT needs the context's thread, so the event loop gets a turn between images.
    await new Promise(setImmediate);
  }
  return kernels.map((builds) => {
    const entry = builds.find(({ features }) => features.length === 0);
    if (!entry) throw new WeftError(`the module is damaged: a CUDA kernel needs ${builds[0].features.join(', ')}`);
    const find = (result: BigUint64Array) =>
      context.cuda.cuModuleGetFunction(result, modules[entry.image], entry.entryPoint);
    return { ...entry, function: context.use(() => handleFrom(find)) };
  });
}

function loadImage(context: Context, ptx: string): Handle {
  try {
    return compile(context, ptx);
  } catch (error) {
    if (!(error instanceof CudaError) || error.status !== STATUS.newerPtx) throw error;
    const relabelled = withLeastVersion(ptx);
    if (relabelled === undefined) throw tooNew(context, error);
    try {
      return compile(context, relabelled);
    } catch (again) {
      throw again instanceof CudaError && again.status !== STATUS.outOfMemory ? tooNew(context, again) : again;
    }
  }
}

function compile(context: Context, ptx: string): Handle {
  const [{ cuda }, log] = [context, new ArrayBuffer(LOG_BYTES)];
  const [options, values] = [Int32Array.from(LOG_OPTIONS), BigUint64Array.of(addressOf(log), BigInt(LOG_BYTES))];
  const text = new TextEncoder().encode(`${ptx}\0`);
  try {
    const load = (module: BigUint64Array) => cuda.cuModuleLoadDataEx(module, text, options.length, options, values);
    return context.hold(load, cuda.cuModuleUnload).handle;
  } catch (error) {
    const printed = textOf(new Uint8Array(log)).trim();
    if (!(error instanceof CudaError) || printed === '') throw error;
    throw new CudaError(error.status, `${error.message}:\n${printed.replace(/^/gm, '  ')}`);
  }
}

function tooNew({ cuda }: Context, cause: CudaError): IncompatibleCodeError {
  const number = integerFrom((result) => cuda.cuDriverGetVersion(result));
  const version = `${Math.floor(number / 1000)}.${(number % 1000) / 10}`;
  return new IncompatibleCodeError(
    `the module's PTX is too new for NVIDIA's driver, which is for CUDA ${version}; update the driver, ` +
      `or compile again with the NVRTC or nvcc of CUDA ${version} or older. ${cause.message}`,
    { cause },
  );
}
