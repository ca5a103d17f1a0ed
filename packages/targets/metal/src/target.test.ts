// No Metal compiler is to be had off Apple's systems, so the source is run as C++, and read.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeWorkFolder, removeFolder } from '@weft/host-tools';
import { toolOrSkip } from '@weft/host-tools/testing';
import { Options } from '@weft/ir-core';
import { buildGpuKernel } from '@weft/kernel-ir';
import { sampleKernel, testGpuMaths, testGpuOperations } from '@weft/kernel-tests';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { findTools, runMetal } from '../test/processor.ts';
import { findTranslator, translate, translatorFlag } from './spirv-cross.ts';
import { writeSpirv } from './target.ts';

describe('as C++ on the CPU', () => {
  beforeEach((context) => toolOrSkip(context, findTools).then(() => undefined));

  describe('exact operations', () => testGpuOperations(runMetal));
  describe('the maths library', () => testGpuMaths(runMetal));

  const words = Int32Array.from({ length: 512 }, (_, at) => 1000 + at);
  const launch = { groups: 1, input: new Uint8Array(words.buffer), outputBytes: words.byteLength };

  test('threads share through memory, a barrier and shuffles', async () => {
    const { buffer } = await runMetal({ ...launch, kernel: sampleKernel('sharing') }, [17]);
    expect(new Int32Array(buffer)).toEqual(words.map((_, at) => words[at ^ (4 * (64 + 17))]));
  });

  test('views of one buffer see each other, even when the optimiser goes by types', async () => {
    const { buffer } = await runMetal({ ...launch, kernel: sampleKernel('punning') }, [0], '-O2');
    const halves = new Uint16Array(words.buffer, 0, 128);
    expect(new Int32Array(buffer, 512, 128)).toEqual(Int32Array.from(halves, (half) => half ^ 0xa5a5));
  });
});

test('a kernel may take 30 tensors, and no more', () => {
  const kernelOf = (bindingCount: number) =>
    buildGpuKernel({ name: 'wide', threads: 32, bindingCount, scalarCount: 0 }, (b, { thread, bindings }) => {
      for (const binding of bindings) b.store('i32', binding, thread, thread);
    });
  expect(writeSpirv(kernelOf(30)).entry.bindings).toHaveLength(30);
  expect(() => writeSpirv(kernelOf(31))).toThrow('wide takes 31 tensors, but a Metal kernel has room for 30');
});

test('a missing spirv-cross is named, with how to install it', () => {
  const options = new Options([translatorFlag]);
  options.setFlags(['--iree-metal-spirv-cross=absent']);
  expect(() => findTranslator(options)).toThrow(/absent was not found\nnote: install SPIRV-Cross .*brew install/);
});

test.each([
  ['kernel void main0(a [[buffer(0)]], b [[buffer(1)]], c [[buffer(1)]])', 'the buffers 0, 1, 1, and not 0 to 2'],
  ['kernel void other()', 'no kernel called main0'],
])('output like `%s` is refused', async (output, message) => {
  const folder = makeWorkFolder();
  onTestFinished(() => removeFolder(folder));
  const tool = join(folder, 'spirv-cross');
  writeFileSync(tool, `#!/bin/sh\necho '${output}' > kernel.metal\n`, { mode: 0o700 });
  await expect(translate(tool, writeSpirv(sampleKernel('exact')))).rejects.toThrow(message);
});
