// A sum of codes can overflow before it is scaled, and taking a zero point from it turns an infinity into NaN. Neither leaves
// the sum finite, so only the panels with such a sum are summed again, from each weight as the program decodes it.
import { dims } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { Evaluation, foldLoops, type Index, type KernelWriter } from '@weft/schedule-core';
import { hasNonFinite } from '../contraction/factor.ts';
import { pointAt } from '../contraction/packed-inputs.ts';
import type { PackedProduct } from './packed-product.ts';

/** `sums` are those of one row, for `count` panels from `first` on. */
export function mendSums(
  k: KernelWriter,
  product: PackedProduct,
  row: Index,
  first: Value,
  count: Value,
  sums: Value,
): void {
  const [{ b }, { nest, extents, panels, inputs }] = [k, product];
  const [{ width }, depth] = [inputs, product.k.map((loop) => extents[loop])];
  b.loop(0, count, 1, (panel) => {
    const place = b.advance('f32', sums, b.mul(panel, width));
    b.when(hasNonFinite(b, b.load('f32', place, 0, width)), () => {
      const columns = k.vector(dims.mul(k.counter(b.add(first, panel), panels), width), width);
      const [total] = foldLoops(k, depth, [b.constant('f32', 0, width)], [true], (steps, [sum]) => {
        const [evaluation, point] = [new Evaluation(k), pointAt(product, row, columns, steps)];
        const [x, y] = [product.element, product.weight].map((factor) => evaluation.within(nest, point, factor));
        return [b.mulAdd(x, y, sum)];
      });
      b.store('f32', place, 0, total);
    });
  });
}
