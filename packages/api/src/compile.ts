// The compiler and the runtime, set up with every plugin and driver that Weft comes with.
import type { CompileOptions } from '@weft/compiler';
import { stablehloPlugin } from '@weft/input-stablehlo';
import { torchPlugin } from '@weft/input-torch';
import { UsageError } from '@weft/ir-core';
import { load as loadModule } from '@weft/runtime';
import { checkOptions, requireDriver } from '@weft/runtime/internal';
import type { LoadOptions as RuntimeOptions, Model, ModuleSource } from '@weft/runtime';
import { cudaPlugin } from '@weft/target-cuda';
import { metalPlugin } from '@weft/target-metal';
import { nativePlugin } from '@weft/target-native';
import { rocmPlugin } from '@weft/target-rocm';
import { vmvxPlugin } from '@weft/target-vmvx';
import { vulkanPlugin } from '@weft/target-vulkan';
import { wasmPlugin } from '@weft/target-wasm';
import { webgpuPlugin } from '@weft/target-webgpu';
import { builtInDrivers } from './devices.ts';
import { withParameters, type ModelParameters } from './parameters.ts';
import { LocatingSession, type Source } from './source-locations.ts';
import { allowedDrivers } from './trust.ts';
import { resolvePlugin, type UserPlugin } from './user-plugins.ts';

/** How to run a module. */
export interface LoadOptions extends Omit<RuntimeOptions, 'parameters'> {
  /** Where the module's external parameters come from. */
  readonly parameters?: ModelParameters;
  /** Lets the module's `llvm-cpu`, `vulkan-spirv` and `cuda` code run, which no sandbox holds. */
  readonly trusted?: boolean;
}

/** How to compile a source, and how to run the result. */
export interface ModelOptions extends CompileOptions, LoadOptions {
  /** Compiler flags, as on the command line. */
  readonly flags?: readonly string[];
  /** Plugins to use besides Weft's own. */
  readonly plugins?: readonly UserPlugin[];
}

const PLUGINS = [
  stablehloPlugin,
  torchPlugin,
  wasmPlugin,
  nativePlugin,
  webgpuPlugin,
  vulkanPlugin,
  cudaPlugin,
  rocmPlugin,
  metalPlugin,
  vmvxPlugin,
];

/** A compiler, for making .weft modules to load later. */
export function createSession(flags: readonly string[] = [], plugins: readonly UserPlugin[] = []): LocatingSession {
  const added = plugins.map((plugin) => resolvePlugin(plugin));
  return new LocatingSession([...PLUGINS, ...added], flags);
}

/**
 * Loads a .weft module from bytes, a Blob, a range source, a URL or, in Node, a path. Code that no sandbox holds runs
 * only if the module is `trusted`, or `device` names its driver, or `drivers` has one for it.
 */
export async function load(source: ModuleSource | URL | string, options: LoadOptions = {}): Promise<Model> {
  checkOptions(options);
  const drivers = [...(options.drivers ?? []), ...allowedDrivers(options)];
  return withParameters(
    options.parameters,
    (parameters) => loadModule(source, { ...options, drivers, parameters }),
    options.signal,
  );
}

/** Throws if `load` would have no driver to try on what the session compiles, which saves the wait for a module that can't run. */
export function requireDriverFor(session: LocatingSession, { device, drivers = [] }: LoadOptions = {}): void {
  const { chosenTargets } = session;
  // A plugin's target may wrap another, and so write code under a name that is not its own.
  if (!chosenTargets.every((target) => PLUGINS.some(({ targets }) => targets?.includes(target)))) return;
  const names = chosenTargets.map(({ name }) => name);
  requireDriver(names, { device, drivers: [...drivers, ...builtInDrivers] });
}

/** Compiles an ONNX model or MLIR text, and loads the result. */
export async function compile(source: Source, options: ModelOptions = {}): Promise<Model> {
  checkOptions(options);
  options.signal?.throwIfAborted();
  const session = createSession(options.flags, options.plugins);
  if (session.changedFlag('compile-to')) {
    throw new UsageError('--compile-to gives no module to load; use createSession(flags).compile(source)');
  }
  requireDriverFor(session, options);
  // This module's code was asked for by the flags, and made here.
  return load(await session.compile(source, options), { ...options, trusted: options.trusted ?? true });
}
