// What it takes to build native code with AddressSanitizer, and to run it.
import { spawnSync } from 'node:child_process';
import { isAbsolute } from 'node:path';
import { WeftError } from '@weft/module-format';

export const SANITISER_FLAGS = ['--iree-llvmcpu-sanitize=address', '--iree-llvmcpu-c-compiler=gcc'];

/** For the process that runs the code. */
export function sanitiserEnvironment(): NodeJS.ProcessEnv {
  const library = spawnSync('gcc', ['-print-file-name=libasan.so'], { encoding: 'utf8' }).stdout?.trim() ?? '';
  if (!isAbsolute(library)) throw new WeftError('--sanitize needs gcc and its libasan.so');
  // Node itself frees little at its exit.
  return { LD_PRELOAD: library, ASAN_OPTIONS: 'detect_leaks=0' };
}
