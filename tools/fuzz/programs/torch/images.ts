// Steps that convolve, pool and resample images of one to three axes.
import { range, type Random } from '../../random.ts';
import { isFloat, type Shaped } from '../program.ts';
import { derived, divisorsOf, leastOf, mayBeEmpty, productOf, volume, type Size } from '../sizes.ts';
import {
  atens,
  blendable,
  float,
  hasElements,
  isWideFloat,
  ofRank,
  on,
  optional,
  reshaping,
  withIndices,
  type Graph,
  type Step,
} from './builder.ts';

interface Window {
  readonly size: number;
  readonly stride: number;
  readonly padding: number;
  readonly dilation: number;
}

/** Only the batch may be empty. */
const isImage = (x: Shaped): boolean => isFloat(x) && ofRank(3, 5)(x) && !mayBeEmpty(x.shape.slice(1));
const spanOf = ({ size, dilation }: Window): number => (size - 1) * dilation + 1;
const listsOf = (windows: readonly Window[], ...keys: (keyof Window)[]): number[][] =>
  keys.map((key) => windows.map((window) => window[key]));

/** One that fits, with padding of at most half its size. */
function anyWindow({ random }: Graph, length: Size, dilates = true): Window {
  const size = random.pick([1, 2, 2, 3, 3, 3, 4, 5]);
  const [stride, padding] = [random.pick([1, 1, 2, 2, 3]), random.between(0, size >> 1)];
  const window = { size, stride, padding, dilation: dilates && random.chance(0.2) ? 2 : 1 };
  const fits = spanOf(window) <= leastOf(length) + 2 * padding;
  return fits ? window : { size: Math.min(size, leastOf(length)), stride, padding: 0, dilation: 1 };
}

/** In ceil mode, the last window must still start before the far padding. */
function windowCount(length: Size, window: Window, isCeil = false): Size {
  const { stride, padding } = window;
  return derived([length], (n) => {
    const count = (isCeil ? Math.ceil : Math.floor)((n + 2 * padding - spanOf(window)) / stride) + 1;
    return isCeil && (count - 1) * stride >= n + padding ? count - 1 : count;
  });
}

const convolution = on([isImage], (graph, x) => {
  const { random } = graph;
  const [batch, channels, ...image] = x.shape;
  if (typeof channels !== 'number') return undefined;
  const [groups, isTransposed] = [random.chance(0.6) ? 1 : random.pick(divisorsOf(channels)), random.chance(0.3)];
  const features =
    groups * Math.max(1, graph.staticSize(Math.min(17, (graph.capacity * channels) / volume(x.shape) / groups)));
  const windows = image.map((length) => anyWindow(graph, length));
  const [kernel, stride, padding, dilation] = listsOf(windows, 'size', 'stride', 'padding', 'dilation');
  const extra = stride.map((step) => (isTransposed ? random.between(0, step - 1) : 0));
  const sizes = windows.map((window, at) =>
    isTransposed
      ? derived([image[at]], (n) => (n - 1) * window.stride - 2 * window.padding + spanOf(window) + extra[at])
      : windowCount(image[at], window),
  );
  const shape = [batch, features, ...sizes];
  if (
    sizes.some((size) => leastOf(size) < 1) ||
    volume(shape) * volume([...kernel, channels / groups]) > 40 * graph.capacity
  )
    return undefined;
  const filters = isTransposed ? [channels, features / groups] : [features, channels / groups];
  // Some kernels multiply the weights by the padding, and some skip it.
  const values = graph.isPortable ? (source: Random) => source.between(-8, 8) / 4 : undefined;
  const weight = graph.weights({ type: x.type, shape: [...filters, ...kernel] }, values);
  const bias = optional(graph, () => graph.weights({ type: x.type, shape: [features] }));
  const name = `conv${image.length}d`;
  if (isTransposed || random.chance(0.5))
    return reshaping(
      graph,
      'convolution',
      x,
      [weight, bias, stride, padding, dilation, isTransposed, extra, groups],
      shape,
    );
  if (random.chance(0.7)) return reshaping(graph, name, x, [weight, bias, stride, padding, dilation, groups], shape);
  const args = [weight, bias, image.map(() => 1), 'same', dilation, groups];
  return reshaping(graph, `${name}.padding`, x, args, x.shape.with(1, features));
});

/** The leading sizes and those of the image, which may have no batch. */
function partsOf({ random }: Graph, { shape }: Shaped): [Size[], Size[]] {
  const leading = shape.length < 5 && hasElements({ type: 'f32', shape }) && random.chance(0.2) ? 1 : 2;
  return [shape.slice(0, leading), shape.slice(leading)];
}

