// External parameters, from the flags and the options that name them to the results of a call.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Session } from '@weft/compiler';
import { standardDialects } from '@weft/dialect-standard';
import { parse } from '@weft/ir-core';
import { readModule, tensorFromValues } from '@weft/module-format';
import { wasmPlugin } from '@weft/target-wasm';
import { readParameters, writeParameters } from '@weft/tensor-io';
import { afterAll, describe, expect, test } from 'vitest';
import { compile, createSession, load, tensorToNumbers } from './index.ts';

const folder = fs.mkdtempSync(join(tmpdir(), 'weft-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const range = (length) => Array.from({ length }, (_, at) => at);
const weight = tensorFromValues('f32', [16, 3], range(48));
const bias = tensorFromValues(
  'f32',
  [16],
  range(16).map((at) => 0 - at),
);
const tensors = { 'dense.weight': weight, 'dense.bias': bias };
const x = [1, 2, 3];
const y = range(16).map((n) => 3 * n + 2 * (3 * n + 1) + 3 * (3 * n + 2) - n);

const layer = (name) => `
  func.func @${name}(%x: tensor<1x3xf32>) -> tensor<16xf32> {
    %w = util.global.load @w : tensor<16x3xf32>
    %b = util.global.load @b : tensor<16xf32>
    %t = stablehlo.transpose %w, dims = [1, 0] : (tensor<16x3xf32>) -> tensor<3x16xf32>
    %p = stablehlo.dot %x, %t : (tensor<1x3xf32>, tensor<3x16xf32>) -> tensor<1x16xf32>
    %r = stablehlo.reshape %p : (tensor<1x16xf32>) -> tensor<16xf32>
    %y = stablehlo.add %r, %b : tensor<16xf32>
    return %y : tensor<16xf32>
  }`;
const SOURCE = `
  util.global private @w = #stream.parameter.named<"model"::"dense.weight"> : tensor<16x3xf32>
  util.global private @b = #flow.parameter.named<"model"::"dense.bias"> : tensor<16xf32>
  util.global private @unused = #flow.parameter.named<"model"::"unused"> : tensor<16xf32>
  ${layer('main')} ${layer('twin')}`;

const bytesOf = (format, record = tensors) => Buffer.concat(writeParameters(format, Object.entries(record)));
function fileOf(name, record = tensors) {
  fs.writeFileSync(join(folder, name), bytesOf(name.split('.')[1], record));
  return join(folder, name);
}
async function resultOf(loading, input = x) {
  const model = await loading;
  return tensorToNumbers((await model.run(input).finally(() => model.dispose()))[0]);
}

const module = await createSession(['--iree-hal-target-backends=wasm,vmvx']).compile(SOURCE);

describe('loading', () => {
  test.each([
    ['a path', () => ({ model: fileOf('a.irpa') })],
    ['a path with its scope', () => `model=${fileOf('a.safetensors')}`],
    ['a URL', () => new URL(`data:;base64,${bytesOf('irpa').toString('base64')}`)],
    ['bytes', () => ({ model: bytesOf('safetensors') })],
    ['a Blob', () => new Blob([bytesOf('irpa')])],
    ['tensors', () => tensors],
    ['shards', () => ({ model: [{ 'dense.weight': weight }, bytesOf('irpa', { 'dense.bias': bias })] })],
    ['a provider', () => readParameters(bytesOf('irpa'), 'model')],
  ])('from %s', async (_, make) => {
    expect(await resultOf(load(module, { parameters: await make() }))).toEqual(y);
  });

  test.each([
    ['too few bytes', (length) => new Uint8Array(length - 1)],
    ['floats', (length) => new Float32Array(length)],
    ['nothing', () => undefined],
  ])('is refused from a provider that gives %s', async (_, give) => {
    const { entries } = await readParameters(bytesOf('irpa'));
    const faulty = new Map([...entries].map(([key, entry]) => [key, { ...entry, read: (_, length) => give(length) }]));
    await expect(load(module, { parameters: { entries: faulty } })).rejects.toThrow('gave no Uint8Array of');
  });

  test.each([{ inline: false }, { device: 'vmvx' }, { poison: true }])('with %j', async (options) => {
    expect(await resultOf(load(module, { parameters: tensors, ...options }))).toEqual(y);
  });

  test('functions share one packed copy, and nothing else of the weight stays in memory', async () => {
    const [{ globals, parameters }] = (await readModule(module)).targets;
    expect(parameters.map(({ key }) => key).sort()).toEqual(['dense.bias', 'dense.weight']);
    expect(globals.map(({ name, size }) => `${name} ${size}`).sort()).toEqual(['b 64', 'packed_0 192']);
  });

  test.each([
    [undefined, /needs the parameter 'model::dense.\w+' and 1 more[^]*--parameters=model=FILE/],
    [{ other: tensors }, "the given tensors has the scope 'other'"],
    [{ 'dense.weight': weight, 'dense.bais': bias }, "missing from the given tensors; the nearest key is 'dense.bais'"],
    [{ 'dense.weight': weight, 'net.dense.bias': bias }, "the nearest key is 'net.dense.bias'"],
    [{ ...tensors, 'dense.weight': { ...weight, shape: [3, 16] } }, 'must be 16x3xf32, but is 3x16xf32'],
    [{ ...tensors, 'dense.bias': tensorFromValues('i32', [16], range(16)) }, 'must be 16xf32, but is 16xi32'],
    [{ ...tensors, 'dense.bias': { ...bias, data: bias.data.subarray(1) } }, 'of 64 bytes, but has 60'],
    [{ ...tensors, 'dense.bias': { ...bias, data: range(16) } }, 'so pass Float32Array data'],
    [{ 'dense.bias': bias.data }, "'dense.bias' must be a tensor"],
    [[tensors, { 'dense.bias': bias }], "'model::dense.bias' is given more than once"],
    [{ a: bias }, '2 of 2 parameters cannot be loaded'],
    ['model=missing.irpa', 'missing.irpa: cannot be read: no such file'],
    [7, 'parameters must be paths'],
  ])('names the fault in case %#', async (parameters, message) => {
    await expect(load(module, { parameters })).rejects.toThrow(message);
  });

  test('a file without a scope does not serve two', async () => {
    const source = SOURCE.replace('"model"::"dense.bias"', '"other"::"dense.bias"');
    await expect(compile(source, { parameters: tensors })).rejects.toThrow('the given tensors has no scope');
  });

  test('a mutable parameter starts from the file, and keeps its updates', async () => {
    const model = await compile(
      `util.global private mutable @total = #flow.parameter.named<"dense.bias"> : tensor<16xf32>
      func.func @main() -> tensor<16xf32> {
        %old = util.global.load @total : tensor<16xf32>
        %new = stablehlo.add %old, %old : tensor<16xf32>
        util.global.store %new, @total : tensor<16xf32>
        return %old : tensor<16xf32>
      }`,
      { parameters: tensors },
    );
    const results = [await model.run(), await model.run()];
    await model.dispose();
    expect(results.map(([{ data }]) => data[3])).toEqual([-3, -6]);
  });
});

describe('--iree-parameter-import', () => {
  test('embeds the weights, packed', async () => {
    const bytes = await createSession([`--iree-parameter-import=model=${fileOf('b.irpa')}`]).compile(SOURCE);
    const [{ parameters, initializer, globals }] = (await readModule(bytes)).targets;
    expect([parameters, initializer, globals.length]).toEqual([[], undefined, 2]);
    expect(await resultOf(load(bytes))).toEqual(y);
  });

  test('leaves other scopes external, and takes its files from a callback', async () => {
    const model = compile(SOURCE.replace('"model"::"dense.bias"', '"other"::"dense.bias"'), {
      flags: ['--iree-parameter-import=model=weights'],
      openParameters: () => new Blob([bytesOf('irpa', { 'dense.weight': weight })]),
      parameters: { other: tensors },
    });
    expect(await resultOf(model)).toEqual(y);
  });

  test('names a missing parameter and its file', async () => {
    const flags = [`--iree-parameter-import=${fileOf('c.irpa', { 'dense.weight': weight })}`];
    await expect(compile(SOURCE, { flags })).rejects.toThrow(/^error: .*'model::dense.bias' .* missing from .*c\.irpa/);
  });
});

describe('--iree-parameter-export', () => {
  const EMBEDDED = `
    util.global private @b = dense<[${tensorToNumbers(bias).map((value) => value.toFixed(1))}]> : tensor<16xf32>
    ${layer('main').replace(
      'util.global.load @w : tensor<16x3xf32>',
      `stablehlo.constant dense<"0x${Buffer.from(weight.data.buffer).toString('hex')}"> : tensor<16x3xf32> loc("fc.w")`,
    )}`;

  test.each(['safetensors', 'irpa'])('writes unpacked weights to .%s, under their names', async (format) => {
    const file = join(folder, `exported.${format}`);
    const bytes = await createSession([`--iree-parameter-export=net=${file}`]).compile(EMBEDDED);
    expect(fs.readFileSync(file)).toEqual(bytesOf(format, { b: bias, 'fc.w': weight }));
    expect((await readModule(bytes)).targets[0].globals.some(({ contents }) => contents)).toBe(false);
    expect(await resultOf(load(bytes, { parameters: { net: file } }))).toEqual(y);
  });

  test('writes to a file: URL, and again over the same file', async () => {
    const url = pathToFileURL(join(folder, 'by url.irpa'));
    const session = createSession([`--iree-parameter-export=${url.href}`]);
    await session.compile(EMBEDDED);
    expect(await resultOf(load(await session.compile(EMBEDDED), { parameters: url }))).toEqual(y);
  });

  test('gives a callback what was imported, under the same keys', async () => {
    let file;
    const flags = [`--iree-parameter-import=${fileOf('d.irpa')}`, '--iree-parameter-export=out.safetensors'];
    const bytes = await createSession(flags).compile(SOURCE, { onParameters: (_, blob) => void (file = blob) });
    expect([...(await readParameters(file)).entries.keys()]).toEqual(Object.keys(tensors));
    expect(await resultOf(load(bytes, { parameters: file }))).toEqual(y);
  });

  test.each([
    ['the file that is imported', SOURCE, ['--iree-parameter-import=FILE'], 'would overwrite the input'],
    ['a file that the module needs', SOURCE, [], 'that the module still needs'],
    ['anything, if the compilation fails', EMBEDDED, ['--iree-hal-target-backends='], 'no target'],
    ['anything, if its phase is not run', EMBEDDED, ['--compile-to=input'], 'which is not run'],
  ])('does not replace %s', async (_, source, flags, message) => {
    const file = fileOf('kept.irpa');
    const session = createSession([
      ...flags.map((flag) => flag.replace('FILE', file)),
      `--iree-parameter-export=${file}`,
    ]);
    await expect(session.compile(source)).rejects.toThrow(message);
    expect(fs.readFileSync(file)).toEqual(bytesOf('irpa'));
  });

  test('does not replace a file in which the source keeps its data', async () => {
    const file = fileOf('data.safetensors');
    const read = async (_, beside) =>
      (await beside.open('data.safetensors')) && parse('func.func @main() { return }', standardDialects);
    const format = { name: 'split', activation: 'default', sourceFormats: [{ recognizes: () => true, read }] };
    const session = new Session([format, wasmPlugin], [`--iree-parameter-export=${file}`]);
    const options = {
      name: String(pathToFileURL(join(folder, 'model'))),
      files: { 'data.safetensors': bytesOf('irpa') },
    };
    await expect(session.compile('', options)).rejects.toThrow('would overwrite the input');
  });

  test.each([
    ['weights.bin', 'takes a .safetensors or .irpa file'],
    ['nowhere/w.irpa', 'w.irpa: no such file or directory'],
  ])('refuses %s', async (name, message) => {
    const session = createSession([`--iree-parameter-export=${join(folder, name)}`]);
    await expect(session.compile(EMBEDDED)).rejects.toThrow(message);
  });
});
