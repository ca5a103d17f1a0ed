// Contractions on the CPU targets, against the interpreter: on poisoned memory, and with every dispatch shared out.
import { describe, expect, test } from 'vitest';
import { expectSums, interpret, programOf, type Case } from '../test/contractions.ts';
import { expectSameBits } from '../test/machines.ts';
import { sampleOtherTargets } from '../test/other-targets.ts';
import { compile, createSession, load } from './compile.ts';

/** Checks a case, and gives the text of its kernels for Wasm. */
async function check(description: Case): Promise<string> {
  const program = programOf(description);
  const { source, inputs } = program;
  const run = async (module: Uint8Array, options: Parameters<typeof load>[1]) => {
    const model = await load(module, options);
    return model.run(...inputs).finally(() => model.dispose());
  };
  let kernels = '';
  const module = await createSession().compile(source, { onExecutable: (_, text) => void (kernels += text) });
  const [expected, whole] = [await interpret(program), await run(module, { threads: 1, poison: true })];
  expectSums(whole, expected);
  if (description.epilogue)
    expectSameBits(await run(module, { threads: 2, parallelThreshold: 0, poison: true }), whole);
  await sampleOtherTargets(source, [inputs], ([results]) => expectSums(results, expected));
  return kernels;
}

const matmul = 'm,k k,n m,n';

describe.each([
  ['constant weights', matmul, 1],
  ['arguments', matmul, undefined],
  ['transposed operands', 'k,m n,k m,n', undefined],
] as const)('a matrix product of %s', (_, maps, constant) => {
  test.each([
    [1, 523, 41],
    [2, 19, 31],
    [3, 15, 33],
    [5, 1027, 7],
    [41, 3, 9],
    [129, 16, 5],
    [4, 2, 523],
    [11, 1031, 16],
    [10, 1025, 8],
    [2, 9, 72],
  ])('%i x %i x %i', async (m, k, n) => {
    const kernels = await check({ loops: { m, n, k }, maps, constant, epilogue: m % 2 === 1 && k > 3 });
    expect(kernels).toContain(m > 2 ? 'call rows_by_panel' : constant ? '// gemv' : 'call row_by');
    expect(/call pack_f32_along_\w+_8/.test(kernels)).toBe(m > 2 && constant === undefined);
  });

  test('with no depth, and whole panels, is zero', async () => {
    await check({ loops: { m: 5, n: 16, k: 0 }, maps, dynamic: 'k' });
  });

  test.each([
    [0, 40, 40],
    [40, 0, 40],
    [40, 40, 0],
    [1, 1, 1],
    [1, 19, 67],
    [2, 1029, 3],
    [131, 7, 35],
    [2, 9, 48],
  ])('%i x %i x %i, known only at run time', async (m, k, n) => {
    await check({ loops: { m, n, k }, maps, constant, dynamic: constant ? 'm' : 'mnk', epilogue: m > 100 });
  });
});

test.each<[string, Case]>([
  ['batches', { loops: { b: 3, m: 7, n: 11, k: 17 }, maps: 'b,m,k b,n,k b,m,n', dynamic: 'b' }],
  ['heads between the rows and the depth', { loops: { h: 3, m: 9, n: 10, k: 12 }, maps: 'm,h,k n,h,k h,m,n' }],
  ['a batch of weights', { loops: { m: 9, e: 3, n: 13, k: 10 }, maps: 'm,e,k k,n,e m,e,n', constant: 1 }],
  [
    'heads of weights',
    { loops: { b: 2, s: 5, h: 5, e: 13, k: 9 }, maps: 'b,s,k k,h,e b,s,h,e', constant: 1, epilogue: true },
  ],
  ['columns that lie apart', { loops: { h: 9, m: 5, e: 15, k: 9 }, maps: 'm,k k,h,e h,m,e', epilogue: true }],
  ['whole panels in batches', { loops: { m: 6, b: 3, n: 24, k: 9 }, maps: 'm,b,k b,k,n m,b,n', epilogue: true }],
  ['two summed loops', { loops: { m: 6, n: 12, h: 3, e: 7 }, maps: 'm,h,e e,n,h m,n', constant: 1 }],
  ['weights on the left', { loops: { m: 11, n: 13, k: 17 }, maps: matmul, constant: 0 }],
  ['a matrix by a vector', { loops: { n: 37, k: 4099 }, maps: 'n,k k n' }],
  ['a vector by a wide matrix', { loops: { n: 4099, k: 67 }, maps: 'k k,n n', epilogue: true }],
])('a contraction with %s', async (_, description) => {
  expect(await check(description)).toContain('// contraction');
});

