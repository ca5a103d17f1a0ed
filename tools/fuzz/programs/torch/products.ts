// Steps that multiply matrices and vectors.
import { range } from '../../random.ts';
import { hasAxes, isBool, isFloat, type Shaped, type Value } from '../program.ts';
import { volume, type Size } from '../sizes.ts';
import { aten, broadcastShape, ofRank, on, optional, reshaping, type Graph, type Step } from './builder.ts';
import { numberFor } from './promotion.ts';

const hasSums = (x: Shaped): boolean => !isBool(x);

/** A size for the columns of a product, which has a row for each of `x`'s. */
function columnsFor(graph: Graph, { shape }: Shaped): Size {
  return graph.sizes(1, Math.max(2, graph.capacity / Math.max(volume(shape.slice(0, -1)), volume(shape.slice(-1)))))[0];
}

/** Sometimes transposed, as the weights of a layer are. */
function factor(graph: Graph, { type }: Shaped, shape: readonly Size[]): Value {
  if (shape.length < 2 || graph.random.chance(0.7)) return graph.operand({ type, shape });
  const stored = graph.operand({ type, shape: [...shape.slice(0, -2), ...shape.slice(-2).reverse()] });
  return reshaping(graph, 'transpose.int', stored, [-2, -1], shape);
}

const matmul = on([hasSums, hasAxes], (graph, x) => {
  const [rows, depth] = [x.shape.slice(-2, -1), x.shape[x.shape.length - 1]];
  const columns = graph.random.chance(0.8) ? [columnsFor(graph, x)] : [];
  const own = x.shape.slice(0, -2);
  const batch =
    columns.length === 0 ? [] : own.length === 0 && graph.random.chance(0.3) ? [2] : graph.broadcastable(own);
  const y = factor(graph, x, [...batch, depth, ...columns]);
  return reshaping(graph, 'matmul', x, [y], [...broadcastShape([own, batch]), ...rows, ...columns]);
});

const linear = on([isFloat, hasAxes], (graph, x) => {
  const columns = columnsFor(graph, x);
  const weight = graph.weights({ type: x.type, shape: [columns, x.shape[x.shape.length - 1]] });
  const bias = optional(graph, () => graph.weights({ type: x.type, shape: [columns] }));
  return reshaping(graph, 'linear', x, [weight, bias], x.shape.with(-1, columns));
});

const ofMatrices = on([hasSums, ofRank(1, 3)], (graph, x) => {
  const { random } = graph;
  const rank = x.shape.length;
  const columns = rank === 1 || (rank === 2 && random.chance(0.2)) ? [] : [columnsFor(graph, x)];
  const y = factor(graph, x, [...x.shape.slice(0, -2), x.shape[rank - 1], ...columns]);
  const name = ['dot', columns.length > 0 ? 'mm' : 'mv', 'bmm'][rank - 1];
  const shape = [...x.shape.slice(0, -1), ...columns];
  if (rank === 1 || random.chance(0.4)) return reshaping(graph, name, x, [y], shape);
  const sumsBatch = rank === 3 && random.chance(0.2);
  const result = { type: x.type, shape: shape.slice(Number(sumsBatch)) };
  const bias = graph.operand({ type: x.type, shape: graph.broadcastable(result.shape) });
  const factors = [0, 1].map(() => (random.chance(0.6) ? 1 : random.chance(0.2) ? 0 : numberFor(graph, x)));
  // With an alpha of 0, only some of PyTorch's kernels skip the product, and with it its NaNs.
  if (factors[1] === 0 && graph.isPortable) factors[1] = 2;
  return aten(graph, rank === 3 && !sumsBatch ? 'baddbmm' : `add${name}`, [bias, x, y, ...factors], result);
});

const outer = on([hasSums, ofRank(1, 1)], (graph, x) => {
  const columns = columnsFor(graph, x);
  return reshaping(graph, 'outer', x, [graph.operand({ type: x.type, shape: [columns] })], [x.shape[0], columns]);
});

const einsum = on([isFloat, ofRank(1, 4)], (graph, x) => {
  const { random } = graph;
  const sizes = [...x.shape, graph.sizes(1, 7)[0]];
  const own = x.shape.map((size, axis) => (random.chance(0.3) ? x.shape.indexOf(size) : axis));
  const labels = [...new Set([...own, x.shape.length])];
  const others = range(random.pick([0, 1, 1, 1, 2])).map(() => random.shuffle(random.subset(labels)));
  const output = random.shuffle(random.subset([...new Set([own, ...others].flat())], 0.6));
  const term = (list: readonly number[]): string => list.map((label) => 'bijkA'[label]).join('');
  const shapeOf = (list: readonly number[]): Size[] => list.map((label) => sizes[label]);
  const operands = [x, ...others.map((list) => graph.operand({ type: x.type, shape: shapeOf(list) }))];
  const equation = `${[own, ...others].map(term).join()}->${term(output)}`;
  return aten(graph, 'einsum', [equation, operands, null], { type: x.type, shape: shapeOf(output) });
});

export const productSteps: readonly Step[] = [matmul, matmul, linear, linear, ofMatrices, ofMatrices, outer, einsum];
