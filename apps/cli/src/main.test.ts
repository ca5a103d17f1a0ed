import * as fs from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSession } from '@weft/api';
import { isModule } from '@weft/module-format';
import { formatTensor, parseTensor, readNpy, readNpz, writeNpy } from '@weft/tensor-io';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { weft } from '../test/weft.ts';

const MODEL = `func.func @main(%a: tensor<?x2xf32>, %b: tensor<ui8>) -> (tensor<?x2xf32>, tensor<ui8>) {
  %0 = stablehlo.negate %a : tensor<?x2xf32>
  %1 = stablehlo.add %b, %b : tensor<ui8>
  return %0, %1 : tensor<?x2xf32>, tensor<ui8>
}
`;
const BROKEN = MODEL.replace('%b, %b', '%b, %c');
const INPUTS = ['--input=2x2xf32=1 2 3 4.5', '--input=100'];
const PRINTED = `EXEC @main
result[0]: hal.buffer_view
2x2xf32=[-1 -2][-3 -4.5]
result[1]: hal.buffer_view
ui8=200
`;

const folder = fs.mkdtempSync(join(tmpdir(), 'weft-cli-'));
const at = (name: string) => join(folder, name);
function write(name: string, contents: string | Uint8Array): string {
  fs.writeFileSync(at(name), contents);
  return at(name);
}
const [source, broken, module] = [write('model.mlir', MODEL), write('broken.mlir', BROKEN), at('model.weft')];

beforeAll(async () => expect(await weft(['compile', source, '-o', module])).toMatchObject({ status: 0, stderr: '' }));
afterAll(() => fs.rmSync(folder, { recursive: true }));

describe('weft compile', () => {
  test('pipes a source in and a module out', async () => {
    const { bytes } = await weft(['compile', '-'], { stdin: Buffer.from(MODEL) });
    expect(isModule(bytes)).toBe(true);
    expect((await weft(['run', '-', ...INPUTS], { stdin: bytes })).stdout).toBe(PRINTED);
  });

  test('leaves an earlier output as it was when it fails', async () => {
    const { status, stderr } = await weft(['compile', broken, '-o', write('earlier.weft', 'earlier')]);
    expect(status).toBe(1);
    expect(stderr).toContain(`${broken}:3:`);
    expect(stderr.match(/error:/g)).toHaveLength(1);
    expect(fs.readFileSync(at('earlier.weft'), 'utf8')).toBe('earlier');
  });

  test('writes through a link', async () => {
    fs.symlinkSync(write('linked.weft', ''), at('link.weft'));
    await weft(['compile', source, `-o=${at('link.weft')}`]);
    expect(fs.readFileSync(at('linked.weft'))).toEqual(fs.readFileSync(module));
  });

  test('takes a bare switch before the source, and a value after a space', async () => {
    const { stdout } = await weft(['compile', '--mlir-print-op-generic', source, '--compile-to', 'input']);
    expect(stdout).toContain('"linalg.generic"');
  });

  test('dumps phases and kernels', async () => {
    const dumps = [
      `--dump-compilation-phases-to=${at('phases')}`,
      `--iree-hal-dump-executable-sources-to=${at('kernels')}`,
    ];
    await weft(['compile', source, '-o', at('dumped.weft'), ...dumps]);
    expect(fs.readdirSync(at('phases'))).toContainEqual(expect.stringMatching(/^model\.\d\.flow\.mlir$/));
    expect(fs.readdirSync(at('kernels'))).not.toEqual([]);
  });

  test('compiles the parts of a split file alone, and places errors in the whole', async () => {
    const parts = write('parts.mlir', [MODEL, BROKEN, MODEL].join('// -----\n'));
    const { status, stdout, stderr } = await weft(['compile', parts, '--split-input-file', '--compile-to=input']);
    expect(status).toBe(1);
    expect(stdout.split('// -----').map((part) => part.includes('@main'))).toEqual([true, false, true]);
    expect(stderr).toContain(`${parts}:9:`);
  });

  test('numbers the dumps of a resumed compilation by their phases, and prints kernels for -', async () => {
    await weft(['compile', source, '-compile-to=preprocessing', '-o', at('resumed.mlir')]);
    const dumps = [`--dump-compilation-phases-to=${at('resumed')}`, '--iree-hal-dump-executable-sources-to=-'];
    const { stdout } = await weft([
      'compile',
      at('resumed.mlir'),
      '--compile-from=preprocessing',
      ...dumps,
      '-o',
      devNull,
    ]);
    expect(fs.readdirSync(at('resumed'))).toEqual(
      ['4.global-optimization', '5.dispatch-creation', '6.flow'].map((name) => `resumed.${name}.mlir`),
    );
    expect(stdout).toContain('function main_dispatch_0');
  });

  test('lists targets and plugins', async () => {
    expect((await weft(['compile', '--iree-hal-list-target-backends'])).stdout).toMatch(/^ {2}wasm$/m);
    expect((await weft(['compile', '--iree-list-plugins'])).stdout).toContain('stablehlo');
  });

  test('shows progress on a terminal and clears it, but prints no module there', async () => {
    const { stderr } = await weft(['compile', source, '-o', at('progress.weft')], { isTTY: true });
    expect(stderr).toContain('compiling');
    expect(stderr.endsWith('\r\x1b[K')).toBe(true);
    expect(await weft(['compile', source], { isTTY: true })).toMatchObject({ status: 2, stdout: '' });
  });

  test('has every compiler option in its help', async () => {
    const { status, stdout } = await weft(['compile', '--help']);
    expect(status).toBe(0);
    for (const { name } of createSession().options) expect(stdout).toMatch(new RegExp(`--${name}[ []`));
    expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
  });
});

