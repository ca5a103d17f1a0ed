import { createSession, type Diagnostic } from '@weft/api';
import { describe, expect, test } from 'vitest';
import { check, type CheckResult } from './check.ts';

async function run(source: string, flags: string[] = [], options = {}): Promise<CheckResult[]> {
  const results = [];
  for await (const result of check(createSession(flags), source, { name: 'test.mlir', ...options }))
    results.push(result);
  return results;
}

/** A function in which %a and %b are these constants. */
function program(type: string, a: string, b: string, line: string): string {
  return `func.func @test() {
  %a = stablehlo.constant dense<${a}> : ${type}
  %b = stablehlo.constant dense<${b}> : ${type}
  ${line.replaceAll('TYPE', type).replaceAll('VALUE', `dense<${b}> : ${type}`)}
  return
}`;
}

const customCall = (name: string) => `stablehlo.custom_call @check.${name}(%a, %b) : (TYPE, TYPE) -> ()`;
const F32 = 'tensor<2xf32>';
const ulpsAboveOne = (count: number) => `[0.0, 0x${(0x3f800000 + count).toString(16).toUpperCase()}]`;
const ONE = '[0.0, 1.0]';

// The check, its type, what is expected, a value that passes and one that just fails.
const CHECKS = [
  ['check.expect_eq %a, %b : TYPE', F32, ONE, '[-0.0, 1.0]', ulpsAboveOne(1)],
  ['check.expect_eq(%a, %b) : TYPE', F32, '[0x7FC00000, 1.0]', '[0xFFC00001, 1.0]', ONE],
  ['check.expect_eq(%a, %b) : TYPE', F32, '[0x7F800000, 1.0]', '[0x7F800000, 1.0]', '[0xFF800000, 1.0]'],
  ['check.expect_eq_const %a, VALUE', 'tensor<i64>', '9007199254740993', '9007199254740993', '9007199254740992'],
  ['check.expect_eq_const(%a, VALUE) : TYPE', 'tensor<2xui8>', '[1, 255]', '[1, 255]', '[1, 127]'],
  ['check.expect_eq_const(%a, VALUE) : TYPE', 'tensor<2xi4>', '[1, -8]', '[1, -8]', '[1, 7]'],
  ['check.expect_eq_const(%a, VALUE) : TYPE', 'tensor<2xi1>', '[true, false]', '[true, false]', 'true'],
  ['check.expect_eq_const %a, VALUE', 'tensor<complex<f32>>', '(1.0, 2.0)', '(1.0, 2.0)', '(1.0, 2.5)'],
  ['check.expect_almost_eq %a, %b : TYPE', F32, ONE, '[0.0, 1.00009]', '[0.0, 1.00011]'],
  ['check.expect_almost_eq %a, %b : TYPE', F32, ONE, ONE, '[0x7FC00000, 1.0]'],
  ['check.expect_almost_eq %a, %b, tolerance = 0.5 : TYPE', F32, ONE, '[0.5, 1.0]', '[0.51, 1.0]'],
  ['check.expect_almost_eq(%a, %b, atol 0.0, rtol 0.25) : TYPE', F32, ONE, '[0.0, 1.25]', '[0.01, 1.0]'],
  ['check.expect_almost_eq_const %a, VALUE', F32, ONE, '[0.00009, 1.0]', '[0.00011, 1.0]'],
  ['check.expect_almost_eq_const %a, VALUE {tolerance = 0.5 : f64}', F32, ONE, '[0.5, 1.0]', '[0.51, 1.0]'],
  ['check.expect_almost_eq_const(%a, VALUE, atol 0.5) : TYPE', 'tensor<2xf16>', ONE, '[0.5, 1.0]', '[0.51, 1.0]'],
  ['check.expect_close %a, %b : TYPE, TYPE', F32, ONE, ulpsAboveOne(1), ulpsAboveOne(2)],
  ['check.expect_close %a, %b, max_ulp_difference = 2 : TYPE, TYPE', 'tensor<f16>', '0x0001', '0x8001', '0x8002'],
  [
    'check.expect_close %a, %b, max_ulp_difference = 2, min_ulp_difference = 2 : TYPE, TYPE',
    'tensor<bf16>',
    '0x3F80',
    '0x3F82',
    '0x3F81',
  ],
  ['check.expect_close %a, %b : TYPE, TYPE', 'tensor<f32>', '0x7F800000', '0x7F800000', '0x7F7FFFFF'],
  ['check.expect_all_true(%a) : TYPE', 'tensor<2xi32>', '0', '[1, -2]', '[1, 0]'],
  [customCall('expect_eq'), F32, ONE, ONE, ulpsAboveOne(1)],
  [customCall('expect_close'), F32, ONE, ulpsAboveOne(3), ulpsAboveOne(4)],
  [customCall('expect_almost_eq'), F32, ONE, '[0.0009, 1.0]', '[0.0011, 1.0]'],
  [
    '%ok = stablehlo.custom_call @check.eq(%a, %b) : (TYPE, TYPE) -> tensor<i1>',
    F32,
    ONE,
    '[0.00009, 1.0]',
    '[0.00011, 1.0]',
  ],
];

