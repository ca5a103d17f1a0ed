// Steps that read and write at positions which tensors hold, and those whose sizes depend on data.
import type { ElementType } from '@weft/module-format';
import { range } from '../../random.ts';
import { between } from '../distributions.ts';
import { hasAxes, isBool, isFloat, isNumber, type Value } from '../program.ts';
import { leastOf, productOf, volume, type Size } from '../sizes.ts';
import { anyAxis, apply, aten, broadcastShape, hasElements, isReal, ofRank, on, reshaping } from './builder.ts';
import { unknownSize, type Graph, type Step } from './builder.ts';
import { maskFor } from './elementwise.ts';
import { numberFor } from './promotion.ts';

/** Positions along an axis of `size`. Those of a program that is not portable may lie beyond either end. */
function indices(graph: Graph, size: Size, shape: readonly Size[], wraps = false, type: ElementType = 'i64'): Value {
  const length = leastOf(size);
  // A constant that is out of range is an error.
  if (!graph.isPortable && graph.random.chance(0.3))
    return graph.parameter({ type, shape }, between(-length - 2, length + 2));
  return graph.fresh({ type, shape }, between(wraps ? -length : 0, length - 1));
}

/** Positions that differ along `axis`, since nothing says which of two writes to one place wins. */
function distinct(graph: Graph, shape: readonly Size[], axis: number): Value {
  const keys = graph.fresh({ type: 'i32', shape });
  return graph.structural(aten(graph, 'argsort.stable', [keys, true, axis, false], { type: 'i64', shape }));
}

const anyIndexType = ({ random }: Graph): ElementType => random.pick(['i64', 'i64', 'i32']);
const atMost = ({ random }: Graph, size: Size): Size => (random.chance(0.6) ? size : random.between(1, leastOf(size)));
const roomIn = (graph: Graph, others: readonly Size[]): number =>
  Math.max(2, Math.min(40, graph.capacity / volume(others)));

const gather = on([hasAxes, hasElements], (graph, x) => {
  const [axis, dim] = anyAxis(graph, x.shape.length);
  const [count] = graph.sizes(1, roomIn(graph, x.shape.toSpliced(axis, 1)));
  if (graph.random.chance(0.5)) {
    const picks = indices(graph, x.shape[axis], [count], false, anyIndexType(graph));
    return reshaping(graph, 'index_select', x, [dim, picks], x.shape.with(axis, count));
  }
  const shape = x.shape.map((size) => atMost(graph, size)).with(axis, count);
  if (graph.random.chance(0.2))
    return reshaping(graph, 'take', x, [indices(graph, productOf(x.shape), shape, true)], shape);
  return reshaping(graph, 'gather', x, [dim, indices(graph, x.shape[axis], shape), false], shape);
});

const embedding = on([ofRank(2, 2), hasElements], (graph, table) => {
  const shape = graph.sizes(graph.random.between(0, 2), roomIn(graph, [table.shape[1]]));
  const tokens = indices(graph, table.shape[0], shape, false, anyIndexType(graph));
  return reshaping(graph, 'embedding', table, [tokens, -1, false, false], [...shape, table.shape[1]]);
});

/** The indices of `x[...]`, and its shape. The indexed axes give way to the indices', which come first if they lay apart. */
function subscript(graph: Graph, x: Value): { list: (Value | null)[]; shape: Size[] } {
  const { random } = graph;
  const axes = random.shuffle(range(x.shape.length)).slice(0, random.between(1, 3)).sort();
  const others = x.shape.filter((_, axis) => !axes.includes(axis));
  const [common, type] = [graph.sizes(random.between(1, 2), roomIn(graph, others)), anyIndexType(graph)];
  const list = range(axes[axes.length - 1] + 1).map((axis) =>
    axes.includes(axis) ? indices(graph, x.shape[axis], graph.broadcastable(common), true, type) : null,
  );
  const picked = broadcastShape(list.flatMap((each) => (each ? [each.shape] : [])));
  return { list, shape: others.toSpliced(list.length - axes[0] === axes.length ? axes[0] : 0, 0, ...picked) };
}

const index = on([hasAxes, hasElements], (graph, x) => {
  const { list, shape } = subscript(graph, x);
  return reshaping(graph, 'index.Tensor', x, [list], shape);
});

