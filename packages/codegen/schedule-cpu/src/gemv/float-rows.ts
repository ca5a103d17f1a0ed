// Sums a row of floats by weights that may be narrow or quantised, in as few instructions a weight as can be. With
// weight = (code - zero) * scale, a group adds (sum(x * code) - sum(x) * zero) * scale.
import { linalg, loopsBehind } from '@weft/dialect-linalg';
import type { Dim, Value as Source } from '@weft/ir-core';
import { byteWidth, type Value } from '@weft/kernel-ir';
import { CODES_PER_WORD } from '../contraction/decoder.ts';
import { GROUP, range } from '../contraction/factor.ts';
import { pointAt, QUAD } from '../contraction/packed-inputs.ts';
import type { Index } from '../dispatch/views.ts';
import { Evaluation } from '../evaluation/evaluation.ts';
import type { KernelWriter } from '../evaluation/kernel-writer.ts';
import { exponentOf, fieldAt } from './fields.ts';
import { Groups, type Group } from './groups.ts';
import type { PackedProduct, RowMultiplier } from './packed-product.ts';
import { partsOf, type WeightParts } from './weights.ts';

/** A group's length bounds the rounding error. Codes that still hold their zero point make larger sums, and so get fewer. */
const MOST_STEPS = { centred: 1024, offset: 64 };

/** Exits that are never taken keep V8 from doing all of a turn's loads first, and then spilling, which halves the speed. */
const STEPS_PER_EXIT = 2;

const FLOAT = 'f32';

export class FloatRows implements RowMultiplier {
  /** The copy of a row is its elements, and then the sum of each group. */
  readonly rowBytes: number;
  private readonly parts: WeightParts;
  private readonly groups: Groups;

  constructor(private readonly product: PackedProduct) {
    const { nest, extents, k, inputs } = product;
    this.parts = partsOf(product);
    const [{ scale, zero }, last] = [this.parts, k[k.length - 1]];
    const countsCodes = nest.op.body.operations.some((op) => linalg.indexOp.match(op)?.dim === last);
    const span = inputs.quads
      ? QUAD
      : countsCodes && CODES_PER_WORD.includes(extents[last])
        ? Number(extents[last])
        : 1;
    const along = k.at(span > 1 && span === extents[last] ? -2 : -1);
    const hasRun = along !== undefined && ![scale, zero].some((x) => x && loopsBehind(nest, x).has(along));
    const mostSteps = zero ? MOST_STEPS.offset : MOST_STEPS.centred;
    this.groups = new Groups(product, { span, hasRun, mostSteps });
    this.rowBytes = (this.groups.steps + this.groups.count) * byteWidth(FLOAT);
  }

  copyRow(k: KernelWriter, row: Index, copy: Value): void {
    const [{ b }, { groups, product }] = [k, this];
    const [{ span, run, steps }, { zero, fields }] = [groups, this.parts];
    const turns = span === 1 && run % GROUP === 0 ? GROUP : 1;
    const lanes = span * turns;
    const shrinkage = fields && range(span).map((place) => b.constant(FLOAT, 2 ** -exponentOf(fields, place)));
    groups.fold(k, [], (group) => {
      const [total] = b.for(0, group.turns, turns, [b.constant(FLOAT, 0, lanes)], (turn, [sum]) => {
        const first = groups.turnAt(k, turn, turns);
        const point = pointAt(product, row, 0, group.at(k.vector(first, turns), k.vector(0, span)));
        const elements = b.splat(new Evaluation(k).within(product.nest, point, product.element), lanes);
        const scaled = shrinkage ? b.mul(elements, b.pack(shrinkage)) : elements;
        b.store(FLOAT, copy, b.add(group.start, b.mul(turn, span)), scaled);
        return [zero ? b.add(sum, elements) : sum];
      });
      if (zero) b.store(FLOAT, copy, b.add(group.number, steps), b.reduce(total, 'add'));
      return [];
    });
  }

  multiply(k: KernelWriter, copy: Value, columns: readonly Dim[]): readonly Value[] {
    const [{ b }, { groups, product }, { scale, zero }] = [k, this, this.parts];
    const lanes = k.lanesOf(columns.slice(0, 1));
    const zeros = columns.map(() => b.constant(FLOAT, 0, lanes));
    return groups.fold(k, zeros, (group, totals) => {
      const elements = b.advance(FLOAT, copy, group.start);
      const sums = b.forWithExits(0, group.turns, 1, zeros, (turn, sums, exitIf) => {
        const counter = groups.turnAt(k, turn);
        const codes = columns.map((column) => this.codesAt(k, group, counter, column));
        const pointer = b.advance(FLOAT, elements, b.mul(turn, groups.span));
        for (const place of range(groups.span)) {
          if (place > 0 && place % STEPS_PER_EXIT === 0) exitIf(b.eq(turn, -place), sums);
          const element = b.loadSplat(FLOAT, pointer, place, lanes);
          sums = sums.map((sum, at) => b.mulAdd(element, codes[at][place], sum));
        }
        return sums;
      });
      return columns.map((column, at) => {
        const [evaluation, point] = [new Evaluation(k), pointAt(product, [], column, group.at(0, 0))];
        const valueOf = (source: Source): Value => evaluation.within(product.nest, point, source);
        const total = (): Value => b.loadSplat(FLOAT, copy, b.add(group.number, groups.steps), lanes);
        const centred = zero ? b.sub(sums[at], b.mul(total(), valueOf(zero))) : sums[at];
        return scale ? b.mulAdd(centred, valueOf(scale), totals[at]) : b.add(centred, totals[at]);
      });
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
      return b.convert(fieldAt(b, fields, word, place), FLOAT);
    });
  }
}
