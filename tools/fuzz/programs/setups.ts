// Random flags and run options, none of which may change a result.
import { load, type LoadOptions } from '@weft/api';
import type { Tensor } from '@weft/module-format';
import { driversFor, sessionFor, type Setup } from '../../conformance/setup.ts';
import { Random } from '../random.ts';
import type { Language } from './language.ts';

export interface RunSetup extends Setup {
  readonly options: Pick<LoadOptions, 'threads' | 'inline' | 'relaxedSimd' | 'parallelThreshold'>;
}

const FLAGS = [
  '--iree-opt-level=O0',
  '--iree-opt-const-expr-hoisting=false',
  '--iree-opt-const-eval=false',
  '--iree-opt-strip-assertions',
  '--iree-flow-enable-conv-img2col-transform',
  '--iree-flow-enable-padding-linalg-ops',
  '--iree-flow-linalg-ops-padding-size=16',
  '--iree-flow-enable-linalg-detensorize',
  '--winograd=false',
  '--verify',
];

/** Levels that any x86-64 which has the host's features has too. */
const X86_CPUS = ['host', 'host', 'x86-64-v3', 'x86-64-v2', 'x86-64'];

export function randomSetup(language: Language, target: string, seed: number): RunSetup {
  const random = new Random(Math.imul(seed, 0x51ed270b));
  const compilerFlags = random.subset([...FLAGS, ...language.flags], random.pick([0, 0.1, 0.3]));
  // Starting threads costs more than most programs do, so fewer use them.
  const threads = random.chance(0.2) ? random.between(2, 5) : 1;
  const options = {
    threads,
    inline: threads === 1 && random.chance(0.95),
    relaxedSimd: random.chance(0.6),
    parallelThreshold: 0,
  };
  const [cpu, isPlain] = [random.pick(X86_CPUS), random.chance(0.4)];
  if (target === 'llvm-cpu' && process.arch === 'x64') compilerFlags.push(`--iree-llvmcpu-target-cpu=${cpu}`);
  return { target, compilerFlags, options, isPlain, emulatesCuda: target === 'cuda' };
}

/** The results of each call, on poisoned memory. */
export async function runWith(
  setup: RunSetup,
  source: string | Uint8Array,
  calls: readonly (readonly Tensor[])[],
): Promise<Tensor[][]> {
  const module = await sessionFor(setup).compile(source);
  const model = await load(module, { ...setup.options, drivers: driversFor(setup), poison: true });
  return Promise.all(calls.map((inputs) => model.run(...inputs))).finally(() => model.dispose());
}