describe('weft run', () => {
  test.each([
    ['a module', [module]],
    ['a module on two threads', [`--module=${module}`, '--threads=2', '--function=main']],
    ['a source', [source, '--device=local-sync']],
    ['a source on vmvx', [source, '--device=vmvx']],
  ])('prints the results of %s', async (_, args) => {
    expect(await weft(['run', ...args, ...INPUTS])).toMatchObject({ status: 0, stdout: PRINTED, stderr: '' });
  });

  test('warns of compiler flags that come too late', async () => {
    const { stdout, stderr } = await weft(['run', module, ...INPUTS, '--iree-opt-const-eval=false']);
    expect(stdout).toBe(PRINTED);
    expect(stderr).toContain('warning: --iree-opt-const-eval=false has no effect');
  });

  test('writes .npy, raw and .npz files', async () => {
    await weft(['run', module, ...INPUTS, `--output=@${at('a.npy')}`, `--output=+${write('b.bin', 'x')}`]);
    expect(formatTensor(readNpy(fs.readFileSync(at('a.npy'))))).toBe('2x2xf32=[-1 -2][-3 -4.5]');
    expect([...fs.readFileSync(at('b.bin'))]).toEqual([120, 200]);

    await weft(['run', module, ...INPUTS, `--output=@${at('all.npz')}`]);
    expect((await readNpz(fs.readFileSync(at('all.npz')))).size).toBe(2);
    const { stdout } = await weft(['run', module, ...INPUTS, `--expected_output=@${at('all.npz')}`]);
    expect(stdout).toMatch(/^\[SUCCESS\]/m);
  });

  test('fails an expectation that is outside its threshold', async () => {
    const args = ['run', module, ...INPUTS, '--expected_output=2x2xf32=-1 -2 -3 -4', '--expected_output=(ignored)'];
    const { status, stdout } = await weft(args);
    expect(status).toBe(1);
    expect(stdout).toContain('[FAILED] result[0]: element at index 3');
    expect((await weft([...args, '--expected_f32_threshold=0.5'])).status).toBe(0);
  });

  test('finds the files of a flag file beside it', async () => {
    write('beside.npy', writeNpy(parseTensor('2x2xf32=1 2 3 4.5')));
    const flags = write('flags.txt', '# A comment.\n--module=model.weft\n--input=@beside.npy\n');
    expect((await weft(['run', `--flagfile=${flags}`, '--input=i8=100'])).stdout).toBe(PRINTED);
    const stdin = Buffer.from(`\uFEFF${INPUTS.join('\r\n')}`, 'utf16le');
    expect((await weft(['run', write('piped.mlir', MODEL), '--flagfile=-'], { stdin })).stdout).toBe(PRINTED);
  });
});

