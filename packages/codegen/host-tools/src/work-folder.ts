// Temporary folders for the files that tools read and write.
import { UnsupportedError } from '@weft/ir-core';
import { messageOf } from '@weft/module-format';
import { node } from './node.ts';
import { run, ToolFailure, type RunOptions } from './run-program.ts';
import { removeAfter } from './temporary-folders.ts';

/** A new folder that only this user can reach. The caller removes it. */
export function makeWorkFolder(): string {
  const { fs, os, path } = node();
  try {
    return fs.mkdtempSync(path.resolve(os.tmpdir(), 'weft-'));
  } catch (error) {
    const notes = ['set TMPDIR to a writable folder'];
    throw new UnsupportedError(`the kernels' compiler has nowhere to work: ${messageOf(error)}`, undefined, notes);
  }
}

/** Runs `use` in a new folder, which is removed afterwards, even on Ctrl-C. */
export function inWorkFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = makeWorkFolder();
  return removeAfter(folder, () => use(folder));
}

/** Runs a program in a new folder that holds the files `inputs`, and gives the file `output` that it leaves there. */
export async function runOnFiles(
  program: string,
  flags: readonly string[],
  inputs: Readonly<Record<string, string | Uint8Array>>,
  output: string,
  environment?: RunOptions['environment'],
): Promise<Uint8Array> {
  const { fs, path } = node();
  try {
    return await inWorkFolder(async (folder) => {
      for (const [name, contents] of Object.entries(inputs)) fs.writeFileSync(path.join(folder, name), contents);
      await run(program, flags, { folder, environment });
      if (!fs.existsSync(path.join(folder, output))) throw new ToolFailure('it wrote no output');
      return fs.readFileSync(path.join(folder, output));
    });
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? new ToolFailure(error.message) : error;
  }
}
