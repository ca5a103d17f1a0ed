// Steps that read and write at positions that tensors hold, and those whose sizes depend on the data.
import { tensorFromValues } from '@weft/module-format';
import { range } from '../../random.ts';
import { between } from '../distributions.ts';
import { hasAxes, isBool, type Shaped, type Value } from '../program.ts';
import { isStatic, leastOf, mayBeEmpty, productOf, volume, type Size } from '../sizes.ts';
import { anyAxis, flag, isPlain, limited, list, maybe, numbers, op, ops, option, scalar, spelled } from './builder.ts';
import { tamed, transpose, unknownSize, type Graph, type Step, type TypeTest } from './builder.ts';
import { reduce, small } from './reductions.ts';

function indexed(graph: Graph, hasType: TypeTest = isPlain): Value | undefined {
  return graph.choose((x) => hasType(x) && hasAxes(x) && !mayBeEmpty(x.shape));
}

/** Each is for the next of `sizes` in turn. Only an argument is ever out of range, since such a constant is an error. */
function indices(graph: Graph, shaped: Shaped, sizes: readonly Size[]): Value {
  const isWild = !graph.isPortable && graph.random.chance(0.3);
  let count = 0;
  const values = (): number => {
    const size = leastOf(sizes[count++ % sizes.length]);
    if (isWild && graph.random.chance(0.3)) return graph.random.pick([size, -size - 1, 2 ** 31 - 1, -(2 ** 31)]);
    return graph.random.between(graph.opset >= 11 ? -size : 0, size - 1);
  };
  return isWild ? graph.parameter(shaped, values) : graph.fresh(shaped, values);
}

const indexType = (graph: Graph) => graph.random.pick(['i32', 'i64', 'i64'] as const);

const gather: Step = (graph) => {
  const x = graph.choose((each) => isPlain(each) && hasAxes(each));
  if (!x) return undefined;
  const axis = anyAxis(graph, x);
  if (leastOf(x.shape[axis]) === 0) return undefined;
  const own = graph.sizes(graph.random.between(0, 2), graph.capacity / volume(x.shape.with(axis, 1)));
  const inputs = [x, indices(graph, { type: indexType(graph), shape: own }, [x.shape[axis]])];
  return op(
    graph,
    'Gather',
    inputs,
    { ...x, shape: x.shape.toSpliced(axis, 1, ...own) },
    { axis: spelled(graph, axis, x.shape.length) },
  );
};

/** No larger than `x`, but along `axis`. */
function elementsShape(graph: Graph, x: Shaped, axis: number, length: number): Size[] {
  const { random } = graph;
  return x.shape.map((size, at) =>
    at === axis ? length : random.chance(0.8) ? size : random.between(1, leastOf(size)),
  );
}

const gatherElements: Step = (graph) => {
  const x = graph.opset >= 11 ? indexed(graph) : undefined;
  if (!x) return undefined;
  const axis = anyAxis(graph, x);
  const shape = elementsShape(graph, x, axis, graph.staticSize(leastOf(x.shape[axis]) + 2));
  const inputs = [x, indices(graph, { type: indexType(graph), shape }, [x.shape[axis]])];
  return op(graph, 'GatherElements', inputs, { ...x, shape }, { axis: spelled(graph, axis, shape.length) });
};

const gatherSlices: Step = (graph) => {
  const x = graph.opset >= 11 ? indexed(graph) : undefined;
  if (!x) return undefined;
  const batch = maybe(graph, () => anyAxis(graph, x), 12);
  const [first, end] = [batch ?? 0, graph.random.between((batch ?? 0) + 1, x.shape.length)];
  const own = graph.sizes(graph.random.between(0, 2), graph.capacity / volume(x.shape.toSpliced(first, end - first)));
  const outer = [...x.shape.slice(0, first), ...own];
  const vectors = indices(graph, { type: 'i64', shape: [...outer, end - first] }, x.shape.slice(first, end));
  return op(graph, 'GatherND', [x, vectors], { ...x, shape: [...outer, ...x.shape.slice(end)] }, { batch_dims: batch });
};

/** How updates to one place combine. Without a rule they must go to different places. */
function ruleFor(graph: Graph, x: Shaped): string | undefined {
  if (isBool(x) || (graph.isPortable && x.type === 'f16')) return undefined;
  return option(graph, ['add', 'add', 'mul', 'max', 'min'].slice(0, graph.opset >= 18 ? 5 : 3), 16);
}

const scatterElements: Step = (graph) => {
  const { random } = graph;
  const x = indexed(graph);
  if (!x) return undefined;
  const [axis, reduction] = [anyAxis(graph, x), ruleFor(graph, x)];
  const shape = elementsShape(graph, x, axis, reduction ? random.between(1, leastOf(x.shape[axis]) + 1) : 1);
  const [data, updates] = [x, graph.operand({ ...x, shape })].map((each) => (reduction ? tamed(graph, each) : each));
  const inputs = [data, indices(graph, { type: indexType(graph), shape }, [x.shape[axis]]), updates];
  return op(graph, graph.opset < 11 ? 'Scatter' : 'ScatterElements', inputs, x, {
    axis: spelled(graph, axis, shape.length),
    reduction,
  });
};

