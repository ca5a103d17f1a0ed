// Compiles translation units, one for each core at a time, and links them into a shared library.
import type { Unit } from '@weft/emit-c';
import { UnsupportedError } from '@weft/ir-core';
import { keyOf, type BuildCache } from './cache.ts';
import { flagNames } from './flags.ts';
import { node, USE_WASM } from './node.ts';
import { CompilerFailure, makeWorkFolder, removeFolder } from './toolchain/c-compiler.ts';
import type { Toolchain } from './toolchain/toolchain.ts';

export interface Job extends Unit {
  readonly flags: readonly string[];
}

export async function buildLibrary(jobs: readonly Job[], toolchain: Toolchain, cache: BuildCache): Promise<Uint8Array> {
  const { fs, os, path } = node();
  const { compiler, linkFlags } = toolchain;
  const identity = keyOf(toolchain.identity);
  const objects = jobs.map((job, at) => ({ ...job, key: keyOf(identity, job.flags, job.source), file: `${at}.o` }));
  const libraryKey = keyOf(identity, linkFlags, ...objects.map(({ key }) => key));
  const cached = cache.get(libraryKey);
  if (cached) return cached;

  const folder = makeWorkFolder();
  const make = async (key: string, file: string, task: string, flags: readonly string[], source?: string) => {
    await compiler.run([...flags, '-o', file], folder, source).catch((error: unknown) => {
      throw error instanceof CompilerFailure ? refusal(`${compiler.path} failed to ${task}`, error) : error;
    });
    const bytes = fs.readFileSync(path.join(folder, file));
    cache.put(key, bytes);
    return bytes;
  };
  try {
    // The longest go first, so that the cores finish together.
    const queue = objects.toSorted((a, b) => b.source.length - a.source.length);
    await inParallel(queue, os.availableParallelism(), async ({ symbol, source, flags, key, file }) => {
      const bytes = cache.get(key);
      if (bytes) fs.writeFileSync(path.join(folder, file), bytes);
      else await make(key, file, `compile ${symbol}.c`, [...flags, '-c', '-x', 'c', '-'], source);
    });
    // The C library may have to round or fuse for a processor that has no instruction for it.
    const inputs = [...objects.map(({ file }) => file), '-lm'];
    return await make(libraryKey, 'kernels.so', 'link the kernels', [...linkFlags, ...inputs]);
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new UnsupportedError(`cannot build the kernels: ${error.message}`, undefined, [USE_WASM]);
  } finally {
    removeFolder(folder);
    cache.trim();
  }
}

/** After a failure it starts no more, and waits for those that are running. */
async function inParallel<T>(queue: T[], width: number, work: (item: T) => Promise<void>): Promise<void> {
  const failures: unknown[] = [];
  const drain = async () => {
    for (let item; failures.length === 0 && (item = queue.shift());)
      await work(item).catch((error) => failures.push(error));
  };
  await Promise.all(Array.from({ length: width }, drain));
  if (failures.length > 0) throw failures[0];
}

function refusal(fault: string, { message }: CompilerFailure): UnsupportedError {
  const advice = `${flagNames.compiler} chooses another compiler, and --iree-hal-dump-executable-sources-to writes the C`;
  return new UnsupportedError(`${fault}:\n${message.replace(/^/gm, '  ')}`, undefined, [advice, USE_WASM]);
}
