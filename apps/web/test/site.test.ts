// What holds on every page: loading, the policy, a phone, the keyboard, and names that stay text.
import { gzipSync } from 'node:zlib';
import { node, tensorType, writeModel } from '@weft/input-onnx/testing';
import { expect } from 'vitest';
import { SQUARE } from './programs.ts';
import { builtSite, COMPILER, test } from './site.ts';

test('works before the compiler has loaded', async ({ newTab }) => {
  const { page, address, user } = await newTab();
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.context().route(COMPILER, (route) => held.then(() => route.continue()));
  await page.goto(address);
  await user.sees('Loading the compiler');
  await user.field('Program').selectOption('softmax.mlir');
  await user.sees('stablehlo.exponential', 'MLIR source');
  await user.visits('Try');
  await user.field('Drawing pad').click();
  await page.locator('.stroke').waitFor({ state: 'attached' });
  await page.goBack();
  await user.writes(SQUARE);
  await user.sees('Loading the compiler');
  release();
  await user.sees('1 dispatch, 1 kernel');
  await user.sees('?xf32', 'Dispatch graph');

  const [, first] = [...(await builtSite())].find(([path]) => /index-.*\.js$/.test(path));
  expect(gzipSync(first).length).toBeLessThan(170_000);
});

test('asks again for a compiler that does not come, or cannot be fetched', async ({ newTab }) => {
  const { page, address, user, faults } = await newTab();
  await page.context().route(COMPILER, () => undefined, { times: 1 });
  await Promise.all([
    page.context().waitForEvent('request', (request) => COMPILER.test(request.url())),
    page.goto(address),
  ]);
  await user.button('Cancel').click();
  await page.context().route(COMPILER, (route) => route.abort(), { times: 1 });
  await user.button('Try again').click();
  await user.sees('the compiler could not be loaded');
  await user.button('Try again').click();
  await user.sees('Compiled in');
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes('ERR_FAILED')));
});

test('keeps its policy, in workers too, on a host that sends no headers', async ({ visit }) => {
  const { page, address, user, faults } = await visit('', { host: 'plain' });
  await user.sees('main_dispatch_0', 'Dispatch graph');
  expect([faults, page.workers().length]).toEqual([[], 2]);
  const reaches = (url: string) =>
    fetch(url).then(
      () => true,
      () => false,
    );
  for (const scope of [page, ...page.workers()]) {
    faults.length = 0;
    expect(await scope.evaluate(reaches, address)).toBe(false);
    await expect.poll(() => faults.join(), { timeout: 30_000 }).toContain('Content Security Policy');
  }
  await page.goto('about:blank');
  faults.length = 0;
});

test('fits a phone, in the dark', async ({ visit }) => {
  const phone = { viewport: { width: 340, height: 700 }, hasTouch: true, colorScheme: 'dark' } as const;
  const { page, user } = await visit('', phone);
  const fits = async () => expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  await user.sees('main_dispatch_0', 'Dispatch graph');
  await fits();
  await user.picks('Passes');
  await page.getByRole('combobox', { name: 'Phases and passes' }).selectOption({ label: 'flow (phase)' });
  await user.sees('flow.executable');
  await fits();
  await user.visits('Run');
  await user.runs();
  await user.sees('GFLOP/s');
  await fits();
  await user.visits('Try');
  await fits();
});

test('names from a model stay text', async ({ visit }) => {
  const { page, user } = await visit();
  const name = '<b id=injected>x</b>';
  const modelWith = (type: string) =>
    writeModel({
      inputs: { [name]: tensorType([`${name}n`]) },
      outputs: { [`${name}y`]: undefined },
      nodes: [node(`${name}y = ${type}(${name})`)],
    });
  const isClean = async () => expect(await page.locator('#injected').count()).toBe(0);
  await user.drops({ [`${name}.onnx`]: modelWith('Unheard') });
  await user.sees(name, 'Problems');
  await isClean();
  await user.drops({ [`${name}.onnx`]: modelWith('Relu') });
  await user.sees(name, 'Dispatch graph');
  await isClean();
  await user.picks('Passes');
  await page.locator('.cm-line', { hasText: name }).first().waitFor();
  await isClean();
  await user.visits('Run');
  await user.field(`${name}n`).fill('2');
  await user.runs();
  await page.getByRole('heading', { name: `${name}y 2xf32` }).waitFor();
  await user.sees('GFLOP/s');
  await isClean();
});

test('every page can be used by keyboard alone', async ({ visit }) => {
  const { page, user } = await visit();
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (target: ReturnType<typeof page.locator>, key = 'Tab') => {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element.matches(':focus'))); presses++) {
      expect(presses).toBeLessThan(30);
      await press(key);
    }
  };
  await tabTo(user.editor);
  await page.keyboard.type('// typed\n');
  await user.sees('3 dispatches');
  await tabTo(user.field('Dispatch graph'));
  await press('End', 'ArrowUp', 'Enter');
  await user.sees('function main_dispatch_2', 'Kernel source');
  expect(await page.getByRole('listbox', { name: 'Kernels' }).evaluate((list) => list.matches(':focus'))).toBe(true);
  await press('ArrowUp');
  await user.sees('function main_dispatch_1', 'Kernel source');
  await tabTo(page.getByRole('radio', { name: 'Kernels' }), 'Shift+Tab');
  await press('ArrowLeft', 'ArrowLeft');
  await tabTo(page.getByRole('listbox', { name: 'Phases and passes' }));
  await press('End');
  await user.sees('flow.executable');

  await tabTo(page.getByRole('link', { name: 'Run' }), 'Shift+Tab');
  await press('Enter');
  await tabTo(user.field('Seed'));
  await press('Enter');
  await user.sees('Ran on Wasm');

  await tabTo(page.getByRole('link', { name: 'Try' }), 'Shift+Tab');
  await press('Enter');
  await tabTo(user.field('Drawing pad'));
  const moves = (key: string, count: number) => Array<string>(count).fill(`Arrow${key}`);
  await press('Space', ...moves('Down', 6), ...moves('Right', 3), ...moves('Up', 6), ...moves('Left', 3), 'Space');
  await user.sees('0', 'Digit');
});
