// Steps that join, repeat, pad and reorder tensors.
import { range } from '../../random.ts';
import { hasAxes, isFloat } from '../program.ts';
import { derived, divisorsOf, leastOf, productOf, sumOf, volume } from '../sizes.ts';
import {
  anyAxis,
  apply,
  aten,
  dimOf,
  hasElements,
  isReal,
  ofRank,
  on,
  reshaping,
  someAxes,
  type Step,
} from './builder.ts';
import { numberFor, promote } from './promotion.ts';

const join = on([ofRank(0, 4)], (graph, x) => {
  const { random } = graph;
  const isStack = x.shape.length === 0 || random.chance(0.3);
  const [axis, dim] = anyAxis(graph, x.shape.length + Number(isStack));
  const others = range(random.between(0, 2)).map(() =>
    graph.operand({
      type: random.chance(0.8) ? x.type : graph.anyType(isReal),
      shape: isStack || random.chance(0.4) ? x.shape : x.shape.with(axis, graph.sizes(1, 5)[0]),
    }),
  );
  const pieces = random.shuffle([x, ...others]);
  const type = pieces.map((piece) => piece.type).reduce(promote);
  if (isStack) return aten(graph, 'stack', [pieces, dim], { type, shape: x.shape.toSpliced(axis, 0, pieces.length) });
  const shape = x.shape.with(axis, sumOf(pieces.map((piece) => piece.shape[axis])));
  const ignored = random.chance(0.1) ? [graph.fresh({ type: x.type, shape: [0] })] : [];
  return aten(graph, 'cat', [[...ignored, ...pieces], dim], { type, shape });
});

const reorder = on([hasAxes], (graph, x) => {
  const { random } = graph;
  const named = someAxes(graph, x.shape.length).map((axis) => dimOf(graph, axis, x.shape.length));
  const shifts = named.map(() => (random.chance(0.2) ? random.pick(x.shape) : random.between(-9, 9)));
  if (random.chance(0.4)) return apply(graph, 'flip', x, named);
  return random.chance(0.8) ? apply(graph, 'roll', x, shifts, named) : apply(graph, 'roll', x, [shifts[0]], []);
});

const repeat = on([ofRank(1, 4)], (graph, x) => {
  const { random } = graph;
  if (volume(x.shape) > graph.capacity / 2) return undefined;
  const [[axis, dim], [count]] = [anyAxis(graph, x.shape.length), graph.sizes(1, 4)];
  const shape = x.shape.with(axis, productOf([x.shape[axis], count]));
  const counts = x.shape.map((_, at) => (at === axis ? count : 1));
  if (random.chance(0.4)) return reshaping(graph, 'repeat_interleave.self_int', x, [count, dim, null], shape);
  if (random.chance(0.3)) return reshaping(graph, 'tile', x, [counts.slice(axis)], shape);
  return random.chance(0.7)
    ? reshaping(graph, 'repeat', x, [counts], shape)
    : reshaping(graph, 'repeat', x, [[2, ...counts]], [2, ...shape]);
});

const pad = on([hasAxes], (graph, x) => {
  const { random } = graph;
  const rank = x.shape.length;
  const hasModes = isFloat(x) && hasElements(x) && ofRank(2, 5)(x);
  const mode = hasModes ? random.pick(['constant', 'reflect', 'replicate', 'circular']) : 'constant';
  const count =
    mode === 'constant' ? random.between(1, Math.min(rank, 3)) : Math.max(1, Math.min(3, rank - random.between(1, 2)));
  const pairs = range(count).map((at) => {
    const length = leastOf(x.shape[rank - 1 - at]);
    const most = Math.min(3, mode === 'reflect' ? length - 1 : mode === 'circular' ? length : 3);
    return [0, 1].map(() => random.between(length > 4 && mode !== 'circular' ? -1 : 0, most));
  });
  const shape = x.shape.map((size, axis) => sumOf([size, ...(pairs[rank - 1 - axis] ?? [])]));
  const amounts = pairs.flat();
  if (mode === 'constant') return reshaping(graph, 'constant_pad_nd', x, [amounts, numberFor(graph, x)], shape);
  if (mode === 'circular' || random.chance(0.3)) return reshaping(graph, 'pad', x, [amounts, mode, null], shape);
  return reshaping(graph, `${mode === 'reflect' ? 'reflection' : 'replication'}_pad${count}d`, x, [amounts], shape);
});

const triangle = on([ofRank(2)], (graph, x) =>
  apply(graph, graph.random.pick(['tril', 'triu']), x, graph.random.pick([0, 0, 1, -1, 4, -3, x.shape[0]])),
);

const embedDiagonal = on([ofRank(1, 3)], (graph, x) => {
  const offset = graph.random.between(-2, 2);
  const side = sumOf([x.shape[x.shape.length - 1], Math.abs(offset)]);
  const axes = graph.random.shuffle(range(x.shape.length + 1)).slice(0, 2);
  const shape = axes.toSorted().reduce((sizes, axis) => sizes.toSpliced(axis, 0, side), x.shape.slice(0, -1));
  return volume(shape) > 2 * graph.capacity ? undefined : reshaping(graph, 'diag_embed', x, [offset, ...axes], shape);
});

const shuffle = on([ofRank(3), hasElements], (graph, x) => {
  const [batch, [channels, ...image]] = [x.shape.slice(0, -3), x.shape.slice(-3)];
  if (typeof channels === 'number' && channels % 4 === 0)
    return reshaping(
      graph,
      'pixel_shuffle',
      x,
      [2],
      [...batch, channels / 4, ...image.map((size) => productOf([size, 2]))],
    );
  if (image.every((size) => leastOf(derived([size], (length) => 1 - (length % 2))) === 1)) {
    const halves = image.map((size) => derived([size], (length) => length / 2));
    return reshaping(graph, 'pixel_unshuffle', x, [2], [...batch, productOf([channels, 4]), ...halves]);
  }
  const [, second] = x.shape;
  return typeof second === 'number'
    ? apply(graph, 'channel_shuffle', x, graph.random.pick(divisorsOf(second)))
    : undefined;
});

export const rearrangementSteps: readonly Step[] = [
  join,
  join,
  reorder,
  repeat,
  pad,
  pad,
  triangle,
  embedDiagonal,
  shuffle,
];