describe('each check can pass and can fail', () => {
  test.each(CHECKS)('%s on %s, expecting %s', async (line, type, expected, passing, failing) => {
    expect(await run(program(type, passing, expected, line))).toEqual([{ name: 'test', checks: 1, failures: [] }]);
    const [{ failures }] = await run(program(type, failing, expected, line));
    expect(failures).toEqual([expect.stringMatching(/^test\.mlir:4:\d+: error: check\.\w+: element at index \d is /)]);
  });

  test.each([
    ['true', 7, 0],
    ['false', 0, -1],
  ])('check.expect_%s', async (name, passing, failing) => {
    const source = (value: number) => `func.func @test() {
      %a = arith.constant ${value} : i32
      check.expect_${name}(%a) : i32
      return
    }`;
    expect((await run(source(passing)))[0]).toMatchObject({ checks: 1, failures: [] });
    expect((await run(source(failing)))[0].failures).toEqual([
      expect.stringContaining(`the value is ${name !== 'true'}`),
    ]);
  });
});

const sum = (expected: number) =>
  program('tensor<i32>', '2', `${expected}`, '%c = stablehlo.add %a, %a : TYPE\n  check.expect_eq %c, %b : TYPE');

test('kernels compute what is checked', async () => {
  const kernels: string[] = [];
  const [result] = await run(sum(4), [], { onExecutable: (_: string, text: string) => kernels.push(text) });
  expect(result).toEqual({ name: 'test', checks: 1, failures: [] });
  expect(kernels).toEqual([expect.stringMatching(/add|\+/)]);
});

test('each part of a file stands alone, and a failure has its line in the whole', async () => {
  const results = await run([sum(4), 'func.func @broken() { oops }', sum(5)].join('\n// -----\n'), [
    '--iree-hal-target-backends=vmvx',
  ]);
  expect(results.map(({ name, failures }) => [name, failures.map((each) => each.split('\n')[0])])).toEqual([
    ['test', []],
    [undefined, [expect.stringContaining('test.mlir:9:')]],
    ['test', ['test.mlir:15:3: error: check.expect_eq: element at index 0 is 4, but 5 was expected; 1 of 1 differ']],
  ]);
});

test('a check in a called function, in a loop, runs on each turn', async () => {
  const [result, ...others] = await run(`
    func.func @below_two(%i: tensor<i32>) {
      %two = stablehlo.constant dense<2> : tensor<i32>
      %less = stablehlo.compare LT, %i, %two : (tensor<i32>, tensor<i32>) -> tensor<i1>
      check.expect_all_true(%less) : tensor<i1>
      return
    }
    func.func @test() {
      %zero = stablehlo.constant dense<0> : tensor<i32>
      %one = stablehlo.constant dense<1> : tensor<i32>
      %three = stablehlo.constant dense<3> : tensor<i32>
      %0 = stablehlo.while(%i = %zero) : tensor<i32> cond {
        %more = stablehlo.compare LT, %i, %three : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %more : tensor<i1>
      } do {
        func.call @below_two(%i) : (tensor<i32>) -> ()
        %next = stablehlo.add %i, %one : tensor<i32>
        stablehlo.return %next : tensor<i32>
      }
      return
    }`);
  expect(others).toEqual([]);
  expect(result).toEqual({ name: 'test', checks: 3, failures: [expect.stringContaining('the value is false')] });
});

