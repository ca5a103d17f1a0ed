// Runs programs on llvm-cpu, built for each family of processors.
import { emulatingDriver } from '@weft/driver-native/testing';
import { checksum, tensorBytes, type Tensor } from '@weft/module-format';
import {
  askedMachines,
  isEmulated,
  machineFlags,
  runObstacle,
  toolchainOf,
  type MachineName,
} from '@weft/target-native/testing';
import { expect } from 'vitest';
import { createSession, load, nativeDriver, type Input } from '../src/index.ts';
import { NATIVE } from './native.ts';

/** One for each family's tiles. */
export const MACHINES: readonly MachineName[] = askedMachines() ?? ['avx512', 'avx2', 'sse2', 'dotprod'];

type Calls = readonly (readonly Input[])[];

export interface NativeRun {
  /** For each call. */
  readonly results: Tensor[][];
  /** The kernel IR's text. */
  readonly kernels: string;
}

/** Makes the calls on poisoned memory, alone and with every dispatch shared out, which must give the same bits. */
export async function runNatively(
  machine: MachineName,
  source: string | Uint8Array,
  calls: Calls,
  flags: readonly string[] = [],
): Promise<NativeRun> {
  let kernels = '';
  const onExecutable = (name: string, text: string): void => void (kernels += name.endsWith('.c') ? '' : text);
  const module = await createSession([NATIVE, ...machineFlags(machine), ...flags]).compile(source, { onExecutable });
  const drivers = [isEmulated(toolchainOf(machineFlags(machine)).machine) ? emulatingDriver : nativeDriver];
  const run = async (threads: number): Promise<Tensor[][]> => {
    const model = await load(module, { drivers, threads, parallelThreshold: 0, poison: true });
    return Promise.all(calls.map((inputs) => model.run(...inputs))).finally(() => model.dispose());
  };
  const results = await run(1);
  expectSameBits((await run(3)).flat(), results.flat());
  return { results, kernels };
}

export function expectSameBits(shared: readonly Tensor[], alone: readonly Tensor[]): void {
  const differing = alone.findIndex((tensor, at) => Buffer.compare(tensorBytes(tensor), tensorBytes(shared[at])) !== 0);
  expect(differing, 'the result whose bits depend on the threads').toBe(-1);
}

/** A native build takes ten times as long as one for Wasm. */
const TESTS_PER_SAMPLE = 16;

/**
 * Has a test of Wasm check its program natively too. A few tests do, chosen by their names, and each on one machine. The
 * test has passed on Wasm, so it does not skip if that machine is out of reach: native-tiles.test.ts says so.
 */
export async function sampleNatively(
  source: string | Uint8Array,
  calls: Calls,
  check: (results: Tensor[][]) => void,
  flags?: readonly string[],
): Promise<void> {
  const draw =
    checksum(new TextEncoder().encode(expect.getState().currentTestName)) % (TESTS_PER_SAMPLE * MACHINES.length);
  for (const machine of askedMachines() ?? MACHINES.slice(draw, draw + 1)) {
    if (runObstacle(machineFlags(machine))) continue;
    try {
      check((await runNatively(machine, source, calls, flags)).results);
    } catch (error) {
      if (error instanceof Error) error.message = `on llvm-cpu for ${machine}: ${error.message}`;
      throw error;
    }
  }
}
