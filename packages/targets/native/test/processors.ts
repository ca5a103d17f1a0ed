// Builds a batch of kernels into a program and runs it, so a kernel that crashes fails only its own test.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { emitKernels } from '@weft/emit-c';
import { makeWorkFolder, removeFolder } from '@weft/host-tools';
import type { Image, Processor } from '@weft/kernel-tests';
import { beforeEach, describe } from 'vitest';
import { cpuCapabilities } from '../src/capabilities.ts';
import { tableUnit } from '../src/library/sources.ts';
import {
  askedMachines,
  isEmulated,
  machineFlags,
  QEMU,
  skipUnlessRunnable,
  toolchainOf,
  type MachineName,
} from '../src/testing.ts';
import type { Toolchain } from '../src/toolchain/toolchain.ts';

const HOST = readFileSync(new URL('./kernel-host.c', import.meta.url), 'utf8');

export type Build = readonly [machine: MachineName, compiler: string];

const COMPILERS = (process.env.WEFT_COMPILERS ?? 'gcc,clang').split(',');

/** What to test in full, in place of a sample. */
export const ASKED = askedMachines()?.flatMap((machine) => COMPILERS.map((compiler): Build => [machine, compiler]));

/** Each test skips if the compiler is missing, or the machine's code can't run here. */
export function describeOn(machine: MachineName, compiler: string, tests: (processor: Processor) => void): void {
  const flags = machineFlags(machine, compiler);
  describe(`${machine}, by ${compiler}`, () => {
    beforeEach((context) => skipUnlessRunnable(context, ...flags));
    tests({
      get cpu() {
        return cpuCapabilities(toolchainOf(flags).machine);
      },
      execute: (images) => execute(toolchainOf(flags), images),
    });
  });
}

function execute({ compiler, machine, kernelFlags }: Toolchain, images: readonly Image[]): void {
  const kernels = [...new Set(images.map(({ kernel }) => kernel))];
  const { units, entries } = emitKernels(kernels, machine);
  const source =
    joined([...units, tableUnit(entries)].map(({ source }) => source)) + '#pragma GCC visibility pop\n' + HOST;
  const input = Buffer.concat(
    images.flatMap(({ kernel, memory, scratch, calls }) => {
      const header = Int32Array.from([kernels.indexOf(kernel), memory.length, scratch, calls.length, ...calls.flat()]);
      return [new Uint8Array(header.buffer), memory];
    }),
  );
  const folder = makeWorkFolder();
  try {
    const path = join(folder, 'kernels');
    const [linking, [program, ...args]] = isEmulated(machine) ? [['-static'], [QEMU, path]] : [[], [path]];
    compiler.runNow([...kernelFlags, ...linking, '-x', 'c', '-', '-lm', '-o', path], source);
    const { status, signal, stdout } = spawnSync(program, args, { input, maxBuffer: Infinity, timeout: 60_000 });
    if (status !== 0) throw new Error(`the kernels ended with ${signal ?? `status ${status}`}`);
    let offset = 0;
    for (const { memory } of images) memory.set(stdout.subarray(offset, (offset += memory.length)));
  } finally {
    removeFolder(folder);
  }
}

/** Of all that units declare, only a struct may not be declared twice. */
function joined(sources: readonly string[]): string {
  const seen = new Set<string>();
  return sources.join('\n').replace(/^struct \w+ \{.*$/gm, (line) => (seen.has(line) ? '' : (seen.add(line), line)));
}
