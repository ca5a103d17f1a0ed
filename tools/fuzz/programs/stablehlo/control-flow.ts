// Steps that branch and loop, with more steps inside.
import { range } from '../../random.ts';
import { between } from '../distributions.ts';
import { isBool, type Value } from '../program.ts';
import { sameShape } from '../sizes.ts';
import { compare, convert, op, operand, ops, reduce, withScalar, type Graph, type Step } from './builder.ts';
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
  const condition = graph.region(initial, ([turn, end]) => [compare(graph, 'LT', turn, end)]);
  const body = graph.region(initial, ([turn, end, ...values]) => {
    graph.pool.push(turn, ...values);
    const made = graph.grow(random.between(0, 3));
    const next = values.map((value) => {
      const twins = values.filter(({ type, shape }) => type === value.type && sameShape(shape, value.shape));
      return random.chance(0.25) ? random.pick(twins) : like(graph, value, made);
    });
    return [graph.structural(withScalar(graph, 'add', turn, random.pick([1, 1, 2]))), end, ...next];
  });
  return ops(graph, 'while', initial, initial, '', [condition, body]).slice(random.pick([0, 2, 2]));
};

export const controlFlowSteps: readonly Step[] = [branches, loop];
