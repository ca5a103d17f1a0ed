// Steps that reduce, scan and sort.
import type { ElementType } from '@weft/module-format';
import { range } from '../../random.ts';
import { hasAxes, isBool, isFloat, isNumber, type Value } from '../program.ts';
import { areFewFactors, derived, leastOf, reducedShape, type Size } from '../sizes.ts';
import {
  anyAxis,
  apply,
  aten,
  atens,
  dimOf,
  dtype,
  finite,
  float,
  hasElements,
  isInexact,
  isReal,
  ofRank,
  on,
} from './builder.ts';
import { reshaping, someAxes, withIndices, type Given, type Graph, type Step } from './builder.ts';
import { inexact } from './promotion.ts';

/** `all` is what the op takes for all the dims. */
function anyDims(graph: Graph, x: Value, all?: Given): { dims: Given; keeps: boolean; shape: Size[] } {
  const [rank, keeps] = [x.shape.length, graph.random.chance(0.5)];
  if (all !== undefined && graph.random.chance(0.15))
    return { dims: all, keeps, shape: reducedShape(x, range(rank), keeps) };
  const axes = someAxes(graph, Math.max(rank, 1));
  return { dims: axes.map((axis) => dimOf(graph, axis, rank)), keeps, shape: reducedShape(x, axes, keeps) };
}

function oneDim(graph: Graph, x: Value): { axis: number; dim: number; keeps: boolean; shape: Size[] } {
  const [[axis, dim], keeps] = [anyAxis(graph, x.shape.length), graph.random.chance(0.5)];
  return { axis, dim, keeps, shape: reducedShape(x, [axis], keeps) };
}

/** The `dtype` argument of a sum or a product, and the type of the result. */
function totalType(graph: Graph, x: Value): [Given, ElementType] {
  if (!isReal(x) || graph.random.chance(0.7)) return [null, isInexact(x) ? x.type : 'i64'];
  const type = graph.anyType(isFloat(x) ? isFloat : isNumber);
  return [dtype(type), type];
}

const sum = on([], (graph, x) => {
  const { random } = graph;
  const [named, type] = totalType(graph, x);
  const name = isInexact({ type }) && random.chance(0.5) ? 'mean' : 'sum';
  if (random.chance(0.15)) return aten(graph, name, [x, named], { type, shape: [] });
  const { dims, keeps, shape } = anyDims(graph, x, random.pick([null, []]));
  const overload = isFloat(x) && random.chance(0.15) ? `nan${name}` : name === 'sum' ? 'sum.dim_IntList' : 'mean.dim';
  return aten(graph, overload, [x, dims, keeps, named], { type, shape });
});

const isShort = (x: Value, axis: number): boolean => !isInexact(x) || areFewFactors(x.shape, [axis]);

const product = on([isReal], (graph, x) => {
  const [{ axis, dim, keeps, shape }, [named, type]] = [oneDim(graph, x), totalType(graph, x)];
  return isShort({ ...x, type }, axis)
    ? aten(graph, 'prod.dim_int', [x, dim, keeps, named], { type, shape })
    : undefined;
});

const spread = on([isFloat], (graph, x) => {
  const { dims, keeps, shape } = anyDims(graph, x, null);
  const name = graph.random.pick(['var', 'std', 'var_mean', 'std_mean']);
  const results = name.split('_').map(() => ({ type: x.type, shape }));
  // PyTorch's running mean turns an infinity into NaN, unless that comes last.
  const source = name.endsWith('mean') ? finite(graph, x) : x;
  if (graph.random.chance(0.2))
    return atens(graph, `${name}.dim`, [source, dims, graph.random.chance(0.5), keeps], results);
  return atens(
    graph,
    `${name}.correction`,
    [source, dims, graph.random.pick([null, 0, 0, 0, 1, 2, 0.5]), keeps],
    results,
  );
});

const norm = on([isFloat], (graph, x) => {
  const order = graph.random.pick([2, 2, 1, 0, 3, 0.5, ...(hasElements(x) ? [Infinity, -Infinity, -1] : [])]);
  const { dims, keeps, shape } = anyDims(graph, x, null);
  return reshaping(graph, 'linalg_vector_norm', x, [float(order), dims, keeps, null], shape);
});

const logSumExp = on([isReal], (graph, x) => {
  const { dims, keeps, shape } = anyDims(graph, x);
  return aten(graph, 'logsumexp', [x, dims, keeps], inexact({ type: x.type, shape }));
});

