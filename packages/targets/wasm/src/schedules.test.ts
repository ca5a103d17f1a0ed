// The CPU schedules as Wasm, and matrix products in the tiles of processors with few registers and with many.
import { buildKernel } from '@weft/kernel-ir';
import { dispatchChecks, inputsFor, launch, product, PRODUCT_SIZES as SIZES, testSchedules } from '@weft/kernel-tests';
import { expect, test } from 'vitest';
import { PORTABLE, RELAXED } from '../test/processor.ts';
import { CPU } from './target.ts';

testSchedules(PORTABLE);

const { runKernel, schedule } = dispatchChecks(PORTABLE);

test.each(['f32', 'i8'])('stacked tiles of %s give the same bits as single ones', (element) => {
  const [single, stacked] = [0, 1].map((answer) =>
    schedule(product(element), {}, ['m', 'k', 'n'], {
      ...CPU,
      tiling: { ...CPU.tiling, hasSpareRegisters: (b) => b.constant('i1', answer) },
    }),
  );
  for (const sizes of SIZES) {
    const type = element === 'f32' ? 'f32' : 'i32';
    const like = [{ type, shape: [sizes.m, sizes.n], data: new Int32Array(sizes.m * sizes.n) }];
    const [expected, actual] = [single, stacked].map((each) => runKernel(each, sizes, inputsFor(each, sizes), like));
    expect(actual).toEqual(expected);
  }
});

test('with fused multiply-adds, tiles of six rows give the same bits as those of four', () => {
  const [four, six] = [false, true].map((growsIfFused) =>
    schedule(product(), {}, ['m', 'k', 'n'], { ...CPU, tiling: { ...CPU.tiling, growsIfFused } }),
  );
  for (const sizes of [11, 12, 13, 14, 23, 24, 25, 30, 130].map((m, at) => ({ ...SIZES[at], m }))) {
    const like = [{ type: 'f32', shape: [sizes.m, sizes.n], data: new Float32Array(sizes.m * sizes.n) }];
    const [expected, actual] = [four, six].map((each) =>
      dispatchChecks(RELAXED).runKernel(each, sizes, inputsFor(each, sizes), like),
    );
    expect(actual).toEqual(expected);
  }
});

test.each([0, 5])('the test for spare registers, given %i, tells x64 from other processors', (unknown) => {
  const kernel = buildKernel({ name: 'probe', bindings: 1, scalars: 1 }, (b, { bindings, scalars }) =>
    b.store('i1', bindings[0], 0, CPU.tiling.hasSpareRegisters(b, scalars[0])),
  );
  const answer = Uint8Array.of(7);
  launch(PORTABLE, { kernel, buffers: [answer], scalars: [unknown] });
  expect(answer[0]).toBe(process.arch === 'x64' ? 0 : 1);
});
