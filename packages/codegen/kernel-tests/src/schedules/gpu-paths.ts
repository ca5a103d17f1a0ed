// The paths that only GPUs have: blocks of elements, teams of threads, and work that is cut into parts.
import { tensorFromValues, tensorToNumbers } from '@weft/module-format';
import { expect, test } from 'vitest';
import { attention } from './attention.ts';
import type { GpuChecks } from './check-gpu-dispatch.ts';
import type { Description } from './checks.ts';
import type { DispatchWriter, Parameter, TensorText } from './dispatch-writer.ts';
import { paddedRows, product, whole } from './products.ts';
import { softmax } from './reductions.ts';

const MULTIPLY_ADD = '%p = arith.mulf %a, %b : f32\n%y = arith.addf %c, %p : f32\nlinalg.yield %y : f32';

/** With a bias, and a result that is stored as halves. */
const layer =
  (left: string, right: string): Description =>
  (d) => {
    const [sums] = d.generic(
      'k',
      [d.input(left, 'f32', whole), d.input(right, 'f32', whole)],
      [d.input('m n', 'f32', whole)],
      MULTIPLY_ADD,
    );
    return d.map(
      'm n',
      'f16',
      [sums, d.input('n', 'f32', whole)],
      '%s = arith.addf %a, %b : f32\n%y = arith.truncf %s : f32 to f16',
    );
  };

function sorted(d: DispatchWriter, operands: TensorText[], attributes = ''): TensorText[] {
  const types = operands.map(({ type }) => type).join(', ');
  return d.op(
    operands,
    `iree_linalg_ext.sort ${attributes} dimension(1) outs(${operands.map(({ name }) => name)} : ${types}) {
    ^bb0(%a: f32, %b: f32, %c: i32, %d: i32):
      %y = arith.cmpf olt, %a, %b : f32
      iree_linalg_ext.yield %y : i1
    } -> ${types}`,
  );
}