const truth = on([isReal], (graph, x) => {
  const { dims, keeps, shape } = anyDims(graph, x, null);
  const [name, type] = [graph.random.pick(['any', 'all']), x.type === 'ui8' ? 'ui8' : 'i1'] as const;
  if (!keeps && dims && graph.random.chance(0.4))
    return aten(graph, 'count_nonzero.dim_IntList', [x, dims], { type: 'i64', shape });
  return graph.random.chance(0.2)
    ? aten(graph, name, [x], { type, shape: [] })
    : aten(graph, `${name}.dims`, [x, dims, keeps], { type, shape });
});

const extreme = on([isReal, hasElements], (graph, x) => {
  const name = graph.random.pick(['max', 'min']);
  if (graph.random.chance(0.15)) return reshaping(graph, name, x, [], []);
  const { dims, keeps, shape } = anyDims(graph, x, []);
  return reshaping(graph, `a${name}`, x, [dims, keeps], shape);
});

const position = on([isReal, hasElements], (graph, x) => {
  const { random } = graph;
  const [name, { dim, keeps, shape }] = [random.pick(['max', 'min']), oneDim(graph, x)];
  if (isBool(x) || random.chance(0.5)) return atens(graph, `${name}.dim`, [x, dim, keeps], withIndices(x, shape));
  if (random.chance(0.8)) return aten(graph, `arg${name}`, [x, dim, keeps], { type: 'i64', shape });
  return aten(graph, `arg${name}`, [x, null, keeps], { type: 'i64', shape: keeps ? x.shape.map(() => 1) : [] });
});

const scan = on([isReal], (graph, x) => {
  const [[axis, dim], [named, type]] = [anyAxis(graph, x.shape.length), totalType(graph, x)];
  const name = graph.random.pick(['cumsum', 'cumsum', 'cumsum', 'cumprod', 'cummax', 'cummin', 'logcumsumexp']);
  if (name === 'logcumsumexp') return isFloat(x) ? apply(graph, name, x, dim) : undefined;
  if (name.startsWith('cumm')) return atens(graph, name, [x, dim], withIndices(x, x.shape));
  if (name === 'cumprod' && !isShort({ ...x, type }, axis)) return undefined;
  return aten(graph, name, [x, dim, named], { type, shape: x.shape });
});

/** Only a stable sort says which of two equal elements comes first, so a portable program takes no others' indices. */
function settled(graph: Graph, [values, indices]: readonly Value[]): Value[] {
  if (!graph.isPortable) return [values, indices];
  // Nor may shrinking make a result of them.
  graph.structural(indices);
  return [values];
}

const sort = on([isReal], (graph, x) => {
  const { random } = graph;
  const [[, dim], isDescending] = [anyAxis(graph, x.shape.length), random.chance(0.5)];
  if (random.chance(0.3)) return settled(graph, atens(graph, 'sort', [x, dim, isDescending], withIndices(x, x.shape)));
  if (random.chance(0.3)) return aten(graph, 'argsort.stable', [x, true, dim, isDescending], { ...x, type: 'i64' });
  return atens(graph, 'sort.stable', [x, true, dim, isDescending], withIndices(x, x.shape));
});

const ranked = on([isNumber, hasAxes, hasElements], (graph, x) => {
  const { random } = graph;
  const { axis, dim, keeps, shape } = oneDim(graph, x);
  const k = random.between(1, leastOf(x.shape[axis]));
  const forms: [string, Given[], Size[]][] = [
    ['topk', [k, dim, random.chance(0.6), true], x.shape.with(axis, k)],
    ['topk', [x.shape[axis], dim, random.chance(0.6), true], [...x.shape]],
    ['kthvalue', [k, dim, keeps], shape],
    [random.pick(['median.dim', 'nanmedian.dim']), [dim, keeps], shape],
  ];
  const [name, args, sizes] = random.pick(forms);
  return settled(graph, atens(graph, name, [x, ...args], withIndices(x, sizes)));
});

const difference = on([isReal, ofRank(1), hasElements], (graph, x) => {
  const [[axis, dim], order] = [anyAxis(graph, x.shape.length), graph.random.between(1, 2)];
  const size = derived([x.shape[axis]], (length) => Math.max(length - order, 0));
  return reshaping(graph, 'diff', x, [order, dim, null, null], x.shape.with(axis, size));
});

// prettier-ignore
export const reductionSteps: readonly Step[] = [
  sum, sum, sum, product, spread, norm, logSumExp, truth, extreme, position, scan, sort, ranked, difference,
];