test.each<[string, Case]>([
  ['more columns than one block of sums', { loops: { m: 2, n: 4107, k: 5 }, maps: matmul, epilogue: true }],
  ['a depth of several groups', { loops: { m: 1, n: 24, k: 2052 }, maps: matmul, epilogue: true }],
  ['no rows but the one', { loops: { n: 37, k: 2 }, maps: 'k n,k n' }],
  ['two dynamic loops of rows', { loops: { b: 2, m: 1, n: 9, k: 7 }, maps: 'm,k,b k,n b,m,n', dynamic: 'bm' }],
  ['a window', { loops: { w: 2, o: 19, i: 3, c: 4 }, maps: '2*w+i,c o,c,i w,o', epilogue: true }],
])('a row or two by packed weights, with %s', async (_, description) => {
  expect(await check({ ...description, constant: 1 })).toContain('// gemv');
});

describe.each([
  ['keys', 'm,h,k h,n,k h,m,n', 'n'],
  ['values', 'h,m,k h,k,n h,m,n', 'k'],
])('a few rows read a cache of %s where it lies', (_, maps, length) => {
  test.each([
    [3, 67],
    [4, 1],
    [5, 32],
    [7, 33],
    [8, 0],
    [9, 31],
  ])('with %i rows and a length of %i', async (m, size) => {
    const loops = { h: 2, m, n: 40, k: 12, [length]: size };
    expect(await check({ loops, maps, dynamic: `m${length}`, epilogue: true })).toContain('call rows_3_f32_by_f32');
  });

  test('with rows in two loops that lie apart', async () => {
    const apart = maps.replace(/^\S+/, 'g,h,m,k').replace(/h,m,n$/, 'h,m,g,n');
    const kernels = await check({ loops: { h: 2, m: 2, g: 3, n: 24, k: 36 }, maps: apart });
    expect(kernels).toContain('call rows_3_f32_by_f32');
  });

  test('of f16', async () => {
    const kernels = await check({ loops: { h: 2, m: 6, n: 24, k: 36 }, maps, types: ['f16', 'f32', 'extf'] });
    expect(kernels).toMatch(/call rows_3_f16/);
  });
});

test.each([1, 5])('a long sum over %i rows keeps its precision', async (rows) => {
  const depth = 300_007;
  const [left, right, result] = [`${rows}x${depth}`, `${depth}x4`, `${rows}x4`].map((shape) => `tensor<${shape}xf32>`);
  const model = await compile(`func.func @main(%a: ${left}, %b: ${right}) -> ${result} {
    %c = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (${left}, ${right}) -> ${result}
    return %c : ${result}
  }`);
  const [{ data }] = await model.run(new Float32Array(rows * depth).fill(0.1), new Float32Array(depth * 4).fill(1));
  await model.dispose();
  // In one chain of additions, the error would be 3e-3.
  for (const sum of data) expect(Math.abs(Number(sum) / (0.1 * depth) - 1)).toBeLessThan(1e-4);
});

const channelsLast = (rows: string, columns: string) => `b,${rows},${columns},c i,j,c,o b,h,w,o`;
const channelsFirst = (rows: string, columns: string) => `b,c,${rows},${columns} o,c,i,j b,o,h,w`;
const image = { b: 2, h: 5, w: 7, o: 9, i: 3, j: 3, c: 5 };

