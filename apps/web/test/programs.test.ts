// Drafts, links and files in Chromium.
import { externalData, node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { expect } from 'vitest';
import { SQUARE } from './programs.ts';
import { COMPILER, test } from './site.ts';
import { User } from './user.ts';

/** Keeping text needs no compiler, which would only slow each reload. */
const UNCOMPILED = { withholds: COMPILER };

test('loses nothing that was typed, and shares it in a link', async ({ visit }) => {
  const { page, address, user } = await visit('', UNCOMPILED);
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
  const hash = (await user.field('Link').inputValue()).replace(address, '');

  const other = await visit(hash, UNCOMPILED);
  await other.user.sees('// mine é', 'MLIR source');
  expect(await other.user.field('Flags').inputValue()).toBe('--iree-opt-level=O0');
  await other.user.writes('// changed');
  await other.page.reload();
  await other.user.sees('// changed', 'MLIR source');
  await other.page.goto(other.address + hash.slice(0, -9));
  await other.user.sees('This link is damaged');
  await other.page.goto(other.address + hash);
  await other.user.sees('// mine é', 'MLIR source');
  await other.user.field('Program').selectOption('shared.mlir');
  await other.user.sees('// changed', 'MLIR source');
});

test('undoes an edit after a look elsewhere, and a reset without losing what followed', async ({ visit }) => {
  const { user } = await visit('', UNCOMPILED);
  await user.writes('// first');
  await user.field('Program').selectOption('softmax.mlir');
  await user.field('Program').selectOption('mlp.mlir');
  await user.editor.press('ControlOrMeta+z');
  await user.sees('A gated MLP', 'MLIR source');

  await user.writes('// second');
  await user.button('Reset').click();
  await user.writes('// third');
  await user.button('Undo').click();
  await user.sees('// second', 'MLIR source');
  await user.field('Program').selectOption('mlp.mlir');
  await user.sees('// third', 'MLIR source');
});

test('keeps two tabs in step, but for a text that could not be stored', async ({ visit }) => {
  const { page, address, user } = await visit('', UNCOMPILED);
  await user.sees('Loading the compiler');
  const second = new User(await page.context().newPage());
  await second.page.goto(address);
  await second.sees('Loading the compiler');
  await second.writes('// from the second tab');
  await user.sees('// from the second tab', 'MLIR source');
  await second.button('Reset').click();
  await user.sees('mlp.mlir was reset in another tab');
  await user.sees('A gated MLP', 'MLIR source');

  await page.evaluate(() => localStorage.setItem('filler', 'x'.repeat(5 * 2 ** 20 - 1000)));
  await user.writes(`// too long${'.'.repeat(2000)}`);
  await user.sees('no room to store mlp.mlir');
  await second.writes('// short');
  await second.field('Program').selectOption('New program');
  await user.field('Program').getByText('untitled.mlir').waitFor({ state: 'attached' });
  expect(await user.editor.innerText()).toContain('// too long');
});

test('does not compile again what the tab crashed on', async ({ newTab }) => {
  const { page, address, user } = await newTab({ withholds: COMPILER });
  // A tab that crashes does not leave in good order.
  await page.addInitScript(() => addEventListener('pagehide', (event) => event.stopImmediatePropagation()));
  await page.goto(address);
  await user.sees('Loading the compiler');
  await page.reload();
  await user.sees('may have crashed while it compiled mlp.mlir');
  await user.button('Try again').click();
  await user.sees('Loading the compiler');
  await page.reload();
  await user.sees('may have crashed while it compiled mlp.mlir');
});

test('says what is wrong with a bad file, and takes external data', async ({ visit }) => {
  const { user } = await visit();
  const model = writeModel({
    inputs: { x: tensorType([2]) },
    outputs: { y: undefined },
    initializers: [tensor('w', [2], externalData({ location: 'weights/net.bin' }))],
    nodes: [node('y = Add(x, w)')],
  });
  await user.uploads('Open a model', { 'empty.onnx': '' });
  await user.sees('empty.onnx: error: the file is not an ONNX model: it is empty', 'Problems');
  await user.drops({ 'cut.onnx': model.subarray(0, 40) });
  await user.sees(/cut.onnx: error: .*cut/, 'Problems');
  await user.drops({ 'a.onnx': model, 'b.onnx': model });
  await user.sees('Open one model at a time');
  await user.drops({ 'alone.onnx': model });
  await user.sees('choose or drop both files together', 'Problems');
  const weights = new Uint8Array(Float32Array.of(10, 20).buffer);
  await user.drops({ 'net.bin': weights });
  await user.sees('Opened net.bin as data for alone.onnx');
  await user.sees('1 dispatch');
  // Another file of the same name must not be shown with the first one's graph.
  await user.drops({ 'alone.onnx': '' });
  await user.sees('Compiling did not get this far');
  // As a PowerShell redirect writes it.
  await user.drops({ 'square.mlir': Buffer.from(`\uFEFF// größe\r\n${SQUARE}`, 'utf16le') });
  await user.sees('1 dispatch');
  expect(await user.editor.innerText()).toContain('// größe');

  await user.visits('Run');
  await user.drops({ 'net.bin': weights, 'net.onnx': model });
  await user.button('Download net.weft').waitFor();
  await user.field('Values of x').fill('1 2');
  await user.runs();
  expect(await user.elements()).toEqual([11, 22]);
});

test('takes a paste that is too large to edit as a file', async ({ visit }) => {
  const { user } = await visit();
  await user.editor.press('ControlOrMeta+a');
  await user.editor.evaluate((editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', '// padding\n'.repeat(300_000) + text);
    editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, SQUARE);
  await user.sees('pasted.mlir', 'Files');
  await user.sees('1 dispatch');
});
