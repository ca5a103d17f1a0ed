// How a target is compiled for and run: with which plugins, on which driver.
import { createSession, listDevices, nativeDriver, builtInDrivers, requireDriverFor, type Session } from '@weft/api';
import { EMULATED_TRIPLE, emulatingDriver } from '@weft/driver-native/testing';
import { plainValidatingDriver, validatingDriver, vulkanObstacle } from '@weft/driver-vulkan/testing';
import { plainDriver } from '@weft/driver-webgpu/testing';
import { WeftError } from '@weft/module-format';
import type { Driver } from '@weft/runtime';
import { cudaOnCpuDriver, cudaOnCpuTarget } from '@weft/target-cuda/testing';

export interface Setup {
  readonly target: string;
  readonly compilerFlags: readonly string[];
  /** Whether native code is for AArch64, and runs under qemu. */
  readonly usesQemu?: boolean;
  /** Whether CUDA source is built for the CPU, and runs there. */
  readonly emulatesCuda?: boolean;
  /** Whether WebGPU is held to its default limits with no optional feature, and Vulkan to none but float64. */
  readonly isPlain?: boolean;
}

export const PLAIN_HELP = 'for webgpu: the default limits, and no optional feature; for vulkan-spirv: none but float64';
export const EMULATE_HELP = 'for cuda: build the CUDA source for the CPU, and run it there';

/** The session has a target called `cuda` already. */
const ON_CPU = 'cuda-on-cpu';

export function sessionFor({ target, compilerFlags, usesQemu, emulatesCuda }: Setup): Session {
  const isOnCpu = target === 'cuda' && emulatesCuda;
  const flags = [
    `--iree-hal-target-backends=${isOnCpu ? ON_CPU : target}`,
    ...(usesQemu ? [`--iree-llvmcpu-target-triple=${EMULATED_TRIPLE}`] : []),
    ...compilerFlags,
  ];
  return createSession(flags, isOnCpu ? [{ name: ON_CPU, targets: [{ ...cudaOnCpuTarget, name: ON_CPU }] }] : []);
}

/** Any message from Vulkan's validation layer fails a call. */
export function driversFor({ usesQemu, emulatesCuda, isPlain }: Setup): Driver[] {
  return [
    usesQemu ? emulatingDriver : nativeDriver,
    ...(isPlain ? [plainDriver, plainValidatingDriver] : [validatingDriver]),
    ...(emulatesCuda ? [cudaOnCpuDriver] : []),
  ];
}

/** Whether its results might depend on a thread count. */
export function hasThreads(setup: Setup): boolean {
  return setup.target !== 'vmvx' && !sessionFor(setup).chosenTargets[0].device;
}

/** Throws if nothing could run, which is better said once than by every case. */
export async function prepare(setup: Setup): Promise<void> {
  requireDriverFor(sessionFor(setup));
  const obstacle = setup.target === 'vulkan-spirv' ? vulkanObstacle() : undefined;
  if (obstacle) throw new WeftError(obstacle);
  if (setup.target !== 'cuda' || setup.emulatesCuda) return;
  const { unavailable } = await listDevices(builtInDrivers.filter(({ name }) => name === 'cuda'));
  for (const { reason } of unavailable)
    throw new WeftError(`${reason}\nnote: --emulate runs the CUDA source on the CPU`);
}
