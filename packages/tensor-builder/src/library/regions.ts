// Pooling each of a list of rectangles in an image to one size.
import { dims, i32, index, type Dim } from '@weft/ir-core';
import { generate, map } from '../ops/elementwise.ts';
import { conform } from '../ops/layout.ts';
import { reduce } from '../ops/reduction.ts';
import { sliceAxis } from '../ops/slicing.ts';
import { readIntegers } from '../read-back.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { range, type Shape } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { requireIndexable } from './gathers.ts';
import { interpolationType } from './interpolation.ts';
import { adding, keepingGreatest } from './pooling.ts';

export interface Regions {
  /** A row for each region: its left, top, right and bottom. */
  readonly boxes: Tensor;
  /** The image of the batch that each is in. */
  readonly images: Tensor;
  /** What a box's coordinates are multiplied by. */
  readonly scale: number;
  /** The height and width of each result. */
  readonly sizes: Shape;
}

export interface RegionAlignment extends Regions {
  /** The samples along each axis of a bin. If not positive, as many as the bin is long. */
  readonly samples: number;
  /** Whether whole coordinates are the edges of elements. If not, they are the centres, and no region is shorter than 1. */
  readonly isAligned: boolean;
  /** `max` takes the greatest of the weighted corners of all samples. */
  readonly mode: 'avg' | 'max';
  /** Whether each bin has channels of its own. */
  readonly isPositionSensitive?: boolean;
}

/** The boxes and images of rows that start with the image's number. */
export function splitRegions(rows: Tensor): Pick<Regions, 'boxes' | 'images'> {
  const table = conform(rows, [rows.shape[0] ?? 0, 5]);
  return { boxes: sliceAxis(table, 1, 1, 4), images: sliceAxis(table, 1, 0, 1).reshape([table.shape[0]]).convert(i32) };
}

/** The number of regions, and a function that gives where one starts and ends along an axis of the image. */
function checked(
  x: Tensor,
  { boxes, images, scale, sizes }: Regions,
): [Dim, (region: Scalar, axis: number) => Scalar[]] {
  const { builder } = x;
  if (x.rank !== 4 || images.rank !== 1 || sizes.length !== 2)
    builder.invalid(
      `regions are pooled from a tensor of rank 4 to 2 sizes, with an image number each, but there are ${x}, ${sizes.length} sizes and ${images}`,
    );
  for (const size of sizes)
    builder.requireAtMost(1, size, (show) => `the pooled sizes ${show(sizes)} must be positive`);
  const table = conform(boxes, [images.shape[0], 4]);
  requireIndexable(x, [table.shape[0], x.shape[1]]);
  const type = interpolationType(x.type);
  return [
    table.shape[0],
    (region, axis) =>
      [1, 3].map((column) =>
        table
          .at([region, column - axis])
          .convert(type)
          .mul(scale),
      ),
  ];
}

/** The greatest of some counts, or 1, on the host. */
function readGreatest(counts: Tensor): Dim {
  return dims.max(readIntegers(reduce([counts], [1], range(counts.rank), ([a], [b]) => [a.max(b)])[0])[0], 1);
}

