// Writes one program's folder: its source, its modules, its parameters and its calls.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSession } from '@weft/api';
import { parseTensor } from '@weft/tensor-io';
import { DIGESTS, digestsOf } from './folders.ts';
import type { Program } from './programs.ts';
import { effectsOf, textOf, type StoredCall } from './stored-calls.ts';

/** Native code is for the oldest x86-64, so that it runs wherever the tests do on Linux. */
const TARGET_FLAGS: Readonly<Record<string, readonly string[]>> = {
  'llvm-cpu': ['--iree-llvmcpu-target-triple=x86_64-linux-gnu', '--iree-llvmcpu-target-cpu=x86-64'],
};

/** Gives whether it wrote the folder. One that is there stays, unless `replaces` is set and no release has it. */
export async function storeProgram(program: Program, parent: string, replaces: boolean): Promise<boolean> {
  const folder = join(parent, program.name);
  if (existsSync(folder)) {
    if (!replaces) return false;
    const release = releaseWith(folder);
    if (release) throw new Error(`${folder} was released in ${release}, so it must stay as it is`);
  }
  const files = await filesOf(program);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of files) writeFileSync(join(folder, name), contents);
  writeFileSync(join(folder, DIGESTS), digestsOf(folder));
  return true;
}

function releaseWith(folder: string): string | undefined {
  const git = (...args: string[]) => execFileSync('git', args, { cwd: folder, encoding: 'utf8' });
  const tags = git('tag', '--list', 'v*').split('\n').filter(Boolean);
  return tags.find((tag) => git('ls-tree', tag, DIGESTS) !== '');
}

/** The expected effects are the interpreter's. The test then holds every other target to them. */
async function filesOf({
  source,
  targets,
  flags = [],
  exports,
  calls,
}: Program): Promise<Map<string, string | Uint8Array>> {
  const files = new Map<string, string | Uint8Array>([['model.mlir', source]]);
  const onParameters = async (file: string, blob: Blob) =>
    void files.set(file, new Uint8Array(await blob.arrayBuffer()));
  const compile = (target: string, ...more: string[]) =>
    createSession([`--iree-hal-target-backends=${target}`, ...(TARGET_FLAGS[target] ?? []), ...flags, ...more]).compile(
      source,
      {
        name: 'model.mlir',
        onParameters,
      },
    );
  const exporting = exports?.map((format) => [
    `--iree-parameter-export=model=parameters.${format}`,
    '--iree-parameter-export-minimum-size=0',
  ]);
  for (const target of targets) {
    for (const more of exporting ?? [[]]) files.set(`${target}.weft`, await compile(target, ...more));
  }

  const made = calls.map(([name, ...inputs]) => ({
    function: name,
    inputs: inputs.map((text) => textOf(parseTensor(text))),
  }));
  const effects = await effectsOf(await compile('vmvx'), made, {});
  const stored = made.map((call, at): StoredCall => ({ ...call, expected: effects[at] }));
  return files.set('calls.json', `${JSON.stringify(stored, undefined, 1)}\n`);
}
