// Steps that branch and loop, with more steps inside.
import { range } from '../../random.ts';
import { between } from '../distributions.ts';
import { isBool, type Shaped, type Value } from '../program.ts';
import { sameShape } from '../sizes.ts';
import { apply, aten, atens, formula, type Given, type Graph, type Step } from './builder.ts';
import { cast } from './elementwise.ts';

const TRUTH: Shaped = { type: 'i1', shape: [] };
const COUNT: Shaped = { type: 'i64', shape: [] };

/** A value like `model` that depends on one of `made`, if any has its shape. */
function like(graph: Graph, model: Value, made: readonly Value[]): Value {
  const found = made.findLast(({ shape }) => sameShape(shape, model.shape));
  const other = !found ? graph.operand(model) : found.type === model.type ? found : cast(graph, found, model.type);
  if (graph.random.chance(0.4)) return other;
  return isBool(model) ? apply(graph, 'logical_xor', model, other) : apply(graph, 'sub.Tensor', model, other, 1);
}

function anyCondition(graph: Graph): Given {
  const { random } = graph;
  if (random.chance(0.3)) return formula('bool', random.pick(['gt.int', 'le.int', 'ne.int']), graph.sizes(1)[0], 4);
  const flags = graph.pool.findLast(isBool);
  return formula('bool', 'Bool.Tensor', flags ? aten(graph, 'any', [flags], TRUTH) : graph.operand(TRUTH));
}

const branches: Step = (graph) => {
  const { random } = graph;
  const models = range(random.between(1, 2)).flatMap(() => graph.choose() ?? []);
  const condition = anyCondition(graph);
  const regions = range(2).map(() =>
    graph.region([], () => {
      const made = graph.grow(random.between(0, 2));
      return models.map((model) => (random.chance(0.2) ? model : like(graph, model, made)));
    }),
  );
  return atens(graph, 'prim.If', [condition], models, regions);
};

const loop: Step = (graph) => {
  const { random } = graph;
  const initial = range(random.between(1, 2)).flatMap(() => graph.choose() ?? []);
  const count = random.chance(0.5)
    ? graph.sizes(1, 3)[0]
    : formula('int', 'Int.Tensor', graph.fresh(COUNT, between(-1, 3)));
  const isCounted = random.chance(0.6);
  const starts = isCounted || random.chance(0.5) || anyCondition(graph);
  const body = graph.region([COUNT, ...initial], ([turn, ...values]) => {
    graph.pool.push(turn, ...values);
    const made = graph.grow(random.between(0, 3));
    const next = values.map((value) => like(graph, value, made));
    return isCounted ? next : [aten(graph, 'lt.Tensor', [turn, graph.fresh(COUNT, between(0, 2))], TRUTH), ...next];
  });
  return atens(graph, 'prim.Loop', [count, starts, ...initial], initial, [body]);
};

export const controlFlowSteps: readonly Step[] = [branches, loop];
