// Sums a row of integers of up to 16 bits by quads of bytes. A mask makes two steps of a quad into the halves of a word,
// which one instruction multiplies and adds. So the copy of the row holds steps 0 and 2 in one word, and then 1 and 3.
import type { Dim } from '@weft/ir-core';
import { byteWidth, type Value } from '@weft/kernel-ir';
import { Evaluation, type Index, type KernelWriter } from '@weft/schedule-core';
import { range, TOP_BITS } from '../contraction/factor.ts';
import { pointAt, QUAD } from '../contraction/packed-inputs.ts';
import { Groups } from './groups.ts';
import { prefetchPanels, type PackedProduct, type RowMultiplier } from './packed-product.ts';

const EVEN_BYTES = 0x00ff00ff;

/** Flipping the top bit of a signed byte adds this much to it, and makes it unsigned. */
const BIAS = 0x80;

export class IntegerRows implements RowMultiplier {
  /** The copy of a row ends with what the bias adds to each sum. */
  readonly rowBytes: number;
  private readonly groups: Groups;

  constructor(
    private readonly product: PackedProduct,
    private readonly isSigned: boolean,
  ) {
    this.groups = new Groups(product, { span: QUAD, hasRun: true, mostSteps: Infinity });
    this.rowBytes = this.groups.steps * byteWidth('i16') + byteWidth('i32');
  }

  copyRow(k: KernelWriter, row: Index, copy: Value): void {
    const [{ b }, { groups, product }] = [k, this];
    const [totals] = groups.fold(k, [b.constant('i32', 0, QUAD)], (group, sums) =>
      b.for(0, group.turns, 1, sums, (turn, [sum]) => {
        const point = pointAt(product, row, 0, group.at(groups.turnAt(k, turn), k.vector(0, QUAD)));
        const elements = b.splat(
          b.convert(new Evaluation(k).within(product.nest, point, product.element), 'i32'),
          QUAD,
        );
        const halves = b.convert(b.shuffle(elements, elements, [0, 2, 1, 3]), 'i16');
        b.store('i16', copy, b.add(group.start, b.mul(turn, QUAD)), halves);
        return [b.add(sum, elements)];
      }),
    );
    b.store('i32', copy, groups.steps / 2, b.mul(b.reduce(totals, 'add'), this.isSigned ? BIAS : 0));
  }

  multiply(k: KernelWriter, copies: readonly Value[], columns: readonly Dim[]): readonly Value[] {
    return copies.flatMap((copy) => this.multiplyRow(k, copy, columns));
  }

  private multiplyRow(k: KernelWriter, copy: Value, columns: readonly Dim[]): readonly Value[] {
    const [{ b }, { groups, product }] = [k, this];
    const { width } = product.inputs;
    const start = b.splat(b.neg(b.load('i32', copy, groups.steps / 2)), width);
    const initial = columns.map(() => start);
    return groups.fold(k, initial, (group, totals) =>
      b.for(0, group.turns, 1, totals, (turn, sums) => {
        const pointer = b.advance('i16', b.advance('i16', copy, group.start), b.mul(turn, QUAD));
        const [even, odd] = range(2).map((at) => b.loadSplat('i32', pointer, at, width));
        const steps = group.at(groups.turnAt(k, turn), 0);
        prefetchPanels(k, product, 'codes', columns, steps);
        return columns.map((column, at) => {
          const stored = product.inputs.wordsAt(k, pointAt(product, [], column, steps));
          const words = this.isSigned ? b.xor(stored, TOP_BITS) : stored;
          const dot = (bytes: Value, pair: Value): Value => b.apply('dotHalves', b.and(bytes, EVEN_BYTES), pair);
          return b.add(sums[at], b.add(dot(words, even), dot(b.shrU(words, 8), odd)));
        });
      }),
    );
  }
}
