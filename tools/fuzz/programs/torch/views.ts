// Steps that PyTorch runs without moving an element, and the scatters that undo them.
import { range } from '../../random.ts';
import { hasAxes, isComplex, type Value } from '../program.ts';
import { derived, isStatic, leastOf, mayBeEmpty, productOf, regrouped, volume, type Size } from '../sizes.ts';
import { anyAxis, apply, aten, atens, dimOf, formula, hasElements, isWideFloat, NO_END } from './builder.ts';
import { ofRank, on, optional, reshaping, someAxes, type Given, type Graph, type Step } from './builder.ts';
import { realTypeOf } from './promotion.ts';

function reshape(graph: Graph, x: Value, shape: readonly Size[]): Value {
  const { random } = graph;
  const inferred = mayBeEmpty(shape) || random.chance(0.4) ? -1 : random.between(0, Math.max(shape.length - 1, 0));
  const sizes = shape.map((size, axis) => (axis === inferred ? -1 : size));
  return reshaping(graph, random.pick(['view', 'view', 'reshape', '_unsafe_view']), x, [sizes], shape);
}

const flatten = on([hasAxes], (graph, x) => {
  const { shape } = x;
  const [first, last] = [0, 1].map(() => anyAxis(graph, shape.length)[0]).sort();
  const merged = shape.slice(first, last + 1);
  const named = [first, last].map((axis) => dimOf(graph, axis, shape.length));
  const flat = reshaping(
    graph,
    'flatten.using_ints',
    x,
    named,
    shape.toSpliced(first, merged.length, productOf(merged)),
  );
  if (graph.random.chance(0.6)) return flat;
  const sizes = graph.random.shuffle(merged);
  return reshaping(graph, 'unflatten.int', flat, [first, sizes], shape.toSpliced(first, merged.length, ...sizes));
});

const permute = on([], (graph, x) => {
  const rank = x.shape.length;
  const [[a, first], [b, second]] = [anyAxis(graph, rank), anyAxis(graph, rank)];
  const shuffled = graph.random.shuffle(range(rank));
  const forms: [name: string, args: Given[], order: number[]][] = [
    ['permute', [shuffled.map((axis) => dimOf(graph, axis, rank))], shuffled],
    ['transpose.int', [first, second], range(rank).map((axis) => (axis === a ? b : axis === b ? a : axis))],
    ['movedim.int', [first, second], range(rank).toSpliced(a, 1).toSpliced(b, 0, a).slice(0, rank)],
    [rank > 2 ? 'numpy_T' : 't', [], range(rank).reverse()],
  ];
  const [name, args, order] = graph.random.pick(forms);
  return reshaping(
    graph,
    name,
    x,
    args,
    order.map((axis) => x.shape[axis]),
  );
});

const unsqueeze = on([ofRank(0, 4)], (graph, x) => {
  const [axis, dim] = anyAxis(graph, x.shape.length + 1);
  return reshaping(graph, 'unsqueeze', x, [dim], x.shape.toSpliced(axis, 0, 1));
});

/** An export holds that no dynamic size is 1, so none that is gets named. */
const squeeze = on([], (graph, x) => {
  const isSettled = (size: Size): boolean => typeof size === 'number' || !size.byCall.includes(1);
  const axes = someAxes(graph, x.shape.length).filter((axis) => isSettled(x.shape[axis]));
  const named = axes.map((axis) => dimOf(graph, axis, x.shape.length));
  const shape = x.shape.filter((size, axis) => size !== 1 || !axes.includes(axis));
  if (axes.length === x.shape.length) return reshaping(graph, 'squeeze', x, [], shape);
  return reshaping(
    graph,
    axes.length === 1 ? 'squeeze.dim' : 'squeeze.dims',
    x,
    axes.length === 1 ? named : [named],
    shape,
  );
});

const expand = on([ofRank(0, 4)], (graph, x) => {
  const { random } = graph;
  let shape = random.chance(0.6) ? [1, ...x.shape] : x.shape;
  for (const axis of range(shape.length))
    if (shape[axis] === 1) shape = shape.with(axis, graph.sizes(1, Math.min(17, graph.capacity / volume(shape)))[0]);
  const sizes = shape.map((size, axis) => (size === x.shape.at(axis - shape.length) && random.chance(0.5) ? -1 : size));
  return random.chance(0.8)
    ? reshaping(graph, 'expand', x, [sizes, false], shape)
    : reshaping(graph, 'broadcast_to', x, [shape], shape);
});

/** A bound of a slice, and its value for an axis of some length. */
function anyBound({ random }: Graph, size: Size, absent: number): [Given, (length: number) => number] {
  const [fixed, small] = [random.between(-leastOf(size) - 2, leastOf(size) + 2), random.between(1, 3)];
  const near = absent === 0 ? small : -small;
  return random.pick<[Given, (length: number) => number]>([
    [null, () => absent],
    [absent === 0 ? random.pick([0, { int: `${-(2n ** 63n)}` }]) : NO_END, () => absent],
    [near, () => near],
    [near, () => near],
    [fixed, () => fixed],
    [formula('int', 'sub.int', size, small), (length) => length - small],
    [formula('int', 'floordiv.int', size, small), (length) => Math.floor(length / small)],
  ]);
}

/** The view, or a scatter into it. */
function viewOrScatter(graph: Graph, name: string, x: Value, args: readonly Given[], shape: readonly Size[]): Value {
  if (graph.random.chance(0.7)) return reshaping(graph, name, x, args, shape);
  return apply(graph, `${name.split('.')[0]}_scatter`, x, graph.operand({ type: x.type, shape }), ...args);
}