test('weft bench prints one JSON object', async () => {
  const { stdout } = await weft(['bench', module, ...INPUTS, '--json', '--benchmark_min_time=7x']);
  const figures = JSON.parse(stdout);
  expect(figures).toMatchObject({ function: 'main', device: 'wasm', runs: 7 });
  for (const name of ['minMs', 'loadMs', 'firstRunMs']) expect(figures[name]).toBeGreaterThan(0);
  expect(figures.medianMs).toBeGreaterThanOrEqual(figures.minMs);
});

test('weft inspect shows each target and signature', async () => {
  const { stdout } = await weft([
    'inspect',
    source,
    '--iree-hal-target-backends=wasm',
    '--iree-hal-target-backends=vmvx',
  ]);
  expect(stdout.match(/^target \w+/gm)).toEqual(['target wasm', 'target vmvx']);
  expect(stdout).toContain('-> (?x2xf32, ui8)');
  expect(stdout).toMatch(/dispatches 2/);
});

describe('bad input gets a message and no stack trace', () => {
  const loop = write('loop.txt', '--flagfile=loop.txt');
  test.each<[string, number, string[]]>([
    ["unknown command 'frob'", 2, ['frob']],
    ['Did you mean --compile-to?', 2, ['compile', source, '--compile-too=flow']],
    ["not 'later'", 2, ['compile', source, '--compile-to=later']],
    ['name a source', 2, ['compile']],
    ['would overwrite the source', 2, ['compile', source, '-o', source]],
    ['no such file or directory', 1, ['compile', at('missing.mlir'), '-o', devNull]],
    ['cannot write', 1, ['compile', source, '-o', at('missing/model.weft')]],
    ['a compiled module already', 1, ['compile', module]],
    ["has 'a.weft' already", 2, ['run', '--module=a.weft', '--module=b.weft']],
    ['not a flag file: it is a web page', 2, ['run', `--flagfile=${write('page.txt', '<html>')}`]],
    [
      'unknown option',
      2,
      ['run', `--flagfile=${write('wide.txt', Buffer.from('\uFEFF# ü\r\n--nonsense\r\n', 'utf16le'))}`],
    ],
    ['more than 10000 flags', 2, ['run', `--flagfile=${write('long.txt', '--input=1\n'.repeat(10_000))}`]],
    ['includes itself', 2, ['run', `--flagfile=${loop}`]],
    ['from 1 to 256', 2, ['run', module, '--threads=0']],
    ['expected 2 arguments, but got 0', 1, ['run', module]],
    ['expected ?x2xf32, but got 3xf32', 1, ['run', module, '--input=3xf32', '--input=1']],
    ["'x' is not a number", 1, ['run', module, '--input=1x2xf32=1 x']],
    ['to read a file, write @x.npy', 1, ['run', module, '--input=x.npy']],
    ['is not MLIR text', 1, ['run', write('zip.npz', 'PK\x03\x04')]],
    ["no function called 'other'", 1, ['run', module, '--function=other']],
    ["no code for the device 'vmvx'", 1, ['run', module, '--device=vmvx']],
    ['one --output for each result', 2, ['run', module, ...INPUTS, '--output=-']],
    ['not a Weft module', 1, ['run', write('text.weft', MODEL)]],
    ['result[1]: element', 1, ['bench', module, ...INPUTS, '--expected_output=(ignored)', '--expected_output=1']],
  ])('%s', async (message, expectedStatus, args) => {
    const { status, stderr } = await weft(args);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/internal error|^\s+at /m);
    expect(status).toBe(expectedStatus);
  });

  test.each(['run', 'inspect'])('%s refuses a module that is cut off', async (command) => {
    const { status, stderr } = await weft([command, write('cut.weft', fs.readFileSync(module).subarray(0, 100))]);
    expect(stderr).toContain('cut.weft: the module is cut off');
    expect(status).toBe(1);
  });
});

