// Reads the PTX that each compiler makes, and checks how one is found.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { emitProgram } from '@weft/emit-cuda';
import { makeWorkFolder, removeFolder } from '@weft/host-tools';
import { toolOrSkip } from '@weft/host-tools/testing';
import { Options, UsageError } from '@weft/ir-core';
import { sampleKernel } from '@weft/kernel-tests';
import { afterEach, beforeEach, describe, expect, test, vi, type TestContext } from 'vitest';
import { cudaPlugin } from '../index.ts';
import { TENSOR_CORE_PRELUDE } from '../tensor-cores.ts';
import { buildPtx, findCompiler } from './build-ptx.ts';
import { architectureOf } from './flags.ts';
import { findNvrtc } from './nvrtc.ts';

function optionsOf(...flags: string[]): Options {
  const options = new Options(cudaPlugin.options ?? []);
  options.setFlags(flags);
  return options;
}

function compilerOf(context: TestContext, kind: string) {
  const options = optionsOf(`--iree-cuda-compiler=${kind}`, '--iree-cuda-target=sm_80');
  return toolOrSkip(context, () => findCompiler(options));
}

describe.each(['nvrtc', 'nvcc', 'clang'])('%s', (kind) => {
  test('keeps floats exact, vectors whole, and accesses of different types in order', async (context) => {
    const kernels = (['functions', 'exact', 'sharing', 'punning'] as const).map(sampleKernel);
    const { units } = emitProgram(kernels, { subgroupSize: 32, convertsHalves: true, prelude: TENSOR_CORE_PRELUDE });
    const ptx = new TextDecoder().decode((await buildPtx(units, await compilerOf(context, kind)))[0]);
    const [, exact, sharing, punning] = kernels.map(
      ({ name }) => ptx.split('.entry ').find((entry) => new RegExp(`^k\\d_${name}\\(`).test(entry)) ?? '',
    );
    expect(ptx).toMatch(/^\.target sm_80$/m);
    expect(ptx).not.toMatch(/\.extern|\.local|\0/);
    expect(exact.match(/\b(mul|add|fma|mad|div|rcp|r?sqrt)\.[\w.]*f32/g)).toEqual(
      ['mul', 'add', 'div', 'sqrt'].map((op) => `${op}.rn.f32`),
    );
    expect(sharing.match(/\b(ld|st)\.(global|shared)(\.nc)?(\.v4)?|bar(?=(rier)?\.sync)|shfl\.sync\.bfly/g)).toEqual([
      ...['ld.global.nc.v4', 'st.shared.v4', 'bar', 'ld.shared.v4'],
      ...[...Array<string>(4).fill('shfl.sync.bfly'), 'st.global.v4'],
    ]);
    expect(punning).toMatch(/ld\.global\.[ub]32[^]*st\.global\.[ub]16[^]*ld\.global\.[ub]32/);
  });

  test('is quoted when it refuses a unit', async (context) => {
    const compiler = await compilerOf(context, kind);
    await expect(buildPtx(['__global__ void k() { absent(); }'], compiler)).rejects.toThrow(
      /failed to compile the CUDA kernels:\n {2}kernels\.cu.*error.*absent/,
    );
  });
});

describe('finding a compiler', () => {
  let folder: string;
  beforeEach(() => void (folder = makeWorkFolder()));
  afterEach(() => {
    vi.unstubAllEnvs();
    removeFolder(folder);
  });

  function place(file: string): string {
    const path = join(folder, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, '');
    return path;
  }

  test.each([
    ['LD_LIBRARY_PATH', '', 'libnvrtc.so.12'],
    ['VIRTUAL_ENV', '', 'lib/python3.12/site-packages/nvidia/cuda_nvrtc/lib/libnvrtc.so.12'],
    ['CONDA_PREFIX', '', 'lib/python3.12/site-packages/nvidia/cu13/lib/libnvrtc.so.13'],
    ['CONDA_PREFIX', '', 'lib/libnvrtc.so.13'],
    ['CUDA_HOME', '', 'lib64/libnvrtc.so'],
    ['CUDA_PATH', '', 'bin/nvrtc64_120_0.dll'],
    ['PATH', 'bin', 'lib/libnvrtc.so.13'],
  ])('NVRTC is found by %s', (variable, part, file) => {
    const library = place(file);
    place('bin/ptxas');
    vi.stubEnv(variable, join(folder, part));
    expect(findNvrtc()).toContain(library);
  });

  test('a broken NVRTC is passed over, and one that a link names finds its builtins', async (context) => {
    const { path } = await compilerOf(context, 'nvrtc');
    place('libnvrtc.so.99');
    symlinkSync(path, join(folder, 'libnvrtc.so.1'));
    vi.stubEnv('LD_LIBRARY_PATH', folder);
    vi.stubEnv('NODE_OPTIONS', '--require ./absent.js');
    expect((await findCompiler(optionsOf())).path).toBe(join(folder, 'libnvrtc.so.1'));
  });

  test.each([
    ['absent', /absent was not found\nnote: install NVRTC .*pip install nvidia-cuda-nvrtc/],
    ['libnvrtc.so.13', /can't build for sm_75\nnote: .*libnvrtc.so.13 does not work: .*shared library/],
    ['nvcc', /can't build for sm_75\nnote: .*nvcc does not work: .*EACCES/],
  ])('%s, named and unusable, is refused with the reason', async (name, message) => {
    const path = name === 'absent' ? join(folder, name) : place(name);
    await expect(findCompiler(optionsOf(`--iree-cuda-compiler=${path}`))).rejects.toThrow(message);
  });
});

test.each([
  [[], 75],
  [['--cuda-tensor-cores'], 80],
  [['--iree-cuda-target=sm_120'], 120],
  [['--iree-cuda-target=sm_90a'], 90],
  [['--iree-cuda-target=ampere'], 80],
  [['--iree-cuda-target=H100'], 90],
  [['--iree-cuda-target=rtx3070ti'], 86],
])('%j builds for sm_%d', (flags, expected) => expect(architectureOf(optionsOf(...flags))).toBe(expected));

test.each(['', '80', 'sm_8', 'sm_35', 'sm_080', 'sm_80 -G', 'sm_80\n', 'gfx942'])('the target %j is refused', (name) =>
  expect(() => architectureOf(optionsOf(`--iree-cuda-target=${name}`))).toThrow(UsageError),
);

test('tensor cores are refused for a GPU that lacks them', () =>
  expect(() => architectureOf(optionsOf('--cuda-tensor-cores', '--iree-cuda-target=t4'))).toThrow(
    '--cuda-tensor-cores needs sm_80 or later, but --iree-cuda-target names sm_75',
  ));
