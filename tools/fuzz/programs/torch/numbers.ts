// A step that computes with Python's numbers, as exporters write the arithmetic on sizes.
import { between } from '../distributions.ts';
import { aten, dtype, float, formula, type Given, type Graph, type Step } from './builder.ts';

function integer(graph: Graph, depth: number): Given {
  const { random } = graph;
  if (depth === 0) {
    if (random.chance(0.3)) return random.between(-9, 9);
    if (random.chance(0.7)) return graph.sizes(1, 33)[0];
    return formula('int', 'Int.Tensor', graph.fresh({ type: 'i64', shape: [] }, between(-9, 9)));
  }
  const [a, b] = [depth, random.between(1, depth)].map((most) => () => integer(graph, most - 1));
  const odd = (): Given => formula('int', 'add.int', formula('int', 'mul.int', b(), 2), 1);
  return random.pick([
    () => formula('int', random.pick(['add.int', 'sub.int', 'mul.int']), a(), b()),
    () => formula('int', random.pick(['floordiv.int', 'remainder.int']), a(), random.pick([2, 3, 4, -2, -3])),
    () => formula('int', random.pick(['floordiv.int', 'remainder.int']), a(), odd()),
    () => formula('int', 'neg.int', a()),
    () => formula('int', 'Int.bool', formula('bool', `${random.pick(['eq', 'ne', 'lt', 'ge'])}.int`, a(), b())),
    () => {
      const ratio = formula('float', 'div.int', a(), random.pick([2, -4, 8]));
      const scaled = formula('float', 'mul.float', ratio, float(random.pick([1, 1.5, -0.75])));
      return formula('int', random.pick(['ceil.float', 'floor.float', 'Int.float']), scaled);
    },
  ])();
}

export const numberStep: Step = (graph) =>
  aten(graph, 'scalar_tensor', [integer(graph, graph.random.between(1, 3)), dtype('i64'), null, null, null], {
    type: 'i64',
    shape: [],
  });
