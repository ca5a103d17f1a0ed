// Products of tensors whose axes have labels, and matrix multiplication with broadcasting. Each is one contraction.
import { loop, type Dim } from '@weft/ir-core';
import type { ElementType } from '../element-types.ts';
import { commonShape, stretch } from '../ops/broadcasting.ts';
import { sumOfProducts } from '../ops/contraction.ts';
import type { Read } from '../ops/reduction.ts';
import { range } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';

/** A tensor with a distinct label for each axis. */
export interface Labelled {
  readonly tensor: Tensor;
  readonly labels: readonly number[];
}

/** Broadcasts to the size of each label. An axis of size 1 is dropped rather than stretched, so that nothing is copied. */
export function fitted({ tensor, labels }: Labelled, sizeOf: (label: number) => Dim): Labelled {
  const axes = range(tensor.rank).filter((axis) => tensor.shape[axis] !== 1 || sizeOf(labels[axis]) === 1);
  const kept = axes.map((axis) => labels[axis]);
  return { tensor: stretch(tensor.reshape(axes.map((axis) => tensor.shape[axis])), kept.map(sizeOf)), labels: kept };
}

/** What a lazy broadcast was made from, if `other` spans the axes that it added. So an expanded weight is still packed. */
function unexpanded(own: Labelled, other: Labelled, output: readonly number[]): Labelled {
  const { contents } = own.tensor;
  if (contents.kind !== 'broadcast') return own;
  const { source, axes } = contents;
  const added = own.labels.filter((_, axis) => !axes.includes(axis));
  if (!added.every((label) => output.includes(label) && other.labels.includes(label))) return own;
  const tensor = source.reshape(source.shape.filter((_, axis) => axes[axis] >= 0));
  return { tensor, labels: axes.flatMap((axis) => own.labels[axis] ?? []) };
}

/** Sums the products over the labels that `output` lacks, which both operands must have. Equal labels have equal sizes. */
export function contractLabels(a: Labelled, b: Labelled, output: readonly number[], type: ElementType): Tensor {
  const summed = a.labels.filter((label) => !output.includes(label));
  const shape = output.map((label) => {
    const { tensor, labels } = a.labels.includes(label) ? a : b;
    return tensor.shape[labels.indexOf(label)];
  });
  const loops = [...output, ...summed];
  const loopsOf = ({ labels }: Labelled): number[] => labels.map((label) => loops.indexOf(label));
  if (summed.length === 0) {
    const [x, y] = [a, b].map((each) => each.tensor.convert(type).expanded(shape, loopsOf(each)));
    return x.mul(y);
  }
  const read = (each: Labelled): Read => ({ tensor: each.tensor, indices: loopsOf(each).map((at) => loop(at)) });
  const right = unexpanded(b, a, output);
  return sumOfProducts(read(unexpanded(a, right, output)), read(right), shape, summed.length, type);
}

export interface MatmulOptions {
  /** Whether to swap the last two axes first. A vector stays as it is. */
  readonly transposeA?: boolean;
  readonly transposeB?: boolean;
  /** The type to accumulate in and to give. By default, that of both operands. */
  readonly type?: ElementType;
}

const [ROW, COLUMN, DEPTH] = [-1, -2, -3];

/** NumPy's `matmul`: leading axes broadcast, and an operand of rank 1 is a vector. */
export function matmul(a: Tensor, b: Tensor, { transposeA, transposeB, type }: MatmulOptions = {}): Tensor {
  const { builder } = a;
  if (a.rank === 0 || b.rank === 0 || (!type && a.type !== b.type)) builder.invalid(`${a} can't be multiplied by ${b}`);
  const batch = commonShape(builder, [a.shape.slice(0, -2), b.shape.slice(0, -2)]);
  const batchLabels = range(batch.length);
  const label = (tensor: Tensor, matrix: readonly number[], isTransposed = false): Labelled => {
    if (tensor.rank === 1) return { tensor, labels: [DEPTH] };
    const leading = batchLabels.slice(batch.length + 2 - tensor.rank);
    return { tensor, labels: [...leading, ...(isTransposed ? matrix.toReversed() : matrix)] };
  };
  const [left, right] = [label(a, [ROW, DEPTH], transposeA), label(b, [DEPTH, COLUMN], transposeB)];
  const sizeIn = ({ tensor, labels }: Labelled, which: number): Dim => tensor.shape[labels.indexOf(which)];
  const depth = builder.requireEqual(sizeIn(left, DEPTH), sizeIn(right, DEPTH), (show) => {
    const sizes = `${show(sizeIn(left, DEPTH))} columns, and the second ${show(sizeIn(right, DEPTH))} rows`;
    return `the shapes ${show(a.shape)} and ${show(b.shape)} can't be multiplied: the first has ${sizes}`;
  });
  const sizeOf = (which: number): Dim =>
    which >= 0 ? batch[which] : which === DEPTH ? depth : sizeIn(which === ROW ? left : right, which);
  const output = [...batchLabels, ...(a.rank > 1 ? [ROW] : []), ...(b.rank > 1 ? [COLUMN] : [])];
  return contractLabels(fitted(left, sizeOf), fitted(right, sizeOf), output, type ?? a.type);
}
