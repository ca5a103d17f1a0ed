import { bf16, complexType, f32, f64, i32, integerType } from '@weft/ir-core';
import { describe, expect, test } from 'vitest';
import { check, counting, data, evaluate, run, textOf, vector, type Body, type Values } from '../../test/evaluate.ts';
import { bitcast, broadcast, concat, dynamicSlice, generate, iota, pad } from '../index.ts';
import { reverse, slice, transpose, updateSlice, type Tensor } from '../index.ts';
import { shapesOf, widestShape } from './broadcasting.ts';

describe('on stored, known and broadcast contents alike', () => {
  const CASES: [string, (x: Tensor) => Tensor, number[], number[]][] = [
    ['transpose', (x) => x.transpose(), [3, 2], [0, 3, 1, 4, 2, 5]],
    ['reshape', (x) => x.reshape([3, 1, 2]), [3, 1, 2], [0, 1, 2, 3, 4, 5]],
    ['reverse', (x) => reverse(x, [1]), [2, 3], [2, 1, 0, 5, 4, 3]],
    ['broadcast', (x) => broadcast(x, [3, 2, 2], [2, 0]), [3, 2, 2], [0, 3, 0, 3, 1, 4, 1, 4, 2, 5, 2, 5]],
    ['slice', (x) => slice(x, [1, 0], [2, 3], [1, 2]), [1, 2], [3, 5]],
    ['empty slice', (x) => slice(x, [2, 1], [2, 3]), [0, 2], []],
    ['clamped slice', (x) => dynamicSlice(x, [-4, 9], [1, 2]), [1, 2], [1, 2]],
    ['update', (x) => updateSlice(x, slice(x, [0, 0], [1, 2]), [1, 5]), [2, 3], [0, 1, 2, 3, 0, 1]],
    [
      'concat',
      (x) => concat([slice(x, [0, 2], [2, 3]), slice(x, [0, 0], [2, 0]), x], 1),
      [2, 4],
      [2, 0, 1, 2, 5, 3, 4, 5],
    ],
    ['pad', (x) => pad(x, -1, { low: [1, -1], high: [0, 1] }), [3, 3], [-1, -1, -1, 1, 2, -1, 4, 5, -1]],
    ['interior pad', (x) => pad(x, -1, { low: [-1, -1], high: [0, -1], interior: [0, 1] }), [1, 3], [-1, 4, -1]],
    ['pad past the far end', (x) => pad(x, -1, { low: [0, -4], high: [0, 2] }), [2, 1], [-1, -1]],
  ];

  test.each(CASES)('%s', (_, rearrange, shape, values) => {
    check([counting([2, 3], 'i32')], ([x]) => rearrange(x), { shape, values });
    const known: Body = (_, builder) => rearrange(builder.integers([0, 1, 2, 3, 4, 5], i32).reshape([2, 3]));
    check([], known, { shape, values });
    expect(textOf([], known)).not.toContain('linalg');
    const rows: Values = { shape, values: values.map((value) => (value < 0 ? value : value % 3)) };
    check([counting([3], 'i32')], ([row]) => rearrange(row.broadcastTo([2, 3])), rows);
    const pairs = { shape, values: values.flatMap((value) => (value < 0 ? [value, 0] : [2 * value, 2 * value + 1])) };
    check([counting([2, 3], 'complex<f32>')], ([z]) => rearrange(z), pairs);
  });
});

test('a permutation is not confused with its inverse', () => {
  check([counting([2, 1, 3])], ([x]) => transpose(x, [2, 0, 1]), { shape: [3, 2, 1], values: [0, 3, 1, 4, 2, 5] });
});

test('affine reads in bounds become indexing maps, and the rest are clamped', () => {
  const odd: Body = ([x], builder) => generate(builder, [2], ([i]) => x.at([i.mul(2).add(1)]));
  expect(textOf([counting([4])], odd)).toContain('(d0) -> (d0 * 2 + 1)');
  expect(textOf([counting([2, 3])], ([x]) => x.transpose(), true)).not.toContain('tensor.extract');
  check([counting([3])], odd, vector(1, 2));
  const gather: Body = ([x, at], builder) => generate(builder, at.shape, (position) => x.at([at.at(position)]));
  check([counting([3]), data('i64', [3], [1, -5, 2 ** 32])], gather, vector(1, 0, 2));
});

