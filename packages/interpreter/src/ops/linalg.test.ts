import { tensorFromValues as tensor } from '@weft/module-format';
import { describe, expect, it } from 'vitest';
import { resultsOf } from '../../test/programs.ts';

/** A function that runs one `linalg.generic` on its arguments, of which the last `outputCount` are the outputs. */
function generic(types: string[], maps: string[], loops: string, body: string, outputCount = 1): string {
  const group = (from: number, to?: number): string =>
    `${types.map((_, at) => `%t${at}`).slice(from, to)} : ${types.map((type) => `tensor<${type}>`).slice(from, to)}`;
  const results = types.slice(-outputCount).map((type) => `tensor<${type}>`);
  const names = results.map((_, at) => `%r${at}`);
  return `func.func @main(${types.map((type, at) => `%t${at}: tensor<${type}>`)}) -> (${results}) {
    ${names} = linalg.generic {
      indexing_maps = [${maps.map((map) => `affine_map<(${[...loops]}) -> (${map})>`)}],
      iterator_types = [${[...loops].map((loop) => (loop === 'k' ? '"reduction"' : '"parallel"'))}]
    } ins(${group(0, -outputCount)}) outs(${group(-outputCount)}) {
    ^bb0(${types.map((type, at) => `%${'abcd'[at]}: ${type.split('x').at(-1)}`)}):
      ${body}
    } -> (${results})
    return ${names} : ${results}
  }`;
}

const MULTIPLY_ADD = '%p = arith.muli %a, %b : i32  %s = arith.addi %c, %p : i32  linalg.yield %s : i32';
const ints = (shape: number[], ...values: number[]) => tensor('i32', shape, values);

describe('linalg.generic', () => {
  const matmul = generic(['?x?xi32', '?x?xi32', '?x?xi32'], ['i, k', 'k, j', 'i, j'], 'ikj', MULTIPLY_ADD);

  it('adds a product to its output, whatever the order of the loops, and leaves the operands alone', () => {
    const initial = ints([2, 2], 100, 0, 0, 0);
    const results = resultsOf(matmul, ints([2, 3], 1, 2, 3, 4, 5, 6), ints([3, 2], 7, 8, 9, 10, 11, 12), initial);
    expect(results).toEqual(['2x2xi32=158,64,139,154']);
    expect([...initial.data]).toEqual([100, 0, 0, 0]);
  });

  it('gives its initial values for an empty reduction', () => {
    expect(resultsOf(matmul, ints([1, 0]), ints([0, 2]), ints([1, 2], 5, 6))).toEqual(['1x2xi32=5,6']);
  });

  it('refuses extents that disagree, and reads out of bounds', () => {
    expect(() => resultsOf(matmul, ints([1, 1], 1), ints([2, 1], 1, 1), ints([1, 1], 0))).toThrow('both 1 and 2 steps');
    for (const map of ['i + 1', '(i + 3) floordiv 2']) {
      const shifted = generic(['?xi32', '?xi32'], [map, 'i'], 'i', 'linalg.yield %a : i32');
      expect(() => resultsOf(shifted, ints([2], 1, 2), ints([2], 0, 0))).toThrow(
        'reads index 2 on axis 0 of operand 0',
      );
    }
  });

  it.each([
    ['i * 2 + k * 3', '2xi32=41,63'],
    ['5 - i - k', '2xi32=56,45'],
    ['(i + k * 5) floordiv 2 + (k - 1) mod 2', '2xi32=32,42'],
  ])('indexes by %s', (map, expected) => {
    const program = generic(['6xi32', '2xi32', '2xi32'], [map, 'k', 'i'], 'ik', MULTIPLY_ADD);
    expect(resultsOf(program, ints([6], 1, 2, 3, 4, 5, 6), ints([2], 1, 10), ints([2], 0, 0))).toEqual([expected]);
  });

  it('broadcasts, writes transposed, and knows its position', () => {
    const body = `%j = linalg.index 1 : index  %n = arith.index_cast %j : index to i32
      %s = arith.addi %a, %n : i32  linalg.yield %s : i32`;
    const program = generic(['2xi32', '3x2xi32'], ['i', 'j, i'], 'ij', body);
    expect(resultsOf(program, ints([2], 10, 20), ints([3, 2], 0, 0, 0, 0, 0, 0))).toEqual([
      '3x2xi32=10,20,11,21,12,22',
    ]);
  });

  it('updates several accumulators at once', () => {
    const body = '%s = arith.addi %a, %c : i32  linalg.yield %s, %b : i32, i32';
    const program = generic(['3xi32', 'i32', 'i32'], ['k', '', ''], 'k', body, 2);
    expect(resultsOf(program, ints([3], 1, 10, 100), ints([], 0), ints([], 0))).toEqual(['i32=101', 'i32=10']);
  });

  it('clamps what it gathers', () => {
    const body = '%i = arith.index_cast %a : i32 to index  %v = tensor.extract %t1[%i] : tensor<4xi32>';
    const program = generic(['4xi32', '4xi32'], ['i', 'i'], 'i', `${body}  linalg.yield %v : i32`);
    expect(resultsOf(program, ints([4], 2, -1, 99, 1), ints([4], 5, 6, 7, 8))).toEqual(['4xi32=7,5,8,6']);
  });

  it('accumulates f16 in f32', () => {
    const program = generic(['4xf16', 'f16'], ['k', ''], 'k', '%s = arith.addf %a, %b : f16  linalg.yield %s : f16');
    expect(resultsOf(program, tensor('f16', [4], [1, 1, 1, 1]), tensor('f16', [], [2048]))).toEqual(['f16=2052']);
  });
});

