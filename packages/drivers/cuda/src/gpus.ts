// Lists the GPUs that CUDA has, and matches one with a module's code.

import { handleFrom, textOf } from '@weft/driver-core';
import { messageOf, type CodeVariant } from '@weft/module-format';
import { IncompatibleCodeError } from '@weft/runtime';
import { CudaError, GET_DRIVER, integerFrom, STATUS, type Cuda } from './library.ts';

const COMPUTE_CAPABILITY = { major: 75, minor: 76 };

const NO_GPU =
  'CUDA found no GPU; check that nvidia-smi shows one, that CUDA_VISIBLE_DEVICES does not hide it, and that a container was given it';

export interface Gpu {
  /** A `CUdevice`. */
  readonly device: number;
  readonly description: string;
  /** Its compute capability, as in `sm_86`. */
  readonly architecture: number;
  readonly memoryBytes: number;
}

/** At least one, in CUDA's order, which by default has the fastest first. */
export function listGpus(cuda: Cuda): Gpu[] {
  let gpus: Gpu[] = [];
  try {
    cuda.cuInit(0);
    const length = integerFrom((count) => cuda.cuDeviceGetCount(count));
    gpus = Array.from({ length }, (_, ordinal) => examine(cuda, ordinal));
  } catch (cause) {
    if (!(cause instanceof CudaError)) throw cause;
    const advice =
      cause.status === STATUS.stubLibrary
        ? `take the toolkit's stubs folder off the library path, or ${GET_DRIVER}`
        : "check that nvidia-smi works, and restart the machine if NVIDIA's driver has been updated";
    if (cause.status !== STATUS.noDevice)
      throw new IncompatibleCodeError(`CUDA did not start: ${messageOf(cause)}; ${advice}`, { cause });
  }
  if (gpus.length === 0) throw new IncompatibleCodeError(NO_GPU);
  return gpus;
}

function examine(cuda: Cuda, ordinal: number): Gpu {
  const device = integerFrom((result) => cuda.cuDeviceGet(result, ordinal));
  const attribute = (which: number) => integerFrom((result) => cuda.cuDeviceGetAttribute(result, which, device));
  const architecture = 10 * attribute(COMPUTE_CAPABILITY.major) + attribute(COMPUTE_CAPABILITY.minor);
  const memoryBytes = Number(handleFrom((result) => cuda.cuDeviceTotalMem_v2(result, device)));
  const name = new Uint8Array(256);
  cuda.cuDeviceGetName(name, name.length, device);
  const description = `${textOf(name)} (sm_${architecture}, ${Math.round(memoryBytes / 2 ** 30)} GiB)`;
  return { device, description, architecture, memoryBytes };
}

/** PTX runs on its own architecture and later ones; but with an `f` only within that generation, and with an `a` on no other. */
function has({ architecture }: Gpu, feature: string): boolean {
  const [, digits, suffix] = /^sm_(\d+)([af]?)$/.exec(feature) ?? [];
  const least = Number(digits);
  const most = suffix === 'a' ? least : suffix === 'f' ? least - (least % 10) + 9 : Infinity;
  return architecture >= least && architecture <= most;
}

/** The first GPU that can run any of the code, unless `ordinal` names one, and the best code for it. */
export function chooseGpu(gpus: readonly Gpu[], code: readonly CodeVariant[], ordinal?: number): [Gpu, CodeVariant] {
  const candidates = gpus.filter((_, at) => ordinal === undefined || at === ordinal);
  for (const gpu of candidates) {
    const variant = code.find(({ features }) => features.every((feature) => has(gpu, feature)));
    if (variant) return [gpu, variant];
  }
  const built = code.map(({ features }) => features.join(' and ')).join(' or ');
  const found = candidates.map(({ description }) => description).join(' or ');
  throw new IncompatibleCodeError(
    `the CUDA code is for ${built}, which does not run on ${found}; ` +
      `compile it again with --iree-cuda-target=sm_${candidates[0].architecture}`,
  );
}
