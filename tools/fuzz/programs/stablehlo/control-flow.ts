// Steps that branch and loop, with more steps inside.
import { range } from '../../random.ts';
import { between } from '../distributions.ts';
import { isBool, type Value } from '../program.ts';
import { isStatic, mayBeEmpty, sameShape } from '../sizes.ts';
import { array, compare, convert, op, operand, ops, reduce, withScalar, type Graph, type Step } from './builder.ts';
import { isArithmetic } from './elementwise.ts';

/** A value like `model` that depends on one of `made`, if any has its shape. */
function like(graph: Graph, model: Value, made: readonly Value[]): Value {
  const found = made.findLast(({ shape }) => sameShape(shape, model.shape));
  const other = !found ? operand(graph, model) : found.type === model.type ? found : convert(graph, found, model.type);
  return isArithmetic(model) && graph.random.chance(0.6)
    ? op(graph, isBool(model) ? 'xor' : 'subtract', [model, other])
    : other;
}

const branches: Step = (graph) => {
  const { random } = graph;
  const models = range(random.between(1, 2)).flatMap(() => graph.choose() ?? []);
  const isIf = random.chance(0.5);
  const flags = graph.pool.findLast(isBool);
  const predicate = () =>
    flags
      ? reduce(graph, 'xor', flags, graph.filled('i1', [], 0), range(flags.shape.length))
      : graph.operand({ type: 'i1', shape: [] });
  const selector = isIf ? predicate() : graph.fresh({ type: 'i32', shape: [] }, between(-1, 3));
  const regions = range(isIf ? 2 : random.between(1, 3)).map(() =>
    graph.region([], () => {
      const made = graph.grow(random.between(0, 2));
      return models.map((model) => (random.chance(0.2) ? model : like(graph, model, made)));
    }),
  );
  return ops(graph, isIf ? 'if' : 'case', [selector], models, '', regions);
};

const loop: Step = (graph) => {
  const { random } = graph;
  const counter = graph.filled('i32', [], random.pick([0, 0, 1]));
  const initial = [
    counter,
    graph.fresh(counter, between(0, 3)),
    ...range(random.between(1, 3)).flatMap(() => graph.choose() ?? []),
  ];
  const condition = graph.region(initial, ([turn, end]) => [
    compare(graph, random.pick(['LT', 'LT', 'LE']), turn, random.pick([end, initial[1]])),
  ]);
  const body = graph.region(initial, ([turn, end, ...values]) => {
    graph.pool.push(turn, ...values);
    const made = graph.grow(random.between(0, 3));
    const next = values.map((value) => {
      const twins = values.filter(({ type, shape }) => type === value.type && sameShape(shape, value.shape));
      return random.chance(0.25) ? random.pick(twins) : like(graph, value, made);
    });
    // XLA may take a loop whose step is longer than its range for one that never turns.
    const step = random.pick([1, 1, graph.isPortable ? 1 : 2]);
    return [graph.structural(withScalar(graph, 'add', turn, step)), end, ...next];
  });
  return ops(graph, 'while', initial, initial, '', [condition, body]).slice(random.pick([0, 2, 2]));
};

/** As JAX writes a scan: each turn takes a row of one tensor by the counter, and writes that row of another. */
const scan: Step = (graph) => {
  const { random } = graph;
  const rows = graph.choose(({ shape }) => isStatic(shape) && !mayBeEmpty(shape) && shape[0] <= 9);
  if (!rows || !isStatic(rows.shape)) return undefined;
  const [length, ...rest] = rows.shape;
  const [row, zero] = [{ ...rows, shape: [1, ...rest] }, graph.filled('i32', [], 0)];
  const initial = [zero, operand(graph, row), operand(graph, rows)];
  // It may stop short, or run past the last row.
  const end = length + random.pick([0, 0, 0, -1, 1]);
  const condition = graph.region(initial, ([turn]) => [compare(graph, 'LT', turn, graph.filled('i32', [], end))]);
  const body = graph.region(initial, ([turn, state, written]) => {
    const place = random.chance(0.7) ? turn : op(graph, 'subtract', [graph.filled('i32', [], length - 1), turn]);
    const starts = [place, ...rest.map(() => zero)];
    const taken = op(
      graph,
      'dynamic_slice',
      [random.chance(0.8) ? rows : written, ...starts],
      row,
      array('slice_sizes', row.shape),
    );
    graph.pool.push(state, taken);
    const next = like(graph, state, [taken, ...graph.grow(random.between(0, 2))]);
    const update = op(graph, 'dynamic_update_slice', [written, random.pick([next, state]), ...starts]);
    return [graph.structural(withScalar(graph, 'add', turn, 1)), next, update];
  });
  return ops(graph, 'while', initial, initial, '', [condition, body]).slice(1);
};

export const controlFlowSteps: readonly Step[] = [branches, loop, scan];
