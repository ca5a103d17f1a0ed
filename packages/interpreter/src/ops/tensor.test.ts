import { tensorFromValues } from '@weft/module-format';
import { expect, it } from 'vitest';
import { resultsOf } from '../../test/programs.ts';

const T = 'tensor<?x3xi32>';

/** Runs `op` with `%t` as [[1, 2, 3], [4, 5, 6]], `%v` as [8, 9], `%n` as given, and `%0` to `%2` as those indices. */
function run(op: string, n: number): string {
  const type = /(?:->|to|into|:) ([^ {]+)[^ ]*$/.exec(op)?.[1] ?? '';
  const result = op.startsWith('tensor.dim') ? 'index' : /^[a-z.]+(extract|load) /.test(op) ? 'i32' : type;
  const program = `func.func @main(%t: ${T}, %n: index) -> ${result} {
    ${[0, 1, 2].map((at) => `%${at} = arith.constant ${at} : index`).join('\n')}
    %v = arith.constant dense<[8, 9]> : tensor<2xi32>
    %seven = arith.constant 7 : i32
    %r = ${op}
    return %r : ${result}
  }`;
  return resultsOf(program, tensorFromValues('i32', [2, 3], [1, 2, 3, 4, 5, 6]), n)[0];
}

const PAD = `tensor.pad %t low[0, %n] high[1, 0] { ^bb0(%i: index, %j: index): tensor.yield %seven : i32 }
  : ${T} to tensor<?x?xi32>`;

it.each([
  [`tensor.dim %t, %0 : ${T}`, 0, 'i64=2'],
  [`tensor.extract %t[%n, %1] : ${T}`, 5, 'i32=5'],
  [`tensor.extract %t[%1, %n] : ${T}`, -5, 'i32=4'],
  ['tensor.empty(%n) : tensor<?xf32>', 2, '2xf32=NaN,NaN'],
  [`linalg.fill ins(%seven : i32) outs(%t : ${T}) -> ${T}`, 0, '2x3xi32=7,7,7,7,7,7'],
  [`tensor.extract_slice %t[0, 0] [%n, 2] [1, 2] : ${T} to tensor<?x2xi32>`, 2, '2x2xi32=1,3,4,6'],
  [`tensor.extract_slice %t[0, %n] [2, 1] [1, 1] : ${T} to tensor<2xi32>`, 1, '2xi32=2,5'],
  [`tensor.extract_slice %t[1, 2] [1, 3] [1, %n] : ${T} to tensor<3xi32>`, -1, '3xi32=6,5,4'],
  [`tensor.extract_slice %t[2, 0] [%n, 3] [1, 1] : ${T} to ${T}`, 0, '0x3xi32='],
  [`tensor.insert_slice %v into %t[%n, 0] [1, 2] [1, 2] : tensor<2xi32> into ${T}`, 1, '2x3xi32=1,2,3,8,5,9'],
  [`tensor.insert_slice %v into %t[0, %n] [2, 1] [1, 1] : tensor<2xi32> into ${T}`, 1, '2x3xi32=1,8,3,4,9,6'],
  [PAD, 1, '3x4xi32=7,1,2,3,7,4,5,6,7,7,7,7'],
  [`tensor.concat dim(1) %t, %t : (${T}, ${T}) -> tensor<?x6xi32>`, 0, '2x6xi32=1,2,3,1,2,3,4,5,6,4,5,6'],
  [`flow.tensor.reshape %t : ${T}{%2} -> tensor<?x2xi32>{%n}`, 3, '3x2xi32=1,2,3,4,5,6'],
  [`flow.tensor.slice %t[%1, %n for %1, %2] : ${T}{%2} -> tensor<2xi32>`, 1, '2xi32=5,6'],
  [`flow.tensor.load %t[%n, %n] : ${T}{%2}`, 9, 'i32=6'],
])('%s with %%n = %i', (op, n, expected) => {
  expect(run(op, n)).toBe(expected);
});

it.each([
  ['tensor.empty(%n) : tensor<?xf32>', -1, 'has a negative size in [-1]'],
  [`tensor.extract_slice %t[0, %n] [2, 2] [1, 1] : ${T} to tensor<2x2xi32>`, 2, 'spans indices 2 to 3 of axis 1'],
  [PAD, -1, 'has negative padding'],
  [`flow.tensor.reshape %t : ${T}{%2} -> tensor<?xi32>{%n}`, 5, "can't make shape [5] of [2, 3]"],
  [`flow.tensor.tie_shape %t : ${T}{%n}`, 3, 'needs shape [3, 3], but has [2, 3]'],
  [`flow.tensor.slice %t[%0, %0 for %n, %n] : ${T}{%2} -> tensor<2x2xi32>`, 2, 'which is not contiguous'],
])('refuses %s with %%n = %i', (op, n, message) => {
  expect(() => run(op, n)).toThrow(message);
});
