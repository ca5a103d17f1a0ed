// Runs programs through the cuda driver, on a stand-in for libcuda that each test has to itself.
import { decodeGpuCode, encodeGpuCode } from '@weft/module-format';
import type { Driver } from '@weft/runtime';
import { cudaOnCpuTarget, openStandIn, type StandIn, type StandInSettings } from '@weft/target-cuda/testing';
import { expect, onTestFinished } from 'vitest';
import { createSession, load, type LoadOptions, type Model } from '../src/index.ts';
import { spelt } from './stablehlo-programs.ts';

export const SQUARES = `func.func @main(%x: <?xi32>) -> <?xi32> {
  %y = hlo.multiply %x, %x : <?xi32>
  return %y : <?xi32>
}`;

/** For `cuda`, and then `wasm`. */
export function build(source: string): Promise<Uint8Array> {
  const plugin = { name: 'on-cpu', targets: [{ ...cudaOnCpuTarget, name: 'on-cpu' }] };
  return createSession(['--iree-hal-target-backends=on-cpu,wasm'], [plugin]).compile(spelt(source));
}

/** The test fails if it is misused. */
export async function watch(settings?: StandInSettings): Promise<StandIn> {
  const cuda = await openStandIn(settings);
  onTestFinished(() => expect(cuda.misuse()).toBe(''));
  return cuda;
}

export async function loadOn(driver: Driver, module: Uint8Array, options: LoadOptions = {}): Promise<Model> {
  const model = await load(module, { device: 'cuda', drivers: [driver], poison: true, ...options });
  onTestFinished(() => model.dispose());
  return model;
}

/** The driver, as if modules had been built for other `features`, or with other text in their images. */
export function withCode(driver: Driver, features: string[], edit = (image: string) => image): Driver {
  return {
    ...driver,
    createDevice(program, request) {
      const { kernels, images } = decodeGpuCode(program.code[0].bytes, program.kernels.length);
      const edited = images.map((image) => new TextEncoder().encode(edit(new TextDecoder().decode(image))));
      const bytes = encodeGpuCode({ kernels, images: edited }).slice();
      return driver.createDevice({ ...program, code: [{ features, bytes }] }, request);
    },
  };
}

const COUNTED = {
  launches: 'cuLaunchKernel',
  captures: 'cuStreamBeginCapture_v2',
  graphLaunches: 'cuGraphLaunch',
  graphsDestroyed: 'cuGraphExecDestroy',
  allocations: 'cuMemAlloc_v2',
  pinnings: 'cuMemAllocHost_v2',
  events: 'cuEventCreate',
  blockingWaits: 'cuStreamSynchronize',
  uploads: 'cuMemcpyHtoDAsync_v2',
  downloads: 'cuMemcpyDtoHAsync_v2',
  copies: 'cuMemcpyDtoDAsync_v2',
};

/** The calls that `action` makes, leaving out those that it makes none of. */
export async function during(cuda: StandIn, action: () => Promise<unknown>): Promise<Record<string, number>> {
  const before = Object.values(COUNTED).map((symbol) => cuda.count(symbol));
  await action();
  const counts = Object.entries(COUNTED).map(([name, symbol], at) => [name, cuda.count(symbol) - before[at]] as const);
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}
