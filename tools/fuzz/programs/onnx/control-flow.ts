// Steps that branch and loop, with more steps inside.
import { range } from '../../random.ts';
import { between } from '../distributions.ts';
import { hasAxes, type Shaped, type Value } from '../program.ts';
import { mayBeEmpty, sameShape, volume } from '../sizes.ts';
import { anyAxis, apply, isPlain, list, maybe, numbers, op, ops, scalar, spelled, unknownSize } from './builder.ts';
import type { Graph, Step } from './builder.ts';
import { cast } from './elementwise.ts';

const [COUNTER, TRUTH]: readonly Shaped[] = [
  { type: 'i64', shape: [] },
  { type: 'i1', shape: [] },
];

/** A value like `model` that depends on one of `made`, if any has its shape. */
function like(graph: Graph, model: Value, made: readonly Value[]): Value {
  const found = made.findLast(({ shape }) => sameShape(shape, model.shape));
  const other = !found ? graph.operand(model) : found.type === model.type ? found : cast(graph, found, model.type);
  return numbers(graph)(model) && graph.random.chance(0.6) ? apply(graph, 'Sub', model, other) : other;
}

function someValues(graph: Graph, least: number): Value[] {
  return range(graph.random.between(least, 2)).flatMap(() => graph.choose(isPlain) ?? []);
}

const branches: Step = (graph) => {
  const { random } = graph;
  const models = someValues(graph, 1);
  if (models.length === 0) return undefined;
  const bySize = (): Value =>
    op(
      graph,
      'Greater',
      [op(graph, 'Size', [models[0]], COUNTER), scalar(graph, 'i64', volume(models[0].shape) - 1)],
      TRUTH,
    );
  const condition = random.chance(0.2) ? bySize() : graph.operand({ ...TRUTH, shape: random.pick([[], [], [1]]) });
  const regions = range(2).map(() =>
    graph.region([], () => {
      const made = graph.grow(random.between(0, 2));
      return models.map((model) => (random.chance(0.2) ? model : like(graph, model, made)));
    }),
  );
  return ops(graph, 'If', [condition], models, undefined, regions);
};

/** The values that a turn passes on, and perhaps one more, which is stacked. */
function turnOf(graph: Graph, carried: readonly Value[], others: readonly Value[], stacks: boolean): Value[] {
  graph.pool.push(...others, ...carried);
  const made = graph.grow(graph.random.between(0, 2));
  const next = carried.map((value) => {
    const twins = carried.filter(({ type, shape }) => type === value.type && sameShape(shape, value.shape));
    return graph.random.chance(0.2) ? graph.random.pick(twins) : like(graph, value, made);
  });
  const stacked = [...others, ...carried, ...made].findLast(
    (value) =>
      isPlain(value) && volume(value.shape) <= graph.capacity && !(graph.isPortable && mayBeEmpty(value.shape)),
  );
  return stacks ? [...next, stacked ?? scalar(graph, 'f32', 1)] : next;
}

const loop: Step = (graph) => {
  const { random } = graph;
  const initial = someValues(graph, 1);
  if (initial.length === 0 || graph.opset < 11) return undefined;
  const [stacks, isCounted, isTested] = [random.chance(0.5), random.chance(0.8), random.chance(0.5)];
  // Without a turn, the other sizes of a stack are left open.
  const least = stacks ? 1 : 0;
  const limit = isCounted ? graph.structural(graph.fresh(COUNTER, between(least, 3))) : undefined;
  const starts = () => graph.structural(graph.fresh(TRUTH, (source) => Number(least > 0 || source.chance(0.8))));
  const condition = isTested || !isCounted ? starts() : maybe(graph, starts);
  const body = graph.region([COUNTER, TRUTH, ...initial], ([turn, holds, ...carried]) => {
    const last = (): Value => graph.structural(graph.fresh(COUNTER, between(0, 2)));
    const goesOn = isTested || !isCounted ? graph.structural(op(graph, 'Less', [turn, last()], TRUTH)) : holds;
    return [goesOn, ...turnOf(graph, carried, [turn], stacks)];
  });
  const stacked = body.results
    .slice(1 + initial.length)
    .map(({ type, shape }) => ({ type, shape: [unknownSize(), ...shape] }));
  return ops(graph, 'Loop', [limit, condition, ...initial], [...initial, ...stacked], undefined, [body]);
};

const scan: Step = (graph) => {
  const { random } = graph;
  const x = graph.opset >= 11 ? graph.choose((each) => isPlain(each) && hasAxes(each)) : undefined;
  const axis = x ? anyAxis(graph, x) : 0;
  // onnxruntime crashes on some empty tensors.
  if (!x || volume([x.shape[axis]]) > 6 || (graph.isPortable && mayBeEmpty(x.shape))) return undefined;
  const item = { ...x, shape: x.shape.toSpliced(axis, 1) };
  const initial = range(random.between(0, 2)).map(() => graph.operand(item));
  const body = graph.region([...initial, item], (values) => turnOf(graph, values.slice(0, -1), values.slice(-1), true));
  const { type, shape } = body.results[initial.length];
  const place = random.between(0, shape.length);
  const attributes = {
    num_scan_inputs: 1,
    scan_input_axes: [spelled(graph, axis, x.shape.length)],
    scan_output_axes: [spelled(graph, place, shape.length + 1)],
    scan_input_directions: maybe(graph, () => [random.between(0, 1)]),
    scan_output_directions: maybe(graph, () => [random.between(0, 1)]),
  };
  return ops(
    graph,
    'Scan',
    [...initial, x],
    [...initial, { type, shape: shape.toSpliced(place, 0, x.shape[axis]) }],
    attributes,
    [body],
  );
};

/** `x` with a size that only a call knows, on which no step builds. */
const openAlong = (x: Shaped, axis: number): Shaped => ({ type: x.type, shape: x.shape.with(axis, unknownSize()) });

/** Branches that give different sizes, or a loop that makes its value longer or shorter in each turn. */
const resizing: Step = (graph) => {
  const { random } = graph;
  const x =
    graph.opset >= 11 ? graph.choose((each) => isPlain(each) && hasAxes(each) && !mayBeEmpty(each.shape)) : undefined;
  if (!x) return undefined;
  const axis = anyAxis(graph, x);
  const changed = (value: Value): Value => {
    if (random.chance(0.4))
      return op(graph, 'Slice', [value, ...[1, 99, axis].map((each) => list(graph, [each]))], openAlong(x, axis));
    const part = graph.operand({ ...x, shape: x.shape.with(axis, random.between(1, 2)) });
    return op(graph, 'Concat', random.shuffle([value, part]), openAlong(x, axis), { axis });
  };
  if (random.chance(0.3)) {
    const regions = range(2).map(() => graph.region([], () => [changed(x)]));
    return ops(graph, 'If', [graph.operand(TRUTH)], [openAlong(x, axis)], undefined, regions);
  }
  const limit = graph.structural(graph.fresh(COUNTER, between(0, 3)));
  const body = graph.region([COUNTER, TRUTH, openAlong(x, axis)], ([, holds, value]) => [holds, changed(value)]);
  return ops(graph, 'Loop', [limit, maybe(graph, () => scalar(graph, 'i1', 1)), x], [openAlong(x, axis)], undefined, [
    body,
  ]);
};

export const controlFlowSteps: readonly Step[] = [branches, loop, scan, resizing];
