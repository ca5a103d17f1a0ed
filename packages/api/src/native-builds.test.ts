// Building for llvm-cpu: flags, C compilers and the cache.
import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { arch, platform } from 'node:os';
import { join } from 'node:path';
import { skipWithoutCompiler } from '@weft/target-native/testing';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { build, DOUBLE, featuresOf, NATIVE, temporaryFolder } from '../test/native.ts';
import { compile, createSession, load, tensorToNumbers, UnsupportedError, UsageError } from './index.ts';
import type { Diagnostic } from './index.ts';

afterEach(() => void vi.unstubAllEnvs());

async function doubled(module: Uint8Array): Promise<number[]> {
  const model = await load(module, { device: 'native' });
  const [result] = await model.run([1, 2, 3]).finally(() => model.dispose());
  return tensorToNumbers(result);
}

/** A compiler that logs its arguments, and runs `script` before it hands them on to a real one. */
function wrappedCompiler(script = '') {
  const folder = temporaryFolder();
  const [path, log] = [join(folder, 'my cc'), join(folder, 'log')];
  const handOn = `PATH='${process.env.PATH}'; exec "$(command -v cc || command -v gcc || command -v clang)" "$@"`;
  writeFileSync(path, `#!/bin/sh\necho "$*" >> '${log}'\n${script}\n${handOn}\n`, { mode: 0o700 });
  /** What it has been asked since the last time. */
  const takeLog = () => {
    const lines = existsSync(log) ? readFileSync(log, 'utf8').split('\n') : [];
    rmSync(log, { force: true });
    return { lines, compiles: lines.filter((line) => line.includes(' -c ')).length };
  };
  return { path, flag: `--iree-llvmcpu-c-compiler=${path}`, takeLog };
}

test('without a compiler, the error comes before the source is read, and names wasm', async () => {
  vi.stubEnv('PATH', temporaryFolder());
  const failure = await build('not even MLIR').catch((error: unknown) => error);
  expect(failure).toBeInstanceOf(UnsupportedError);
  expect(String(failure)).toMatch(/found no working clang or gcc on the path.*--iree-hal-target-backends=wasm/s);
  await expect(build(DOUBLE, '--iree-llvmcpu-c-compiler=tcc')).rejects.toThrow('the C compiler tcc was not found');
});

test.each([
  ['--iree-llvmcpu-target-cpu=znver3 -v', "takes a processor's name, not 'znver3 -v'"],
  ['--iree-llvmcpu-target-cpu=-v', "takes a processor's name"],
  ['--iree-llvmcpu-target-cpu-features=avx2', "takes +feature, -feature or host, not 'avx2'"],
  ['--iree-llvmcpu-target-cpu-features=+arch=native', 'takes +feature'],
  ['--iree-llvmcpu-target-triple=../x86_64-linux', 'takes architecture-system'],
  ['--iree-llvmcpu-cache-size=-1', "can't be negative"],
])('%s is wrong usage', async (flag, message) => {
  const failure = await build(DOUBLE, flag).catch((error: unknown) => error);
  expect(failure).toBeInstanceOf(UsageError);
  expect(String(failure)).toContain(message);
});

test.each(['x86_64-pc-windows-msvc', 'riscv64-linux-gnu', 'aarch64-linux-android'])('%s is refused', async (triple) => {
  await expect(build(DOUBLE, `--iree-llvmcpu-target-triple=${triple}`)).rejects.toThrow(/Linux and macOS, but not for/);
});

