import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { weft } from '../test/weft.ts';

// No package resolves from here.
const folder = mkdtempSync(join(tmpdir(), 'weft-plugins-'));
afterAll(() => rmSync(folder, { recursive: true }));

let fileCount = 0;
function write(contents: string, extension = 'mjs'): string {
  const path = join(folder, `file ${fileCount++}.${extension}`);
  writeFileSync(path, contents);
  return path;
}

const optionPlugin = (name: string) =>
  write(
    `export default { name: '${name}', options: [{ name: '${name}', kind: 'integer', default: 1, help: 'Of ${name}.' }] };`,
  );

const shifting = write(`export default ({ ir, tensors }) => {
  const amount = ir.defineOption({ name: 'shift-by', kind: 'integer', default: 1, help: 'What my.shift adds.' });
  const shift = ir.defineOp({ name: 'my.shift', operands: { x: 'one' }, traits: ['pure'], format: '$x \`:\` same-type' });
  tensors.withLowering(shift, ([x], { options }) => x.add(options.get(amount)).div(2));
  return { name: 'my', dialects: [{ name: 'my', ops: [shift] }], options: [amount] };
};`);
const model = write(
  `func.func @main(%x: tensor<2xui8>) -> tensor<2xui8> {
    %0 = stablehlo.not %x : tensor<2xui8>
    %1 = my.shift %0 : tensor<2xui8>
    return %1 : tensor<2xui8>
  }`,
  'mlir',
);

test('a plugin lowers its op, on unsigned tensors too, as its flag says', async () => {
  const { stdout } = await weft(['run', model, '--shift-by', '5', '--load-plugin', shifting, '--input=2xui8=10 250']);
  expect(stdout).toContain('2xui8=125 5');
});

test.each([
  ['compile', '-o', join(folder, 'out.weft')],
  ['inspect'],
  ['compare'],
  ['bench', '--input=2xui8', '--benchmark_min_time=1x'],
])('weft %s takes a plugin', async (command, ...flags) => {
  expect((await weft([command, model, ...flags])).stderr).toContain('my.shift');
  expect((await weft([command, model, ...flags, `--load-plugin=${shifting}`])).status).toBe(0);
});

test.each([
  ['internal error in the lowering of my.shift: TypeError', 'x.plus'],
  ["the lowering of 'my.shift' must give 1 tensor", 'void x.add'],
])('a faulty lowering is named, with the place of its op: %s', async (message, call) => {
  const faulty = write(readFileSync(shifting, 'utf8').replace('x.add', call));
  expect((await weft(['inspect', model, `--load-plugin=${faulty}`])).stderr).toContain(
    `${model}:3:10: error: ${message}`,
  );
});

test('several plugins are listed, with their flags in the help; one that is named twice loads once', async () => {
  const flags = [optionPlugin('first'), shifting, shifting].map((path) => `--load-plugin=${path}`);
  expect((await weft(['compile', '--iree-list-plugins', ...flags])).stdout).toMatch(/^ {2}first\n.*^ {2}my$/ms);
  expect((await weft(['help', 'run', ...flags])).stdout).toMatch(/--first <n> +Of first.*--shift-by <n>/s);
});

test.each([
  ['no such file or directory', 1, join(folder, 'missing.mjs')],
  ['cannot load the plugin', 1, write('export default {')],
  ['out of order', 1, write('throw new Error("out of order");')],
  ['takes a path', 2, ''],
  ['has no default export', 2, write('export const name = "a";')],
  ['must be an object with a name', 2, write('export default 3;')],
  ['failed to set itself up: out of order', 2, write('export default () => { throw new Error("out of order"); };')],
  ['not by an asynchronous function', 2, write('export default async () => ({ name: "a" });')],
  ["unknown field 'pases'; did you mean passes?", 2, write('export default { name: "a", pases: [] };')],
  [
    'needs passes[0].run to be a function',
    2,
    write('export default { name: "a", passes: [{ name: "p", summary: "" }] };'),
  ],
  ['needs dialects[0].ops to be an array', 2, write('export default { name: "a", dialects: [{ name: "d" }] };')],
  [
    '--x to have one of the kinds',
    2,
    write('export default { name: "a", options: [{ name: "x", kind: "float", help: "" }] };'),
  ],
  [
    '--x to have a default',
    2,
    write('export default { name: "a", options: [{ name: "x", kind: "list", help: "" }] };'),
  ],
  ['the plugin input_torch is registered twice', 2, write('export default { name: "input_torch" };')],
  ['the flag --compile-to is registered twice', 2, optionPlugin('compile-to')],
  ['a plugin declares --output, which `compile` has already', 2, optionPlugin('output')],
])('refuses a plugin: %s', async (message, status, path) => {
  const outcome = await weft(['compile', model, `--load-plugin=${path}`]);
  expect(outcome).toMatchObject({ status, stderr: expect.stringContaining(message) });
});
