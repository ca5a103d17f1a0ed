// The flags of the llvm-cpu target. Their values reach the C compiler's command line, so each must have a known form.
import { defineOption, UsageError, type Option, type Options } from '@weft/ir-core';

const targetCpu = defineOption({
  name: 'iree-llvmcpu-target-cpu',
  kind: 'string',
  default: 'host',
  help: 'The processor for llvm-cpu: `host`, `generic`, or a name that the C compiler knows, such as `x86-64-v3`.',
});

const targetFeatures = defineOption({
  name: 'iree-llvmcpu-target-cpu-features',
  kind: 'list',
  default: [],
  help: "Features to add to that processor or take from it, such as `+avx2,-avx512f`. `host` starts from the host's.",
});

const targetTriple = defineOption({
  name: 'iree-llvmcpu-target-triple',
  kind: 'string',
  default: '',
  help: "The architecture and system for llvm-cpu, such as `aarch64-linux-gnu`. By default, the C compiler's own.",
});

const compiler = defineOption({
  name: 'iree-llvmcpu-c-compiler',
  kind: 'string',
  default: '',
  help: 'The name or path of the clang or gcc that builds llvm-cpu kernels. By default, the first on the path that works.',
});

export const cacheFolder = defineOption({
  name: 'iree-llvmcpu-cache-dir',
  kind: 'string',
  default: '',
  help: "Where compiled kernels are kept, or `none`. By default, `weft` in the user's cache folder.",
});

export const cacheSize = defineOption({
  name: 'iree-llvmcpu-cache-size',
  kind: 'integer',
  default: 512,
  help: 'How many MiB that cache may hold. What was used longest ago goes first.',
});

const sanitize = defineOption({
  name: 'iree-llvmcpu-sanitize',
  kind: 'string',
  default: 'none',
  choices: ['none', 'address'],
  help: 'Build llvm-cpu kernels with AddressSanitizer, which Node must then preload.',
});

export const nativeOptions = [targetCpu, targetFeatures, targetTriple, compiler, cacheFolder, cacheSize, sanitize];

export const flagNames = {
  cpu: `--${targetCpu.name}`,
  features: `--${targetFeatures.name}`,
  triple: `--${targetTriple.name}`,
  compiler: `--${compiler.name}`,
};

/** What the flags ask of a toolchain. */
export interface Request {
  /** Undefined for the host's if the target is of its architecture, and otherwise the generic one. */
  readonly cpu: string | undefined;
  readonly hasHostFeatures: boolean;
  /** Each is a feature's name after `+` or `-`. Later ones win. */
  readonly changes: readonly string[];
  readonly triple: string | undefined;
  readonly compiler: string | undefined;
  readonly isSanitised: boolean;
}

export function requestOf(options: Options): Request {
  const checked = (option: Option, value: string, form: RegExp, expected: string): string => {
    if (form.test(value)) return value;
    throw new UsageError(`--${option.name} takes ${expected}, not '${value}'`);
  };
  const [cpu, triple, features] = [options.get(targetCpu), options.get(targetTriple), options.get(targetFeatures)];
  if (options.get(cacheSize) < 0) throw new UsageError(`--${cacheSize.name} can't be negative`);
  return {
    cpu: options.isSet(targetCpu) ? checked(targetCpu, cpu, /^\w[\w.-]*$/, "a processor's name") : undefined,
    hasHostFeatures: features.includes('host'),
    changes: features
      .filter((item) => item !== 'host')
      .map((item) => checked(targetFeatures, item, /^[+-]\w[\w.-]*$/, '+feature, -feature or host')),
    triple: triple ? checked(targetTriple, triple, /^\w+(-[\w.]+){1,4}$/, 'architecture-system') : undefined,
    compiler: options.get(compiler) || undefined,
    isSanitised: options.get(sanitize) === 'address',
  };
}
