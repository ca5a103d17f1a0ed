// A sanitised kernel that strays from its buffers ends the process, even where it stays inside the model's memory.
import { spawnSync } from 'node:child_process';
import { isAbsolute } from 'node:path';
import { readModule } from '@weft/module-format';
import { skipWithoutCompiler } from '@weft/target-native/testing';
import { expect, test } from 'vitest';
import { altered, build } from '../test/native.ts';

const FLAGS = ['--iree-llvmcpu-sanitize=address', '--iree-llvmcpu-c-compiler=gcc'];

const RUN = `import { readFileSync } from 'node:fs';
  import { nativeDriver } from '@weft/driver-native';
  import { load } from '@weft/runtime';
  const model = await load(readFileSync(0), { drivers: [nativeDriver], poison: true });
  await model.run(new Float32Array(3));`;

function reversal(size: number, element = 'f32'): string {
  const type = `tensor<${size}x${element}>`;
  return `func.func @main(%x: ${type}) -> ${type} {
    %y = stablehlo.reverse %x, dims = [0] : ${type}
    return %y : ${type}
  }`;
}

test.for([
  ['keeps to them', reversal(3), /^$/],
  ['loads from afar', reversal(999), /AddressSanitizer: use-after-poison.*\nREAD/],
  ['loads bytes from afar, in assembly', reversal(999, 'i8'), /AddressSanitizer: use-after-poison.*\nREAD/],
  ['stores one element too many', reversal(4), /kernel 0 stored just past the end of a buffer/],
] as const)('given buffers of three elements, a kernel that %s', async ([, source, report], context) => {
  skipWithoutCompiler(context, ...FLAGS);
  const sanitiser = spawnSync('gcc', ['-print-file-name=libasan.so'], { encoding: 'utf8' }).stdout.trim();
  context.skip(!isAbsolute(sanitiser) && process.env.CI !== 'true', 'gcc has no libasan.so');

  const donor = await readModule(await build(source, ...FLAGS));
  const bytes = await donor.read(donor.targets[0].code[0].bytes);
  const input = await altered(await build(reversal(3), ...FLAGS), (code) => ({ ...code, bytes }));
  const env = { ...process.env, LD_PRELOAD: sanitiser, ASAN_OPTIONS: 'detect_leaks=0:symbolize=0' };
  const args = ['--import=tsx', '--conditions=weft-source', '--input-type=module', '--eval', RUN];
  const { status, stderr } = spawnSync(process.execPath, args, {
    input,
    env,
    cwd: new URL('.', import.meta.url),
    encoding: 'utf8',
  });
  expect(stderr).toMatch(report);
  expect(status === 0).toBe(stderr === '');
});
