// Sums a row of 16-bit integers by codes that share words. One mask takes a code from each half of a word, and one
// instruction multiplies both and adds them. So the copy of the row interleaves the two halves of each turn.
import type { Dim, Value as Source } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { Evaluation, type KernelWriter } from '@weft/schedule-core';
import { range } from '../contraction/factor.ts';
import { pointAt } from '../contraction/packed-inputs.ts';
import type { Group } from './groups.ts';
import { prefetchPanels, type PackedProduct } from './packed-product.ts';
import { LOADS_PER_EXIT, ScaledRows } from './scaled-rows.ts';
import type { WeightParts } from './weights.ts';

/** No sum of this many bytes, each times a half, overflows a word. */
const MOST_STEPS = 256;

export class PairedRows extends ScaledRows {
  /** The codes are the unsigned fields of `word`. */
  constructor(
    product: PackedProduct,
    parts: WeightParts,
    private readonly word: Source,
  ) {
    super(product, parts, MOST_STEPS);
  }

  protected storeElements({ b }: KernelWriter, copy: Value, step: Value, elements: Value): void {
    const [{ span }, integers] = [this.groups, b.convert(elements, 'i32')];
    const picks = range(span).map((at) => (at >> 1) + ((at & 1) * span) / 2);
    b.store('i16', copy, step, b.convert(b.shuffle(integers, integers, picks), 'i16'));
  }

  protected sumCodes(
    k: KernelWriter,
    copies: readonly Value[],
    group: Group,
    columns: readonly Dim[],
  ): readonly Value[] {
    const [{ b }, { groups, product }] = [k, this];
    const [bits, { width }] = [32 / groups.span, product.inputs];
    const zeros = range(copies.length * columns.length).map(() => b.constant('i32', 0, width));
    const totals = b.forWithExits(0, group.turns, 1, zeros, (turn, sums, exitIf) => {
      const steps = group.at(groups.turnAt(k, turn), 0);
      prefetchPanels(k, product, 'codes', columns, steps);
      const words = columns.map((column) =>
        new Evaluation(k).within(product.nest, pointAt(product, [], column, steps), this.word),
      );
      const pointers = copies.map((copy) =>
        b.advance('i16', b.advance('i16', copy, group.start), b.mul(turn, groups.span)),
      );
      for (const place of range(groups.span / 2)) {
        if (place > 0 && place % LOADS_PER_EXIT === 0) exitIf(b.eq(turn, -place), sums);
        const codesOf = (word: Value): Value => b.and(b.shrU(word, place * bits), (2 ** bits - 1) * 0x10001);
        sums = pointers.flatMap((pointer, row) => {
          const pair = b.loadSplat('i32', pointer, place, width);
          return words.map((word, at) =>
            b.add(sums[row * columns.length + at], b.apply('dotHalves', codesOf(word), pair)),
          );
        });
      }
      return sums;
    });
    return totals.map((total) => b.convert(total, 'f32'));
  }
}
