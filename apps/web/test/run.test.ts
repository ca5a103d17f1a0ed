// The Run page in Chromium.
import { load, tensorToNumbers } from '@weft/api';
import { tensorFromValues } from '@weft/module-format';
import { readNpy, writeNpy } from '@weft/tensor-io';
import { expect } from 'vitest';
import { ENDLESS, linkTo, SQUARE } from './programs.ts';
import { test } from './site.ts';

test('takes seeded, typed and uploaded inputs, and gives results, a profile and the module', async ({ visit }) => {
  const { page, user } = await visit(await linkTo('run', SQUARE));
  await user.field('input 0, axis 0').fill('3');
  await user.runs();
  const seeded = await user.elements();
  expect(seeded.map((value) => value > 0 && value < 1)).toEqual([true, true, true]);
  await user.field('Seed').fill('1');
  await user.sees('The settings have changed');
  expect(await user.runs()).not.toContain('changed');
  expect(await user.elements()).not.toEqual(seeded);

  await user.field('Values of input 0').fill('1 2');
  expect(await user.runs()).toContain('input 0: 3xf32 takes 3 values, but got 2');
  await user.uploads('Upload input 0', { 'x.npy': writeNpy(tensorFromValues('i32', [1], [1])) });
  expect(await user.runs()).toMatch(/^Error: .*f32/);
  await user.uploads('Upload input 0', { 'x.npy': writeNpy(tensorFromValues('f32', [2], [3, -4])) });
  await user.runs();
  expect(await user.elements()).toEqual([9, 16]);
  expect(await user.field('input 0, axis 0').count()).toBe(0);
  expect(tensorToNumbers(readNpy(await user.downloads('result_0.npy')))).toEqual([9, 16]);
  await page.getByRole('row', { name: /main_dispatch_0.*line 2/ }).waitFor();

  const model = await load(await user.downloads('shared.weft'));
  expect((await model.run([5])).map(tensorToNumbers)).toEqual([[25]]);
  await model.dispose();

  await user.field('Program').selectOption('loop.mlir');
  for (const [name, runs] of Object.entries({ main: 20, step: 1 })) {
    await user.field('Function').selectOption(name);
    await user.runs();
    await page.getByRole('row', { name: new RegExp(`_dispatch_0 .* ${runs} line`) }).waitFor();
  }
  await user.field('Program').selectOption('shared.mlir');
  await user.sees('Nothing has run yet');
  await user.sees('x.npy', 'Inputs');
});

test('has threads only where the page is isolated, and gives the same results', async ({ visit }) => {
  const results = [];
  for (const host of ['isolating', 'plain'] as const) {
    const { page, user } = await visit('#/run', { host });
    await user.field('Threads').selectOption('2');
    expect(await user.runs()).toContain(host === 'plain' ? 'with 1 thread ' : 'with 2 threads');
    expect(await page.getByText('running on one thread: the page is not cross-origin isolated').count()).toBe(
      host === 'plain' ? 1 : 0,
    );
    results.push(await user.downloads('result_0.npy'));
  }
  expect(results[0]).toEqual(results[1]);
});

test('gives on WebGPU what it gives on Wasm', async ({ visit }) => {
  const { page, user } = await visit('#/run', { webgpu: true });
  await user.field('Program').selectOption('dynamic-shapes.mlir');
  await user.field('input 0, axis 1').fill('7');
  await user.runs();
  const expected = await user.elements();
  await user.picks('WebGPU');
  await user.sees('Nothing has run yet');
  expect(await user.runs()).toContain('Ran on WebGPU');
  expect(await user.elements()).toEqual(expected.map((value) => expect.closeTo(value, 4)));
  await page
    .getByRole('row', { name: /main_dispatch_0.*line/ })
    .first()
    .waitFor();
});

test('says why it cannot use WebGPU, and still offers the module', async ({ newTab }) => {
  const { page, address, user } = await newTab();
  await page.addInitScript('delete Navigator.prototype.gpu');
  await page.goto(`${address}#/run`);
  await user.picks('WebGPU');
  await user.sees('This browser has no WebGPU');
  expect(new TextDecoder().decode(await user.downloads('mlp.weft'))).toContain('"name":"webgpu"');
  expect(await user.button('Run').isDisabled()).toBe(true);
});

test('runs no link unasked, and cancels a program that never ends', async ({ visit }) => {
  const { user } = await visit(await linkTo('run', ENDLESS));
  await user.field('Values of input 0').fill('1');
  await user.sees('Nothing has run yet');
  await user.button('Run').click();
  await user.sees('Running main');
  await user.button('Cancel').click();
  await user.sees('Cancelled');
  await user.field('Values of input 0').fill('-2');
  await user.runs();
  expect(await user.elements()).toEqual([-2]);
});