test.each<[string, Case]>([
  ['channels last', { loops: image, maps: channelsLast('h+i', 'w+j'), constant: 1, epilogue: true }],
  ['channels last, strided and dilated', { loops: image, maps: channelsLast('2*h+i', '3*w+2*j'), dynamic: 'b' }],
  ['channels first', { loops: image, maps: channelsFirst('h+i', 'w+j'), constant: 1, epilogue: true }],
  ['channels first, strided and dilated', { loops: image, maps: channelsFirst('2*h+3*i', '2*w+j') }],
  [
    'channels first, in whole panels',
    { loops: { ...image, h: 4, w: 6 }, maps: channelsFirst('h+i', 'w+j'), epilogue: true },
  ],
  ['groups', { loops: { w: 13, g: 3, o: 6, i: 3, c: 5 }, maps: 'w+i,g,c i,c,g,o w,g,o', constant: 1 }],
])('a convolution: %s', async (_, description) => {
  expect(await check(description)).toContain('call rows_by_panel');
});

test.each<[string, Case]>([
  ['a batch in the last axis', { loops: { m: 9, n: 10, b: 6, k: 11 }, maps: 'm,k,b k,n,b m,n,b' }],
  ['a tiny product with packed weights', { loops: { m: 3, n: 13, k: 5 }, maps: matmul, constant: 1 }],
  [
    'a depthwise convolution, channels last',
    { loops: { h: 5, w: 7, c: 19, i: 3, j: 3 }, maps: 'h+i,2*w+j,c i,j,c h,w,c', constant: 1 },
  ],
  [
    'a depthwise convolution, channels first',
    { loops: { c: 3, h: 9, w: 19, i: 3, j: 3 }, maps: 'c,h+i,w+j c,i,j c,h,w', epilogue: true },
  ],
])('plain loops take %s', async (_, description) => {
  expect(await check(description)).not.toContain('// contraction');
});

test.each([
  [5, 1027, matmul],
  [9, 6, 'k,m n,k m,n'],
  [6, 2053, 'k,m n,k m,n'],
])('bytes are multiplied in pairs: %i rows of %i, as %s', async (m, k, maps) => {
  const kernels = await check({ loops: { m, n: 35, k }, maps, types: ['i8', 'i32', 'extui'] });
  expect(kernels).toContain('call rows_by_panel_i16_pairs');
});

describe.each([
  ['i8', 'i32', 'extsi'],
  ['i8', 'i32', 'extui'],
  ['i8', 'i8'],
  ['i8', 'f32', 'uitofp'],
] as const)('constant %s, in quads, summed in %s (%s)', (...types) => {
  test.each<[Case['loops'], string]>([
    [{ m: 1, n: 35, k: 1028 }, matmul],
    [{ m: 2, n: 8, k: 4 }, 'm,k n,k m,n'],
    [{ m: 5, n: 71, k: 1036 }, matmul],
    [{ m: 2, n: 13, c: 8, i: 3 }, 'm+i,c n,c,i m,n'],
    [{ m: 9, n: 13, c: 12, i: 3 }, 'm+i,c n,c,i m,n'],
  ])('%o', async (loops, maps) => {
    const kernels = await check({ loops, maps, types, constant: 1 });
    expect(kernels).toContain(loops.m > 2 ? 'call rows_by_panel' : '// gemv');
    expect(kernels).not.toMatch(/call pack_\w+_along_\w+_8/);
  });
});

describe.each([
  ['f16', 'f32', 'extf'],
  ['bf16', 'f32', 'extf'],
  ['f64', 'f64'],
  ['i8', 'i8'],
  ['i8', 'i32', 'extsi'],
  ['i8', 'i32', 'extui'],
  ['i8', 'f32', 'uitofp'],
  ['i64', 'i64'],
] as const)('%s summed in %s', (...types) => {
  test.each([
    [7, matmul],
    [1, 'm,k n,k m,n'],
  ])('on %i rows', async (m, maps) => {
    expect(await check({ loops: { m, n: 33, k: 521 }, maps, types })).toContain('// contraction');
  });
});
