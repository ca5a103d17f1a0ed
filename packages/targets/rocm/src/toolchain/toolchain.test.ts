// Reads the code objects and the assembly that clang makes. Nothing can run them here.
import { emitProgram } from '@weft/emit-cuda';
import { run } from '@weft/host-tools';
import { toolOrSkip } from '@weft/host-tools/testing';
import { Options, UsageError } from '@weft/ir-core';
import { sampleKernel } from '@weft/kernel-tests';
import { describe, expect, test } from 'vitest';
import { rocmPlugin } from '../index.ts';
import { machineOf } from '../target.ts';
import { buildCodeObjects, findCompiler, flagsFor } from './build-code-objects.ts';
import { chipOf } from './flags.ts';

function optionsOf(chip: string, ...flags: string[]): Options {
  const options = new Options(rocmPlugin.options ?? []);
  options.setFlags([`--iree-rocm-target=${chip}`, ...flags]);
  return options;
}

const compilerOf = (options: Options) => findCompiler(options, chipOf(options));

const KERNELS = (['functions', 'exact', 'halves', 'sharing', 'punning'] as const).map(sampleKernel);

describe.each([
  ['gfx942', 'native', 64],
  ['gfx1100', 'native', 32],
  ['gfx1100', '64', 64],
])('%s with %s waves', (name, waves, waveSize) => {
  const options = optionsOf(name, `--iree-rocm-wave-size=${waves}`);
  const chip = chipOf(options);
  const { units, entries } = emitProgram(KERNELS, machineOf(chip));

  test('a unit becomes a shared object for HSA, the same each time', async (context) => {
    const clang = await toolOrSkip(context, () => compilerOf(options));
    const [object, again] = (await buildCodeObjects([units[0], units[0]], clang, chip)).map((bytes) =>
      Buffer.from(bytes),
    );
    const [abi, abiVersion, type, machine] = [object[7], object[8], object.readUInt16LE(16), object.readUInt16LE(18)];
    expect(object.toString('latin1', 0, 4)).toBe('\x7fELF');
    // ELFOSABI_AMDGPU_HSA, code object version 5, ET_DYN and EM_AMDGPU.
    expect([abi, abiVersion, type, machine]).toEqual([64, 3, 3, 224]);
    for (const { entryPoint } of entries) expect(object.includes(`${entryPoint}.kd`)).toBe(true);
    expect(object.equals(again)).toBe(true);
  });

  test('kernels take their arguments as documented, keep floats exact, and fence their barriers', async (context) => {
    const clang = await toolOrSkip(context, () => compilerOf(options));
    const assembly = await run(clang, [...flagsFor(chip), '-S', '-', '-o', '-'], { input: units[0] });
    const [, exact, halves, sharing, punning] = entries.map(
      ({ entryPoint }) => new RegExp(`^${entryPoint}:[^]*?\\.end_amdhsa_kernel`, 'm').exec(assembly)?.[0] ?? '',
    );
    const valuesOf = (key: string) =>
      new Set([...assembly.matchAll(new RegExp(`\\.${key}:? +(\\w+)`, 'g'))].map(([, value]) => value));
    expect(valuesOf('wavefront_size')).toEqual(new Set([String(waveSize)]));
    expect(valuesOf('value_kind')).toEqual(new Set(['global_buffer', 'by_value']));
    expect(valuesOf('offset')).toEqual(new Set(['0', '8', '16']));
    expect(valuesOf('private_segment_fixed_size')).toEqual(new Set(['0']));
    // Subnormals are neither flushed when read nor when written.
    expect(valuesOf('amdhsa_float_denorm_mode_32')).toEqual(new Set(['3']));
    expect(assembly).not.toMatch(/s_swappc|@rel32/);

    expect(exact).toMatch(/v_mul_f32[^]*v_add_f32[^]*v_div_fixup_f32[^]*v_sqrt_f32[^]*v_fma_f32/);
    expect(halves).toMatch(/v_div_fixup_f32[^]*v_cvt_f16_f32/);
    expect(halves).not.toMatch(/_mix(lo|hi)_f16|v_div_fixup_f16/);
    expect(sharing).toMatch(/ds_(write|store)_b128[^]*s_waitcnt lgkmcnt\(0\)\s+s_barrier[^]*ds_(read|load)_b128/);
    expect(sharing.match(/ds_bpermute_b32/g)).toHaveLength(4);
    expect(punning).toMatch(/load_(dword|b32)[^]*store_(short|b16)[^]*load_(dword|b32)/);
  });
});

test('a chip that clang lacks, a unit that it refuses, and a missing clang are each explained', async (context) => {
  const options = optionsOf('gfx942');
  const clang = await toolOrSkip(context, () => compilerOf(options));
  await expect(compilerOf(optionsOf('gfx999'))).rejects.toThrow(
    /found none that builds for gfx999\nnote: .* does not work: .*gfx999[^]*apt install clang/,
  );
  await expect(buildCodeObjects(['absent x;'], clang, chipOf(options))).rejects.toThrow(
    /failed to compile the HIP kernels:\n {2}kernels\.hip.*absent/,
  );
  await expect(compilerOf(optionsOf('gfx942', '--iree-rocm-compiler=absent'))).rejects.toThrow(
    /the HIP compiler absent was not found\nnote: install clang/,
  );
});

test.each([
  ['gfx90a', 'native', { name: 'gfx90a', waveSize: 64, subgroupSize: 64 }],
  ['MI300X', '64', { name: 'gfx942', waveSize: 64, subgroupSize: 64 }],
  ['rdna3', 'native', { name: 'gfx1100', waveSize: 32, subgroupSize: 32 }],
  ['gfx1030', '64', { name: 'gfx1030', waveSize: 64, subgroupSize: 32 }],
])('%s with %s waves is %j', (name, waves, chip) =>
  expect(chipOf(optionsOf(name, `--iree-rocm-wave-size=${waves}`))).toEqual(chip),
);

test.each(['', 'gfx', 'gfx700', 'gfx94', 'gfx942 -v', 'gfx942,gfx1100', 'sm_80'])(
  'the chip %j is refused, with examples',
  (name) => expect(() => chipOf(optionsOf(name))).toThrow(/--iree-rocm-target.*gfx942 \(MI300\)/),
);

test('a chip with only waves of 64 refuses those of 32', () =>
  expect(() => chipOf(optionsOf('gfx942', '--iree-rocm-wave-size=32'))).toThrow(UsageError));
