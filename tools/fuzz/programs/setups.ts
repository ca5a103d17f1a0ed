// Random flags and run options, none of which may change a result.
import { load, type LoadOptions, type Model } from '@weft/api';
import { tensorBytes, type Tensor } from '@weft/module-format';
import { driversFor, sessionFor, type Setup } from '../../conformance/setup.ts';
import { Random, range } from '../random.ts';
import type { Language } from './language.ts';

export interface RunSetup extends Setup {
  readonly options: Pick<LoadOptions, 'threads' | 'inline' | 'relaxedSimd' | 'parallelThreshold'>;
  /** Whether arguments and results stay on the device, where some arguments are donated. */
  readonly isOnDevice?: boolean;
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
  const threads = random.chance(0.12) ? random.between(2, 5) : 1;
  const options = {
    threads,
    inline: threads === 1 && random.chance(0.98),
    relaxedSimd: random.chance(0.6),
    parallelThreshold: 0,
  };
  const [cpu, isPlain] = [random.pick(X86_CPUS), random.chance(0.4)];
  if (target === 'llvm-cpu' && process.arch === 'x64') compilerFlags.push(`--iree-llvmcpu-target-cpu=${cpu}`);
  const isOnDevice = random.chance(0.2) && target !== 'vmvx';
  return { target, compilerFlags, options, isOnDevice, isPlain, emulatesCuda: target === 'cuda' };
}

/** The results of each call, on poisoned memory. */
export async function runWith(
  setup: RunSetup,
  source: string | Uint8Array,
  calls: readonly (readonly Tensor[])[],
): Promise<Tensor[][]> {
  const module = await sessionFor(setup).compile(source);
  const model = await load(module, { ...setup.options, drivers: driversFor(setup), poison: true });
  const call = (inputs: readonly Tensor[], at: number) =>
    setup.isOnDevice ? callOnDevice(model, inputs, at) : model.run(...inputs);
  return Promise.all(calls.map(call)).finally(() => model.dispose());
}

/** Donates every other argument, and checks that the rest are left as they were. */
async function callOnDevice(model: Model, inputs: readonly Tensor[], parity: number): Promise<Tensor[]> {
  const uploaded = await Promise.all(inputs.map((tensor) => model.upload(tensor)));
  const donate = range(inputs.length).filter((at) => at % 2 === parity);
  const { kept } = await model.invoke(uploaded, { donate, keep: range(model.signature.outputs.length) });
  for (const [at, tensor] of uploaded.entries()) {
    const isChanged =
      !donate.includes(at) && Buffer.compare(tensorBytes(await tensor.read()), tensorBytes(inputs[at])) !== 0;
    if (isChanged) throw new Error(`the call changed argument ${at}, which was not donated`);
  }
  return Promise.all(kept.map((tensor) => tensor.read()));
}