const maxPool = on([isImage], (graph, x) => {
  const [[leading, image], isCeil] = [partsOf(graph, x), graph.random.chance(0.4)];
  // A dilated window could lie wholly in the padding, where PyTorch's index is not in the image.
  const windows = image.map((length) => anyWindow(graph, length, leastOf(length) > 2));
  const shape = [...leading, ...windows.map((window, at) => windowCount(image[at], window, isCeil))];
  const [name, args] = [
    `max_pool${image.length}d`,
    [...listsOf(windows, 'size', 'stride', 'padding', 'dilation'), isCeil],
  ];
  if (graph.random.chance(0.6)) return reshaping(graph, name, x, args, shape);
  return atens(graph, `${name}_with_indices`, [x, ...args], withIndices(x, shape));
});

const averagePool = on([isImage], (graph, x) => {
  const { random } = graph;
  const [[leading, image], isCeil] = [partsOf(graph, x), random.chance(0.4)];
  const windows = image.map((length) => anyWindow(graph, length, false));
  // PyTorch's kernel for volumes takes no narrow float, and no window that is larger than the image.
  const isTaken = image.length < 3 || (isWideFloat(x) && windows.every(({ size }, at) => size <= leastOf(image[at])));
  if (graph.isPortable && !isTaken) return undefined;
  const shape = [...leading, ...windows.map((window, at) => windowCount(image[at], window, isCeil))];
  const divisor = image.length === 1 ? [] : [random.pick([null, null, null, 3])];
  const args = [...listsOf(windows, 'size', 'stride', 'padding'), isCeil, random.chance(0.5), ...divisor];
  return reshaping(graph, `avg_pool${image.length}d`, x, args, shape);
});

const adaptivePool = on([isImage, hasElements], (graph, x) => {
  const { random } = graph;
  const [leading, image] = partsOf(graph, x);
  const sizes = image.map((length) => random.pick([1, 1, 2, 3, 5, length]));
  const shape = [...leading, ...sizes];
  if (volume(shape) > 2 * graph.capacity) return undefined;
  if (random.chance(0.4)) return atens(graph, `adaptive_max_pool${image.length}d`, [x, sizes], withIndices(x, shape));
  const prefix = image.length > 1 && random.chance(0.5) ? '_' : '';
  return reshaping(graph, `${prefix}adaptive_avg_pool${image.length}d`, x, [sizes], shape);
});

const upsample = on([isImage], (graph, x) => {
  const { random } = graph;
  const image = x.shape.slice(2);
  const rank = image.length;
  const smooth = [['upsample_linear1d'], ['upsample_bilinear2d', 'upsample_bicubic2d'], ['upsample_trilinear3d']][
    rank - 1
  ];
  const antialiased =
    rank === 2 && isWideFloat(x) && hasElements(x) ? ['_upsample_bilinear2d_aa', '_upsample_bicubic2d_aa'] : [];
  const name = random.pick([
    `upsample_nearest${rank}d`,
    `_upsample_nearest_exact${rank}d`,
    ...smooth,
    ...smooth,
    ...antialiased,
  ]);
  const corners = name.includes('nearest') ? [] : [random.chance(0.4)];
  const scales = optional(graph, () =>
    image.map((length) => random.pick([1, 2, 2, 1.5, 1.25, 3, leastOf(length) > 1 ? 0.5 : 2])),
  );
  const sizes = image.map((length, at) =>
    scales
      ? derived([length], (n) => Math.floor(n * scales[at]))
      : random.pick([length, random.between(1, 12), random.between(1, 5)]),
  );
  const shape = [...x.shape.slice(0, 2), ...sizes];
  if (volume(shape) > 2 * graph.capacity) return undefined;
  // PyTorch's antialiasing gives every row the first one's weights if the result has one column.
  if (graph.isPortable && name.endsWith('_aa') && leastOf(sizes[1]) === 1) return undefined;
  const source = corners.length > 0 ? blendable(graph, x) : x;
  if (!scales && random.chance(0.5))
    return reshaping(graph, name, source, [sizes, ...corners, ...image.map(() => null)], shape);
  return reshaping(
    graph,
    `${name}.vec`,
    source,
    [scales ? null : sizes, ...corners, scales?.map(float) ?? null],
    shape,
  );
});

const patches = on([isImage, ofRank(4, 4)], (graph, x) => {
  const [batch, channels, ...image] = x.shape;
  const windows = image.map((length) => anyWindow(graph, length));
  const lists = listsOf(windows, 'size', 'dilation', 'padding', 'stride');
  const counts = range(2).map((at) => windowCount(image[at], windows[at]));
  const shape = [batch, productOf([channels, ...lists[0]]), productOf(counts)];
  if (volume(shape) > 4 * graph.capacity) return undefined;
  const columns = reshaping(graph, 'im2col', x, lists, shape);
  return graph.random.chance(0.5) ? columns : reshaping(graph, 'col2im', columns, [image, ...lists], x.shape);
});

// prettier-ignore
export const imageSteps: readonly Step[] = [
  convolution, convolution, convolution, maxPool, averagePool, adaptivePool, upsample, upsample, patches,
];
