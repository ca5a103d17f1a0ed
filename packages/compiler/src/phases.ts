// The phases of a compilation, under IREE's names, and the flags that choose among them.
import { defineOption, UsageError, type Options } from '@weft/ir-core';

/** In order. `start` is the source as it was read, and `end` the module. */
export const PHASES = [
  'start',
  'input',
  'abi',
  'preprocessing',
  'global-optimization',
  'dispatch-creation',
  'flow',
  'end',
] as const;

/** A place at which `--compile-to` can stop, and from which `--compile-from` can go on. */
export type Phase = (typeof PHASES)[number];

const HOST_DUMP = "--compile-to=flow shows the dispatches, and `weft inspect` the module's contents";
const KERNEL_DUMP = '--iree-hal-dump-executable-sources-to writes the kernels';

/** IREE's phases between `flow` and `end`, each with what serves in its place. */
const ABSENT_PHASES = new Map([
  ['stream', HOST_DUMP],
  ['executable-sources', KERNEL_DUMP],
  ['executable-configurations', KERNEL_DUMP],
  ['executable-targets', KERNEL_DUMP],
  ['hal', HOST_DUMP],
  ['vm', HOST_DUMP],
]);

export const compileFrom = defineOption({
  name: 'compile-from',
  kind: 'string',
  default: 'start',
  choices: PHASES.slice(0, -1),
  help: 'The source is the IR of this phase; resume after it.',
});

export const compileTo = defineOption({
  name: 'compile-to',
  kind: 'string',
  default: 'end',
  choices: PHASES,
  help: 'Stop after this phase, and give its IR in place of a module.',
});

/** Explains a flag that names a phase which only IREE has. */
export function refuseAbsentPhase(flag: string): void {
  const [, phase = ''] = /^--?compile-(?:from|to)=(.*)$/.exec(flag) ?? [];
  const alternative = ABSENT_PHASES.get(phase);
  if (alternative) throw new UsageError(`Weft has no phase '${phase}': ${alternative}`);
}

/** The phases that the options ask for. */
export function phasesToRun(options: Options): ReadonlySet<Phase> {
  const [from, to] = [compileFrom, compileTo].map((option) => options.get(option) as Phase);
  const [first, last] = [PHASES.indexOf(from), PHASES.indexOf(to)];
  if (last < first) throw new UsageError(`--compile-to=${to} comes before --compile-from=${from}`);
  return new Set(PHASES.slice(first + 1, last + 1));
}