/** Each bin of each region is pooled from evenly spaced bilinear samples. */
export function alignRegions(x: Tensor, options: RegionAlignment): Tensor {
  const { builder } = x;
  const { images, sizes, samples, isAligned, mode, isPositionSensitive } = options;
  const [count, edgesOf] = checked(x, options);
  const type = interpolationType(x.type);
  const axes = sizes.map((size, axis) => {
    const binOf = (region: Scalar): [start: Scalar, length: Scalar] => {
      const [start, end] = edgesOf(region, axis).map((edge) => (isAligned ? edge.sub(0.5) : edge));
      return [start, (isAligned ? end.sub(start) : end.sub(start).max(1)).div(size)];
    };
    const counts = generate(builder, [count], ([region]) =>
      samples > 0 ? builder.scalar(samples, i32) : binOf(region)[1].ceil().max(0).convert(i32),
    );
    const most = samples > 0 ? samples : readGreatest(counts);
    // A sample that is more than an element outside the image is a zero, and is marked by the coordinate -1.
    const coordinates = generate(builder, [count, size, most], ([region, bin, sample]) => {
      const [start, length] = binOf(region);
      const within = sample
        .convert(type)
        .add(0.5)
        .mul(length)
        .div(counts.at([region]).convert(type));
      const at = start.add(bin.convert(type).mul(length)).add(within);
      return at
        .ge(-1)
        .and(at.le(x.shape[axis + 2]))
        .select(at.clamp(0, dims.sub(x.shape[axis + 2], 1)), -1);
    });
    return { counts, most, coordinates };
  });

  const bins = isPositionSensitive ? dims.product(sizes) : 1;
  builder.requireEqual(
    dims.mod(x.shape[1], bins),
    0,
    (show) => `the channels of ${show(x.shape)} can't be shared among ${show(bins)} bins`,
  );
  const shape = [count, dims.floorDiv(x.shape[1], bins), ...sizes];
  const combine = (a: Scalar, b: Scalar): Scalar => (mode === 'avg' ? a.add(b) : a.max(b));
  const neutral = mode === 'avg' ? 0 : -Infinity;
  const terms = generate(
    builder,
    [...shape, ...axes.map(({ most }) => most)],
    ([region, channel, row, column, ...sample]) => {
      const source = isPositionSensitive ? channel.mul(sizes[0]).add(row).mul(sizes[1]).add(column) : channel;
      const point = axes.map(({ coordinates }, axis) => coordinates.at([region, [row, column][axis], sample[axis]]));
      const [vertical, horizontal] = point.map((at) => [
        { at: at.convert(index), weight: at.floor().sub(at).add(1) },
        { at: at.convert(index).add(1), weight: at.sub(at.floor()) },
      ]);
      const corners = vertical.flatMap((a) =>
        horizontal.map((b) =>
          a.weight.mul(b.weight).mul(x.at([images.at([region]), source, a.at, b.at]).convert(type)),
        ),
      );
      const value = point[0].min(point[1]).lt(0).select(0, corners.reduce(combine));
      if (samples > 0) return value;
      const [isRow, isColumn] = axes.map(({ counts }, axis) => sample[axis].convert(i32).lt(counts.at([region])));
      return isRow.and(isColumn).select(value, neutral);
    },
  );
  const [pooled] = reduce([terms], [neutral], [4, 5], mode === 'avg' ? adding : ([a], [b]) => [a.max(b)]);
  const totals = axes[0].counts.mul(axes[1].counts).reshape([count, 1, 1, 1]);
  return map([pooled, totals], (value, total) =>
    total
      .eq(0)
      .select(0, mode === 'avg' ? value.div(total.convert(type)) : value)
      .convert(x.type),
  );
}

/** The maximum of each bin of whole elements, and its `i32` ordinal in the image. An empty bin gives 0 and -1. */
export function maxPoolRegions(x: Tensor, options: Regions): [Tensor, Tensor] {
  const { builder } = x;
  const { images, sizes } = options;
  const [count, edgesOf] = checked(x, options);
  const axes = sizes.map((size, axis) => {
    const [starts, ends] = [0, 1].map((side) =>
      generate(builder, [count, size], ([region, bin]) => {
        const [first, last] = edgesOf(region, axis).map((edge) => edge.round());
        const edge = bin.add(side).convert(first.type).mul(last.sub(first).add(1).max(1).div(size));
        return (side === 0 ? edge.floor() : edge.ceil())
          .add(first)
          .clamp(0, x.shape[axis + 2])
          .convert(i32);
      }),
    );
    return { starts, ends, longest: readGreatest(ends.sub(starts)) };
  });
  const shape = [count, x.shape[1], ...sizes, ...axes.map(({ longest }) => longest)];
  const taps = (read: (position: Scalar[], isInBin: Scalar) => Scalar): Tensor =>
    generate(builder, shape, ([region, channel, ...rest]) => {
      const place = axes.map(({ starts }, axis) => starts.at([region, rest[axis]]).add(rest[axis + 2].convert(i32)));
      const [isRow, isColumn] = axes.map(({ ends }, axis) => place[axis].lt(ends.at([region, rest[axis]])));
      return read([images.at([region]), channel, ...place], isRow.and(isColumn));
    });
  const values = taps((position) => x.at(position));
  const ordinals = taps(([, , row, column], isInBin) => isInBin.select(row.mul(x.shape[3]).add(column), -1));
  const [maxima, chosen] = reduce([values, ordinals], [0, -1], [4, 5], keepingGreatest);
  return [map([maxima, chosen], (value, ordinal) => ordinal.lt(0).select(0, value)), chosen];
}