describe('with a compiler', () => {
  beforeEach((context) => skipWithoutCompiler(context));

  test('no name from a model reaches the C or a command line', async () => {
    const name = 'x(){} */ $(odd) `name`; -o %s';
    const source = DOUBLE.replace('@main', `@"${name}"`).replace('%x : tensor<?xf32>', `$& loc("${name}")`);
    const [compiler, dumps] = [wrappedCompiler(), new Map<string, string>()];
    const flags = [NATIVE, compiler.flag, '--iree-llvmcpu-cache-dir=none'];
    const model = await compile(source, { name, flags, onExecutable: (file, text) => dumps.set(file, text) });
    const [result] = await model.call(name, [1, 2]).finally(() => model.dispose());
    expect(tensorToNumbers(result)).toEqual([2, 4]);
    const sources = [...dumps].filter(([file]) => file.endsWith('.c')).map(([, text]) => text);
    expect(sources.join()).toMatch(/void kernel_\w+\(.*weft_replay/s);
    expect([...sources, ...compiler.takeLog().lines].join()).not.toContain('odd');
  });

  test('a compiler that is on the path but broken is passed over', async () => {
    const [folder, working] = [temporaryFolder(), wrappedCompiler()];
    writeFileSync(join(folder, 'clang'), '#!/bin/sh\necho "cannot find crt1.o" >&2; exit 1', { mode: 0o700 });
    vi.stubEnv('PATH', folder);
    await expect(build(DOUBLE)).rejects.toThrow(`${folder}/clang does not work: cannot find crt1.o`);
    writeFileSync(join(folder, 'gcc'), readFileSync(working.path), { mode: 0o700 });
    expect(await doubled(await build(DOUBLE, '--iree-llvmcpu-cache-dir=none'))).toEqual([2, 4, 6]);
  });

  test('so is one that does not know the processor', async () => {
    const old = wrappedCompiler('case "$*" in *=native*) echo "bad value" >&2; exit 1;; esac');
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'gcc'), readFileSync(old.path), { mode: 0o700 });
    const working = readFileSync(wrappedCompiler().path);
    vi.stubEnv('PATH', folder);
    await expect(build(DOUBLE)).rejects.toThrow('gcc does not take --iree-llvmcpu-target-cpu=host: bad value');
    writeFileSync(join(folder, 'clang-99'), working, { mode: 0o700 });
    expect(await doubled(await build(DOUBLE, '--iree-llvmcpu-cache-dir=none'))).toEqual([2, 4, 6]);
  });

  test.runIf(platform() === 'linux')('a compiler with the wrong C library is refused', async () => {
    const flagsFor = (library: string) => [
      wrappedCompiler().flag,
      `--iree-llvmcpu-target-triple=${arch()}-linux-${library}`,
    ];
    const outcomes = await Promise.allSettled(['gnu', 'musl'].map((library) => build(DOUBLE, ...flagsFor(library))));
    const reasons = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [String(outcome.reason)] : []));
    expect(reasons).toEqual([expect.stringContaining('its C library is')]);
  });

  test.each([
    ['echo "no registers left" >&2; exit 1', /my cc failed to compile \w+\.c:\n {2}no registers left\n/],
    ['kill -KILL $$', /failed to compile \w+\.c:\n {2}it was ended by SIGKILL/],
    ['exit 0', /cannot build the kernels: ENOENT/],
  ])('a compiler that does `%s` is reported, and leaves no files', async (script, message) => {
    const [{ flag }, work] = [wrappedCompiler(`case "$*" in *" -c "*) ${script};; esac`), temporaryFolder()];
    vi.stubEnv('TMPDIR', work);
    await expect(build(DOUBLE, flag, '--iree-llvmcpu-cache-dir=none')).rejects.toThrow(message);
    expect(readdirSync(work)).toEqual([]);
  });

  test('the cache spares what is unchanged, but nothing that is damaged or from another compiler', async () => {
    const [compiler, folder] = [wrappedCompiler(), temporaryFolder()];
    const flags = [compiler.flag, `--iree-llvmcpu-cache-dir=${folder}`];
    const compilesOf = async (source: string, ...more: string[]) => {
      await build(source, ...flags, ...more);
      return compiler.takeLog().compiles;
    };
    const [first, twin] = await Promise.all([build(DOUBLE, ...flags), build(DOUBLE, ...flags)]);
    expect(twin).toEqual(first);
    compiler.takeLog();
    expect(await compilesOf(DOUBLE.replace('@main', '@other'))).toBe(0);
    // The kernel and the table of kernels, but not the thread pool.
    expect(await compilesOf(DOUBLE.replace('add', 'multiply'))).toBe(2);

    for (const file of readdirSync(folder)) truncateSync(join(folder, file), 100);
    expect(await build(DOUBLE, ...flags)).toEqual(first);
    expect(compiler.takeLog().compiles).toBe(3);
    writeFileSync(compiler.path, '# A later version.\n', { flag: 'a' });
    expect(await compilesOf(DOUBLE)).toBe(3);
  });

  test("a cache that can't be made draws only a warning", async () => {
    const [file, diagnostics] = [join(temporaryFolder(), 'file'), new Array<Diagnostic>()];
    writeFileSync(file, '');
    const session = createSession([NATIVE, `--iree-llvmcpu-cache-dir=${file}/cache`]);
    const module = await session.compile(DOUBLE, { onDiagnostic: (diagnostic) => diagnostics.push(diagnostic) });
    expect(await doubled(module)).toEqual([2, 4, 6]);
    expect(diagnostics).toMatchObject([{ severity: 'warning', message: expect.stringContaining("can't be cached") }]);
  });

  test('a processor or a feature that the compiler does not know is wrong usage', async () => {
    for (const flag of ['--iree-llvmcpu-target-cpu=abacus', '--iree-llvmcpu-target-cpu-features=+beads']) {
      await expect(build(DOUBLE, flag)).rejects.toThrow(`does not take ${flag}`);
    }
  });

  test.runIf(arch() === 'x64').each([
    ['generic', '', [], ['sse3']],
    ['x86-64-v2', '', ['sse4.1'], ['avx']],
    ['x86-64-v3', '', ['avx2', 'fma', 'f16c'], ['avx512f']],
    ['x86-64-v4', '', ['avx512f', 'avx512bw'], ['avx512vnni']],
    ['cascadelake', '', ['avx512vnni'], ['avxvnni']],
    ['cascadelake', '-avx512f', ['avx2'], ['avx512f', 'avx512vl', 'avx512vnni']],
    ['generic', '+64bit,+cmov,+avx', ['avx'], ['avx2']],
    ['generic', '+avx2,+fma,-fma', ['avx', 'avx2', 'sse4.1'], ['fma']],
  ])('the module records what %s has with "%s"', async (cpu, changes, present, absent) => {
    const flags = [`--iree-llvmcpu-target-cpu=${cpu}`, `--iree-llvmcpu-target-cpu-features=${changes}`];
    const features = await featuresOf(await build(DOUBLE, ...flags));
    expect(features).toEqual(expect.arrayContaining([platform(), 'x86_64', ...present]));
    expect(features.filter((feature) => absent.includes(feature))).toEqual([]);
  });

  test("the features `host` are the default processor's", async () => {
    const module = await build(DOUBLE, '--iree-llvmcpu-target-cpu=generic', '--iree-llvmcpu-target-cpu-features=host');
    expect(await featuresOf(module)).toEqual(await featuresOf(await build(DOUBLE)));
  });

  test.runIf(arch() === 'x64')('a module for another architecture is built, and refused here', async (context) => {
    const triple = '--iree-llvmcpu-target-triple=aarch64-unknown-linux-gnu';
    skipWithoutCompiler(context, triple);
    const module = await build(
      DOUBLE,
      triple,
      '--iree-llvmcpu-target-cpu=neoverse-n1',
      '--iree-llvmcpu-target-cpu-features=+v8.2a,+neon,+fullfp16',
    );
    expect(await featuresOf(module)).toEqual(['linux', 'aarch64', 'dotprod']);
    await expect(doubled(module)).rejects.toThrow('the native code is for aarch64 linux, but this is x86_64');
    await expect(build(DOUBLE, triple, '--iree-llvmcpu-target-cpu=host')).rejects.toThrow('the host is x86_64');
  });
});
