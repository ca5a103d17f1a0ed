import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { weft } from '../../test/weft.ts';

const folder = fs.mkdtempSync(join(tmpdir(), 'weft-diagnose-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

function write(name: string, contents: string): string {
  fs.writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

const selfChecking = (expected: number) => `func.func @negate() {
  %a = stablehlo.constant dense<2> : tensor<i32>
  %b = stablehlo.negate %a : tensor<i32>
  check.expect_eq_const %b, dense<${expected}> : tensor<i32>
  return
}`;

const model = write(
  'model.mlir',
  `func.func @main(%x: tensor<?x64xf32>, %w: tensor<64x64xf32>) -> tensor<?x64xf32> {
  %0 = stablehlo.negate %w : tensor<64x64xf32>
  %1 = stablehlo.dot_general %x, %0, contracting_dims = [1] x [0] : (tensor<?x64xf32>, tensor<64x64xf32>) -> tensor<?x64xf32>
  %2 = stablehlo.tanh %1 : tensor<?x64xf32>
  return %2 : tensor<?x64xf32>
}`,
);
const INPUTS = ['--input=2x64xf32=1', '--input=64x64xf32=0'];

describe('weft check', () => {
  const [right, wrong] = [write('right.mlir', selfChecking(-2)), write('wrong.mlir', selfChecking(2))];

  test.each(['wasm', 'vmvx'])('passes on %s', async (device) => {
    expect(await weft(['check', right, `--device=${device}`])).toMatchObject({
      status: 0,
      stdout: `[       OK ] ${right} @negate\n[SUCCESS] 1 passed, 0 failed; 1 check ran\n`,
    });
  });

  test('goes on after a failed check, a missing file and one with nothing to run', async () => {
    const { status, stdout, stderr } = await weft(['check', wrong, join(folder, 'missing.mlir'), model, right]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/\[FAILED\] 1 passed, 3 failed; 2 checks ran\n$/);
    expect(stderr).toContain(
      `${wrong}:4:3: error: check.expect_eq_const: element at index 0 is -2, but 2 was expected`,
    );
    expect(stderr).toContain('no public function without arguments');
  });

  test('needs a file', async () => expect((await weft(['check'])).status).toBe(2));
});

describe('weft compare', () => {
  test('agrees on seeded and on given inputs', async () => {
    const stdout = expect.stringMatching(/^\[SUCCESS\] wasm agrees with the interpreter, in 2 dispatches/);
    expect(await weft(['compare', model])).toMatchObject({ status: 0, stdout });
    expect(await weft(['compare', model, ...INPUTS, '--tolerance=0'])).toMatchObject({ status: 0, stdout });
  });

  test('takes external parameters', async () => {
    const [weights, external] = [join(folder, 'weights.irpa'), join(folder, 'external.mlir')];
    const source = write(
      'weighted.mlir',
      `func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
        %w = stablehlo.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]> : tensor<8xf32>
        %0 = stablehlo.multiply %x, %w : tensor<8xf32>
        return %0 : tensor<8xf32>
      }`,
    );
    const exporting = `--iree-parameter-export=model=${weights}`;
    await weft(['compile', source, exporting, '--compile-to=global-optimization', '-o', external]);
    expect((await weft(['compare', external])).stderr).toContain('--parameters=model=FILE');
    expect(await weft(['compare', external, `--parameters=model=${weights}`])).toMatchObject({ status: 0, stderr: '' });
    expect((await weft(['compare', source, exporting])).status).toBe(2);
  });

  test("takes weft run's flags for the results, and says that they do nothing", async () => {
    const { status, stderr } = await weft(['compare', model, '--expected_output=f32=0', '--expected_rtol=1']);
    expect([status, stderr]).toEqual([0, expect.stringContaining('have no effect')]);
  });

  test('says when the arguments that a program refuses were its own', async () => {
    const source = `func.func @main(%x: tensor<?xf32>) -> tensor<2xf32> {
      %0 = stablehlo.reshape %x : (tensor<?xf32>) -> tensor<2xf32>
      return %0 : tensor<2xf32>
    }`;
    const { status, stderr } = await weft(['compare', '-'], { stdin: source });
    expect([status, stderr]).toEqual([1, expect.stringContaining('try another --dynamic-size')]);
    expect((await weft(['compare', '-', '--dynamic-size=2'], { stdin: source })).status).toBe(0);
  });

  test('takes one source', async () => expect((await weft(['compare', model, '--module=other.mlir'])).status).toBe(2));

  test('writes a program that diverges alone, in a folder that held nothing', async () => {
    const taken = join(folder, 'taken');
    fs.mkdirSync(taken);
    write('taken/model.mlir', 'precious');
    const { status, stdout } = await weft(['compare', model, '--tolerance=0', `--reproducer=${taken}`]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^\[FAILED\] main_dispatch_1 is the first dispatch to diverge on wasm, after 1 that agree/);
    expect(stdout).toContain(`${model}:3:`);
    expect(fs.readFileSync(join(taken, 'model.mlir'), 'utf8')).toBe('precious');

    const [, ...command] = (stdout.trim().split('\n').at(-1) ?? '').trim().split(' ');
    expect(await weft(command)).toMatchObject({ status: 1, stdout: expect.stringContaining('[FAILED] result[0]') });
    expect(await weft([...command, '--device=vmvx'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('[SUCCESS]'),
    });
  });
});

describe('weft bench', () => {
  test('profiles a module, as a table and as a trace', async () => {
    const [module, trace] = [join(folder, 'model.weft'), join(folder, 'trace.json')];
    await weft(['compile', model, '-o', module]);
    const { stdout } = await weft([
      'bench',
      module,
      ...INPUTS,
      '--benchmark_min_time=3x',
      '--profile',
      `--profile-trace=${trace}`,
    ]);
    expect(stdout).toMatch(/ms +share +GFLOP\/s +runs +dispatch +source\n/);
    expect(stdout).toMatch(/\n +\d+\.\d{3} +\d+\.\d% +\d+\.\d\d +1 +main_dispatch_1 +line 3\n/);
    expect(JSON.parse(fs.readFileSync(trace, 'utf8')).traceEvents).toHaveLength(3);
    expect((await weft(['bench', module, ...INPUTS, `--profile-trace=${module}`])).status).toBe(2);
  });

  test('refuses a trace that would be lost', async () => {
    const flags = ['--iree-flow-export-benchmark-funcs', `--profile-trace=${join(folder, 'all.json')}`];
    expect(await weft(['bench', model, ...flags])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--function'),
    });
    expect((await weft(['bench', model, ...INPUTS, '--profile-trace=-'])).status).toBe(2);
  });

  test('times every benchmark function', async () => {
    const { stdout } = await weft([
      'bench',
      model,
      '--iree-flow-export-benchmark-funcs',
      '--benchmark_min_time=1x',
      '--json',
    ]);
    const names = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).function);
    expect(names.sort()).toEqual(['main_benchmark', 'main_dispatch_0_benchmark', 'main_dispatch_1_benchmark']);
  });
});

test("weft run prints each dispatch's tensors on request", async () => {
  const flags = ['--iree-flow-trace-dispatch-tensors2', '--output_max_element_count=2'];
  const { status, stderr } = await weft(['run', model, '--input=2x64xf32=1', '--input=64x64xf32=3', ...flags]);
  expect(status).toBe(0);
  expect(stderr).toMatch(
    /^=== main_dispatch_0\S* inputs ===\n64x64xf32=\[3 3.*\n\n=== main_dispatch_0\S* outputs ===\n64x64xf32=\[-3 -3/,
  );
});