const scatterSlices: Step = (graph) => {
  const { random } = graph;
  const x = graph.opset >= 11 ? indexed(graph) : undefined;
  if (!x) return undefined;
  const [sizes, reduction] = [x.shape.slice(0, anyAxis(graph, x) + 1), ruleFor(graph, x)];
  const rows = random.shuffle(range(leastOf(sizes[0]))).slice(0, random.between(1, 6));
  const distinct = rows.flatMap((row) => [
    row,
    ...sizes.slice(1).map((size) => random.between(-leastOf(size), leastOf(size) - 1)),
  ]);
  const shape = [rows.length, sizes.length];
  const vectors =
    reduction || rows.length === 1
      ? indices(graph, { type: 'i64', shape }, sizes)
      : graph.constant(tensorFromValues('i64', shape, distinct));
  const slices = graph.operand({ ...x, shape: [rows.length, ...x.shape.slice(sizes.length)] });
  const [data, updates] = [x, slices].map((each) => (reduction ? tamed(graph, each) : each));
  return op(graph, 'ScatterND', [data, vectors, updates], x, { reduction });
};

const cacheUpdate: Step = (graph) => {
  const { random } = graph;
  const x = graph.opset >= 24 ? indexed(graph) : undefined;
  if (!x || x.shape.length < 2) return undefined;
  const [axis, mode] = [random.between(1, x.shape.length - 1), option(graph, ['linear', 'circular'])];
  const room = leastOf(x.shape[axis]);
  const length = random.between(1, room);
  const starts = maybe(graph, () =>
    graph.fresh({ type: 'i64', shape: [x.shape[0]] }, between(0, mode === 'circular' ? 2 * room : room - length)),
  );
  const update = graph.operand({ ...x, shape: x.shape.with(axis, length) });
  return op(graph, 'TensorScatter', [x, update, starts], x, { axis: spelled(graph, axis, x.shape.length), mode });
};

const oneHot: Step = (graph) => {
  const { random } = graph;
  const [own, depth] = [graph.sizes(random.between(1, 2), 40), random.between(1, 9)];
  if (random.chance(0.5) || mayBeEmpty(own)) return undefined;
  const [axis, type] = [
    random.between(0, own.length),
    graph.isPortable ? random.pick(['f32', 'i64'] as const) : graph.anyType(isPlain),
  ];
  const positions = graph.fresh({ type: 'i64', shape: own }, between(graph.opset >= 11 ? -depth - 1 : 0, depth + 1));
  const inputs = [
    positions,
    random.chance(0.5) ? list(graph, [depth]) : graph.structural(scalar(graph, 'i64', depth)),
    tamed(graph, graph.fresh({ type, shape: [2] })),
  ];
  return op(
    graph,
    'OneHot',
    inputs,
    { type, shape: own.toSpliced(axis, 0, depth) },
    { axis: spelled(graph, axis, own.length + 1) },
  );
};

const reversal: Step = (graph) => {
  const x = graph.opset >= 10 ? indexed(graph) : undefined;
  if (!x || x.shape.length < 2) return undefined;
  const time = graph.random.between(0, 1);
  const lengths = graph.fresh({ type: 'i64', shape: [x.shape[1 - time]] }, between(1, leastOf(x.shape[time])));
  return op(graph, 'ReverseSequence', [x, lengths], x, { time_axis: time, batch_axis: 1 - time });
};

/** The sum along the axis of unknown size, on which later steps can build, or else the value itself. */
function perhapsSummed(graph: Graph, x: Value, axis: number): Value {
  const isSummed = ['f32', 'i64'].includes(x.type) && graph.opset >= 13 && graph.random.chance(0.5);
  return isSummed ? reduce(graph, 'ReduceSum', small(graph, x), [axis], true) : x;
}

const nonzero: Step = (graph) => {
  const x = graph.choose((each) => limited(graph, isPlain, 'i1 i32 i64 ui8')(each) && hasAxes(each));
  if (!x) return undefined;
  const count = unknownSize();
  const places = op(graph, 'NonZero', [x], { type: 'i64', shape: [x.shape.length, count] });
  if (graph.opset < 11 || mayBeEmpty(x.shape) || graph.random.chance(0.4)) return places;
  const vectors = graph.structural(transpose(graph, graph.structural(places), [1, 0]));
  return perhapsSummed(graph, op(graph, 'GatherND', [graph.operand(x), vectors], { ...x, shape: [count] }), 0);
};

const compress: Step = (graph) => {
  const x = indexed(graph);
  if (!x) return undefined;
  const axis = maybe(graph, () => anyAxis(graph, x));
  const whole = axis === undefined ? productOf(x.shape) : x.shape[axis];
  const length = graph.random.chance(0.7) ? whole : graph.random.between(1, leastOf(whole));
  const shape = axis === undefined ? [unknownSize()] : x.shape.with(axis, unknownSize());
  const inputs = [x, graph.operand({ type: 'i1', shape: [length] })];
  return perhapsSummed(
    graph,
    op(graph, 'Compress', inputs, { ...x, shape }, { axis: axis && spelled(graph, axis, shape.length) }),
    axis ?? 0,
  );
};

const unique: Step = (graph) => {
  const x = graph.opset >= 11 ? indexed(graph, numbers(graph, 'f64 i64 i8')) : undefined;
  if (!x || volume(x.shape) > 300) return undefined;
  const [axis, count] = [maybe(graph, () => anyAxis(graph, x)), unknownSize()];
  const whole = axis === undefined ? productOf(x.shape) : x.shape[axis];
  const lists = [count, isStatic([whole]) ? whole : unknownSize(), count].map((size): Shaped => ({
    type: 'i64',
    shape: [size],
  }));
  const values = { ...x, shape: axis === undefined ? [count] : x.shape.with(axis, count) };
  const attributes = { axis: axis && spelled(graph, axis, x.shape.length), sorted: flag(graph) };
  return ops(graph, 'Unique', [tamed(graph, x)], [values, ...lists.slice(0, graph.random.between(0, 3))], attributes);
};

// prettier-ignore
export const indexingSteps: readonly Step[] = [
  gather, gather, gatherElements, gatherSlices, scatterElements, scatterSlices, cacheUpdate, oneHot, reversal, nonzero, compress, unique,
];
