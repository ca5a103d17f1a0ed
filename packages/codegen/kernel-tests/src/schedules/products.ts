// Matrix products.
import { test } from 'vitest';
import type { Checks, Description } from './checks.ts';
import type { DispatchWriter, Parameter, TensorText } from './dispatch-writer.ts';

/** Sums of these are exact in any order. */
export const whole: Parameter['values'] = (_, random) => Math.floor(random() * 7) - 3;

/** An input of `v` rows by `c`, with so many rows of ones at each end, which make `p`. */
export function paddedRows(d: DispatchWriter, element: string, rows: number): TensorText {
  const [x, like] = [d.input('v c', element, whole), d.empty('p c', element)];
  const text = `tensor.pad ${x.name} low[${rows}, 0] high[${rows}, 0] {
    ^bb0(%row: index, %column: index):
      %one = arith.constant 1.0 : ${element}
      tensor.yield %one : ${element}
    } : ${x.type} to ${like.type}`;
  return d.op([like], text)[0];
}

export const product =
  (element = 'f32'): Description =>
  (w) => {
    const [sum, multiply, add] = element === 'f32' ? ['f32', 'mulf', 'addf'] : ['i32', 'muli', 'addi'];
    const widen = (name: string) => (sum === element ? '' : `${name}w = arith.extsi ${name} : ${element} to ${sum}`);
    const factors = sum === element ? '%a, %b' : '%aw, %bw';
    const body = `${widen('%a')}\n${widen('%b')}
      %p = arith.${multiply} ${factors} : ${sum}
      %y = arith.${add} %c, %p : ${sum}
      linalg.yield %y : ${sum}`;
    const zeros = w.fill('m n', sum, sum === 'f32' ? '0.0' : '0');
    return w.generic('k', [w.input('m k', element), w.input('k n', element)], [zeros], body);
  };

export const PRODUCT_SIZES = [3, 4, 5, 8, 9, 10, 12, 17, 31].map((m, at) => ({
  m,
  k: [15, 16, 17, 33, 70][at % 5],
  n: 30 + at,
}));

export function testProducts({ checkDispatch }: Checks): void {
  test.each(['f32', 'i8'])('a product of %s agrees with the interpreter', async (element) => {
    await checkDispatch('contraction', PRODUCT_SIZES, product(element));
  });
}
