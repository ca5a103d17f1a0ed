// Steps that read and write at positions that the data gives, some of them far out of bounds.
import { integerRange } from '@weft/module-format';
import { range } from '../../random.ts';
import { between, integerDistribution } from '../distributions.ts';
import { hasAxes, isBool, isComplex, type Shaped, type Value } from '../program.ts';
import { leastOf, mayBeEmpty, volume, type Size } from '../sizes.ts';
import { array, combiner, op, operand, ops, scalarRegion, splat, type Graph, type Step } from './builder.ts';
import { isArithmetic } from './elementwise.ts';

const isIndexable = (x: Shaped): boolean => hasAxes(x) && !mayBeEmpty(x.shape);

/** Makes tensors of indices, of one type, into axes of up to `length` elements. */
function indexMaker(graph: Graph): (shape: readonly Size[], length: number) => Value {
  const type = graph.random.pick(['i32', 'i32', 'i32', 'i64', 'i64', 'i8', 'ui8', 'ui32', 'ui64'] as const);
  const wild = graph.random.chance(0.3) ? integerDistribution(type, 0.5) : undefined;
  return (shape, length) => {
    const indices = graph.fresh({ type, shape }, wild ?? between(type.startsWith('u') ? 0 : -1, Math.min(length, 127)));
    if (graph.random.chance(0.7)) return indices;
    // The compiler reasons about the range of an index that is computed, and so must know that its arithmetic wraps.
    const [, greatest] = integerRange(type) ?? [];
    const other = splat(graph, indices, graph.random.pick([1, 2, 3, Math.min(length, 127), greatest ?? 0]));
    return op(graph, graph.random.pick(['add', 'subtract', 'multiply', 'remainder', 'minimum', 'and']), [
      indices,
      other,
    ]);
  };
}

function partSizes({ random }: Graph, shape: readonly number[]): number[] {
  return shape.map((size) => random.pick([size, size, 1, random.between(1, size)]));
}

function starts(graph: Graph, x: Value): Value[] {
  const indices = indexMaker(graph);
  return x.shape.map((size) => indices([], volume([size])));
}

const dynamicSlice: Step = (graph) => {
  const x = graph.choose(isIndexable);
  if (!x) return undefined;
  const shape = partSizes(graph, x.shape.map(leastOf));
  return op(graph, 'dynamic_slice', [x, ...starts(graph, x)], { ...x, shape }, array('slice_sizes', shape));
};

const dynamicUpdate: Step = (graph) => {
  const x = graph.choose(isIndexable);
  if (!x) return undefined;
  const shape = x.shape.map((size) => (graph.random.chance(0.25) ? size : partSizes(graph, [leastOf(size)])[0]));
  return op(graph, 'dynamic_update_slice', [x, operand(graph, { ...x, shape }), ...starts(graph, x)]);
};

/** What gather and scatter share: windows of `x`, one for each vector of indices, laid out in a tensor of `shape`. */
function windowsOf(graph: Graph, x: Value) {
  const { random } = graph;
  const axes = random.shuffle(range(x.shape.length));
  const batching = axes.length > 1 && random.chance(0.25) ? axes.splice(0, 1) : [];
  const indexed = axes.slice(0, random.pick([1, 1, 2]));
  const sizes = x.shape.map((size, axis) => {
    if (typeof size !== 'number' || batching.includes(axis)) return 1;
    return indexed.includes(axis) ? random.pick([1, 1, 1, random.between(1, size)]) : partSizes(graph, [size])[0];
  });
  const collapsed = range(sizes.length).filter(
    (axis) => axes.includes(axis) && sizes[axis] === 1 && random.chance(0.8),
  );
  const windowSizes = sizes.filter((_, axis) => axes.includes(axis) && !collapsed.includes(axis));

  const paired = batching.map((axis) => x.shape[axis]);
  const listShape = [
    ...paired,
    ...graph.sizes(random.pick([0, 1, 1, 2]), graph.capacity / volume([...sizes, ...paired])),
  ];
  const vectorAxis = random.chance(0.7) ? listShape.length : random.between(paired.length, listShape.length);
  const isImplicit = indexed.length === 1 && vectorAxis === listShape.length && random.chance(0.3);
  const indicesShape = isImplicit ? listShape : listShape.toSpliced(vectorAxis, 0, indexed.length);
  const indices = indexMaker(graph)(indicesShape, Math.min(...indexed.map((axis) => volume([x.shape[axis]]))));

  const places = range(listShape.length + windowSizes.length);
  const chosen = (random.chance(0.6) ? places : random.shuffle(places)).slice(listShape.length);
  const windowAxes = places.filter((axis) => chosen.includes(axis));
  const listAxes = places.filter((axis) => !chosen.includes(axis));
  const shape = places.map((axis) => windowSizes[windowAxes.indexOf(axis)] ?? listShape[listAxes.indexOf(axis)]);
  /** The dimension numbers, under the names that the op gives them. */
  const numbers = (...names: string[]): string => {
    const lists = [windowAxes, collapsed, batching, range(batching.length), indexed];
    const entries = lists.flatMap((list, at) => (list.length > 0 ? `${names[at]} = [${list}], ` : []));
    return `${entries.join('')}index_vector_dim = ${vectorAxis}`;
  };
  return { indices, sizes, shape, numbers };
}

const gather: Step = (graph) => {
  const x = graph.choose(isIndexable);
  if (!x) return undefined;
  const { indices, sizes, shape, numbers } = windowsOf(graph, x);
  const names = 'offset_dims collapsed_slice_dims operand_batching_dims start_indices_batching_dims start_index_map';
  const properties = `dimension_numbers = #stablehlo.gather<${numbers(...names.split(' '))}>, ${array('slice_sizes', sizes)}`;
  return op(graph, 'gather', [x, indices], { ...x, shape }, properties);
};

const scatter: Step = (graph) => {
  const x = graph.choose(isIndexable);
  if (!x) return undefined;
  const { indices, shape, numbers } = windowsOf(graph, x);
  const combiners = !isArithmetic(x) ? [] : isBool(x) ? ['or'] : isComplex(x) ? ['add'] : ['add', 'add', 'maximum'];
  // Which of two colliding updates stays is Weft's choice, and the same on every target.
  const name = graph.random.pick(graph.isPortable ? combiners : [...combiners, 'replace', 'replace']);
  if (!name) return undefined;
  const body =
    name === 'replace' ? scalarRegion(graph, [x.type, x.type], ([, update]) => [update]) : combiner(graph, name, x);
  const names = `update_window_dims inserted_window_dims input_batching_dims scatter_indices_batching_dims
    scatter_dims_to_operand_dims`.split(/\s+/);
  const properties = `scatter_dimension_numbers = #stablehlo.scatter<${numbers(...names)}>`;
  return ops(graph, 'scatter', [x, indices, operand(graph, { ...x, shape })], [x], properties, [body]);
};

export const indexingSteps: readonly Step[] = [dynamicSlice, dynamicUpdate, gather, scatter];