describe('parameters', () => {
  const weighted = write(
    'weighted.mlir',
    `util.global private @w = dense<[1.0, 2.0]> : tensor<2xf32>
    func.func @main() -> tensor<2xf32> {
      %w = util.global.load @w : tensor<2xf32>
      return %w : tensor<2xf32>
    }`,
  );
  const [weights, light] = [at('w.safetensors'), at('light.weft')];

  test('are exported, listed, asked for and supplied', async () => {
    await weft(['compile', weighted, `--iree-parameter-export=net=${weights}`, '-o', light]);
    expect((await weft(['inspect', light])).stdout).toMatch(/parameters 1, 8 bytes\n +net::w: 2xf32/);
    expect(await weft(['run', light])).toMatchObject({ status: 1, stderr: expect.stringContaining("'net::w'") });
    expect((await weft(['run', light, `--parameters=net=${weights}`])).stdout).toContain('2xf32=1 2');
    const flags = write('weights.txt', '--parameters=net=w.safetensors');
    expect((await weft(['run', light, `--flagfile=${flags}`])).stdout).toContain('2xf32=1 2');
    expect((await weft(['run', weighted, `--flagfile=${flags}`])).stderr).toContain('--parameters has no effect');
  });

  test('are not exported for a module that has nowhere to go', async () => {
    const { stderr } = await weft(['compile', weighted, `--iree-parameter-export=${at('w.irpa')}`, '-o', at('no/m')]);
    expect([stderr, fs.existsSync(at('w.irpa'))]).toEqual([expect.stringContaining('cannot write'), false]);
  });

  test.each(['import', 'export'])('are not overwritten by the output of an %s', async (verb) => {
    const { status, stderr } = await weft(['compile', weighted, `--iree-parameter-${verb}=${weights}`, '-o', weights]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('would overwrite the parameters')]);
  });

  test.each([
    [`@${weights}`, 'the parameters'],
    [`+${weights}`, 'the parameters'],
    [`@${light}`, 'the program'],
  ])('and their module are not overwritten by a result', async (output, what) => {
    const { status, stderr } = await weft(['run', light, `--parameters=net=${weights}`, `--output=${output}`]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(`would overwrite ${what}`)]);
  });
});

test('mutable arguments may start from one file, and follow the results', async () => {
  const updating = write(
    'updating.mlir',
    `func.func @main(%a: tensor<i32>, %b: tensor<i32>)
        -> (tensor<i32> {weft.mutates = 1}, tensor<i32>, tensor<i32> {weft.mutates = 0}) {
      %sum = stablehlo.add %a, %b : tensor<i32>
      %product = stablehlo.multiply %a, %b : tensor<i32>
      return %product, %a, %sum : tensor<i32>, tensor<i32>, tensor<i32>
    }`,
  );
  const inputs = Array<string>(2).fill(`--input=@${write('three.npy', writeNpy(parseTensor('i32=3')))}`);
  const printed = async (...flags: string[]) =>
    (await weft(['run', updating, ...inputs, ...flags])).stdout.match(/(?<=i32=)\d/g);
  expect(await printed()).toEqual(['3']);
  expect(await printed('--output=-', '--output=-', '--output=-')).toEqual(['3', '6', '9']);
});
