// Maps, transposes, gathers and conversions.
import { UnsupportedError } from '@weft/ir-core';
import { printFunction } from '@weft/kernel-ir';
import { expect, test } from 'vitest';
import { allowed, type Checks, type Description } from './checks.ts';
import type { DispatchWriter, TensorText } from './dispatch-writer.ts';

const MATRICES = [
  [0, 5],
  [3, 0],
  [1, 1],
  [5, 3],
  [3, 4],
  [7, 15],
  [19, 16],
  [18, 17],
  [3, 197],
].map(([m, n]) => ({ m, n }));
const FEW = [
  { m: 2, n: 3 },
  { m: 9, n: 37 },
];

const add = '%y = arith.addf %a, %b : f32';

export function testElementwise(checks: Checks): void {
  const { checkDispatch, cpu } = checks;
  test('broadcasts, and several results', async () => {
    await checkDispatch('pointwise', MATRICES, (d) => {
      const sum = d.map('m n', 'f32', [d.input('m n'), d.input('n')], add);
      const scaled = d.map(
        'm n',
        'f32',
        [sum, d.input('m'), d.input('')],
        '%p = arith.mulf %a, %b : f32\n%y = math.atan2 %p, %c : f32',
      );
      return [scaled, sum];
    });
  });

  test('loops that walk memory as one are merged, even with dynamic sizes', async () => {
    const negate: Description = (d) => d.map('k m n', 'f32', [d.input('k m n')], '%y = arith.negf %a : f32');
    await checkDispatch(
      'pointwise',
      [
        { k: 9, m: 11, n: 3 },
        { k: 2, m: 1, n: 3 },
      ],
      negate,
    );
    if (!cpu) return;
    const { lanes, interleave } = cpu.processor.cpu;
    expect(cpu.schedule(negate, { k: lanes * interleave, m: 11, n: 3 }).schedule.items).toBe(33);
  });

  test('a scalar result, a fill and an unread destination', async () => {
    await checkDispatch('pointwise', [{ n: 1 }], (d) => d.map('', 'f32', [d.input(''), d.input('')], add));
    await checkDispatch('pointwise', MATRICES, (d) => d.fill('m n', 'bf16', '1.5'));
  });

  test('reversed, strided and divided maps', async () => {
    await checkDispatch('pointwise', MATRICES, (d) => {
      const x = d.input('20 400');
      const inputs = [
        [x, 'm + 1, 399 - n'],
        [x, '19 - m, 2 * n + 1'],
        [x, 'n mod 7, n floordiv 3 + m'],
      ] as const;
      return d.map('m n', 'f32', inputs, '%s = arith.subf %a, %b : f32\n%y = arith.mulf %s, %c : f32');
    });
  });

  test('slices are read and written in place', async () => {
    await checkDispatch(
      'pointwise',
      MATRICES.map((sizes) => ({ ...sizes, o: 2 })),
      (d) => {
        const part = d.slice(d.input('40 600'), 'o 1', 'm n', '2 3');
        return d.insert(d.map('m n', 'f32', [part], '%y = math.absf %a : f32'), d.destination('21 400'), '1 o', '1 2');
      },
    );
  });

  if (cpu) {
    test('the offset of a slice is clamped', () => {
      const {
        schedule: { kernel },
      } = cpu.schedule((d) => d.slice(d.input('9'), 'o', '4', '1'), {}, ['o']);
      expect(printFunction(kernel)).toMatch(/min.* 5[^]*max.* 0/);
    });
  }

  test.each(allowed(checks, ['f32', 'f16', 'f64', 'i8', 'i1', 'i64']))('transposing %s', async (type) => {
    await checkDispatch('transpose', type === 'f32' ? [...MATRICES, { m: 35, n: 9 }] : FEW, (d) => {
      return d.map(
        'm n',
        type,
        [d.input('n m', type), d.input('m n', type), d.input('m', 'i1')],
        `%y = arith.select %c, %a, %b : ${type}`,
      );
    });
  });

  test('a transpose between other axes', async () => {
    await checkDispatch(
      'transpose',
      [
        { p: 2, c: 19, h: 3, w: 5 },
        { p: 1, c: 3, h: 2, w: 9 },
      ],
      (d) => {
        return d.map('p h w c', 'f32', [d.input('p c h w'), d.input('c')], add);
      },
    );
  });

  test.each(
    allowed<[number, string]>(checks, [
      [2, 'f32'],
      [3, 'f32'],
      [2, 'f64'],
      [3, 'i8'],
      [2, 'bf16'],
      [3, 'i1'],
    ]),
  )('a last axis of %i, in %s', async (width, type) => {
    const choose = (d: DispatchWriter): TensorText => {
      const inputs = [d.input('m n c', type), d.input('m n', type), d.input('c', 'i1')];
      return d.map('m n c', type, inputs, `%y = arith.select %c, %a, %b : ${type}`);
    };
    await checkDispatch('interleave', FEW, choose, { c: width });
    await checkDispatch(
      'interleave',
      FEW,
      (d) => d.insert(choose(d), d.destination('9 40 4', type), '0 1 1', '1 1 1'),
      {
        c: width,
      },
    );
  });

  const wild = (_: number, random: () => number): bigint =>
    BigInt(Math.floor(random() * 12) - 3) << (random() < 0.2 ? 33n : 0n);

  test('gathered rows and elements are clamped, and a row is loaded whole', async () => {
    const lookUp =
      (indexAxes: string): Description =>
      (d) => {
        const table = d.input('v n');
        const body = `%row = arith.index_cast %a : i64 to index\n%column = linalg.index 1 : index
      %y = tensor.extract ${table.name}[%row, %column] : ${table.type}`;
        return d.map('m n', 'f32', [d.input(indexAxes, 'i64', wild)], body);
      };
    for (const axes of ['m', 'm n'])
      await checkDispatch(
        'pointwise',
        MATRICES.map((sizes) => ({ ...sizes, v: 6 })),
        lookUp(axes),
      );
    if (cpu)
      expect(printFunction(cpu.schedule(lookUp('m'), {}, ['m', 'n', 'v']).schedule.kernel)).not.toContain('pack');
  });

  test.each([
    ['a constant', '%low'],
    ['another index', '%least'],
  ])('a row is found where %s cancels an index whose offset overflows', async (_, origin) => {
    // In rows of 64 elements, this is 2^31 elements on.
    const far = 2 ** 25;
    const description: Description = (d) => {
      const table = d.input('4 64');
      const body = `%low = arith.constant ${far - 1} : index\n%high = arith.constant ${far + 2} : index
      %given = arith.index_cast %a : i32 to index\n%column = linalg.index 1 : index
      %above = arith.maxsi %given, %low : index\n%between = arith.minsi %above, %high : index
      %least = arith.minsi %above, %low : index\n%row = arith.subi %between, ${origin} : index
      %y = tensor.extract ${table.name}[%row, %column] : ${table.type}`;
      return d.map('m n', 'f32', [d.input('m', 'i32', (at) => far - 2 + at)], body);
    };
    await checkDispatch('pointwise', [{ m: 6 }], description, { n: 16 });
  });

  test('padding by a shifted read and a select, even of nothing', async () => {
    const cases = [
      { m: 3, n: 70, v: 50 },
      { m: 2, n: 20, v: 0 },
      { m: 2, n: 9, v: 1 },
    ];
    await checkDispatch('pointwise', cases, (d) => {
      const x = d.input('m v');
      const body = `%i = linalg.index 0 : index\n%j = linalg.index 1 : index\n%low = arith.constant 3 : index
      %at = arith.subi %j, %low : index\n%inside = arith.cmpi ult, %at, %v : index
      %x = tensor.extract ${x.name}[%i, %at] : ${x.type}
      %zero = arith.constant 0.0 : f32\n%y = arith.select %inside, %x, %zero : f32`;
      return d.map('m n', 'f32', [], body);
    });
  });

  test('index arithmetic', async () => {
    await checkDispatch('pointwise', FEW, (d) => {
      const body = `%i = linalg.index 0 : index\n%j = linalg.index 1 : index\n%three = arith.constant 3 : index
      %p = arith.muli %i, %n : index\n%q = arith.subi %j, %p : index\n%r = arith.floordivsi %q, %three : index
      %s = arith.maxsi %r, %q : index\n%t = arith.remsi %s, %m : index\n%u = arith.addi %t, %r : index
      %y = arith.index_cast %u : index to i64`;
      return d.map('m n', 'i64', [], body);
    });
  });

  test.each(
    allowed(checks, [
      ['extf', 'f16', 'f64'],
      ['truncf', 'f64', 'bf16'],
      ['truncf', 'f64', 'f32'],
      ['sitofp', 'i64', 'bf16'],
      ['uitofp', 'i8', 'f16'],
      ['uitofp', 'i1', 'f32'],
      ['fptosi', 'bf16', 'i8'],
      ['fptoui', 'f32', 'i64'],
      ['extsi', 'i1', 'i16'],
      ['extui', 'i16', 'i64'],
      ['trunci', 'i64', 'i1'],
      ['bitcast', 'f16', 'i16'],
      ['bitcast', 'f16', 'bf16'],
      ['bitcast', 'f64', 'i64'],
    ]),
  )('%s from %s to %s', async (op, from, to) => {
    await checkDispatch('pointwise', FEW, (d) =>
      d.map('m n', to, [d.input('m n', from)], `%y = arith.${op} %a : ${from} to ${to}`),
    );
  });

  test('a narrow float is rounded before it is compared, and a NaN constant keeps its bits', async () => {
    await checkDispatch('pointwise', FEW, (d) => {
      const body = `%tiny = arith.constant 1.0e-4 : f16\n%sum = arith.addf %a, %tiny : f16\n%same = arith.cmpf oeq, %sum, %a : f16
      %nan = arith.constant 0xFFC01234 : f32\n%one = arith.constant 1.0 : f32
      %chosen = arith.select %same, %nan, %one : f32\n%y = arith.bitcast %chosen : f32 to i32`;
      return d.map('m n', 'i32', [d.input('m n', 'f16')], body);
    });
  });

  test('one plus tanh, out to both limits', async () => {
    const odd = [Infinity, -Infinity, NaN, 0, 44.3, -44.3, -3e38];
    await checkDispatch('pointwise', FEW, (d) => {
      const x = d.input('m n', 'f32', (offset, random) => odd[offset] ?? random() * 24 - 12);
      return d.map(
        'm n',
        'f32',
        [x],
        '%one = arith.constant 1.0 : f32\n%t = math.tanh %a : f32\n%y = arith.addf %one, %t : f32',
      );
    });
  });

  test('results of different shapes fall back to plain loops', async () => {
    await checkDispatch('loopNest', MATRICES, (d) => {
      const x = d.map('m n', 'f32', [d.input('m n')], '%y = math.exp %a : f32');
      return [
        d.map('n m', 'f32', [x, d.input('m')], add),
        d.reduce(x, 'm', d.fill('n', 'f32', '0.0'), 'arith.addf'),
        x,
      ];
    });
  });

  if (cpu) {
    test('an op or a type that kernels lack is refused at its place', () => {
      const nested: Description = (d) =>
        d.map(
          'n',
          'f32',
          [d.input('n'), d.input('n', 'i1')],
          '%y = scf.if %b -> (f32) { scf.yield %a : f32 } else { scf.yield %a : f32 }',
        );
      expect(() => cpu.schedule(nested, { n: 4 })).toThrow(UnsupportedError);
      expect(() => cpu.schedule(nested, { n: 4 })).toThrow(/:\d+:\d+: error: 'scf.if' is not supported/);
      const narrow: Description = (d) =>
        d.map('n', 'i8', [d.input('n', 'i8')], '%t = arith.trunci %a : i8 to i5\n%y = arith.extsi %t : i5 to i8');
      expect(() => cpu.schedule(narrow, { n: 4 })).toThrow(/:\d+:\d+: error: values of type i5 are not supported/);
    });
  }
}
