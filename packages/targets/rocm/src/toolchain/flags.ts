// The flags that choose the chip and the compiler. The first reaches a command line, so it must have a known form.
import { defineOption, UsageError, type Options } from '@weft/ir-core';

export const rocmChip = defineOption({
  name: 'iree-rocm-target',
  aliases: ['iree-hip-target'],
  kind: 'string',
  default: '',
  help: 'The chip for rocm, which needs one: `gfx942` or `gfx1100`, say, or a name such as `mi300x` or `rdna3`.',
});

export const rocmWaveSize = defineOption({
  name: 'iree-rocm-wave-size',
  kind: 'string',
  default: 'native',
  choices: ['native', '32', '64'],
  help: 'The threads in a wave. `native` is 64 up to gfx9, which has no other, and 32 from gfx10.',
});

export const rocmCompiler = defineOption({
  name: 'iree-rocm-compiler',
  kind: 'string',
  default: '',
  help: "The name or path of the clang that builds rocm kernels. By default, the first that works of ROCm's and those on the path.",
});

const NAMES: readonly (readonly [RegExp, string])[] = [
  [/^(cdna1|mi100)$/, 'gfx908'],
  [/^(cdna2|mi210|mi250x?)$/, 'gfx90a'],
  [/^(cdna3|mi300[ax]|mi308x|mi325x)$/, 'gfx942'],
  [/^(cdna4|mi35[05]x)$/, 'gfx950'],
  [/^(rdna3|rx7900xtx?|w7[89]00)$/, 'gfx1100'],
  [/^(rx7[78]00xt|w7700)$/, 'gfx1101'],
  [/^rx9060xt$/, 'gfx1200'],
  [/^(rx9070(xt)?|r9700)$/, 'gfx1201'],
];

const EXAMPLES = 'gfx90a (MI200), gfx942 (MI300), gfx1100 (RX 7900) or gfx1201 (RX 9070)';

export interface Chip {
  /** As LLVM names it. */
  readonly name: string;
  readonly waveSize: number;
  /** How many neighbouring threads can exchange values. */
  readonly subgroupSize: number;
}

/** `fallback` serves if no flag names one. */
export function chipOf(options: Options, fallback = ''): Chip {
  const [given, flag] = [options.get(rocmChip) || fallback, `--${rocmChip.name}`];
  if (!given) throw new UsageError(`rocm needs ${flag}, such as ${EXAMPLES}; rocminfo prints a machine's`);
  const name = NAMES.find(([form]) => form.test(given.toLowerCase()))?.[1] ?? given.toLowerCase();
  // Chips before gfx8 have no instruction for a shuffle.
  const generation = Number(/^gfx([89]|[1-9]\d)\d[\da-f]$/.exec(name)?.[1]);
  if (!generation) throw new UsageError(`${flag} takes a chip from gfx8 on, such as ${EXAMPLES}, not '${given}'`);

  const native = generation < 10 ? 64 : 32;
  const waveSize = Number(options.get(rocmWaveSize)) || native;
  if (waveSize < native) throw new UsageError(`${name} has only waves of 64, but --${rocmWaveSize.name} is 32`);
  // On gfx10 and gfx11, a shuffle stays within its half of a wave of 64.
  return { name, waveSize, subgroupSize: native };
}
