// Sums a row of floats by weights that may be narrow or quantised, in as few instructions a weight as can be.
import type { Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import type { KernelWriter } from '@weft/schedule-core';
import { range } from '../contraction/factor.ts';
import { pointAt } from '../contraction/packed-inputs.ts';
import { exponentOf, fieldAt } from './fields.ts';
import type { Group } from './groups.ts';
import { prefetchPanels, type PackedProduct } from './packed-product.ts';
import { LOADS_PER_EXIT, ScaledRows } from './scaled-rows.ts';
import type { WeightParts } from './weights.ts';

/** A group's length bounds the rounding error. Codes that still hold their zero point make larger sums, and so get fewer. */
const MOST_STEPS = { centred: 1024, offset: 64 };

export class FloatRows extends ScaledRows {
  readonly rescales = (this.parts.scale ?? this.parts.zero) !== undefined;

  constructor(product: PackedProduct, parts: WeightParts) {
    super(product, parts, parts.zero ? MOST_STEPS.offset : MOST_STEPS.centred);
  }

  protected storeElements({ b }: KernelWriter, copy: Value, step: Value, elements: Value): void {
    const { fields } = this.parts;
    const shrinkage = fields && range(this.groups.span).map((at) => b.constant('f32', 2 ** -exponentOf(fields, at)));
    b.store('f32', copy, step, shrinkage ? b.mul(elements, b.pack(shrinkage)) : elements);
  }

  protected sumCodes(
    k: KernelWriter,
    copies: readonly Value[],
    group: Group,
    columns: readonly Dim[],
  ): readonly Value[] {
    const [{ b }, { groups }, { width }] = [k, this, this.product.inputs];
    const zeros = range(copies.length * columns.length).map(() => b.constant('f32', 0, width));
    return b.forWithExits(0, group.turns, 1, zeros, (turn, sums, exitIf) => {
      const counter = groups.turnAt(k, turn);
      prefetchPanels(k, this.product, 'codes', columns, group.at(counter, 0));
      const codes = columns.map((column) => this.codesAt(k, group, counter, column));
      const pointers = copies.map((copy) =>
        b.advance('f32', b.advance('f32', copy, group.start), b.mul(turn, groups.span)),
      );
      for (const place of range(groups.span)) {
        if (place > 0 && place % LOADS_PER_EXIT === 0) exitIf(b.eq(turn, -place), sums);
        sums = pointers.flatMap((pointer, row) => {
          const element = b.loadSplat('f32', pointer, place, width);
          return codes.map((own, at) => b.mulAdd(element, own[place], sums[row * columns.length + at]));
        });
      }
      return sums;
    });
  }

  /** The codes of one turn. Fields come times a power of two, which the copy of the row makes up for. */
  private codesAt(k: KernelWriter, group: Group, turn: Dim, column: Dim): Value[] {
    const [{ b }, { product }, { code, fields }] = [k, this, this.parts];
    const points = range(this.groups.span).map((place) => pointAt(product, [], column, group.at(turn, place)));
    const evaluation = product.inputs.evaluationAt(k, points);
    return points.map((point, place) => {
      if (!fields) return evaluation.within(product.nest, point, code);
      const word = fields.word
        ? evaluation.within(product.nest, point, fields.word)
        : product.inputs.wordsAt(k, points[0]);
      return b.convert(fieldAt(b, fields, word, place), 'f32');
    });
  }
}