test('a constant of another shape fails, and an unknown check is refused', async () => {
  const failureOf = async (line: string) => (await run(program(F32, ONE, ONE, line)))[0].failures[0];
  expect(await failureOf('check.expect_eq_const %a, dense<1.0> : tensor<3xf32>')).toContain(
    'expected 3xf32, but got 2xf32',
  );
  expect(await failureOf(customCall('expect_miracle'))).toContain(
    'check.expect_miracle is not a check that Weft knows',
  );
});

test('a constant is compared in the type that a flag gives its value', async () => {
  const source = (value: string) => program('tensor<f64>', '0.1', value, 'check.expect_eq_const %a, VALUE');
  const failuresOf = async (value: string) =>
    (await run(source(value), ['--iree-input-demote-f64-to-f32']))[0].failures;
  expect(await failuresOf('0.1')).toEqual([]);
  expect(await failuresOf('0.2')).toEqual([expect.stringContaining('is 0.1, but 0.2 was expected')]);
});

test('a check that could not be judged truly is refused', async () => {
  const failureOf = async (type: string, line: string) => (await run(program(type, '1.0', '2.0', line)))[0].failures[0];
  const tuples = `%p = stablehlo.tuple %a, %a : tuple<TYPE, TYPE>
    %q = stablehlo.tuple %a, %b : tuple<TYPE, TYPE>
    check.expect_eq %p, %q : tuple<TYPE, TYPE>`;
  expect(await failureOf(F32, tuples)).toContain('takes tensors or scalars, not tuple<');
  expect(await failureOf('tensor<f16>', 'check.expect_eq_const %a, dense<1.0001> : tensor<f32>')).toContain(
    'compares f16 with a constant of f32',
  );
});

test('unsigned quantised values are shown as they are stored', async () => {
  const quantised = 'tensor<!quant.uniform<u8:f32, 1.0:0>>';
  const lines = ['a', 'b'].map((name) => `%q${name} = stablehlo.uniform_quantize %${name} : (TYPE) -> ${quantised}`);
  const line = [...lines, `check.expect_eq %qa, %qb : ${quantised}`].join('\n');
  expect((await run(program('tensor<f32>', '200.0', '201.0', line)))[0].failures[0]).toContain('is 200, but 201 was');
});

test('a check that nothing reaches draws a warning', async () => {
  const warnings: Diagnostic[] = [];
  const uncalled = 'func.func @uncalled(%x: i32) { check.expect_true(%x) : i32 return }';
  await run(`${sum(4)}\n${uncalled}`, [], { onDiagnostic: (each: Diagnostic) => warnings.push(each) });
  expect(warnings).toMatchObject([{ severity: 'warning', message: 'this check.expect_true never ran' }]);
});

test('a part with nothing to run fails only if it has checks, or if all are so', async () => {
  const outcomes = async (...parts: string[]) =>
    (await run(parts.join('\n// -----\n'))).map(({ failures }) => failures.length);
  expect(await outcomes('// A comment.', sum(4), '')).toEqual([0]);
  expect(await outcomes(sum(4), sum(4).replace('@test', 'private @test'))).toEqual([0, 1]);
  expect(await outcomes('// A comment.', '')).toEqual([1]);
});

test('kernels compute what follows from an iota', async () => {
  const kernels: string[] = [];
  const line =
    '%i = stablehlo.iota dim = 0 : TYPE\n %c = stablehlo.add %i, %i : TYPE\n check.expect_eq_const %c, VALUE';
  const onExecutable = (_: string, text: string) => kernels.push(text);
  expect((await run(program('tensor<2xi32>', '0', '[0, 2]', line), [], { onExecutable }))[0].failures).toEqual([]);
  expect(kernels).toHaveLength(1);
});
