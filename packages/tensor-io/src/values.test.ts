import { tensorFromValues } from '@weft/module-format';
import type { TensorSpec } from '@weft/module-format';
import { describe, expect, test } from 'vitest';
import { compareResults, compareTensors, formatTensor, parseFlagFile, parseTensor } from './index.ts';
import { readArguments, readExpectations, writeNpy, writeNpz } from './index.ts';

test('a type that NumPy has no name for is read as the function wants it, and compared exactly', async () => {
  const given = parseTensor('2xf8E5M2FNUZ=1.25 nan');
  const [read] = await readArguments(['@x.npy'], [{ type: given.type, shape: [2] }], () => writeNpy(given));
  expect(compareTensors(read, given)).toBeUndefined();
  expect(compareTensors(read, parseTensor('2xf8E5M2FNUZ=1.5 nan'))).toContain('is 1.25, but 1.5 was expected');
});

test("a file's contents count for more than its name", async () => {
  const tensor = parseTensor('i32=7');
  expect(await readArguments(['@x.npy'], [], () => writeNpz([['x', tensor]]))).toEqual([tensor]);
  expect(await readArguments(['@x.npz'], [], () => writeNpy(tensor))).toEqual([tensor]);
  for (const value of ['@x.npy', '@x.npz', '2xf32=@x.bin']) {
    const pointer = Buffer.from('version https://git-lfs.github.com/spec/v1\n');
    await expect(readArguments([value], [], () => pointer)).rejects.toThrow('it is a Git LFS pointer');
  }
});

describe('tensors as text', () => {
  test.each([
    ['2x2xi32=1 2 3 4', '2x2xi32=[1 2][3 4]'],
    ['2x2xsi32=1,2,3,4', '2x2xi32=[1 2][3 4]'],
    ['2x1x2xi32=[[[1 2]][[3 4]]]', '2x1x2xi32=[[1 2]][[3 4]]'],
    ['3xf32=0.8', '3xf32=0.8 0.8 0.8'],
    ['2xi32', '2xi32=0 0'],
    ['0x3xf32=1', '0x3xf32='],
    ['0xf32', '0xf32='],
    ['0xf3', 'i32=243'],
    ['f16=1.2', 'f16=1.2002'],
    ['3xi4=-8 -1 7', '3xi4=-8 -1 7'],
    ['3xf8E4M3FN=0.3 448 500', '3xf8E4M3FN=0.3125 448 NAN'],
    ['123', 'i32=123'],
    ['3.14', 'f32=3.14'],
    ['3xi1=true 0 1', '3xi1=1 0 1'],
    ['ui64=18446744073709551615', 'ui64=18446744073709551615'],
    ['2xcomplex<f32>=(1,-2)', '2xcomplex<f32>=(1,-2) (1,-2)'],
    ['4xf32=nan -inf INF -0', '4xf32=NAN -INF INF -0'],
    ['6xf64=1e5 1e6 999999.7 1e-4 1.5e-5 1e100', '6xf64=100000 1E+06 1E+06 0.0001 1.5E-05 1E+100'],
    ['3xf64=100000.5 100001.5 0.001953125', '3xf64=100000 100002 0.00195312'],
  ])('%s prints as %s', (text, printed) => {
    expect(formatTensor(parseTensor(text))).toBe(printed);
  });

  test('printing stops at the limit', () => {
    expect(formatTensor(parseTensor('3x2xi32=1 2 3 4 5 6'), 3)).toBe('3x2xi32=[1 2][3...][...]');
  });

  test.each([
    ['2xf33=1', /'2xf33' is not a type/],
    ['?xf32=1', /is not a type/],
    ['2x2xf32=1 2 3', /takes 4 values, but got 3/],
    ['2xf32=1 two', /'two' is not a number/],
    ['i8=300', /300, which i8 cannot hold/],
    ['i32=1.5', /1.5, which i32 cannot hold/],
    ['99999x99999xf32', /4 GiB/],
    [`${'1x'.repeat(65)}f32`, /at most 64 dims/],
  ])('%s is refused', (text, message) => {
    expect(() => parseTensor(text)).toThrow(message);
  });
});

