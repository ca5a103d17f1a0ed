// Reductions along rows, along columns and over windows.
import { tensorFromValues, tensorToNumbers, zeroTensor } from '@weft/module-format';
import { printFunction } from '@weft/kernel-ir';
import { expect, test } from 'vitest';
import type { CpuChecks } from './check-dispatch.ts';
import { allowed, type Checks, type Description } from './checks.ts';
import type { Parameter } from './dispatch-writer.ts';
import { whole } from './products.ts';

const ROWS = [
  [0, 5],
  [3, 0],
  [1, 1],
  [5, 3],
  [6, 7],
  [3, 12],
  [19, 16],
  [18, 17],
  [3, 197],
].map(([m, n]) => ({ m, n }));
const FEW = [
  { m: 5, n: 3 },
  { m: 9, n: 37 },
];
const MINUS_INFINITY = '0xFF800000';

/** With another `shift` than the maximum, the exponentials may be of any size. */
export const softmax =
  (values?: Parameter['values'], shift = 'arith.maximumf', floor = MINUS_INFINITY): Description =>
  (d) => {
    const x = d.input('m n', 'f32', values);
    const largest = d.reduce(x, 'n', d.fill('m', 'f32', floor), shift);
    const powers = d.map('m n', 'f32', [x, largest], '%s = arith.subf %a, %b : f32\n%y = math.exp %s : f32');
    const sum = d.reduce(powers, 'n', d.fill('m', 'f32', '0.0'), 'arith.addf');
    return d.map('m n', 'f32', [powers, sum], '%y = arith.divf %a, %b : f32');
  };

