// Maps execution providers to Weft's targets and drivers. Each is loaded only when it is asked for.
import type { Plugin } from '@weft/ir-core';
import { messageOf } from '@weft/module-format';
import { wasmDriver, type Driver } from '@weft/runtime';
import type { InferenceSession } from 'onnxruntime-common';
import type { Log } from './log.ts';
import { mayFallBackOnCpu } from './options.ts';
import { sharedDevice } from './webgpu-device.ts';

/** One way to run a model here. */
export interface Backend {
  readonly target: string;
  readonly driver: Driver;
  /** Which of the driver's devices. */
  readonly ordinal?: number;
  /** What the code is fitted to, if it is built for this machine alone. */
  readonly machine?: string;
  readonly gpu?: GPUDevice;
  /** Its target, unless that is `wasm`, which the compiler always has. */
  plugin?(): Promise<Plugin>;
}

interface ProviderOptions {
  readonly name: string;
  readonly deviceId?: number;
  readonly device?: GPUDevice;
  readonly forceCpuNodeNames?: readonly string[];
}

/** Gives its backends, best first, or throws the reason why it has none. */
type Provider = (options: ProviderOptions) => Promise<Backend[]>;

const wasm: Backend = { target: 'wasm', driver: wasmDriver };

const PROVIDERS = new Map<string, Provider>([
  ['cpu', cpu],
  ['xnnpack', cpu],
  ['wasm', async () => [wasm]],
  ['native', native],
  ['webgpu', webgpu],
  ['cuda', cuda],
  ['vulkan', vulkan],
]);

/** Native code, where it is known to work and can be built. */
async function cpu(): Promise<Backend[]> {
  if (globalThis.process?.platform !== 'linux' || !mayHaveCCompiler()) return [wasm];
  return [...(await native().catch(() => [])), wasm];
}

/** A quick look, so that a machine without one need not load the compiler to hear so. */
function mayHaveCCompiler(): boolean {
  const fs = process.getBuiltinModule?.('fs');
  const folders = (process.env.PATH ?? '').split(':');
  return ['clang', 'gcc', 'cc'].some((name) => folders.some((folder) => fs?.existsSync(`${folder}/${name}`)));
}

async function native(): Promise<Backend[]> {
  const { nativeDriver: driver } = await import('@weft/driver-native');
  const machine = `${await describeDevice(driver)} ${process.platform} ${process.arch}`;
  return [
    { target: 'llvm-cpu', driver, machine, plugin: async () => (await import('@weft/target-native')).nativePlugin },
  ];
}

async function webgpu({ device }: ProviderOptions): Promise<Backend[]> {
  const [{ createWebGpuDriver }, gpu] = [await import('@weft/driver-webgpu'), device ?? (await sharedDevice())];
  const driver = createWebGpuDriver({ device: gpu });
  return [{ target: 'webgpu', driver, gpu, plugin: async () => (await import('@weft/target-webgpu')).webgpuPlugin }];
}

async function cuda({ deviceId: ordinal }: ProviderOptions): Promise<Backend[]> {
  const { cudaDriver: driver } = await import('@weft/driver-cuda');
  await describeDevice(driver, ordinal);
  return [{ target: 'cuda', driver, ordinal, plugin: async () => (await import('@weft/target-cuda')).cudaPlugin }];
}

async function vulkan({ deviceId: ordinal }: ProviderOptions): Promise<Backend[]> {
  const { vulkanDriver: driver } = await import('@weft/driver-vulkan');
  await describeDevice(driver, ordinal);
  const plugin = async () => (await import('@weft/target-vulkan')).vulkanPlugin;
  return [{ target: 'vulkan-spirv', driver, ordinal, plugin }];
}

async function describeDevice(driver: Driver, ordinal = 0): Promise<string> {
  const devices = (await driver.listDevices?.()) ?? [];
  if (devices[ordinal]) return devices[ordinal].description;
  throw new Error(`there is no device ${ordinal}; ${driver.name} has ${devices.length}`);
}

/**
 * The backends of the first provider that is available, and then of the later ones, for a model that it can't take. As in
 * onnxruntime, the CPU comes last even if it is not listed. Nothing is opened until its turn.
 */
export async function* backendsFor(options: InferenceSession.SessionOptions, log: Log): AsyncGenerator<Backend> {
  const providers = providersOf(options);
  const faults: string[] = [];
  const seen = new Set<string>();
  for (const provider of [...providers, ...(mayFallBackOnCpu(options) ? [undefined] : [])]) {
    // The CPU is no stand-in for a list of which nothing is available, nor a second try where it was listed.
    if (!provider && (seen.size === 0 || seen.has('wasm'))) break;
    const { name } = provider ?? { name: 'cpu' };
    const backends = await (PROVIDERS.get(name) ?? unknown)(provider ?? { name }).catch((error: unknown) => {
      faults.push(`[${name}] ${messageOf(error)}`);
      return [];
    });
    for (const backend of backends) {
      if (seen.has(backend.target)) continue;
      for (const fault of faults.splice(0)) log.warn(`passing over an execution provider: ${fault}`);
      seen.add(backend.target);
      yield backend;
    }
  }
  if (seen.size === 0) throw new Error(`no available backend found: ${faults.join('; ')}`);
}

async function unknown(): Promise<never> {
  throw new Error(`Weft has no such execution provider; it has ${[...PROVIDERS.keys()].join(', ')}`);
}

function providersOf({ executionProviders = [] }: InferenceSession.SessionOptions): ProviderOptions[] {
  if (!Array.isArray(executionProviders)) throw new TypeError('executionProviders must be an array');
  const providers = executionProviders.map((each): ProviderOptions =>
    typeof each === 'string' ? { name: each } : each,
  );
  for (const provider of providers) {
    if (typeof provider?.name !== 'string') throw new TypeError('an execution provider must be a name, or have one');
    if (provider.forceCpuNodeNames?.length)
      throw new Error('forceCpuNodeNames is not supported: Weft runs a whole model on one device');
  }
  return providers.length > 0 ? providers : [{ name: 'cpu' }];
}
