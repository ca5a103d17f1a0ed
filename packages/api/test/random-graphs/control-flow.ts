// Steps that branch and loop, with more steps inside.
import { anyOf, isFloat, type Accuracy } from './accuracy.ts';
import { binary, compare, convert, isExact, isNumeric } from './arithmetic.ts';
import type { Graph, Step } from './graph.ts';
import { range } from './random.ts';
import { between, sameShape, type Node } from './tensors.ts';

/** What the floats that a loop carries are like, on every turn. */
const CARRIED: Accuracy = { bound: 4, grain: 1 / 4, error: 0 };

/** Brings exact floats back within `CARRIED`. */
function carriable(graph: Graph, x: Node): Node {
  if (!isFloat(x.type) || (x.bound <= CARRIED.bound && x.grain >= CARRIED.grain)) return x;
  const whole = graph.op('floor', [x], x);
  return graph.op('remainder', [whole, graph.splat(x, CARRIED.bound)], { ...x, ...CARRIED });
}

/** A value like `model` that depends on one of `made`, if any has its shape. */
function like(graph: Graph, model: Node, made: readonly Node[]): Node {
  const found = made.findLast((node) => sameShape(node.shape, model.shape) && isExact(node) && node.bound <= 1024);
  const other = found ? convert(graph, found, model.type) : graph.operand(model, { exact: true });
  const result = binary(graph, isNumeric(model) ? 'subtract' : 'xor', model, other);
  return isExact(result) && graph.random.chance(0.7) ? result : isExact(other) ? other : model;
}

function branches(steps: () => readonly Step[]): Step {
  return (graph) => {
    const models = range(graph.random.between(1, 2)).flatMap(() => graph.choose(isExact) ?? []);
    if (models.length === 0) return undefined;
    const isIf = graph.random.chance(0.5);
    const selector = isIf
      ? graph.operand({ type: 'i1', shape: [] })
      : graph.fresh({ type: 'i32', shape: [] }, between(-1, 3));
    const regions = range(isIf ? 2 : graph.random.between(1, 3)).map(() =>
      graph.region([], () => {
        const made = graph.grow(steps(), graph.random.between(0, 2));
        return models.map((model) => (graph.random.chance(0.2) ? model : like(graph, model, made)));
      }),
    );
    const results = models.map((model, at) => ({ ...model, ...anyOf(...regions.map((region) => region.results[at])) }));
    const texts = regions.map(({ text }) => text);
    return graph.generic(isIf ? 'if' : 'case', [selector], results, [], texts);
  };
}

function loop(steps: () => readonly Step[]): Step {
  return (graph) => {
    const { random } = graph;
    const chosen = range(random.between(1, 3)).flatMap(() => graph.choose(isExact) ?? []);
    if (chosen.length === 0) return undefined;
    const counter = graph.splat({ type: 'i32', shape: [] }, 0);
    const limit = graph.fresh(counter, between(0, 3));
    const initial = [counter, limit, ...chosen.map((node) => carriable(graph, node))];
    const carried = initial.map((node) => (isFloat(node.type) ? { ...node, ...CARRIED } : node));
    const condition = graph.region(carried, ([turn, end]) => [compare(graph, 'LT', turn, end)]);
    const body = graph.region(carried, ([turn, end, ...values]) => {
      graph.pool.push(turn, ...values);
      const made = graph.grow(steps(), random.between(0, 3));
      const next = values.map((value) => {
        const twins = values.filter(({ type, shape }) => type === value.type && sameShape(shape, value.shape));
        return random.chance(0.25) ? random.pick(twins) : carriable(graph, like(graph, value, made));
      });
      return [binary(graph, 'add', turn, graph.splat(turn, 1)), end, ...next];
    });
    return graph.generic('while', initial, carried, [], [condition.text, body.text]).slice(random.pick([0, 2, 2]));
  };
}

/** `steps` gives the steps that regions are filled with, which may include these. */
export function controlFlowSteps(steps: () => readonly Step[]): Step[] {
  return [branches(steps), loop(steps)];
}
