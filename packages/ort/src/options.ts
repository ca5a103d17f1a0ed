// What Weft makes of onnxruntime's options. One that would change results is honoured or refused.
import type { LoadOptions } from '@weft/runtime';
import type { InferenceSession } from 'onnxruntime-common';
import { env } from './env.ts';
import type { Log } from './log.ts';
import { terminated } from './terminate.ts';

type Options = InferenceSession.SessionOptions;

/** The runtime's limit. */
const MOST_THREADS = 256;

const CHOICES = {
  graphOptimizationLevel: ['disabled', 'basic', 'extended', 'layout', 'all'],
  executionMode: ['sequential', 'parallel'],
} as const;

/** Entries of `extra` that only tune onnxruntime's use of memory and threads, or which Weft honours. */
const HARMLESS =
  /^(memory\..*|session\.(disable_prepacking|disable_cpu_ep_fallback|use_(env_allocators|ort_model_bytes_.*|device_allocator_for_initializers)|in(ter|tra)_op[._].*|force_spinning_stop|dynamic_block_base))$/;

/** Entries that would change results if they were turned on. Weft computes as if they were off. */
const SWITCHES = [
  'session.set_denormal_as_zero',
  'session.strict_shape_type_inference',
  'optimization.enable_gelu_approximation',
  'mlas.enable_gemm_fastmath_arm64_bfloat16',
];

export const NO_PROFILING = 'profiling is not recorded; `weft bench --profile` gives the time of each kernel';

export function checkSessionOptions(options: Options, log: Log): void {
  for (const [name, choices] of Object.entries<readonly unknown[]>(CHOICES)) {
    const value = options[name as keyof typeof CHOICES];
    if (value !== undefined && !choices.includes(value))
      throw new TypeError(`${name} must be one of ${choices.join(', ')}, but is ${value}`);
  }
  if (options.optimizedModelFilePath)
    throw new Error('optimizedModelFilePath is not supported; `weft compile` writes a compiled model to a file');
  if (options.enableProfiling) log.warn(NO_PROFILING);
  checkExtra(options.extra);
}

export function checkRunOptions({ terminate, extra }: InferenceSession.RunOptions): void {
  if (terminate) throw terminated();
  checkExtra(extra);
}

function checkExtra(extra: unknown): void {
  for (const [key, value] of entriesOf(extra)) {
    if (!HARMLESS.test(key) && !(SWITCHES.includes(key) && value === '0'))
      throw new Error(`the extra option ${key}=${value} is not supported, and may change results; leave it out`);
  }
}

/** Nested objects give keys with dots, and booleans 0 and 1. */
function entriesOf(extra: unknown, prefix = ''): [string, string][] {
  return Object.entries(extra ?? {}).flatMap(([key, value]): [string, string][] =>
    typeof value === 'object'
      ? entriesOf(value, `${prefix}${key}.`)
      : [[prefix + key, `${typeof value === 'boolean' ? Number(value) : value}`]],
  );
}

export function mayFallBackOnCpu({ extra }: Options): boolean {
  return new Map(entriesOf(extra)).get('session.disable_cpu_ep_fallback') !== '1';
}

export function loadOptionsOf(options: Options): LoadOptions {
  const { intraOpNumThreads, interOpNumThreads } = options;
  for (const [name, count = 0] of Object.entries({ intraOpNumThreads, interOpNumThreads })) {
    if (!Number.isInteger(count) || count < 0) throw new RangeError(`${name} must be a whole number, but is ${count}`);
  }
  // onnxruntime-web takes any other `numThreads`, such as half of an odd number of cores, for the default.
  const threads = [intraOpNumThreads, env.wasm.numThreads].find((count = 0) => Number.isInteger(count) && count > 0);
  return {
    threads: threads && Math.min(threads, MOST_THREADS),
    inline: env.wasm.proxy ? false : undefined,
    relaxedSimd: env.wasm.simd !== 'fixed',
  };
}

export function dimSizesOf({ freeDimensionOverrides = {} }: Options): ReadonlyMap<string, number> {
  const sizes = new Map(Object.entries(freeDimensionOverrides));
  for (const [name, size] of sizes) {
    if (!Number.isSafeInteger(size) || size < 0)
      throw new RangeError(`freeDimensionOverrides must give '${name}' a whole number, not ${size}`);
  }
  sizes.delete('');
  return sizes;
}

/** The outputs that are to stay on the GPU. */
export function gpuOutputsOf({ preferredOutputLocation = 'cpu' }: Options, names: readonly string[]): Set<string> {
  const locations =
    typeof preferredOutputLocation === 'string'
      ? names.map((name) => [name, preferredOutputLocation])
      : Object.entries(preferredOutputLocation).filter(([name]) => names.includes(name));
  for (const [name, location] of locations) {
    if (!['cpu', 'cpu-pinned', 'gpu-buffer'].includes(location))
      throw new Error(`the preferred location of '${name}' must be 'cpu' or 'gpu-buffer', but is '${location}'`);
  }
  return new Set(locations.flatMap(([name, location]) => (location === 'gpu-buffer' ? name : [])));
}
