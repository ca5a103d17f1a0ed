// The element types of 8 bits or fewer, exhaustively, on every target.
import { decodeNarrowFloat, elementWidth, encodeNarrowFloat, integerRange, NARROW_FLOATS } from '@weft/module-format';
import { tensorFromBytes, tensorFromValues, type NarrowFloatType, type Tensor } from '@weft/module-format';
import { expect, test } from 'vitest';
import { onEachTarget } from '../test/each-target.ts';
import { tensorToNumbers } from './index.ts';

const SMALL_FLOATS = (Object.keys(NARROW_FLOATS) as NarrowFloatType[]).filter((type) => elementWidth(type) <= 8);
const range = (length: number): number[] => Array.from({ length }, (_, at) => at);

onEachTarget(({ compile, hasF64, rows }) => {
  /** Each result is a type and the op that makes it. In those, `T(x)` is a vector of `x`. */
  async function run(inputs: readonly Tensor[], results: readonly (readonly [string, string])[]): Promise<Tensor[]> {
    const types = results.map(([type]) => (type.startsWith('tensor') ? type : `T(${type})`));
    const parameters = inputs.map(({ type, shape }, at) => `%${'abc'[at]}: tensor<${[...shape, type].join('x')}>`);
    const source = `func.func @main(${parameters}) -> (${types}) {
      ${results.map(([, op], at) => `%r${at} = stablehlo.${op}`).join('\n')}
      return ${results.map((_, at) => `%r${at}`)} : ${types}
    }`.replace(/T\((\w+)\)/g, `tensor<${inputs[0].shape[0]}x$1>`);
    const model = await compile(source, { poison: true });
    return model.run(...inputs).finally(() => model.dispose());
  }
  const convert = (value: string, from: string, to: string) =>
    [to, `convert ${value} : (T(${from})) -> T(${to})`] as const;

  test.each(rows(SMALL_FLOATS))('every bit pattern of %s widens exactly, and moves unchanged', async (type) => {
    const patterns = range(2 ** elementWidth(type));
    const values = patterns.map((bits) => decodeNarrowFloat(type, bits));
    const [single, half, other, finite, reversed] = await run(
      [tensorFromBytes(type, [patterns.length], Uint8Array.from(patterns))],
      [
        ...['f32', 'f16', 'f8E3M4'].map((to) => convert('%a', type, to)),
        ['i1', `is_finite %a : (T(${type})) -> T(i1)`],
        [type, `reverse %a, dims = [0] : T(${type})`],
      ],
    );
    expect(tensorToNumbers(single)).toEqual(values);
    for (const result of [half, other]) {
      expect(tensorToNumbers(result)).toEqual(tensorToNumbers(tensorFromValues(result.type, result.shape, values)));
    }
    expect([...finite.data]).toEqual(values.map((value) => Number(Number.isFinite(value))));
    expect(tensorToNumbers(reversed)).toEqual(values.toReversed());
  });

  test.each(rows(SMALL_FLOATS))('%s is rounded to at each tie, and on either side', async (type) => {
    const values = range(NARROW_FLOATS[type].greatest + 1).map((bits) => decodeNarrowFloat(type, bits));
    const ties = values.map((value, at) => (value + (values[at + 1] ?? 2 * value - values[at - 1])) / 2);
    const around = (step: number): number[] =>
      [...values, ...ties, ...ties.flatMap((tie) => [tie * (1 - step), tie * (1 + step)])]
        .concat(0, 1e-44, 1e30, 1.5 * 2 ** 127, 1e300, Infinity, NaN)
        .flatMap((x) => [x, -x]);
    const inputs = [around(2 ** -21), ...(hasF64 ? [around(2 ** -50)] : [])].map((list, at) =>
      tensorFromValues(at === 0 ? 'f32' : 'f64', [list.length], list),
    );
    const results = await run(
      inputs,
      inputs.map((input, at) => convert(`%${'ab'[at]}`, input.type, type)),
    );
    const rounded = (x: number): number => decodeNarrowFloat(type, encodeNarrowFloat(type, x));
    expect(results.map(tensorToNumbers)).toEqual(inputs.map((input) => tensorToNumbers(input).map(rounded)));
  });

  test.each(['i2', 'ui2', 'i4', 'ui4'] as const)('arithmetic on every pair of %s', async (type) => {
    const width = elementWidth(type);
    const [count, least] = [2 ** width, Number(integerRange(type)?.[0])];
    const [mask, wrap] = [count - 1, (x: number): number => ((x - least) & (count - 1)) + least];
    const ops: Record<string, (a: number, b: number) => number> = {
      add: (a, b) => a + b,
      multiply: (a, b) => a * b,
      divide: (a, b) => (b === 0 ? -1 : Math.trunc(a / b)),
      remainder: (a, b) => (b === 0 ? a : a % b),
      maximum: Math.max,
      minimum: Math.min,
      shift_left: (a, b) => a << (b & mask),
      shift_right_logical: (a, b) => (a & mask) >> (b & mask),
      shift_right_arithmetic: (a, b) => ((a << (32 - width)) >> (32 - width)) >> (b & mask),
    };
    const pairs = range(count * count).map((at) => [least + (at >> width), least + (at & mask)]);
    const inputs = [0, 1].map((side) => pairs.map((pair) => pair[side]));
    // The first operand is a sum, so that it has overflowed where each op reads it.
    const results = await run(
      [...inputs.map((values) => tensorFromValues(type, [pairs.length], values))],
      [
        [type, `add %a, %b : T(${type})`],
        ...Object.keys(ops).map((op) => [type, `${op} %r0, %b : T(${type})`] as const),
        [type, `count_leading_zeros %r0 : T(${type})`],
        ['i1', `compare LT, %r0, %b : (T(${type}), T(${type})) -> T(i1)`],
        convert('%r0', type, 'f32'),
        convert('%r0', type, 'i64'),
      ],
    );
    const expected = [
      wrap,
      ...Object.values(ops).map((op) => (a: number, b: number) => wrap(op(a, b))),
      (a: number) => wrap(Math.clz32(a & mask) - 32 + width),
      (a: number, b: number) => Number(a < b),
      wrap,
      wrap,
    ].map((op, at) =>
      tensorFromValues(
        results[at].type,
        [pairs.length],
        pairs.map(([a, b]) => op(wrap(a + b), b)),
      ),
    );
    expect(results).toEqual(expected);
  });

  test('floats saturate to sub-byte integers, and wider integers wrap', async () => {
    const values = [-300, -9, -2.5, -1, 0, 1.9, 7, 16, 300];
    const inputs = [tensorFromValues('f32', [9], values), tensorFromValues('i32', [9], values.map(Math.trunc))];
    const results = await run(inputs, [
      ...['i4', 'ui4', 'i2'].map((to) => convert('%a', 'f32', to)),
      convert('%b', 'i32', 'i4'),
      ['f4E2M1FN', 'bitcast_convert %r3 : (T(i4)) -> T(f4E2M1FN)'],
    ]);
    expect(results.slice(0, 4).map(tensorToNumbers)).toEqual([
      [-8, -8, -2, -1, 0, 1, 7, 7, 7],
      [0, 0, 0, 0, 0, 1, 7, 15, 15],
      [-2, -2, -2, -1, 0, 1, 1, 1, 1],
      [4, 7, -2, -1, 0, 1, 7, 0, -4],
    ]);
    expect([...results[4].data]).toEqual([4, 7, 14, 15, 0, 1, 7, 0, 12]);
  });

  test.each([
    ['i4', 'i32', -8],
    ['ui4', 'f32', 0],
    ['f8E4M3FN', 'f32', -8],
  ] as const)('a product of %s matrices is summed in %s', async (type, sum, least) => {
    const element = (at: number): number => least + ((at * 7 + (at >> 4)) % 16);
    const matrix = tensorFromValues(type, [17, 17], range(17 * 17).map(element));
    const [from, to] = [type, sum].map((name) => `tensor<17x17x${name}>`);
    const [product] = await run([matrix], [[to, `dot %a, %a : (${from}, ${from}) -> ${to}`]]);
    const dot = (at: number): number =>
      range(17).reduce((total, k) => total + element(at - (at % 17) + k) * element(17 * k + (at % 17)), 0);
    expect(tensorToNumbers(product)).toEqual(range(17 * 17).map(dot));
  });

  test('a byte that is too large for the type is refused', async () => {
    const bytes = tensorFromBytes('i4', [2], Uint8Array.of(15, 16));
    await expect(run([bytes], [convert('%a', 'i4', 'i8')])).rejects.toThrow('element 1 is 16, which i4 cannot hold');
  });
});
