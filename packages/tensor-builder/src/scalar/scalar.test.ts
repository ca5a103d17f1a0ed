import { bf16, DenseElements, f16, f32, f64, i1, i32, i64, i8, index, tensorType } from '@weft/ir-core';
import { tensorBytes, type ElementType } from '@weft/module-format';
import { describe, expect, test } from 'vitest';
import { check, counting, data, evaluate, run, textOf, typeNamed, vector, type Body } from '../../test/evaluate.ts';
import { map, dynamicSlice, reducePrecision, type Tensor, type Scalar } from '../index.ts';

type Formula = (a: Scalar, b: Scalar) => Scalar;
type Numbers = readonly (number | bigint)[];

function compute(type: ElementType, formula: Formula, a: Numbers, b: Numbers = a): readonly number[] {
  return evaluate(
    [a, b].map((values) => data(type, [a.length], values)),
    (operands) => map(operands, formula),
  )[0].values;
}

describe('folding agrees with running', () => {
  const ARITHMETIC = ['add', 'sub', 'mul', 'div', 'rem', 'min', 'max', 'neg', 'abs', 'sign'] as const;
  const COMPARISONS = ['eq', 'ne', 'lt', 'le', 'gt', 'ge'] as const;
  const BITS = ['and', 'or', 'xor', 'not', 'shiftLeft', 'shiftRightLogical', 'shiftRightArithmetic', 'pow'] as const;
  const TARGETS = ['i1', 'i8', 'ui8', 'i32', 'ui32', 'i64', 'ui64', 'f16', 'bf16', 'f32', 'f64'];

  test.each([
    ['i8', [-128, -1, 0, 3, 127]],
    ['ui8', [0, 1, 8, 129, 255]],
    ['i32', [-(2 ** 31), -1, 0, 31, 2 ** 31 - 1]],
    ['ui64', [0n, 5n, 64n, 2n ** 63n + 2n ** 39n + 1n, 2n ** 64n - 1n]],
    ['f32', [-Infinity, -0, 0.1, 300.5, 5e9]],
    ['f16', [-2.5, 0, 0.1, 65504, Infinity]],
  ] as const)('for %s', (type, samples: Numbers) => {
    const names = [...ARITHMETIC, ...COMPARISONS, ...(type.startsWith('f') ? ([] as const) : BITS)];
    const formulas: Formula[] = [
      ...names.map(
        (name): Formula =>
          (a, b) =>
            a[name](b),
      ),
      ...TARGETS.map(
        (target): Formula =>
          (a) =>
            a.convert(typeNamed(target)),
      ),
      (a) => a.totalOrderKey(),
    ];
    const lists = [samples.flatMap((a) => samples.map(() => a)), samples.flatMap(() => samples)];
    const inputs = lists.map((values) => data(type, [values.length], values));
    const running = evaluate(inputs, (operands) => formulas.map((formula) => map(operands, formula)));
    const folded = evaluate([], (_, builder) => {
      const operands = lists.map((values) =>
        builder.fromScalars(
          [values.length],
          values.map((value) => builder.scalar(value, typeNamed(type))),
        ),
      );
      return formulas.map((formula) => map(operands, formula));
    });
    expect(folded).toEqual(running);
  });
});

test('signedness chooses the form of an operation', () => {
  expect(compute('i8', (a, b) => a.div(b), [-7, 7], [2, 0])).toEqual([-3, -1]);
  expect(compute('ui8', (a, b) => a.div(b), [249, 7], [2, 0])).toEqual([124, 255]);
  expect(compute('ui32', (a, b) => a.lt(b), [1, 2 ** 31], [2 ** 31, 1])).toEqual([1, 0]);
  expect(compute('ui8', (a) => a.convert(f32), [200])).toEqual([200]);
  expect(compute('i1', (a) => a.convert(i32), [1, 0])).toEqual([1, 0]);
  expect(compute('i1', (a, b) => a.add(b), [1, 1, 0], [1, 0, 0])).toEqual([1, 1, 0]);
  expect(compute('i1', (a, b) => a.gt(b), [1, 0], [0, 1])).toEqual([1, 0]);
});

test('integer powers wrap, and truncate a reciprocal', () => {
  const powers = compute('i32', (a, b) => a.pow(b), [3, 0, 2, -1, -1, 5, 3], [4, 0, 32, -3, -4, -1, 100]);
  expect(powers).toEqual([81, 1, 0, -1, 1, 0, Number(BigInt.asIntN(32, 3n ** 100n))]);
});

test('conversions saturate floats, and test for zero', () => {
  expect(compute('f32', (a) => a.convert(i8), [-1.9, 300, NaN])).toEqual([-1, 127, 0]);
  expect(compute('f32', (a) => a.convert(i1), [0.5, -0, NaN])).toEqual([1, 0, 1]);
  expect(compute('f16', (a) => a.convert(bf16), [1.0009765625])).toEqual([1]);
  expect(compute('i64', (a) => a.convert(index).convert(i64), [2 ** 32, -(2 ** 40)])).toEqual([
    2 ** 31 - 1,
    -(2 ** 31),
  ]);
});

