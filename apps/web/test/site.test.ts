// The built site in Chromium. Every test also fails on a violation of the policy, an error, or a request that leaves.
import { gzipSync } from 'node:zlib';
import { load, tensorToNumbers } from '@weft/api';
import { externalData, node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { tensorFromValues } from '@weft/module-format';
import { readNpy, writeNpy } from '@weft/tensor-io';
import { skipWithoutChromium } from '@weft/tools/browser/chromium';
import { afterAll, beforeEach, describe, expect, test, type TestContext } from 'vitest';
import { encodeLink } from '../src/program/link.ts';
import { DIGIT_STROKES } from './digit-strokes.ts';
import { startSite, type Site, type TabOptions } from './site.ts';
import { User } from './user.ts';

const COMPILER = /compiler-worker/;

const SQUARE = `func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = stablehlo.multiply %x, %x : tensor<?xf32>
  return %y : tensor<?xf32>
}`;

/** It squares a number for as long as that is not negative. */
const ENDLESS = `func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %y = stablehlo.while(%v = %x) : tensor<f32> cond {
    %more = stablehlo.compare GE, %v, %zero : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.multiply %v, %v : tensor<f32>
    stablehlo.return %next : tensor<f32>
  }
  return %y : tensor<f32>
}`;

let starting: Promise<Site> | undefined;
beforeEach(skipWithoutChromium);
afterAll(async () => (await starting)?.close());

async function newTab({ onTestFinished }: TestContext, options?: TabOptions) {
  const site = await (starting ??= startSite());
  const tab = await site.openTab(options);
  onTestFinished(async () => {
    await tab.page.context().close();
    expect(tab.faults).toEqual([]);
  });
  return { ...tab, site, user: new User(tab.page) };
}

async function visit(context: TestContext, hash = '', options?: TabOptions) {
  const tab = await newTab(context, options);
  await tab.page.goto(tab.address + hash);
  return tab;
}

const linkTo = async (page: string, text: string, flags = '') =>
  `#/${page}?program=${await encodeLink({ text, flags })}`;

describe('the frame', () => {
  test('works before the compiler has loaded', async (context) => {
    const { page, address, user, site } = await newTab(context);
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

    const [, first] = [...site.files].find(([path]) => /index-.*\.js$/.test(path));
    expect(gzipSync(first).length).toBeLessThan(170_000);
  });

  test('says so if the compiler cannot be fetched, and tries again', async (context) => {
    const { page, address, user, faults } = await newTab(context);
    await page.context().route(COMPILER, (route) => route.abort(), { times: 1 });
    await page.goto(address);
    await user.sees('the compiler could not be loaded');
    faults.length = 0;
    await user.button('Try again').click();
    await user.sees('Compiled in');
  });

  test('does not compile again what a tab crashed on, and keeps two tabs in step', async (context) => {
    const { page, address, user } = await newTab(context);
    // The first tab never ends its compilation, nor leaves in good order.
    await page.context().route(COMPILER, () => undefined, { times: 1 });
    await Promise.all([
      page.context().waitForEvent('request', (request) => COMPILER.test(request.url())),
      page.goto(address),
    ]);
    const second = new User(await page.context().newPage());
    await second.page.goto(address);
    await second.sees('may have crashed while it compiled mlp.mlir');
    await second.button('Try again').click();
    await second.sees('3 dispatches');
    await second.writes('// from the second tab');
    await user.sees('// from the second tab', 'MLIR source');
  });

  test('keeps its policy, in workers too, on a host that sends no headers', async (context) => {
    const { page, address, user, faults } = await visit(context, '', { host: 'plain' });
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

  test('fits a phone, in the dark', async (context) => {
    const phone = { viewport: { width: 340, height: 700 }, hasTouch: true, colorScheme: 'dark' } as const;
    const { page, user } = await visit(context, '', phone);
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
});

describe('Explore', () => {
  test('shows the passes, the graph, and the kernels of each target', async (context) => {
    const { page, user } = await visit(context);
    await page.getByRole('option', { name: /main_dispatch_2/ }).click();
    await user.button('Line 23').click();
    expect(await page.locator('.cm-activeLine').innerText()).toContain('stablehlo.dot %gated');
    await user.button('Kernel').click();
    await user.sees('function main_dispatch_2', 'Kernel source');
    for (const [target, text] of Object.entries({ 'llvm-cpu': 'typedef', webgpu: '@group', vmvx: 'flow.executable' })) {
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

  test('marks an error at its place, and takes flags from the compiler', async (context) => {
    const { page, user } = await visit(context);
    await user.writes(SQUARE.replace('%x, %x', '%x, %missing'));
    await user.sees('mlp.mlir:2:31: error: the value %missing is not defined', 'Problems');
    expect(await page.locator('.cm-lintRange-error').innerText()).toBe('%missing');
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

  test('loses nothing that was typed, and shares it in a link', async (context) => {
    const { page, address, user } = await visit(context);
    await user.writes(`// mine é\n${SQUARE}`);
    await user.field('Flags').fill('--iree-opt-level=O0');
    await user.field('Program').selectOption('digits.mlir');
    await user.sees('jit_classify', 'MLIR source');
    await page.reload();
    await user.sees('jit_classify', 'MLIR source');
    await user.field('Program').selectOption({ label: 'Gated MLP (StableHLO), edited' });
    await user.button('Reset').click();
    await user.sees('A gated MLP', 'MLIR source');
    await user.button('Undo').click();
    await user.sees('// mine é', 'MLIR source');
    await user.button('Share').click();
    const link = await user.field('Link').inputValue();

    const other = await visit(context, link.slice(address.length));
    await other.user.sees('// mine é', 'MLIR source');
    expect(await other.user.field('Flags').inputValue()).toBe('--iree-opt-level=O0');
    await other.user.writes('// changed');
    await other.page.reload();
    await other.user.sees('// changed', 'MLIR source');
    await other.page.goto(link.slice(0, -9));
    await other.user.sees('This link is damaged');
    await other.page.goto(link);
    await other.user.sees('// mine é', 'MLIR source');
    await other.user.field('Program').selectOption('shared.mlir');
    await other.user.sees('// changed', 'MLIR source');
  });

  test('says what is wrong with a bad file, and takes external data', async (context) => {
    const { user } = await visit(context);
    const model = writeModel({
      inputs: { x: tensorType([2]) },
      outputs: { y: undefined },
      initializers: [tensor('w', [2], externalData({ location: 'weights/net.bin' }))],
      nodes: [node('y = Add(x, w)')],
    });
    await user.uploads('Open a model', { 'empty.onnx': '' });
    await user.sees('empty.onnx: error: the file is empty', 'Problems');
    await user.drops({ 'cut.onnx': model.subarray(0, 40) });
    await user.sees(/cut.onnx: error: .*cut/, 'Problems');
    await user.drops({ 'a.onnx': model, 'b.onnx': model });
    await user.sees('Open one model at a time');
    await user.drops({ 'alone.onnx': model });
    await user.sees('choose or drop both files together', 'Problems');
    const weights = new Uint8Array(Float32Array.of(10, 20).buffer);
    await user.drops({ 'net.bin': weights });
    await user.sees('1 dispatch');

    await user.visits('Run');
    await user.drops({ 'net.bin': weights, 'net.onnx': model });
    await user.field('Values of x').fill('1 2');
    await user.runs();
    expect(await user.elements()).toEqual([11, 22]);
  });

  test('takes a paste that is too large to edit as a file', async (context) => {
    const { user } = await visit(context);
    await user.editor.press('ControlOrMeta+a');
    await user.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', '// padding\n'.repeat(300_000) + text);
      editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, SQUARE);
    await user.sees('pasted.mlir', 'Files');
    await user.sees('1 dispatch');
  });

  test('answers while a large model compiles, and cancels it', async (context) => {
    const { page, user } = await visit(context);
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

    const [worker] = page.workers();
    await Promise.all([worker.waitForEvent('close'), user.button('Cancel').click()]);
    await user.sees('Cancelled');
    await user.field('Program').selectOption('softmax.mlir');
    await user.sees('1 dispatch');
  });
});

describe('Run', () => {
  test('takes seeded, typed and uploaded inputs, and gives results, a profile and the module', async (context) => {
    const { page, user } = await visit(context, await linkTo('run', SQUARE));
    await user.field('input 0, axis 0').fill('3');
    await user.runs();
    const seeded = await user.elements();
    expect(seeded.map((value) => value > 0 && value < 1)).toEqual([true, true, true]);
    await user.field('Seed').fill('1');
    await user.runs();
    expect(await user.elements()).not.toEqual(seeded);

    await user.field('Values of input 0').fill('1 2');
    expect(await user.runs()).toContain('input 0: 3xf32 takes 3 values, but got 2');
    await user.uploads('Upload input 0', { 'x.npy': writeNpy(tensorFromValues('i32', [1], [1])) });
    expect(await user.runs()).toMatch(/^Error: .*f32/);
    await user.uploads('Upload input 0', { 'x.npy': writeNpy(tensorFromValues('f32', [2], [3, -4])) });
    await user.runs();
    expect(await user.elements()).toEqual([9, 16]);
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
  });

  test('has threads only where the page is isolated, and gives the same results', async (context) => {
    const results = [];
    for (const host of ['isolating', 'plain'] as const) {
      const { page, user } = await visit(context, '#/run', { host });
      await user.field('Threads').selectOption('2');
      expect(await user.runs()).toContain(host === 'plain' ? 'with 1 thread ' : 'with 2 threads');
      expect(await page.getByText('running on one thread: the page is not cross-origin isolated').count()).toBe(
        host === 'plain' ? 1 : 0,
      );
      results.push(await user.downloads('result_0.npy'));
    }
    expect(results[0]).toEqual(results[1]);
  });

  test('gives on WebGPU what it gives on Wasm', async (context) => {
    const { page, user } = await visit(context, '#/run');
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

  test('says why it cannot use WebGPU, and still offers the module', async (context) => {
    const { page, address, user } = await newTab(context);
    await page.addInitScript('delete Navigator.prototype.gpu');
    await page.goto(`${address}#/run`);
    await user.picks('WebGPU');
    await user.sees('This browser has no WebGPU');
    expect(new TextDecoder().decode(await user.downloads('mlp.weft'))).toContain('"name":"webgpu"');
    expect(await user.button('Run').isDisabled()).toBe(true);
  });

  test('runs no link unasked, and cancels a program that never ends', async (context) => {
    const { user } = await visit(context, await linkTo('run', ENDLESS));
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
});

test('Try reads a drawn digit, and a held-out image', async (context) => {
  const { page, user } = await visit(context, '#/try');
  const pad = await user.field('Drawing pad').boundingBox();
  for (const digit of [4, 2]) {
    for (const stroke of DIGIT_STROKES[digit]) {
      for (const [at, [x, y]] of stroke.entries()) {
        await page.mouse.move(pad.x + (pad.width * x) / 100, pad.y + (pad.height * y) / 100);
        if (at === 0) await page.mouse.down();
      }
      await page.mouse.up();
    }
    await user.sees(`${digit}`, 'Digit');
    await user.button('Clear').click();
    await user.sees('No digit yet');
  }
  await user.button('Show a sample').click();
  await user.button('Show a sample').click();
  await user.sees('never saw, of a 8');
  await user.sees('8', 'Digit');
});

test('names from a model stay text', async (context) => {
  const { page, user } = await visit(context);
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

test('every page can be used by keyboard alone', async (context) => {
  const { page, user } = await visit(context);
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
