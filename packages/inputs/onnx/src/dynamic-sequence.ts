// A sequence whose length is known only at run time. Its items lie in one tensor, so they may differ along one axis at most.
import { dims, i64, type Dim } from '@weft/ir-core';
import { concat, generate, normaliseAxis, range, readIntegers, reduce, sliceAxis } from '@weft/tensor-builder';
import type { Invariants, Tensor, TensorBuilder } from '@weft/tensor-builder';
import { checkedPosition, flatten, select, unsqueeze } from '@weft/tensor-builder/library';

/** Items that are joined along `axis`. `bounds` has where each starts, and then where the last ends. */
interface Ragged {
  readonly axis: number;
  readonly bounds: Tensor;
}

export function moveAxis(x: Tensor, from: number, to: number): Tensor {
  return x.transpose(range(x.rank).toSpliced(from, 1).toSpliced(to, 0, from));
}

export class DynamicSequence {
  /** Unless they are ragged, the items have one shape, and are stacked along the first axis of `data`. */
  constructor(
    private readonly data: Tensor,
    private readonly ragged?: Ragged,
  ) {}

  /** An empty sequence that can hold items like all of these. */
  static emptyFor(builder: TensorBuilder, items: readonly Omit<Invariants, 'constant'>[]): DynamicSequence {
    const { shape, type } = items.at(0) ?? builder.unsupported('a sequence that is always empty has no type');
    const varying = range(shape.length).filter((axis) =>
      items.some(({ shape: { [axis]: size } }) => size === undefined || !builder.areEqual(size, shape[axis] ?? 0)),
    );
    // Two dynamic sizes are most often equal. Where they are taken to be, joining the items checks it.
    const differing = varying.filter((axis) => {
      const own = items.map((item) => item.shape[axis]);
      return own.includes(undefined) || new Set(own.filter((size) => typeof size === 'number')).size > 1;
    });
    if (differing.length > 1 || items.some((item) => item.shape.length !== shape.length))
      builder.unsupported('the items of a sequence of unknown length may differ in size along one axis only');
    const sizes = shape.map((size) => size ?? 0);
    const [axis] = [...differing, ...varying];
    return varying.length === 0
      ? new DynamicSequence(builder.full([0, ...sizes], 0, type))
      : new DynamicSequence(builder.full(sizes.with(axis, 0), 0, type), { axis, bounds: builder.full([1], 0, i64) });
  }

  get length(): Dim {
    return this.ragged ? dims.sub(this.ragged.bounds.shape[0], 1) : this.data.shape[0];
  }

  /** What a loop carries in its place. */
  get tensors(): Tensor[] {
    return this.ragged ? [this.data, this.ragged.bounds] : [this.data];
  }

  /** A sequence of the same form as this one, from `tensors`. */
  rebuilt([data, bounds]: readonly Tensor[]): DynamicSequence {
    return new DynamicSequence(data, this.ragged && { ...this.ragged, bounds });
  }

  /** The items of `other`, in the form of this sequence, which is empty. */
  holding(other: DynamicSequence): DynamicSequence {
    const { ragged, data } = this;
    if (other.ragged?.axis === ragged?.axis) return other;
    if (!ragged) return new DynamicSequence(other.concatenated(0, true));
    const stack = other.concatenated(ragged.axis, true);
    const size = stack.shape[ragged.axis + 1];
    const bounds = generate(data.builder, [dims.add(other.length, 1)], ([at]) => at.mul(size).convert(i64));
    return this.rebuilt([flatten(stack, ragged.axis, ragged.axis + 2), bounds]);
  }

  /** `position` may count from the end. */
  at(position: Dim): Tensor {
    const { data, ragged, length } = this;
    if (!ragged) return select(data, 0, position);
    const first = checkedPosition(sliceAxis(ragged.bounds, 0, 0, length), 0, position);
    const [start, end] = readIntegers(sliceAxis(ragged.bounds, 0, first, 2));
    return sliceAxis(data, ragged.axis, start, dims.sub(end, start));
  }

  appended(items: readonly Tensor[]): DynamicSequence {
    const { data, ragged } = this;
    if (!ragged) {
      const form = DynamicSequence.emptyFor(data.builder, [{ shape: data.shape.slice(1), type: data.type }, ...items]);
      if (form.ragged) return form.holding(this).appended(items);
      const rows = items.map((item) => unsqueeze(item, [0]));
      return new DynamicSequence(concat([data, ...rows], 0));
    }
    const joined = concat([data, ...items], ragged.axis);
    let end = data.shape[ragged.axis];
    const ends = items.map(({ shape }) => (end = dims.add(end, shape[ragged.axis])));
    return this.rebuilt([joined, concat([ragged.bounds, data.builder.integers(ends, i64)], 0)]);
  }

  concatenated(along: number, isNewAxis: boolean): Tensor {
    const { data, ragged } = this;
    const axis = normaliseAxis(data.builder, along, data.rank - Number(!ragged) + Number(isNewAxis));
    if (axis === ragged?.axis && !isNewAxis) return data;
    const stack = moveAxis(ragged ? this.stacked(ragged) : data, 0, axis);
    return isNewAxis ? stack : flatten(stack, axis, axis + 2);
  }

  /** Checks that ragged items have one shape after all. */
  private stacked({ axis, bounds }: Ragged): Tensor {
    const { data, length } = this;
    const { builder, shape } = data;
    const size = dims.floorDiv(shape[axis], dims.max(length, 1));
    const checks = generate(builder, bounds.shape, ([at]) => bounds.at([at]).eq(at.mul(size).convert(i64)));
    const [isEven] = reduce([checks], [true], [0], ([a], [b]) => [a.and(b)]);
    builder.assert(
      isEven,
      `the items of a sequence differ in size along axis ${axis}, so they can't be joined along another`,
    );
    return moveAxis(data.reshape(shape.toSpliced(axis, 1, length, size)), axis, 0);
  }
}
