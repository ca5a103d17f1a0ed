// The flags that choose the GPU and the compiler. The first reaches a command line, so it must have a known form.
import { defineOption, UsageError, type Options } from '@weft/ir-core';
import { FIRST_WITH_TENSOR_CORES, usesTensorCores } from '../tensor-cores.ts';

export const cudaArchitecture = defineOption({
  name: 'iree-cuda-target',
  kind: 'string',
  default: 'sm_75',
  help: 'The oldest GPU that cuda kernels must run on: `sm_80`, say, or a name such as `ampere`, `h100` or `rtx4090`.',
});

export const cudaCompiler = defineOption({
  name: 'iree-cuda-compiler',
  kind: 'string',
  default: '',
  help: 'What builds cuda kernels: `nvrtc`, `nvcc`, `clang`, or the path of one. By default, the first of those that works.',
});

/** A family stands for its oldest member, whose PTX runs on the rest. */
const NAMES: readonly (readonly [RegExp, number])[] = [
  [/^(pascal|p100)$/, 60],
  [/^(volta|v100)$/, 70],
  [/^(turing|t4|rtx20[6-8]0(ti|super)?)$/, 75],
  [/^(ampere|a100)$/, 80],
  [/^rtx30[5-9]0(ti)?$/, 86],
  [/^(ada|l4|l40s?|rtx40[5-9]0(ti)?(super)?)$/, 89],
  [/^(hopper|h100|h200)$/, 90],
  [/^(blackwell|b100|b200)$/, 100],
  [/^rtx50[5-9]0(ti)?$/, 120],
];

/** The compute capability: 80 for `sm_80`. Asking for tensor cores raises the default. */
export function architectureOf(options: Options): number {
  const capability = parseArchitecture(options.get(cudaArchitecture));
  if (capability >= FIRST_WITH_TENSOR_CORES || !options.get(usesTensorCores)) return capability;
  if (!options.isSet(cudaArchitecture)) return FIRST_WITH_TENSOR_CORES;
  const need = `--${usesTensorCores.name} needs sm_${FIRST_WITH_TENSOR_CORES} or later`;
  throw new UsageError(`${need}, but --${cudaArchitecture.name} names sm_${capability}`);
}

/** Kernels use nothing that a suffix adds, as in `sm_90a`, so that is dropped. */
function parseArchitecture(given: string): number {
  const name = given.toLowerCase();
  const capability = /^sm_([5-9]\d|[1-9]\d\d)[af]?$/.exec(name)?.[1] ?? NAMES.find(([form]) => form.test(name))?.[1];
  if (capability) return Number(capability);
  const expected = 'sm_50 or later, such as sm_80, or a name such as ampere, h100 or rtx4090';
  throw new UsageError(`--${cudaArchitecture.name} takes ${expected}, not '${given}'`);
}
