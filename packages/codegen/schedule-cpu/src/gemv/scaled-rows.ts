// What the products that give floats have in common. With weight = (code - zero) * scale, a group of steps adds
// (sum(x * code) - sum(x) * zero) * scale, so the inner loop sees only the codes.
import { linalg, loopsBehind } from '@weft/dialect-linalg';
import type { Dim, Value as Source } from '@weft/ir-core';
import { byteWidth, type Value } from '@weft/kernel-ir';
import { Evaluation, type Index, type KernelWriter } from '@weft/schedule-core';
import { CODES_PER_WORD } from '../contraction/decoder.ts';
import { GROUP } from '../contraction/factor.ts';
import { pointAt, QUAD } from '../contraction/packed-inputs.ts';
import { Groups, type Group } from './groups.ts';
import { prefetchPanels, type PackedProduct, type RowMultiplier } from './packed-product.ts';
import type { WeightParts } from './weights.ts';

/** Exits that are never taken keep V8 from doing all of a turn's loads first, and then spilling, which halves the speed. */
export const LOADS_PER_EXIT = 2;

export abstract class ScaledRows implements RowMultiplier {
  /** The copy of a row has room for a float for each step, and then the sum of each group. */
  readonly rowBytes: number;
  protected readonly groups: Groups;

  constructor(
    protected readonly product: PackedProduct,
    protected readonly parts: WeightParts,
    mostSteps: number,
  ) {
    const { nest, extents, k, inputs } = product;
    const last = k[k.length - 1];
    const countsCodes = nest.op.body.operations.some((op) => linalg.indexOp.match(op)?.dim === last);
    const inWord = countsCodes && CODES_PER_WORD.includes(extents[last]) ? Number(extents[last]) : 1;
    const span = inputs.quads ? QUAD : inWord;
    const along = k.at(span > 1 && span === extents[last] ? -2 : -1);
    const hasRun = along !== undefined && ![parts.scale, parts.zero].some((x) => x && loopsBehind(nest, x).has(along));
    this.groups = new Groups(product, { span, hasRun, mostSteps });
    this.rowBytes = (this.groups.steps + this.groups.count) * byteWidth('f32');
  }

  /** Stores the elements of whole turns, the first of which is at `step`. */
  protected abstract storeElements(k: KernelWriter, copy: Value, step: Value, elements: Value): void;

  /** For each row and then each panel, the sum over a group of each element times its code. */
  protected abstract sumCodes(
    k: KernelWriter,
    copies: readonly Value[],
    group: Group,
    columns: readonly Dim[],
  ): readonly Value[];

  copyRow(k: KernelWriter, row: Index, copy: Value): void {
    const [{ b }, { groups, product }, { zero }] = [k, this, this.parts];
    const { span, run, steps } = groups;
    const turns = span === 1 && run % GROUP === 0 ? GROUP : 1;
    groups.fold(k, [], (group) => {
      const [total] = b.for(0, group.turns, turns, [b.constant('f32', 0, span * turns)], (turn, [sum]) => {
        const first = groups.turnAt(k, turn, turns);
        const point = pointAt(product, row, 0, group.at(k.vector(first, turns), k.vector(0, span)));
        const elements = b.splat(new Evaluation(k).within(product.nest, point, product.element), sum.lanes);
        this.storeElements(k, copy, b.add(group.start, b.mul(turn, span)), elements);
        return [zero ? b.add(sum, elements) : sum];
      });
      if (zero) b.store('f32', copy, b.add(group.number, steps), b.reduce(total, 'add'));
      return [];
    });
  }

  multiply(k: KernelWriter, copies: readonly Value[], columns: readonly Dim[]): readonly Value[] {
    const [{ b }, { groups, product }, { scale, zero }] = [k, this, this.parts];
    const { width } = product.inputs;
    const pairs = copies.flatMap((copy) => columns.map((column) => ({ copy, column })));
    const zeros = pairs.map(() => b.constant('f32', 0, width));
    return groups.fold(k, zeros, (group, totals) => {
      prefetchPanels(k, product, 'parameters', columns, group.at(0, 0));
      const sums = this.sumCodes(k, copies, group, columns);
      return pairs.map(({ copy, column }, at) => {
        const [evaluation, point] = [new Evaluation(k), pointAt(product, [], column, group.at(0, 0))];
        const valueOf = (source: Source): Value => evaluation.within(product.nest, point, source);
        const total = (): Value => b.loadSplat('f32', copy, b.add(group.number, groups.steps), width);
        const centred = zero ? b.sub(sums[at], b.mul(total(), valueOf(zero))) : sums[at];
        return scale ? b.mulAdd(centred, valueOf(scale), totals[at]) : b.add(centred, totals[at]);
      });
    });
  }
}