export function testGpuPaths({ capabilities, check, runnerOf, templatesFor }: GpuChecks): void {
  test.each(['f32', 'i8', 'f16', 'i64'])('a thread takes a block of %s, plain or transposed', async (type) => {
    for (const axes of ['m n', 'n m']) {
      const body = `%y = arith.select %c, %a, %b : ${type}`;
      const choose: Description = (d) =>
        d.map('m n', type, [d.input(axes, type), d.input('n', type), d.input('m n', 'i1')], body);
      expect(await check(choose, { m: 36, n: 44 })).toEqual(['elements']);
    }
  });

  test('a thread takes a strip of windows', async () => {
    const depthwise: Description = (d) =>
      d.generic(
        'i j',
        [[d.input('20 20 c'), 'h + i, w + 2 * j, c'], d.input('i j c')],
        [d.fill('h w c', 'f32', '0.5')],
        MULTIPLY_ADD,
      );
    expect(await check(depthwise, { h: 18, w: 16, c: 32, i: 3, j: 3 })).toEqual(['elements']);
  });

  test.each([
    [37, 40],
    [5, 256],
    [3, 1001],
    [1, 9000],
  ])('teams share %i rows of %i', async (m, n) => {
    expect(await check(softmax(), { m, n })).toEqual(['rows']);
  });

  test('interleaved teams share columns', async () => {
    const sums: Description = (d) => d.reduce(d.input('m n', 'i64'), 'm', d.input('n', 'i64'), 'arith.addi');
    expect(await check(sums, { m: 301, n: 21 })).toEqual(['rows']);
  });

  test('a few long rows are cut into parts', async () => {
    const statistics: Description = (d) => {
      const x = d.input('m n', 'i64');
      const [sum, least] = ['arith.addi', 'arith.minsi'].map((op) => d.reduce(x, 'n', d.input('m', 'i64'), op));
      return d.map('m', 'i64', [sum, least], '%y = arith.subi %a, %b : i64');
    };
    expect(await check(statistics, { m: 2 }, [{ n: 0 }, { n: 700 }, { n: 50_001 }])).toEqual([
      'rows',
      'rowParts',
      'joinParts',
    ]);
  });

  test('a reduction of more terms than a word counts is refused', () => {
    const pairs: Description = (d) => d.generic('m n', [d.input('m'), d.input('n')], [d.input('')], MULTIPLY_ADD);
    expect(templatesFor(pairs, { m: 46_000, n: 46_000 })).toEqual(['rowParts', 'joinParts']);
    expect(() => templatesFor(pairs, { m: 50_000, n: 50_001 })).toThrow('runs along 2500050000 elements');
  });

  test('each sweep of a long softmax is cut into parts', async () => {
    expect(await check(softmax(), { m: 2, n: 33_001 })).toEqual(['rowParts', 'rowParts', 'rowParts']);
  });

  test('statistics of a few long columns are cut into parts, for a small batch', async () => {
    const spread: Description = (d) => {
      const x = d.input('b n c', 'i32');
      const least = d.reduce(x, 'n', d.input('b c', 'i32'), 'arith.minsi');
      const body = '%s = arith.subi %a, %b : i32\n%y = arith.addi %c, %s : i32\nlinalg.yield %y : i32';
      return [least, ...d.generic('n', [x, least], [d.input('b c', 'i32')], body)];
    };
    const batches = [0, 1, 23].map((b) => ({ b }));
    expect(await check(spread, { n: 4099, c: 6 }, batches)).toEqual(['rows', 'rowParts', 'rowParts', 'joinParts']);
  });

  test('padding reads nothing of a source that turns out empty', async () => {
    const convolution: Description = (d) => {
      const padded = paddedRows(d, 'f32', 2);
      return d.generic('i c', [[padded, 'm + i, c'], d.input('i c n')], [d.fill('m n', 'f32', '0.0')], MULTIPLY_ADD);
    };
    const forEmpty = capabilities.clampsAccesses ? [] : ['loopNest'];
    const cases = [0, 1, 21].map((v) => ({ v, p: v + 4, m: v + 2 }));
    expect(await check(convolution, { i: 3, c: 12, n: 10 }, cases)).toEqual(['gemv', 'gemm', ...forEmpty]);
  });

  test.each([
    ['panels, of which the last is not full', '2 k 16', 'n floordiv 16, k, n mod 16'],
    ['what only looks like panels', 'n k 16', 'n, k, n mod 16'],
  ])('a product reads its weights from %s', async (_, axes, map) => {
    const packed: Description = (d) =>
      d.generic('k', [d.input('m k'), [d.input(axes), map]], [d.fill('m n', 'f32', '0.0')], MULTIPLY_ADD);
    expect(await check(packed, { k: 40, n: 22 }, [{ m: 2 }, { m: 11 }])).toEqual(['gemv', 'gemm']);
  });

  test.each([
    ['m k', 'k n', { m: 130, k: 44, n: 132 }, ['gemm']],
    ['k m', 'n k', { m: 70, k: 33, n: 13 }, ['gemm']],
    ['m k', 'n k', { m: 12, k: 7, n: 90 }, ['gemm']],
    ['m k', 'k n', { m: 19, k: 803, n: 30 }, ['gemm', 'joinSums']],
    ['m k', 'k n', { m: 1, k: 600, n: 70 }, ['gemv']],
    ['m k', 'n k', { m: 7, k: 301, n: 9 }, ['gemv']],
  ])('a product of %s by %s, at %o', async (left, right, sizes, templates) => {
    expect(await check(layer(left, right), sizes)).toEqual(templates);
  });

  test('dynamic sizes choose among the kernels of a product at each call', async () => {
    const cases = [
      { m: 0, k: 9 },
      { m: 8, k: 600 },
      { m: 9, k: 0 },
      { m: 9, k: 600 },
      { m: 33, k: 2100 },
      { m: 600, k: 40 },
    ];
    expect(await check(layer('m k', 'k n'), { n: 12 }, cases)).toEqual(['gemv', 'gemm', 'joinSums']);
  });

  test('a thread decodes whole words of 4-bit codes', async () => {
    const body = `%field = linalg.index 3 : index\n%at = arith.index_cast %field : index to i32
      %four = arith.constant 4 : i32\n%mask = arith.constant 15 : i32\n%amount = arith.muli %at, %four : i32
      %moved = arith.shrui %b, %amount : i32\n%code = arith.andi %moved, %mask : i32\n%w = arith.sitofp %code : i32 to f32
      %p = arith.mulf %a, %w : f32\n%y = arith.addf %c, %p : f32\nlinalg.yield %y : f32`;
    const decoding: Description = (d) => {
      const codes = d.input('k n', 'i32', (_, random) => Math.floor((random() - 0.5) * 2 ** 32));
      return d.generic('k f', [d.input('m k f', 'f32', whole), codes], [d.fill('m n', 'f32', '0.0')], body);
    };
    expect(await check(decoding, { k: 37, f: 8, n: 20 }, [{ m: 1 }, { m: 9 }])).toEqual(['gemv', 'gemm']);
  });

  test('a long product stays accurate', async () => {
    const sizes = { m: 16, k: 100_000, n: 16 };
    const filled = (shape: number[], value: number) =>
      ({ type: 'f32', shape, data: new Float32Array(16 * sizes.k).fill(value) }) as const;
    const [sums] = await runnerOf(product(), sizes)(sizes, [filled([16, sizes.k], 0.1), filled([sizes.k, 16], 1)], []);
    expect(Number(sums.data[0]) / 10_000).toBeCloseTo(1, 4);
  });

  const guarded = {
    seen: '%seen = arith.cmpi sgt, %lag, %zero : index',
    weight:
      '%w = arith.divf %a, %b : f32\n%n = arith.cmpf uno, %w, %w : f32\n%z = arith.constant 0.0 : f32\n%y = arith.select %n, %z, %w : f32',
  };

  test.each([
    ['plain', {}, { q: 40, k: 70, d: 36, e: 136 }, ['attention']],
    ['for a few queries and many keys', {}, { q: 10, k: 520, d: 8, e: 8 }, ['gemv', 'rows', 'gemv']],
    ['for one query', {}, { q: 1, k: 200, d: 16, e: 16 }, ['gemv', 'rows', 'gemv']],
    ['with a guard for rows that see no key', guarded, { q: 40, k: 33, d: 4, e: 8 }, ['attention']],
    [
      'with such a row and an infinite value',
      { ...guarded, values: { v: (offset: number) => (offset === 0 ? Infinity : 1) } },
      { q: 40, k: 33, d: 4, e: 8 },
      ['attention'],
    ],
    [
      'with no such guard',
      { seen: '%seen = arith.cmpi sgt, %lag, %zero : index' },
      { q: 9, k: 40, d: 4, e: 8 },
      ['attention'],
    ],
    [
      'with weights that are not proportional',
      { weight: '%w = arith.divf %a, %b : f32\n%y = arith.mulf %w, %w : f32' },
      { q: 20, k: 40, d: 8, e: 8 },
      ['gemm', 'rows', 'gemm'],
    ],
    [
      'with weights that are quantised',
      {
        weight:
          '%w = arith.divf %a, %b : f32\n%r = arith.truncf %w : f32 to f8E4M3FN\n%y = arith.extf %r : f8E4M3FN to f32',
      },
      { q: 20, k: 40, d: 8, e: 8 },
      ['gemm', 'rows', 'gemm'],
    ],
  ])('attention, %s', async (_, variant, sizes, templates) => {
    expect(await check(attention(variant), { h: 2, ...sizes })).toEqual(templates);
  });

  test.each([0, 1])('a team scans a line along axis %i', async (axis) => {
    const running: Description = (d) => {
      const [x, output, start] = [
        d.input(axis ? 'm n' : 'n m', 'i64'),
        d.empty(axis ? 'm n' : 'n m', 'i64'),
        d.input('m', 'i64'),
      ];
      return d.op(
        [output, start],
        `iree_linalg_ext.scan dimension(${axis}) inclusive(${axis === 1}) ins(${x.name} : ${x.type})
        outs(${output.name}, ${start.name} : ${output.type}, ${start.type}) {
        ^bb0(%a: i64, %b: i64):
          %y = arith.addi %a, %b : i64
          iree_linalg_ext.yield %y : i64
        } -> ${output.type}, ${start.type}`,
      );
    };
    await check(
      running,
      { m: 3 },
      [0, 1, 5, 128, 129, 3001].map((n) => ({ n })),
    );
  });

  test.each([
    [600, ['sort']],
    [4097, ['sort']],
    [9000, ['sortBegin', 'sortRound', 'sortGather']],
  ])('a sort of %i elements is stable', async (n, templates) => {
    const ties: Parameter['values'] = (_, random) => Math.floor(random() * 300);
    const pairs: Description = (d) =>
      sorted(d, [d.input('2 n', 'f32', ties), d.input('2 n', 'i32', (offset) => offset)]);
    expect(await check(pairs, { n })).toEqual(templates);
  });

  test.each([1, 50])('the least %i of a long line are selected by many workgroups', async (prefix) => {
    const offsets = Array.from({ length: 8300 }, (_, offset) => offset);
    const keys = offsets.map((offset) => ((offset + 3) * 7919) % 2003);
    const select: Description = (d) => sorted(d, [d.input('1 n'), d.input('1 n', 'i32')], `{weft.prefix = ${prefix}}`);
    const inputs = [tensorFromValues('f32', [1, 8300], keys), tensorFromValues('i32', [1, 8300], offsets)];
    const [, order] = await runnerOf(select, { n: 8300 })({}, inputs, []);
    expect(tensorToNumbers(order).slice(0, prefix)).toEqual(offsets.sort((x, y) => keys[x] - keys[y]).slice(0, prefix));
    expect(templatesFor(select, { n: 8300 })).toEqual(['sortBegin', 'sortRound', 'sortGather']);
  });

  test('a sort gives a permutation even if its comparison is no order', async () => {
    const offsets = Array.from({ length: 300 }, (_, offset) => offset);
    const keys = offsets.map((offset) => (offset % 3 === 0 ? NaN : (offset * 37) % 101));
    const run = runnerOf((d) => sorted(d, [d.input('1 300'), d.input('1 300', 'i32')]), {});
    const [, order] = await run(
      {},
      [tensorFromValues('f32', [1, 300], keys), tensorFromValues('i32', [1, 300], offsets)],
      [],
    );
    expect(tensorToNumbers(order).sort((x, y) => x - y)).toEqual(offsets);
  });

  test.each(['f32', 'i8'])('a workgroup scatters blocks of %s in order', async (type) => {
    const subtracting: Description = (d) => {
      const targets = d.input('n', 'i32', (_, random) => Math.floor(random() * 60) - 5);
      const [updates, output] = [d.input('n 2', type, whole), d.destination('50 2', type)];
      return d.op(
        [output],
        `"weft.scatter"(${updates.name}, ${output.name}) ({
        ^bb0(%i: index, %j: index):
          %r = tensor.extract ${targets.name}[%i] : ${targets.type}
          %row = arith.index_cast %r : i32 to index
          "weft.yield"(%row, %j) : (index, index) -> ()
        }, {
        ^bb0(%old: ${type}, %update: ${type}):
          %y = arith.${type === 'f32' ? 'subf' : 'subi'} %update, %old : ${type}
          "weft.yield"(%y) : (${type}) -> ()
        }) {parallel_axes = array<i64: 1>} : (${updates.type}, ${output.type}) -> ${output.type}`,
      );
    };
    expect(
      await check(
        subtracting,
        {},
        [0, 3, 256, 700].map((n) => ({ n })),
      ),
    ).toEqual(['scatter', 'scatterBlocks']);
  });
}
