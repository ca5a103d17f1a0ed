// Runs the programs that building, packing and releasing need.
import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Gives what the program prints. If it fails, the error holds all of its output. */
export function run(program: string, args: readonly string[], cwd: string, env = process.env): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env, maxBuffer: Infinity }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      reject(new Error(`\`${[program, ...args].join(' ')}\` failed in ${cwd}\n${stdout + stderr || error.message}`));
    });
  });
}

export function node(args: readonly string[], cwd: string): Promise<string> {
  return run(process.execPath, args, cwd);
}

/** TypeScript's native compiler. The package `typescript` is an older one, whose API the linter needs. */
export function tsc(args: readonly string[], cwd: string): Promise<string> {
  const folder = dirname(createRequire(import.meta.url).resolve('typescript-native/package.json'));
  return node([join(folder, 'bin/tsc'), ...args], cwd);
}