const slice = on([hasAxes], (graph, x) => {
  const [axis, dim] = anyAxis(graph, x.shape.length);
  const [[start, startIn], [end, endIn]] = [0, Infinity].map((absent) => anyBound(graph, x.shape[axis], absent));
  const step = graph.random.pick([1, 1, 1, 2, 3]);
  const size = derived([x.shape[axis]], (n) => Math.ceil(range(n).slice(startIn(n), endIn(n)).length / step));
  if (leastOf(size) === 0 && graph.random.chance(0.8)) return undefined;
  return viewOrScatter(graph, 'slice.Tensor', x, [dim, start, end, step], x.shape.with(axis, size));
});

const select = on([hasAxes], (graph, x) => {
  const { random } = graph;
  const [axis, dim] = anyAxis(graph, x.shape.length);
  const length = leastOf(x.shape[axis]);
  if (length === 0) return undefined;
  const position = random.between(-length, length - 1);
  if (random.chance(0.75)) return viewOrScatter(graph, 'select.int', x, [dim, position], x.shape.toSpliced(axis, 1));
  const count = random.between(1, position < 0 ? -position : length - position);
  return reshaping(graph, 'narrow', x, [dim, position, count], x.shape.with(axis, count));
});

const unfold = on([ofRank(1, 4)], (graph, x) => {
  const [axis, dim] = anyAxis(graph, x.shape.length);
  const [size, step] = [Math.min(graph.random.between(1, 4), leastOf(x.shape[axis])), graph.random.between(1, 3)];
  const count = derived([x.shape[axis]], (length) => Math.floor((length - size) / step) + 1);
  return reshaping(graph, 'unfold', x, [dim, size, step], [...x.shape.with(axis, count), size]);
});

const diagonal = on([ofRank(2)], (graph, x) => {
  const [axes, offset] = [
    graph.random.shuffle(range(x.shape.length)).slice(0, 2),
    graph.random.pick([0, 0, 1, -1, 3, -2]),
  ];
  const length = derived([x.shape[axes[0]], x.shape[axes[1]]], (rows, columns) =>
    Math.max(0, Math.min(rows + Math.min(offset, 0), columns - Math.max(offset, 0))),
  );
  const args = [offset, ...axes.map((axis) => dimOf(graph, axis, x.shape.length))];
  return viewOrScatter(graph, 'diagonal', x, args, [...x.shape.filter((_, axis) => !axes.includes(axis)), length]);
});

/** Of a contiguous copy, or of a transposed view of one, since the strides of other results are PyTorch's to choose. */
const strided = on([hasElements], (graph, x) => {
  const { random } = graph;
  const shape = range(random.between(1, 3)).map(() => random.between(1, 4));
  const steps = shape.map(() => random.between(0, 5));
  const room = leastOf(productOf(x.shape)) - shape.reduce((last, size, axis) => last + (size - 1) * steps[axis], 1);
  if (room < 0) return undefined;
  const copy = graph.structural(apply(graph, 'clone', x, 0));
  const base = random.chance(0.3)
    ? graph.structural(reshaping(graph, 'numpy_T', copy, [], x.shape.toReversed()))
    : copy;
  return reshaping(graph, 'as_strided', base, [shape, steps, optional(graph, () => random.between(0, room))], shape);
});

const split = on([hasAxes], (graph, x) => {
  const { random } = graph;
  const [axis, dim] = anyAxis(graph, x.shape.length);
  const [whole, count] = [x.shape[axis], random.between(1, 3)];
  const pieces = (name: string, how: Given, sizes: readonly Size[]): Value[] =>
    atens(
      graph,
      name,
      [x, how, dim],
      sizes.map((size) => ({ type: x.type, shape: x.shape.with(axis, size) })),
    );
  if (random.chance(0.2))
    return pieces(
      'tensor_split.sections',
      count,
      range(count).map((at) => derived([whole], (n) => Math.floor((n + count - 1 - at) / count))),
    );
  if (typeof whole !== 'number' || whole === 0 || random.chance(0.3)) {
    const first = random.between(0, leastOf(whole));
    const rest = derived([whole], (length) => length - first);
    return pieces('split_with_sizes', [first, formula('int', 'sub.int', whole, first)], [first, rest]);
  }
  if (whole <= 3 && random.chance(0.5))
    return atens(
      graph,
      'unbind.int',
      [x, dim],
      range(whole).map(() => ({ ...x, shape: x.shape.toSpliced(axis, 1) })),
    );
  const size = Math.ceil(whole / count);
  const sizes = range(Math.ceil(whole / size)).map((at) => Math.min(size, whole - at * size));
  return random.chance(0.5) ? pieces('chunk', count, sizes) : pieces('split.Tensor', size, sizes);
});

const pairs = on([(x) => isComplex(x) || (isWideFloat(x) && isStatic(x.shape) && x.shape.at(-1) === 2)], (graph, x) =>
  isComplex(x)
    ? aten(graph, 'view_as_real', [x], { type: realTypeOf(x), shape: [...x.shape, 2] })
    : aten(graph, 'view_as_complex', [x], {
        type: x.type === 'f32' ? 'complex<f32>' : 'complex<f64>',
        shape: x.shape.slice(0, -1),
      }),
);

const regroup = on([], (graph, x) => reshape(graph, x, regrouped(graph.random, x.shape)));

// prettier-ignore
export const viewSteps: readonly Step[] = [
  regroup, regroup, flatten, permute, permute, unsqueeze, squeeze, expand, slice, slice, select, unfold, diagonal, strided, split, pairs,
];
