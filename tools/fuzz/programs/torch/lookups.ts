// Steps that look elements up by their values or by coordinates, and count them.
import { tensorFromValues } from '@weft/module-format';
import { between, uniform, type Distribution } from '../distributions.ts';
import { hasAxes, isFloat, isNumber, type Shaped, type Value } from '../program.ts';
import { leastOf, productOf, volume } from '../sizes.ts';
import {
  anyAxis,
  aten,
  atens,
  blendable,
  finite,
  hasElements,
  isWideFloat,
  ofRank,
  on,
  optional,
  reshaping,
} from './builder.ts';
import { unknownSize, withIndices, type Graph, type Step } from './builder.ts';

const indicesLike = ({ shape }: Pick<Shaped, 'shape'>): Shaped => ({ type: 'i64', shape });

function sortedRows(graph: Graph, shaped: Shaped): Value {
  const unsorted = graph.fresh(shaped, between(shaped.type === 'ui8' ? 0 : -3, 5));
  return graph.structural(atens(graph, 'sort', [unsorted, -1, false], withIndices(shaped, shaped.shape))[0]);
}

const search = on([isNumber], (graph, x) => {
  const [isNarrow, isRight, isBatched] = [0, 1, 2].map(() => graph.random.chance(0.5));
  const sorted = sortedRows(graph, {
    type: x.type,
    shape: [...(isBatched ? x.shape.slice(0, -1) : []), ...graph.sizes(1, 17)],
  });
  const result = { type: isNarrow ? 'i32' : 'i64', shape: x.shape } as const;
  if (!isBatched) return aten(graph, 'bucketize.Tensor', [x, sorted, isNarrow, isRight], result);
  return aten(graph, 'searchsorted.Tensor', [sorted, x, isNarrow, isRight, null, null], result);
});

/** PyTorch orders NaNs here in no stated way. */
const distinct = on([isNumber, hasAxes, hasElements], (graph, x) => {
  const [source, shape] = [finite(graph, x), [unknownSize()]];
  const results = [{ type: x.type, shape }, indicesLike(x), indicesLike({ shape })];
  if (graph.random.chance(0.3)) return atens(graph, '_unique2', [source, true, true, true], results);
  if (graph.random.chance(0.3)) return atens(graph, 'unique_consecutive', [source, true, true, null], results);
  const [axis, dim] = anyAxis(graph, x.shape.length);
  const reduced = { type: x.type, shape: x.shape.toSpliced(axis, 1) };
  if (!isWideFloat(x)) return atens(graph, 'mode', [source, dim, false], withIndices(x, reduced.shape))[0];
  const rounding = graph.random.pick(['linear', 'lower', 'higher', 'midpoint', 'nearest']);
  return aten(graph, 'quantile.scalar', [source, graph.random.pick([0.25, 0.5, 0.875]), dim, false, rounding], reduced);
});

const repeatByCounts = on([hasAxes, hasElements], (graph, x) => {
  const [axis, dim] = anyAxis(graph, x.shape.length);
  const counts = graph.fresh(indicesLike({ shape: [x.shape[axis]] }), between(0, 2));
  return reshaping(graph, 'repeat_interleave.self_Tensor', x, [counts, dim, null], x.shape.with(axis, unknownSize()));
});

const oneHot: Step = (graph) => {
  const [classes, ...shape] = graph.sizes(graph.random.between(1, 3));
  if (leastOf(classes) === 0) return undefined;
  const labels = graph.fresh(indicesLike({ shape }), between(0, leastOf(classes) - 1));
  return reshaping(graph, 'one_hot', labels, [classes], [...shape, classes]);
};

const gridSample = on([isWideFloat, ofRank(4, 5), hasElements], (graph, x) => {
  const { random } = graph;
  const [batch, channels, ...image] = x.shape;
  const sizes = graph.sizes(image.length, 24);
  if (volume([batch, channels, ...sizes]) > 2 * graph.capacity || leastOf(productOf(sizes)) === 0) return undefined;
  // Eighths fall on ties, and give exact weights. PyTorch's cubic weights otherwise lose more digits than Weft's.
  const places: Distribution =
    graph.isPortable || random.chance(0.5) ? (source) => source.between(-12, 12) / 8 : uniform(-1.5, 1.5);
  const grid = graph.fresh({ type: x.type, shape: [batch, ...sizes, image.length] }, places);
  const [mode, padding] = [random.between(0, 4 - image.length), random.between(0, 2)];
  const args = [grid, mode, padding, random.chance(0.5)];
  return reshaping(graph, `grid_sampler_${image.length}d`, blendable(graph, x), args, [batch, channels, ...sizes]);
});

const bags = on([isFloat, ofRank(2, 2), hasElements], (graph, table) => {
  const { random } = graph;
  const [count, mode] = [random.between(1, 12), random.between(0, 2)];
  const tokens = graph.fresh(indicesLike({ shape: [count] }), between(0, leastOf(table.shape[0]) - 1));
  const starts = [0, ...[0, 1].map(() => random.between(0, count)).sort((a, b) => a - b)];
  const offsets = graph.constant(tensorFromValues('i64', [3], starts));
  const weights = mode === 0 ? optional(graph, () => graph.fresh({ type: table.type, shape: [count] })) : null;
  const args = [finite(graph, table), tokens, offsets, false, mode, false, weights, false, random.pick([-1, 0])];
  const unused = indicesLike({ shape: [unknownSize()] });
  return atens(graph, '_embedding_bag', args, [
    { type: table.type, shape: [3, table.shape[1]] },
    unused,
    unused,
    unused,
  ])[0];
});

export const lookupSteps: readonly Step[] = [search, distinct, repeatByCounts, oneHot, gridSample, bags];
