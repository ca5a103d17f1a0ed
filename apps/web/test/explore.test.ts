// The Explore page in Chromium.
import { node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { expect } from 'vitest';
import { SQUARE } from './programs.ts';
import { test } from './site.ts';

test('shows the passes, the graph, and the kernels of each target', async ({ visit }) => {
  const { page, user } = await visit();
  await page.getByRole('option', { name: /main_dispatch_2/ }).click();
  await user.button('Line 23').click();
  await page.locator('.cm-activeLine', { hasText: 'stablehlo.dot %gated' }).waitFor();
  await user.button('Kernel').click();
  await user.sees('function main_dispatch_2', 'Kernel source');
  for (const [target, text] of Object.entries({
    'llvm-cpu': 'typedef',
    webgpu: '@group',
    'vulkan-spirv': 'OpEntryPoint',
    cuda: '__global__',
    rocm: '__global__',
    vmvx: 'flow.executable',
  })) {
    await user.field('Target').selectOption(target);
    await user.sees(text, 'Kernel source');
  }

  await user.picks('Passes');
  await page.getByRole('option', { name: 'iree-stablehlo-to-linalg' }).click();
  await user.sees('linalg.generic');
  await user.picks('Diff');
  await page.locator('.cm-removed', { hasText: 'stablehlo.logistic' }).waitFor();
  await page.locator('.cm-added', { hasText: 'linalg.fill' }).first().waitFor();
  await user.field('List passes that changed nothing').check();
  await page.getByRole('option', { name: 'weft-verify-abi' }).click();
  await user.sees('This pass changed nothing');
});

test('marks an error at its place, and takes flags from the compiler', async ({ visit }) => {
  const { page, user } = await visit();
  await user.sees('Compiled in');
  await page.setViewportSize({ width: 1280, height: 600 });
  await user.editor.press('ControlOrMeta+End');
  await page.keyboard.insertText('oops');
  await user.sees("found 'oops'", 'Problems');
  const bottomOf = (selector: string) => page.locator(selector).evaluate((each) => each.getBoundingClientRect().bottom);
  const hidden = async () => (await bottomOf('.cm-lintRange-error')) - (await bottomOf('.editor'));
  await expect.poll(hidden, { timeout: 30_000 }).toBeLessThan(1);

  await user.writes(SQUARE.replace('%x, %x', '%x, %missing'));
  await user.sees('mlp.mlir:2:31: error: the value %missing is not defined', 'Problems');
  expect(await page.locator('.cm-lintRange-error').innerText()).toBe('%missing');
  await user.sees('This is from before the error');
  await user.writes(SQUARE);
  await user.sees('1 dispatch');
  expect(await page.locator('.cm-lintRange-error').count()).toBe(0);

  await user.field('Flags').fill('--mlir-timming');
  await user.sees('did you mean --mlir-timing?', 'Problems');
  await user.field('Flags').fill('');
  await user.button('All flags…').click();
  await user.field('Search the flags').fill('time that each');
  await user.field('--mlir-timing').check();
  await user.button('Close').click();
  expect(await user.field('Flags').inputValue()).toBe('--mlir-timing');
  await user.picks('Log');
  await user.sees('Execution time report');
});

test('draws the function that was chosen last', async ({ visit }) => {
  const { user } = await visit();
  await user.field('Program').selectOption('loop.mlir');
  await user.sees('scf.for', 'Dispatch graph');
  // All the changes are made before any answer of the worker can arrive.
  await user.field('Function').evaluate(async (menu: HTMLSelectElement) => {
    for (const name of ['step', 'main', 'step', 'main']) {
      menu.value = name;
      menu.dispatchEvent(new Event('change'));
      await Promise.resolve();
    }
  });
  await user.sees('Choose a dispatch');
  await user.sees('scf.for', 'Dispatch graph');
});

test('answers while a large model compiles, and cancels it', async ({ visit }) => {
  const { page, user } = await visit();
  await user.sees('Compiled in');
  // Folding these products of constants is minutes of work.
  const nodes = Array.from({ length: 2000 }, (_, at) => node(`w${at + 1} = MatMul(w${at}, w0)`));
  const model = writeModel({
    inputs: { x: tensorType([1, 1500]) },
    outputs: { y: undefined },
    initializers: [
      tensor(
        'w0',
        [1500, 1500],
        Float32Array.from({ length: 1500 ** 2 }, (_, at) => (at % 7) / 4500),
      ),
    ],
    nodes: [...nodes, node('y = MatMul(x, w2000)')],
  });
  await user.uploads('Open a model', { 'large.onnx': model });
  await user.sees('Compiling: iree-consteval');
  await user.button('All flags…').click();
  await user.field('Search the flags').pressSequentially('winograd');
  await user.sees("Use Winograd's method");
  await user.button('Close').click();
  expect(await page.getByRole('progressbar').count()).toBe(1);

  // Leaving ends the compilation, and coming back starts it again.
  const [left] = page.workers();
  await Promise.all([left.waitForEvent('close'), user.visits('Try')]);
  const [worker] = await Promise.all([page.waitForEvent('worker'), user.visits('Explore')]);
  await user.sees('Compiling: ');
  await Promise.all([worker.waitForEvent('close'), user.button('Cancel').click()]);
  await user.sees('Cancelled');
  await user.field('Program').selectOption('softmax.mlir');
  await user.sees('1 dispatch');
});
