// Builds kernels, and the stand-in for libcuda, with the host's C++ compiler. The libraries are kept by their contents.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { locate, run, versionedClangs } from '@weft/host-tools';
import type { TestContext } from 'vitest';

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const [HEADERS, STAND_IN] = [pathOf('headers'), pathOf('stand-in')];
const CACHE = pathOf('../../../../node_modules/.cache/weft/cuda-on-cpu');

/** What CUDA leaves undefined too, and can be checked for little. */
const CHECKS = 'alignment,shift-exponent,integer-divide-by-zero';

const KERNEL_FLAGS = [
  ...['-std=c++17', '-fno-strict-aliasing', '-ffp-contract=off', '-fno-math-errno', '-fno-exceptions', '-w'],
  ...[`-fsanitize=${CHECKS}`, `-fno-sanitize-recover=${CHECKS}`, '-fvisibility=hidden', '-nostdlib'],
  ...(process.arch === 'x64' ? ['-march=native'] : []),
  ...['-include', join(HEADERS, 'cuda-on-cpu.h')],
];

export interface CpuOptions {
  /** The threads in a warp or a wave. By default 32. */
  readonly lanes?: 32 | 64;
  /** How many ulps to add to the results of `exp2f`, `rsqrtf` and `__fdividef`. */
  readonly estimateError?: number;
  /** Whether the kernels have enough to do to repay optimising. */
  readonly isBusy?: boolean;
}

/** `WEFT_CXX` may name it. */
function findCompiler(): string | undefined {
  const names = process.env.WEFT_CXX ? [process.env.WEFT_CXX] : ['g++', 'clang++', ...versionedClangs()];
  return names.flatMap(locate).at(0);
}

/** clang's sanitiser does not check the copy of a whole structure. */
export function findsMisalignedVectors(): boolean {
  return !basename(findCompiler() ?? '').includes('clang');
}

/** Why CUDA source can't run on this CPU, if that is so. */
export function hostCompilerObstacle(): string | undefined {
  if (process.platform !== 'linux') return 'CUDA source runs on the CPU only under Linux';
  return findCompiler() ? undefined : 'running CUDA source on the CPU needs g++ or clang++';
}

/** Without one a test skips, but in CI it goes on and fails. */
export function skipWithoutHostCompiler({ skip }: TestContext): void {
  const obstacle = hostCompilerObstacle();
  if (obstacle !== undefined && process.env.CI !== 'true') skip(obstacle);
}

const filesIn = (folder: string): string[] => readdirSync(folder).map((name) => join(folder, name));

/** A build for this processor may not run on another that shares the cache. */
let processor: string | undefined;

/** Gives the library's path. Other processes may be building the same one. */
async function build(flags: readonly string[], files: readonly string[], input = ''): Promise<string> {
  const [obstacle, compiler] = [hostCompilerObstacle(), findCompiler()];
  if (obstacle !== undefined || compiler === undefined) throw new Error(obstacle);
  processor ??= /^(flags|Features).*/m.exec(readFileSync('/proc/cpuinfo', 'utf8'))?.[0] ?? '';
  const hash = createHash('sha256').update(JSON.stringify([compiler, processor, flags, input]));
  for (const file of files) hash.update(readFileSync(file));
  const library = join(CACHE, `${hash.digest('hex').slice(0, 32)}.so`);
  if (existsSync(library)) return library;
  mkdirSync(CACHE, { recursive: true });
  const unfinished = `${library}.${randomUUID()}`;
  await run(compiler, ['-shared', '-fPIC', '-pipe', ...flags, '-o', unfinished], { input });
  renameSync(unfinished, library);
  return library;
}

/** The fibers jump between stacks, which a fortified `longjmp` refuses. Each copy of the library keeps to its own symbols. */
export function buildStandIn(): Promise<string> {
  const files = [...filesIn(STAND_IN), ...filesIn(HEADERS)];
  const sources = files.filter((file) => file.endsWith('.c'));
  const flags = ['-O1', '-U_FORTIFY_SOURCE', '-fcf-protection=none', '-Wl,-Bsymbolic'];
  return build([...flags, ...sources.flatMap((file) => ['-x', 'c', file]), '-ldl'], files);
}

/** A translation unit as an image that the stand-in loads. See stand-in/modules.c. */
export async function buildImage(
  unit: string,
  entryPoints: readonly string[],
  options: CpuOptions = {},
): Promise<Uint8Array> {
  const { lanes = 32, estimateError = 0, isBusy = false } = options;
  const source = [unit, ...entryPoints.map((name) => `EXPORT_KERNEL(${name})`)].join('\n');
  const flags = [isBusy ? '-O1' : '-O0', `-DLANES=${lanes}`, `-DESTIMATE_ERROR=${estimateError}`, ...KERNEL_FLAGS];
  const library = await build([...flags, '-x', 'c++', '-', '-lm', '-lc'], filesIn(HEADERS), source);
  return new TextEncoder().encode(`.version 9.2\n.target sm_80\n.needs 7.0\n.library ${library}\n`);
}
