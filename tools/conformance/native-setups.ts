// Two other ways to build and run native code: under AddressSanitizer, and for AArch64 under an emulator.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { WeftError } from '@weft/module-format';
import type { Emulator } from './emulator.ts';

export interface Setup {
  readonly flags: readonly string[];
  /** For the processes that run cases. */
  readonly environment?: NodeJS.ProcessEnv;
  readonly emulator?: Emulator;
}

export const PLAIN: Setup = { flags: [] };

export function sanitised(): Setup {
  return {
    flags: ['--iree-llvmcpu-sanitize=address', '--iree-llvmcpu-c-compiler=gcc'],
    // Node itself frees little at its exit.
    environment: { LD_PRELOAD: libraryOf('gcc', 'libasan.so'), ASAN_OPTIONS: 'detect_leaks=0' },
  };
}

const TRIPLE = 'aarch64-linux-gnu';
const QEMU = 'qemu-aarch64';

export function emulated(): Setup {
  const compiler = `${TRIPLE}-gcc`;
  const root = resolve(libraryOf(compiler, 'libc.so.6'), '../..');
  outputOf(QEMU, '--version');
  const folder = mkdtempSync(join(tmpdir(), 'weft-emulator-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const host = join(folder, 'host');
  outputOf(compiler, '-O1', fileURLToPath(new URL('./library-host.c', import.meta.url)), '-ldl', '-o', host);
  return {
    flags: [`--iree-llvmcpu-target-triple=${TRIPLE}`],
    emulator: { command: [QEMU, '-L', root, host], folder },
  };
}

function libraryOf(compiler: string, name: string): string {
  const path = outputOf(compiler, `-print-file-name=${name}`).trim();
  if (!isAbsolute(path)) throw new WeftError(`${compiler} has no ${name}`);
  return path;
}

function outputOf(program: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: 'utf8' });
  if (status !== 0) throw new WeftError(`cannot run ${program}: ${error?.message ?? stderr}`);
  return stdout;
}