test('iota converts its position', () => {
  check([counting([3, 2])], ([x], builder) => iota(builder, x.shape, 0, bf16), {
    shape: [3, 2],
    values: [0, 0, 1, 1, 2, 2],
  });
});

test.each([
  ['i32', -1, 0],
  ['i32', 1, 1],
  ['ui32', 2 ** 32 - 1, 2],
  ['i64', 2 ** 32, 2],
] as const)('a start of %s %i that is data is clamped to %i, without a read-back', (type, start, clamped) => {
  const inputs = [counting([4]), data(type, [], [start]), data('f32', [2], [8, 9])];
  const body: Body = ([x, at, update]) => [dynamicSlice(x, [at], [2]), updateSlice(x, update, [at])];
  check(inputs, body, vector(clamped, clamped + 1), vector(...[0, 1, 2, 3].toSpliced(clamped, 2, 8, 9)));
  expect(textOf(inputs, body)).not.toContain('_slice');
});

test('padding may be data, and may be all there is', () => {
  const body: Body = ([x, value]) => pad(x, value, { low: [1], high: [1], interior: [2] });
  check([counting([2]), data('f32', [], [7])], body, vector(7, 0, 7, 7, 1, 7));
  check([counting([0]), data('f32', [], [7])], body, vector(7, 7));
});

test('a dynamic size may turn out to be 1 in a broadcast', () => {
  const add: Body = (operands) => {
    const shape = widestShape(operands[0].builder, shapesOf(operands));
    return operands.map((each) => each.broadcastTo(shape)).reduce((a, b) => a.add(b));
  };
  check([counting([2, 1]), counting([3])], add, { shape: [2, 3], values: [0, 1, 2, 1, 2, 3] });
  check([counting([1]), counting([0])], add, vector());
  for (const isDynamic of [false, true]) {
    expect(() => run([counting([2]), counting([3])], add, isDynamic)).toThrow("can't be broadcast");
  }
});

test('bitcasts split and join elements, least significant piece first', () => {
  const ui8 = integerType(8, 'unsigned');
  check([data('f32', [1], [-1.5])], ([x]) => bitcast(x, ui8), { shape: [1, 4], values: [0, 0, 0xc0, 0xbf] });
  check([data('i32', [1, 2], [0, -0x40080000])], ([x]) => bitcast(x, f64), vector(-1.5));
  const wide = data('complex<f64>', [], [1, 2]);
  expect(evaluate([wide], ([z]) => bitcast(z, complexType(f32)))).toEqual([{ shape: [2], values: [0, 1.875, 0, 2] }]);
  expect(run([wide], ([z]) => bitcast(bitcast(z, complexType(f32)), z.type))).toEqual([wide]);
});

test.each<[(x: Tensor) => Tensor, string]>([
  [(x) => x.reshape([5]), "the shape [2, 3] can't be reshaped to [5]"],
  [(x) => transpose(x, [1, 1]), 'axis 1 of the shape [2, 3] is named twice'],
  [(x) => reverse(x, [2]), 'the shape [2, 3] has no axis 2'],
  [(x) => slice(x, [0, 1], [2, 4]), "the slice from [0, 1] to [2, 4] doesn't fit in the shape [2, 3]"],
  [(x) => slice(x, [0], [2]), 'the shape [2, 3] needs 2 starts, but there are 1'],
  [(x) => dynamicSlice(x, [0, 0], [3, 1]), "the shape [3, 1] doesn't fit in [2, 3]"],
  [(x) => concat([x, x.transpose()], 0), "the shapes [2, 3] and [3, 2] can't be concatenated along axis 0"],
  [
    (x) => pad(x, 0, { low: [-3, 0], high: [0, 0] }),
    'padding the shape [2, 3] by [-3, 0] and [0, 0] leaves a negative size',
  ],
  [(x) => bitcast(x, f64), 'reading f32 as f64 needs a last axis of size 2, but the shape is [2, 3]'],
])('refuses bad shapes, now or at run time (%#)', (build, message) => {
  expect(() => run([counting([2, 3])], ([x]) => build(x))).toThrow(message);
  const pattern = new RegExp(message.replace(/[[\]]/g, '\\$&').replace('2, 3', '(2, 3|\\?, \\?)'));
  expect(() => run([counting([2, 3])], ([x]) => build(x), true)).toThrow(pattern);
});