it('sorts tensors together, stably, along an inner axis', () => {
  const T = 'tensor<3x2xi32>';
  const program = `func.func @main(%keys: ${T}, %values: ${T}) -> (${T}, ${T}) {
    %0:2 = iree_linalg_ext.sort dimension(0) outs(%keys, %values : ${T}, ${T}) {
    ^bb0(%a: i32, %b: i32, %c: i32, %d: i32):
      %first = arith.cmpi sgt, %a, %b : i32
      iree_linalg_ext.yield %first : i1
    } -> ${T}, ${T}
    return %0#0, %0#1 : ${T}, ${T}
  }`;
  expect(resultsOf(program, ints([3, 2], 1, 5, 2, -1, 1, 5), ints([3, 2], 0, 1, 2, 3, 4, 5))).toEqual([
    '3x2xi32=2,5,1,5,1,-1',
    '3x2xi32=2,1,0,5,4,3',
  ]);
});

it.each([
  [true, ['2x3xi32=1,-1,-4,4,-1,-7', '2xi32=-4,-7']],
  [false, ['2x3xi32=100,99,97,200,196,191', '2xi32=97,191']],
])('scans with inclusive(%s)', (inclusive, expected) => {
  const [T, A] = ['tensor<2x3xi32>', 'tensor<2xi32>'];
  const program = `func.func @main(%x: ${T}, %start: ${A}) -> (${T}, ${A}) {
    %0:2 = iree_linalg_ext.scan dimension(1) inclusive(${inclusive}) ins(%x : ${T}) outs(%x, %start : ${T}, ${A}) {
    ^bb0(%running: i32, %next: i32):
      %d = arith.subi %running, %next : i32
      iree_linalg_ext.yield %d : i32
    } -> ${T}, ${A}
    return %0#0, %0#1 : ${T}, ${A}
  }`;
  expect(resultsOf(program, ints([2, 3], 1, 2, 3, 4, 5, 6), ints([2], 100, 200))).toEqual(expected);
});

it('scatters in order, and drops what is out of bounds', () => {
  const program = `func.func @main(%at: tensor<5xi32>, %new: tensor<5xi32>, %old: tensor<3xi32>) -> tensor<3xi32> {
    %ten = arith.constant 10 : i32
    %0 = "weft.scatter"(%new, %old) ({
    ^bb0(%i: index):
      %n = tensor.extract %at[%i] : tensor<5xi32>
      %j = arith.index_cast %n : i32 to index
      "weft.yield"(%j) : (index) -> ()
    }, {
    ^bb0(%a: i32, %b: i32):
      %shifted = arith.muli %a, %ten : i32
      %s = arith.addi %shifted, %b : i32
      "weft.yield"(%s) : (i32) -> ()
    }) : (tensor<5xi32>, tensor<3xi32>) -> tensor<3xi32>
    return %0 : tensor<3xi32>
  }`;
  const results = resultsOf(program, ints([5], 2, -1, 0, 3, 2), ints([5], 1, 2, 3, 4, 5), ints([3], 7, 8, 9));
  expect(results).toEqual(['3xi32=73,8,915']);
});