describe('values in files', async () => {
  const [one, two, three] = [1, 2, 3].map((value) => tensorFromValues('i32', [], [value]));
  const files: Record<string, Uint8Array> = {
    'a.npy': Buffer.concat([one, two, three].map(writeNpy)),
    'a.npz': await writeNpz(Object.entries({ y: two, x: one })),
    'a.bin': Uint8Array.of(1, 2, 255),
  };
  const readFile = (path: string) => files[path];
  const read = async (texts: string, specs: TensorSpec[] = []) =>
    (await readArguments(texts.split(' '), specs, readFile)).map((tensor) => formatTensor(tensor)).join(' ');

  test.each([
    ['@a.npy +a.npy @a.npy', 'i32=1 i32=2 i32=1'],
    ['+a.npy *a.npy *a.npy', 'i32=1 i32=2 i32=3'],
    ['@a.npz', 'i32=2 i32=1'],
    ['+a.npz *a.npz @a.npz:x', 'i32=2 i32=1 i32=1'],
    ['2xi8=@a.bin i8=+a.bin i8=@a.bin', '2xi8=1 2 i8=-1 i8=1'],
    ['f32=+1.5 +2', 'f32=1.5 i32=2'],
  ])('%s reads %s', async (texts, values) => {
    expect(await read(texts)).toBe(values);
  });

  test('the signature settles names, signedness and the type of a bare number', async () => {
    const names = ['x', 'y'].map((name): TensorSpec => ({ name, type: 'i32', shape: [] }));
    expect(await read('@a.npz', names)).toBe('i32=1 i32=2');
    await expect(read('@a.npz', [names[0], { ...names[1], name: 'z' }])).rejects.toThrow('called y, x, but x, z are');
    const types = (['ui8', 'ui8', 'ui8', 'f64'] as const).map((type) => ({ type, shape: [] }));
    expect(await read('i8=200 3xi8=@a.bin si8=1 2', types)).toBe('ui8=200 3xui8=1 2 255 i8=1 f64=2');
  });

  test.each([
    ['*a.npy +a.npy', '--input=+a.npy: the file has no more arrays'],
    ['@a.bin', '--input=@a.bin: not a .npy file'],
    ['f32=@a.bin', 'f32 takes 4 bytes, but 3 are left'],
    ['f32=@a.npy', "leave out 'f32='"],
    ['@a.npz:z', "no array called 'z'; there are y, x"],
  ])('%s is refused', async (texts, message) => {
    await expect(read(texts)).rejects.toThrow(message);
  });

  test('each result needs an expectation, which may be to ignore it', async () => {
    const expectations = await readExpectations(['(ignored)', '@a.npy'], [one, two], readFile);
    expect(compareResults([three, one], expectations)).toEqual([]);
    expect(compareResults([one, two], expectations)).toEqual([expect.stringMatching(/^result\[1\]: /)]);
    await expect(readExpectations(['@a.npy'], [one, two], readFile)).rejects.toThrow('gives 1, but the function');
  });
});

describe('comparison', () => {
  const compare = (actual: string, expected: string) => compareTensors(parseTensor(actual), parseTensor(expected));

  test.each([
    ['f32=1.0001', 'f32=1', true],
    ['f32=1.0002', 'f32=1', false],
    ['f32=1000005', 'f32=1000000', true],
    ['bf16=1.008', 'bf16=1', true],
    ['f16=1.008', 'f16=1', false],
    ['3xf32=nan inf -0', '3xf32=nan inf 0', true],
    ['f32=1', 'f32=inf', false],
    ['f32=nan', 'f32=1', false],
    ['f32=1', 'f32=nan', false],
    ['complex<f32>=1000 0.005', 'complex<f32>=1000 0', true],
    ['complex<f32>=1 0.005', 'complex<f32>=1 0', false],
    ['i64=9007199254740993', 'i64=9007199254740992', false],
  ])('%s agrees with %s: %s', (actual, expected, agrees) => {
    expect(compare(actual, expected) === undefined).toBe(agrees);
  });

  test('says what differs', () => {
    expect(compare('2x1xf32', '2xf32')).toBe('expected 2xf32, but got 2x1xf32');
    expect(compare('2x2xi32=1 2 0 0', '2x2xi32=1 2 3 4')).toBe(
      'element at index 2 [1, 0] is 0, but 3 was expected; 2 of 4 differ',
    );
  });
});

test('a flag file loses its comments and quotes, and has the files that it reads located', () => {
  const text = [
    '# a comment',
    '--module=m.weft',
    '',
    '  --input="2xf32=1 2"',
    '--input=2xf32=+a.bin',
    '// another',
    '--expected_output=@a.npz:y',
    '--output=@out.npy',
  ].reduce((lines, line, at) => lines + ['\r\n', '\n', '\r'][at % 3] + line);
  expect(parseFlagFile(text, (path) => `case/${path}`)).toEqual([
    '--module=case/m.weft',
    '--input=2xf32=1 2',
    '--input=2xf32=+case/a.bin',
    '--expected_output=@case/a.npz:y',
    '--output=@out.npy',
  ]);
});

test('a large integer that is written as a float is refused, not rounded', () => {
  expect(() => parseTensor('i64=9007199254740993.0')).toThrow('write it as an integer');
  expect([...parseTensor('2xi64=1e3 9007199254740993').data]).toEqual([1000n, 9007199254740993n]);
});