const indexPut = on([hasAxes, hasElements], (graph, x) => {
  const { random } = graph;
  const [accumulates, [axis]] = [random.chance(0.5), anyAxis(graph, x.shape.length)];
  const put = (list: readonly (Value | null)[], shape: readonly Size[]): Value =>
    apply(graph, 'index_put', x, list, graph.operand({ type: x.type, shape }), accumulates);
  const skipped = range(axis).map(() => null);
  if (random.chance(0.25)) {
    const end = random.between(axis + 1, x.shape.length);
    return put(
      [...skipped, graph.operand({ type: 'i1', shape: x.shape.slice(axis, end) })],
      graph.broadcastable(x.shape.slice(end)),
    );
  }
  if (!accumulates && random.chance(0.6)) {
    const count = atMost(graph, x.shape[axis]);
    return put([...skipped, distinct(graph, [count], 0)], graph.broadcastable(x.shape.with(axis, count)));
  }
  const { list, shape } = subscript(graph, x);
  return put(list, accumulates ? graph.broadcastable(shape) : []);
});

const REDUCTIONS = ['prod', 'mean', 'amax', 'amin'];

const scatter = on([isReal, hasAxes, hasElements], (graph, x) => {
  const { random } = graph;
  const [axis, dim] = anyAxis(graph, x.shape.length);
  const shape = x.shape.map((size) => atMost(graph, size));
  if (random.chance(0.2))
    return apply(graph, 'scatter.value', x, dim, indices(graph, x.shape[axis], shape), numberFor(graph, x));
  const source = graph.operand({ type: x.type, shape: random.pick([shape, x.shape]) });
  if (random.chance(0.3)) return apply(graph, 'scatter.src', x, dim, distinct(graph, shape, axis), source);
  const places = indices(graph, x.shape[axis], shape);
  if (isBool(x) || random.chance(0.3)) return apply(graph, 'scatter_add', x, dim, places, source);
  return apply(
    graph,
    'scatter_reduce.two',
    x,
    dim,
    places,
    source,
    random.pick(['sum', ...REDUCTIONS]),
    random.chance(0.5),
  );
});

const writeSlices = on([isNumber, hasAxes, hasElements], (graph, x) => {
  const { random } = graph;
  const [axis, dim] = anyAxis(graph, x.shape.length);
  const count = atMost(graph, x.shape[axis]);
  if (random.chance(0.2))
    return apply(
      graph,
      'index_fill.int_Scalar',
      x,
      dim,
      indices(graph, x.shape[axis], [count], true),
      numberFor(graph, x),
    );
  const source = graph.operand({ type: x.type, shape: x.shape.with(axis, count) });
  if (random.chance(0.3)) return apply(graph, 'index_copy', x, dim, distinct(graph, [count], 0), source);
  const places = indices(graph, x.shape[axis], [count]);
  if (random.chance(0.6))
    return apply(graph, 'index_add', x, dim, places, source, random.pick([1, numberFor(graph, x)]));
  return apply(graph, 'index_reduce', x, dim, places, source, random.pick(REDUCTIONS), random.chance(0.5));
});

const selection = on([isReal, hasAxes], (graph, x) => {
  const { random } = graph;
  const count = unknownSize();
  if (random.chance(0.3)) return aten(graph, 'nonzero', [x], { type: 'i64', shape: [count, x.shape.length] });
  if (random.chance(0.2)) return apply(graph, 'masked_scatter', x, maskFor(graph, x), graph.operand(x));
  const rank = random.between(1, x.shape.length);
  const selected = random.chance(0.5)
    ? reshaping(graph, 'masked_select', x, [maskFor(graph, x)], [count])
    : reshaping(
        graph,
        'index.Tensor',
        x,
        [[graph.operand({ type: 'i1', shape: x.shape.slice(0, rank) })]],
        [count, ...x.shape.slice(rank)],
      );
  if (!isFloat(x) || random.chance(0.5)) return selected;
  return reshaping(
    graph,
    'sum.dim_IntList',
    apply(graph, 'tanh', selected),
    [[0], false, null],
    selected.shape.slice(1),
  );
});

export const indexingSteps: readonly Step[] = [
  gather,
  gather,
  embedding,
  index,
  index,
  indexPut,
  indexPut,
  scatter,
  scatter,
  writeSlices,
  selection,
];
