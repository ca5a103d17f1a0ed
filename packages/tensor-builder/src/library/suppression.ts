// Non-maximum suppression: taking boxes by score, and dropping those that overlap one that was taken.
import { dims, i32, i64, type Dim } from '@weft/ir-core';
import { loop } from '../control-flow.ts';
import { generate, iota, map } from '../ops/elementwise.ts';
import { conform } from '../ops/layout.ts';
import { reduce } from '../ops/reduction.ts';
import { scan } from '../ops/scan.ts';
import { scatter } from '../ops/scatter.ts';
import { sort } from '../ops/sorting.ts';
import { readIntegers } from '../read-back.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { range } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { interpolationType } from './interpolation.ts';
import { adding } from './pooling.ts';

/** The limits are tensors of rank 0. */
export interface Suppression {
  /** From a box's four numbers: where it starts along two axes, and then where it ends. */
  corners(box: Scalar[]): Scalar[];
  /** A box is dropped if its intersection over union with one that was taken exceeds this. */
  readonly overlap: Tensor;
  /** Only boxes with greater scores are considered. */
  readonly score?: Tensor;
  /** The most boxes to take for each image and class. */
  readonly count?: Tensor;
}

const [DROPPED, PENDING, TAKEN] = [0, 1, 2];

function intersectionOverUnion(a: readonly Scalar[], b: readonly Scalar[]): Scalar {
  const area = (box: readonly Scalar[]): Scalar => box[2].sub(box[0]).mul(box[3].sub(box[1]));
  const [height, width] = [0, 1].map((axis) =>
    a[axis + 2]
      .min(b[axis + 2])
      .sub(a[axis].max(b[axis]))
      .max(0),
  );
  const shared = height.mul(width);
  return shared.div(area(a).add(area(b)).sub(shared));
}

function readReduced(values: Tensor, combine: (a: Scalar, b: Scalar) => Scalar): Dim {
  return dims.max(readIntegers(reduce([values], [0], range(values.rank), ([a], [b]) => [combine(a, b)])[0])[0], 0);
}

/** For each image and class, the boxes whose scores exceed `least`, and how many there are. In a detector they are few. */
function candidatesOf(scores: Tensor, least: Tensor | undefined): { candidates: Tensor; counts: Tensor } {
  const { builder, shape } = scores;
  const all = iota(builder, shape, 2, i32);
  if (!least) return { candidates: all, counts: builder.full(shape.slice(0, 2), shape[2], i32) };
  const passing = map([scores, least], (a, b) => a.gt(b.convert(a.type)).convert(i32));
  const [counts] = reduce([passing], [0], [2], adding);
  const ends = scan(passing, 2, (a, b) => a.add(b));
  const slots = builder.full(
    shape.with(
      2,
      readReduced(counts, (a, b) => a.max(b)),
    ),
    0,
    i32,
  );
  const locate = (at: Scalar[]): Scalar[] => at.with(2, passing.at(at).mul(ends.at(at)).sub(1));
  return { candidates: scatter([slots], [all], locate, (_, updates) => updates, [0, 1])[0], counts };
}

/**
 * `boxes` has the axes image, box and coordinate, and `scores` has image, class and box. The result has an `i64` row of image,
 * class and box for each box that is taken, the best of each class first.
 */
export function suppressNonMaxima(boxes: Tensor, scores: Tensor, options: Suppression): Tensor {
  const { builder } = boxes;
  if (scores.rank !== 3) builder.invalid(`the scores must have rank 3, but are ${scores}`);
  const [images, , total] = scores.shape;
  const table = conform(boxes, [images, total, 4]);
  if (scores.shape.includes(0)) return builder.full([0, 3], 0, i64);
  const type = interpolationType(boxes.type);
  const { overlap, score, count } = options;

  const { candidates, counts } = candidatesOf(scores, score);
  const { shape } = candidates;
  const width = shape[2];
  const keys = generate(builder, shape, (at) =>
    at[2]
      .convert(i32)
      .lt(counts.at(at.slice(0, 2)))
      .select(scores.at(at.with(2, candidates.at(at))), -Infinity),
  );
  const [, order] = sort([keys, candidates], 2, ([a], [b]) => a.gt(b).or(a.isNaN().and(b.eq(b))));
  const corners = range(4).map((which) =>
    generate(
      builder,
      shape,
      (at) => options.corners(range(4).map((column) => table.at([at[0], order.at(at), column]).convert(type)))[which],
    ),
  );

  // Each turn takes the best pending box of every image and class at once.
  const initial = generate(builder, shape, (at) =>
    at[2]
      .convert(i32)
      .lt(counts.at(at.slice(0, 2)))
      .convert(i32),
  );
  const bestOf = (states: Tensor): Tensor => {
    const ranks = generate(builder, shape, (at) =>
      states.at(at).eq(PENDING).select(at[2], at[2].like(width)).convert(i32),
    );
    return reduce([ranks], [builder.full([], width, i32)], [2], ([a], [b]) => [a.min(b)])[0];
  };
  const [states] = loop(
    builder,
    [initial, bestOf(initial), builder.full([], 0, i64)],
    ([, best, turn]) => {
      const [isPending] = reduce([best.map((rank) => rank.lt(width))], [false], [0, 1], ([a], [b]) => [a.or(b)]);
      return count
        ? map([isPending, turn, count], (goes, done, most) => goes.and(done.lt(most.convert(i64))))
        : isPending;
    },
    ([before, best, turn]) => {
      const after = generate(builder, shape, (at) => {
        const [state, chosen] = [before.at(at), best.at(at.slice(0, 2))];
        const [box, taken] = [at, at.with(2, chosen)].map((position) => corners.map((corner) => corner.at(position)));
        const survivor = intersectionOverUnion(box, taken).gt(overlap.at([]).convert(type)).select(DROPPED, state);
        return state.eq(PENDING).select(at[2].convert(i32).eq(chosen).select(TAKEN, survivor), state);
      });
      return [after, bestOf(after), turn.add(1)];
    },
  );

  const taken = states.map((state) => state.eq(TAKEN).convert(i32));
  const ends = scan(taken.reshape([dims.product(shape)]), 0, (a, b) => a.add(b)).reshape(shape);
  const rows = generate(builder, [...shape, 3], ([image, kind, rank, column]) =>
    column
      .eq(2)
      .select(order.at([image, kind, rank]), column.eq(0).select(image, kind).convert(i32))
      .convert(i64),
  );
  const locate = (at: Scalar[]): Scalar[] => [
    taken
      .at(at.slice(0, 3))
      .mul(ends.at(at.slice(0, 3)))
      .sub(1),
    at[3],
  ];
  const result = builder.full([readReduced(taken, (a, b) => a.add(b)), 3], 0, i64);
  return scatter([result], [rows], locate, (_, updates) => updates)[0];
}
