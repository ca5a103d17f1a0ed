// Compiles translation units, one for each core at a time, and links them into a shared library.
import type { Unit } from '@weft/emit-c';
import { inParallel, inWorkFolder, refuseAs, USE_WASM } from '@weft/host-tools';
import { UnsupportedError } from '@weft/ir-core';
import { keyOf, type BuildCache } from './cache.ts';
import { flagNames } from './flags.ts';
import { node } from './node.ts';
import type { Toolchain } from './toolchain/toolchain.ts';

export interface Job extends Unit {
  readonly flags: readonly string[];
}

const ADVICE = `${flagNames.compiler} chooses another compiler, and --iree-hal-dump-executable-sources-to writes the C`;

export async function buildLibrary(jobs: readonly Job[], toolchain: Toolchain, cache: BuildCache): Promise<Uint8Array> {
  const { fs, path } = node();
  const { compiler, linkFlags } = toolchain;
  const identity = keyOf(toolchain.identity);
  const objects = jobs.map((job, at) => ({ ...job, key: keyOf(identity, job.flags, job.source), file: `${at}.o` }));
  const libraryKey = keyOf(identity, linkFlags, ...objects.map(({ key }) => key));
  const cached = cache.get(libraryKey);
  if (cached) return cached;

  const build = async (folder: string) => {
    const make = async (key: string, file: string, task: string, flags: readonly string[], source?: string) => {
      await compiler
        .run([...flags, '-o', file], folder, source)
        .catch(refuseAs(`${compiler.path} failed to ${task}`, ADVICE));
      const bytes = fs.readFileSync(path.join(folder, file));
      cache.put(key, bytes);
      return bytes;
    };
    const sizeOf = ({ source }: Job) => source.length;
    await inParallel(objects, sizeOf, async ({ symbol, source, flags, key, file }) => {
      const bytes = cache.get(key);
      if (bytes) fs.writeFileSync(path.join(folder, file), bytes);
      else await make(key, file, `compile ${symbol}.c`, [...flags, '-c', '-x', 'c', '-'], source);
    });
    // The C library may have to round or fuse for a processor that has no instruction for it.
    const inputs = [...objects.map(({ file }) => file), '-lm'];
    return make(libraryKey, 'kernels.so', 'link the kernels', [...linkFlags, ...inputs]);
  };
  try {
    return await inWorkFolder(build);
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new UnsupportedError(`cannot build the kernels: ${error.message}`, undefined, [USE_WASM]);
  } finally {
    cache.trim();
  }
}
