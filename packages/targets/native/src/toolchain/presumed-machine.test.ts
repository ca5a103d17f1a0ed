import { Options } from '@weft/ir-core';
import { expect, test } from 'vitest';
import { nativeOptions } from '../flags.ts';
import { machineFlags, skipWithoutCompiler, toolchainOf } from '../testing.ts';
import { presumedMachine } from './presumed-machine.ts';

function presumed(flags: string[]) {
  const options = new Options(nativeOptions);
  options.setFlags(flags);
  return presumedMachine(options);
}

test.for(['sse2', 'sse4', 'avx2', 'avx512', 'dotprod'] as const)(
  '%s is what a compiler says it is',
  (name, context) => {
    const flags = machineFlags(name);
    skipWithoutCompiler(context, ...flags);
    const { machine } = toolchainOf(flags);
    expect(presumed([...flags, `--iree-llvmcpu-target-triple=${machine.architecture}-linux-gnu`])).toEqual(machine);
  },
);

test('a processor that only a compiler knows is refused', () => {
  expect(() => presumed(['--iree-llvmcpu-target-cpu=znver4'])).toThrow("x86-64-v4, not 'znver4'");
});