test('the total order puts -0 before 0, and NaN last', () => {
  const order: Formula = (a, b) => a.totalOrderKey().lt(b.totalOrderKey());
  expect(compute('f32', order, [-0, Infinity, -2, -1], [0, NaN, -1, -2])).toEqual([1, 1, 1, 0]);
});

test('reducePrecision to no mantissa makes NaN infinite', () => {
  expect(compute('f32', (x) => reducePrecision(x, 5, 0), [NaN, 5])).toEqual([Infinity, 4]);
});

test('reducePrecision rounds to even, overflows, and flushes subnormals', () => {
  const values = [1 + 2 ** -11, 1 + 3 * 2 ** -11, 65519, -65520, -(2 ** -15), 2 ** -14, NaN];
  const expected = [1, 1 + 2 ** -9, 65504, -Infinity, -0, 2 ** -14, NaN];
  for (const type of ['f32', 'f64'] as const)
    expect(compute(type, (x) => reducePrecision(x, 5, 10), values)).toEqual(expected);
});

test("a constant keeps a NaN's payload", () => {
  const bytes = Uint8Array.of(1, 2, 0xa3, 0xff);
  const [result] = run([], (_, builder) => builder.constant(new DenseElements(tensorType([], f32), true, bytes)));
  expect(tensorBytes(result)).toEqual(bytes);
});

describe('arithmetic on sizes', () => {
  const input = (size: number) => [data('i8', [size], new Array<number>(size).fill(0))];

  test.each([0, 1, 2, 7])('stays symbolic and exact for a size of %i', (n) => {
    const cases: [(n: Scalar) => Scalar, number][] = [
      [(x) => x.sub(4).div(3), Math.trunc((n - 4) / 3) + 0],
      [(x) => x.sub(4).rem(3), ((n - 4) % 3) + 0],
      [(x) => x.like(15).div(x), n ? Math.trunc(15 / n) : -1],
      [(x) => x.like(15).rem(x), n ? 15 % n : 15],
      [(x) => x.sub(2).sign(), Math.sign(n - 2)],
      [(x) => x.sub(2).abs().convert(i64), Math.abs(n - 2)],
      [
        (x) =>
          x
            .ge(1)
            .and(x.ne(2).or(x.lt(0)))
            .not()
            .select(x.mul(x), -5),
        n >= 1 && n !== 2 ? -5 : n * n,
      ],
    ];
    for (const [formula, expected] of cases) {
      check(
        input(n),
        ([x], builder) => {
          const result = builder.integers(x.shape, i32).map(formula);
          expect(result.integers).toBeDefined();
          return result;
        },
        vector(expected),
      );
    }
  });

  test('wraps a product that overflows', () => {
    const cube: Body = ([x], builder) => builder.integers(x.shape, i32).map((n) => n.mul(n).mul(n));
    const wrapped = Math.imul(2000 * 2000, 2000);
    check(input(2000), cube, vector(wrapped));
    const start: Body = (inputs, builder) =>
      dynamicSlice(inputs[0], [(cube(inputs, builder) as Tensor).reshape([])], [1]);
    check([counting([2000])], start, vector(0));
  });

  test.each<[string, (square: Scalar) => Scalar, number]>([
    ['divided', (square) => square.div(7), 7],
    ['compared', (square) => square.gt(0).convert(i32), 1],
    ['widened', (square) => square.convert(i64), 49],
  ])('refuses a call in which a formula overflows and is %s', (_, use, expected) => {
    const body: Body = ([x], builder) => builder.integers(x.shape, i32).map((n) => use(n.mul(n)));
    check(input(7), body, vector(expected));
    expect(() => run(input(50000), body, true)).toThrow('arithmetic on sizes gives 2500000000, which overflows i32');
  });

  test('wraps when it may overflow', () => {
    const hash: Body = ([x], builder) => builder.integers(x.shape, i32).map((n) => n.mul(1000003).rem(97));
    check(input(5000), hash, vector(Math.imul(5000, 1000003) % 97));
    check(input(7), ([x], builder) => builder.integers(x.shape, i32).mul(1103515245).div(1000), vector(-865327));
    check(input(200), ([x], builder) => builder.integers(x.shape, i32).convert(i8).convert(f64), vector(-56));
    check(input(7), ([x], builder) => builder.integers(x.shape, i64).mul(1e12), vector(7e12));
    expect(textOf(input(7), ([x], builder) => builder.integers(x.shape, i64).mul(1e12), true)).toMatch(/muli .*: i64/);
  });
});

test('a misuse names the types', () => {
  const operands = [data('f32', [], [1]), data('i32', [], [1])];
  expect(() => run(operands, ([a, b]) => a.add(b))).toThrow("the element types f32 and i32 don't match");
  expect(() => run(operands, ([, b]) => b.map((x) => x.exp()))).toThrow(
    "'exp' is not defined for elements of type i32",
  );
  expect(() => run(operands, ([a]) => a.map((x) => x.bitcast(f16)))).toThrow("the bits of f32 can't be read as f16");
});
