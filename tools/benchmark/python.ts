// Runs the scripts of tools/ with the Python that the variable PYTHON names.
import { spawn, spawnSync, type ChildProcessByStdio } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { WeftError } from '@weft/module-format';

const cwd = fileURLToPath(new URL('../..', import.meta.url));
const python = (): string => process.env.PYTHON ?? 'python3';

/** Gives what the module prints. `purpose` completes "could not" in the error. */
export function runPython(
  module: string,
  args: readonly string[],
  purpose: string,
  requirements = 'tools/requirements.txt',
): string {
  const { status, stdout } = spawnSync(python(), ['-m', module, ...args], { cwd, stdio: ['ignore', 'pipe', 2] });
  if (status === 0) return String(stdout).trim();
  throw new WeftError(`${python()} could not ${purpose}; set PYTHON to one that has ${requirements}`);
}

export function startPython(module: string): ChildProcessByStdio<Writable, Readable, null> {
  return spawn(python(), ['-m', module], { cwd, stdio: ['pipe', 'pipe', 'inherit'] });
}
