// Runs the Metal that SPIRV-Cross yields on the CPU, launched as docs/module-format.md says, with `include` for Metal's library.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { locate, makeWorkFolder, removeFolder, run, versionedClangs } from '@weft/host-tools';
import { Options, UnsupportedError } from '@weft/ir-core';
import type { GpuLaunch } from '@weft/kernel-tests';
import { align } from '@weft/module-format';
import { ENTRY_POINT, findTranslator, translate } from '../src/spirv-cross.ts';
import { writeSpirv } from '../src/target.ts';

const FLAGS = [
  ...[
    '-x',
    'c++',
    '-std=c++17',
    '-nostdinc++',
    '-ffp-contract=off',
    '-fno-exceptions',
    '-fno-threadsafe-statics',
    '-w',
  ],
  // Metal has no double, and reads every literal as a float.
  ...['-Xclang', '-cl-single-precision-constant'],
  `-I${fileURLToPath(new URL('include', import.meta.url))}`,
];

const BUILT_INS: Readonly<Record<string, string>> = {
  thread_index_in_threadgroup: 'cpu::current',
  thread_index_in_simdgroup: 'cpu::current % cpu::WIDTH',
  simdgroup_index_in_threadgroup: 'cpu::current / cpu::WIDTH',
  thread_execution_width: 'cpu::WIDTH',
  threadgroup_position_in_grid: 'uint3{cpu::group, 0, 0}',
  threadgroups_per_grid: 'uint3{cpu::groups, 1, 1}',
};

export function findTools(): { spirvCross: string; clang: string } {
  const [clang] = [...versionedClangs(), 'clang'].flatMap(locate);
  if (!clang || process.platform !== 'linux')
    throw new UnsupportedError('Metal runs on the CPU only with clang on Linux');
  return { spirvCross: findTranslator(new Options([])), clang };
}

/** A program whose memory is the file of that name, in which buffer i starts at `starts[i]`. */
function mainOf(source: string, starts: readonly number[], size: number, groups: number, threads: number): string {
  const parameters = source.matchAll(/(\w+)([&*]?) \w+ \[\[(\w+)(?:\((\d+)\))?\]\]/g);
  const values = [...parameters].map(([, type, kind, attribute, index]) =>
    attribute === 'buffer'
      ? `${kind === '&' ? '*' : ''}(${type}*)(memory + ${starts[Number(index)]})`
      : BUILT_INS[attribute],
  );
  return `#include <stdio.h>
    alignas(16) static char memory[${size}];
    int main() {
      FILE* file = fopen("memory", "r+");
      fread(memory, 1, sizeof memory, file);
      cpu::dispatch(${groups}, ${threads}, [] { ${ENTRY_POINT}(${values.join(', ')}); });
      rewind(file);
      fwrite(memory, 1, sizeof memory, file);
    }`;
}

export async function runMetal(
  { kernel, groups, input, outputBytes }: GpuLaunch,
  scalars: readonly number[] = [],
  optimisation = '-O0',
): Promise<Uint8Array> {
  const [{ spirvCross, clang }, spirv] = [findTools(), writeSpirv(kernel)];
  const source = await translate(spirvCross, spirv);
  const words = new Uint8Array(Int32Array.of(groups, 0, ...scalars).buffer);
  const [outputAt, wordsAt] = [align(input.length), align(input.length) + align(outputBytes)];
  const memory = new Uint8Array(wordsAt + words.length).fill(0xa5);
  memory.set(input);
  memory.set(words, wordsAt);
  const starts = [...spirv.entry.bindings.map(({ position }) => [0, outputAt][position]), wordsAt];

  const folder = makeWorkFolder();
  try {
    const program = source + mainOf(source, starts, memory.length, groups, kernel.threads);
    writeFileSync(join(folder, 'memory'), memory);
    await run(clang, [...FLAGS, optimisation, '-', '-o', 'kernel', '-lm'], { folder, input: program });
    await run(join(folder, 'kernel'), [], { folder });
    return Uint8Array.from(readFileSync(join(folder, 'memory')).subarray(outputAt, outputAt + outputBytes));
  } finally {
    removeFolder(folder);
  }
}
