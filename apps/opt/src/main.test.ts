import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSession } from '@weft/api';
import { capturing } from '@weft/cli/testing';
import { afterAll, describe, expect, test } from 'vitest';
import { main } from './main.ts';

const opt = (stdin: string, ...args: string[]) => capturing(main)(args, { stdin });

const folder = mkdtempSync(join(tmpdir(), 'weft-opt-'));
afterAll(() => rmSync(folder, { recursive: true }));

const TWICE = `func.func @f(%x: tensor<2xi64>) -> (tensor<2xi64>, tensor<2xi64>) {
  %0 = arith.muli %x, %x : tensor<2xi64>
  %1 = arith.muli %x, %x : tensor<2xi64>
  return %0, %1 : tensor<2xi64>, tensor<2xi64>
}
`;
const BROKEN = 'func.func @g() {\n  return %y : i32\n}\n';
const SEPARATOR = '// -----\n';

describe('passes', () => {
  test.each([
    [[], 2],
    [['--cse'], 1],
    [['-cse', '-'], 1],
    [['--pass-pipeline=builtin.module(func.func(canonicalize,cse))'], 1],
    [['-p', 'builtin.module(util.initializer(cse))'], 2],
  ])('are chosen by %j', async (args, count) => {
    const { status, stdout } = await opt(TWICE, ...args);
    expect([status, stdout.match(/arith.muli/g).length]).toEqual([0, count]);
  });

  test('run in the order of their flags, as often as they are named', async () => {
    const { stderr } = await opt(TWICE, '--cse', '--symbol-dce', '--mlir-print-ir-after-all', '--cse', '--mlir-timing');
    expect(stderr.match(/(?<=IR Dump After )\S+/g)).toEqual(['cse', 'symbol-dce', 'cse']);
    expect(stderr).toMatch(/Execution time report.*symbol-dce/s);
  });

  test('take options', async () => {
    const V = '!torch.vtensor<[?],f32>';
    const source = `func.func @f(%x: ${V}, %y: ${V}) -> ${V} {
      %0 = torch.aten.mul.Tensor %x, %y : ${V}, ${V} -> ${V}
      return %0 : ${V}
    }`;
    expect((await opt(source, '--torch-to-iree')).stdout).not.toContain('tensor.extract');
    expect((await opt(source, '--torch-to-iree=decompose=false strict-symbolic-shapes=false')).stdout).toContain(
      'tensor.extract',
    );
  });

  test('are all in the help and the list', async () => {
    const [help, list] = [(await opt('', '--help')).stdout, (await opt('', '--list-passes')).stdout];
    const names = createSession().passes.map(({ name }) => name);
    expect(list.trim().split('\n')).toEqual(names);
    for (const name of names) expect(help).toContain(`\n  --${name}`);
  });

  test.each(createSession().passes.map(({ name }) => name))('%s runs by its flag', async (name) => {
    const { status, stderr } = await opt(
      'func.func @f(%x: tensor<2xi32>) -> tensor<2xi32> { return %x : tensor<2xi32> }',
      `--${name}`,
    );
    expect([status, stderr]).toEqual([0, '']);
  });
});

test.each([
  ['Did you mean --canonicalize?', '--canonicalise'],
  ["cse has no option 'a'", '--cse=a=1'],
  ["can't be combined", '--cse', '--pass-pipeline=builtin.module(cse)'],
  ['must be wrapped', '--pass-pipeline=cse'],
  ["unknown option '--compile-to'", '--compile-to=flow'],
  ["takes all or only-expected, not 'some'", '--verify-diagnostics=some'],
])('says %s', async (message, ...args) => {
  expect(await opt(TWICE, ...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('reads and writes files, but writes none after a failure', async () => {
  const [first, second] = [join(folder, 'first.mlir'), join(folder, 'second.mlir')];
  expect(await opt(TWICE, '-o', first)).toMatchObject({ status: 0, stdout: '' });
  expect((await opt('', first)).stdout).toBe(readFileSync(first, 'utf8'));
  expect((await opt(TWICE + SEPARATOR + BROKEN, '--split-input-file', `-o=${second}`)).status).toBe(1);
  expect(existsSync(second)).toBe(false);
});

test('goes on after a part that fails, and gives its line in the whole', async () => {
  const { status, stdout, stderr } = await opt([TWICE, BROKEN, TWICE].join(SEPARATOR), '--split-input-file');
  expect(status).toBe(1);
  expect(stderr).toMatch(/^<stdin>:8:10: error: /);
  expect(stdout.split(SEPARATOR).map((part) => part.includes('@f'))).toEqual([true, false, true]);
});

test('keeps unregistered ops on request', async () => {
  expect((await opt('"my.op"() : () -> ()')).status).toBe(1);
  expect((await opt('"my.op"() : () -> ()', '--allow-unregistered-dialect')).stdout).toContain('"my.op"()');
});

describe('--verify-diagnostics', () => {
  const around = (above: string, beside = '', below = '') =>
    `func.func @g() {\n${above}\n  return %y : i32 ${beside}\n${below}\n}\n`;
  const verify = (source: string, ...args: string[]) => opt(source, '--verify-diagnostics', ...args);

  test.each([
    around('// expected-error @+1 {{%y is not defined}}'),
    around('// expected-error@below {{%y}}'),
    around('', '// expected-error {{%y}}'),
    around('', '', '// expected-error @above {{%y}}'),
    around('', '', '// é expected-error @-1 {{%y}}\r'),
    around('// expected-error-re @+1 {{value {{%[a-z]{1}}} is {{not|un}} defined}}'),
    `func.func @f(%x: i32) {
       // expected-error @below {{type mismatch}}
       // expected-note @below {{defined on line 1}}
       return %x : f32
     }`,
  ])('accepts %j', async (source) => {
    expect(await verify(source)).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });

  test.each([
    [around(''), /^<stdin>:3:10: error: unexpected error: the value %y/],
    [
      around('// expected-error @+2 {{%y}}'),
      /unexpected error.*<stdin>:2:4: error: expected error "%y" was not produced/s,
    ],
    [around('// expected-warning @+1 {{%y}}'), /unexpected error.*expected warning "%y" was not produced/s],
    [around('// expected-error @+1 {{%z}}'), /unexpected error.*expected error "%z"/s],
    [around('// expected-error-re @+1 {{v.lue}}'), /unexpected error/],
    [around('// expected-error-re @+1 {{{{(}}}}'), /:2:4: error: .* invalid regular expression/],
    [around('// expected-note @+1 {{advice}}', '// expected-error {{%y}}'), /^[^\n]*expected note "advice"/],
    [`// expected-remark @below {{fine}}\n${TWICE}`, /expected remark "fine" was not produced/],
  ])('fails %j', async (source, message) => {
    expect(await verify(source)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });

  test("takes a pass's warning, and each part on its own", async () => {
    const parts = [`// expected-warning @+1 {{i64}}\n${TWICE}`, around('// expected-error @+1 {{%y}}')];
    const outcome = await verify(
      parts.join(SEPARATOR),
      '--split-input-file',
      '--iree-input-conversion-demote-i64-to-i32',
    );
    expect(outcome).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('tensor<2xi32>') });
  });

  test('can pass over what is not expected', async () => {
    expect((await opt(BROKEN, '--verify-diagnostics=only-expected')).status).toBe(0);
  });
});