export function testReductions(checks: Checks): void {
  const { checkDispatch, cpu, runnerOf } = checks;
  const sourceOf = ({ schedule }: CpuChecks, describe: Description): string =>
    printFunction(schedule(describe, { m: 8, n: 64 }).schedule.kernel);

  test('softmax, of masked, huge and undefined scores too', async () => {
    await checkDispatch('rows', ROWS, softmax());
    const odd = [-Infinity, -1e30, 3e38, Infinity, NaN, -90, 90];
    await checkDispatch(
      'rows',
      [
        { m: 60, n: 1 },
        { m: 60, n: 19 },
      ],
      softmax((_, random) => odd[Math.floor(random() * 80)] ?? random() * 30),
    );
  });

  test('only a true softmax takes the short exponential and the reciprocal', async () => {
    if (cpu) expect(sourceOf(cpu, softmax())).not.toContain('= exp');
    await checkDispatch(
      'rows',
      FEW,
      // The powers are subnormal on a CPU. A GPU may flush those.
      softmax((_, random) => random() * 4 - 2, 'arith.maximumf', cpu ? '90.0' : '80.0'),
    );
    await checkDispatch(
      'rows',
      FEW,
      softmax((_, random) => random() * 95, 'arith.minimumf', '0.0'),
    );
  });

  if (cpu) {
    test('a costly row is computed once', () => {
      expect(sourceOf(cpu, softmax(undefined, 'arith.minimumf')).match(/= exp/g)).toHaveLength(1);
    });
  }

  test('passes agree on a row that is also stored as a narrow float', async () => {
    const run = runnerOf(
      (d) => {
        const x = d.map('m n', 'bf16', [d.input('m n', 'bf16')], '%y = arith.mulf %a, %a : bf16');
        const largest = d.reduce(x, 'n', d.fill('m', 'bf16', '0xFF80'), 'arith.maximumf');
        return [x, d.map('m n', 'bf16', [x, largest], '%y = arith.subf %a, %b : bf16')];
      },
      { m: 1, n: 4 },
    );
    const x = tensorFromValues('bf16', [1, 4], [251, 251, 251, 251]);
    expect(tensorToNumbers((await run({}, [x], [x, x]))[1])).toEqual([0, 0, 0, 0]);
  });

  test.each(['f16', 'f32'])('a later pass finds a row of %s that is stored with gaps', async (type) => {
    const sizes = { h: 5, n: 6, p: 8 };
    await checkDispatch(
      'rows',
      [{ m: 3 }],
      (d) => {
        const [wide, inputs] = [
          d.destination('m h p', type),
          [d.input('m h n', type, whole), d.input('n', type, whole)],
        ];
        const x = d.map('m h n', type, inputs, `%y = arith.addf %a, %b : ${type}`);
        const peak = d.reduce(x, 'h n', d.fill('m', type, '0.0'), 'arith.maximumf');
        const below = d.map('m h n', type, [x, peak], `%y = arith.subf %a, %b : ${type}`);
        return [d.insert(x, wide, '0 0 1', '1 1 1'), d.reduce(below, 'h n', d.fill('m', type, '0.0'), 'arith.addf')];
      },
      sizes,
    );
  });

  test('a norm over two axes, with its statistics and an intermediate as results', async () => {
    await checkDispatch(
      'rows',
      [
        { m: 3, h: 5, n: 7 },
        { m: 2, h: 3, n: 35 },
        { m: 2, h: 0, n: 35 },
      ],
      (d) => {
        const x = d.map('m h n', 'f32', [d.input('m h n'), d.input('h')], '%y = arith.addf %a, %b : f32');
        const sum = d.reduce(x, 'h n', d.input('m'), 'arith.addf');
        const [squares] = d.generic(
          'h n',
          [x],
          [d.fill('m', 'f32', '1.0')],
          '%p = arith.mulf %a, %a : f32\n%y = arith.addf %p, %b : f32\nlinalg.yield %y : f32',
        );
        const scale = d.map('m', 'f32', [squares], '%y = math.rsqrt %a : f32');
        const normed = d.map(
          'm h n',
          'f32',
          [x, sum, scale],
          '%s = arith.subf %a, %b : f32\n%y = arith.mulf %s, %c : f32',
        );
        return [normed, x, scale, d.map('m', 'f32', [sum], '%y = arith.negf %a : f32')];
      },
    );
  });

  test.each(
    allowed(checks, [
      ['addf', 'f16', '1.0'],
      ['addf', 'f64', '1.0'],
      ['mulf', 'f64', '2.0'],
      ['minimumf', 'bf16', '1.0'],
      ['maxnumf', 'f32', '-3.0'],
      ['minnumf', 'f32', '3.0'],
      ['addi', 'i8', '5'],
      ['muli', 'i64', '3'],
      ['minsi', 'i16', '500'],
      ['maxsi', 'i64', '-500'],
      ['minui', 'i8', '-1'],
      ['maxui', 'i32', '0'],
      ['andi', 'i1', '1'],
      ['ori', 'i1', '0'],
      ['xori', 'i32', '9'],
      ['subi', 'i32', '0'],
    ]),
  )('%s on %s, along rows and along columns', async (combiner, type, initial) => {
    const along =
      (axes: string): Description =>
      (d) =>
        d.reduce(d.input(axes, type), 'n', d.fill('m', type, initial), `arith.${combiner}`);
    await checkDispatch('rows', FEW, along('m n'));
    await checkDispatch('pointwise', FEW, along('n m'));
  });

  test('a maximum keeps a NaN, wherever it is', async () => {
    await checkDispatch('rows', [{ m: 38, n: 37 }], (d) => {
      const x = d.input('m n', 'f32', (offset, random) => (offset % 38 === 0 ? NaN : random()));
      return d.reduce(x, 'n', d.fill('m', 'f32', MINUS_INFINITY), 'arith.maximumf');
    });
  });

  test('argmax gives the first of equal values', async () => {
    await checkDispatch('rows', [...ROWS, { m: 4, n: 1000 }], (d) => {
      const x = d.input('m n', 'f32', (_, random) => Math.floor(random() * 90));
      const body = `%at = linalg.index 1 : index\n%i = arith.index_cast %at : index to i64\n%wins = arith.cmpf ogt, %a, %b : f32
      %value = arith.select %wins, %a, %b : f32\n%where = arith.select %wins, %i, %c : i64\nlinalg.yield %value, %where : f32, i64`;
      return d.generic('n', [x], [d.fill('m', 'f32', MINUS_INFINITY), d.fill('m', 'i64', '-1')], body);
    });
  });

  test('a body that is not associative sees its terms in order', async () => {
    await checkDispatch(
      'rows',
      [
        { m: 3, n: 20 },
        { m: 3, n: 211 },
      ],
      (d) => {
        const body =
          '%k = arith.constant 31 : i32\n%p = arith.muli %b, %k : i32\n%y = arith.addi %p, %a : i32\nlinalg.yield %y : i32';
        return d.generic('n', [d.input('m n', 'i32')], [d.fill('m', 'i32', '7')], body);
      },
    );
  });

  test('a long sum stays accurate', async () => {
    const n = 3_000_001;
    const run = runnerOf((d) => d.reduce(d.input('n'), 'n', d.fill('', 'f32', '0.0'), 'arith.addf'), {}, ['n']);
    const tenths = { type: 'f32', shape: [n], data: new Float32Array(n).fill(0.1) } as const;
    const [{ data }] = await run({ n }, [tenths], [zeroTensor('f32', [])]);
    expect(Number(data[0]) / (n / 10)).toBeCloseTo(1, 4);
  });

  test('column statistics that depend on each other', async () => {
    await checkDispatch('pointwise', [...ROWS, { m: 600, n: 5 }], (d) => {
      const x = d.input('m n');
      const least = d.reduce(x, 'm', d.fill('n', 'f32', '9.0'), 'arith.minimumf');
      const [spread] = d.generic(
        'm',
        [x, least],
        [d.fill('n', 'f32', '0.0')],
        '%s = arith.subf %a, %b : f32\n%y = arith.addf %c, %s : f32\nlinalg.yield %y : f32',
      );
      return [d.map('n', 'f32', [spread], '%y = math.sqrt %a : f32'), least];
    });
  });

  test('a reduction on both sides of the axis that it keeps', async () => {
    await checkDispatch(
      'rows',
      [
        { p: 3, c: 5, n: 21 },
        { p: 2, c: 9, n: 2 },
      ],
      (d) => {
        return d.reduce(d.input('p c n'), 'p n', d.fill('c', 'f32', '0.0'), 'arith.addf');
      },
    );
  });

  test.each(['h w c', 'c h w'])('pooling over %s', async (axes) => {
    const cases = [
      { c: 19, h: 4, w: 5 },
      { c: 2, h: 3, w: 18 },
    ];
    await checkDispatch('pointwise', cases, (d) => {
      const x = d.input(axes.replace('h', '9').replace('w', '37'));
      const map = axes.replaceAll(' ', ', ').replace('h', '2 * h + i').replace('w', '2 * w + j');
      const body = '%y = arith.maximumf %c, %a : f32\nlinalg.yield %y : f32';
      return d.generic(
        'i j',
        [
          [x, map],
          [d.empty('3 3'), 'i, j'],
        ],
        [d.fill(axes, 'f32', MINUS_INFINITY)],
        body,
      );
    });
  });

  test.each([2, 3])('rows of %i take a lane each', async (n) => {
    const heights = [0, 1, 4, 7, 33].map((m) => ({ m }));
    const masked: Parameter['values'] = (offset, random) => (offset % 7 < 3 ? -Infinity : 50 * random());
    await checkDispatch('shortRows', heights, softmax(masked), { n });
    const centred: Description = (d) => {
      const x = d.input('m n', 'i32');
      const sum = d.reduce(x, 'n', d.fill('m', 'i32', '0'), 'arith.addi');
      return [sum, d.map('m n', 'i32', [x, sum], '%y = arith.subi %a, %b : i32')];
    };
    await checkDispatch('shortRows', heights, centred, { n });
  });
}
