// The windows of an image as the columns of a matrix, and the image that is the sum of such windows.
import { dims } from '@weft/ir-core';
import { workingTypeOf } from '../element-types.ts';
import { generate } from '../ops/elementwise.ts';
import { pad } from '../ops/padding.ts';
import { scatter } from '../ops/scatter.ts';
import type { WindowAxis } from '../ops/windows.ts';
import type { Scalar } from '../scalar/scalar.ts';
import type { Shape } from '../shapes.ts';
import type { Tensor } from '../tensor.ts';
import { adding } from './pooling.ts';
import { countPlaces, slidingAxes, type Sliding } from './sliding.ts';

/** The place in the padded image, for a position that gives the tap along each axis and then the window. */
function placeOf(axes: readonly WindowAxis[], position: readonly Scalar[]): Scalar[] {
  return axes.map(({ stride, dilation }, at) => position[axes.length + at].mul(stride).add(position[at].mul(dilation)));
}

/** For each image of the batch, a row for each channel and tap, and a column for each window. */
export function imageToColumns(x: Tensor, sizes: Shape, sliding: Sliding): Tensor {
  const { builder } = x;
  if (x.rank !== sizes.length + 2) builder.invalid(`a window with ${sizes.length} axes can't slide over ${x}`);
  const [batch, channels] = x.shape;
  const axes = slidingAxes(x, sizes, sliding);
  const places = countPlaces(x, axes);
  const padded = pad(x, 0, { low: [0, 0, ...sliding.low], high: [0, 0, ...sliding.high] });
  const patches = generate(builder, [batch, channels, ...sizes, ...places], ([at, channel, ...position]) =>
    padded.at([at, channel, ...placeOf(axes, position)]),
  );
  return patches.reshape([batch, dims.product([channels, ...sizes]), dims.product(places)]);
}

/** The transpose of `imageToColumns`: where windows overlap, they are added up. */
export function columnsToImage(columns: Tensor, image: Shape, sizes: Shape, sliding: Sliding): Tensor {
  const { builder, type } = columns;
  if (columns.rank !== 3) builder.invalid(`the columns must have rank 3, but are ${columns}`);
  const [batch, rows, count] = columns.shape;
  const axes = slidingAxes(columns, sizes, sliding);
  const [places, taps] = [countPlaces(columns, axes, image), dims.product(sizes)];
  builder.requireEqual(
    dims.mod(rows, taps),
    0,
    (show) => `${show(rows)} rows can't be split into windows of ${show(sizes)}`,
  );
  builder.requireEqual(
    count,
    dims.product(places),
    (show) => `there are ${show(count)} columns for ${show(places)} windows`,
  );
  const channels = dims.floorDiv(rows, taps);
  const [sums] = scatter(
    [builder.full([batch, channels, ...image], 0, workingTypeOf(type))],
    [columns.convert(workingTypeOf(type)).reshape([batch, channels, ...sizes, ...places])],
    ([at, channel, ...position]) => [
      at,
      channel,
      ...placeOf(axes, position).map((place, axis) => place.sub(axes[axis].low)),
    ],
    adding,
    [0, 1],
  );
  return sums.convert(type);
}
