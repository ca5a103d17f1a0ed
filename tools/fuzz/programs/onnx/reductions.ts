// Steps that reduce, rank or accumulate along axes.
import { elementWidth } from '@weft/module-format';
import { range } from '../../random.ts';
import { between, uniform } from '../distributions.ts';
import { hasAxes, isBool, isFloat, isInteger, type Shaped, type Value } from '../program.ts';
import { areFewFactors, leastOf, mayBeEmpty, reducedShape } from '../sizes.ts';
import { anyAxis, apply, blurred, flag, list, maybe, numbers, op, ops, option, reals } from './builder.ts';
import { scalar, spelled, tamed, withAxes, words, type Graph, type Step } from './builder.ts';
import { positive } from './elementwise.ts';

const inputSince = (name: string): number => (name === 'ReduceSum' ? 13 : 18);

export function reduce(graph: Graph, name: string, x: Value, axes: readonly number[], keepdims?: boolean): Value {
  // onnxruntime overlooks a negative axis of an empty tensor.
  const isLiteral = graph.isPortable && mayBeEmpty(x.shape);
  const named = axes.map((axis) => (isLiteral ? axis : spelled(graph, axis, x.shape.length)));
  const options = { since: inputSince(name), attributes: { keepdims } };
  return withAxes(graph, name, x, reducedShape(x, axes, keepdims), named, options);
}

/** onnxruntime adds and multiplies some integers in f64, or saturates, and misorders some that need 64 bits. */
export function small(graph: Graph, x: Value): Value {
  return graph.isPortable && isInteger(x) && graph.opset >= 10 ? graph.structural(apply(graph, 'Mod', x, 7)) : x;
}

const reduction: Step = (graph) => {
  const { random, opset } = graph;
  const kind = random.pick(words('Sum Sum Sum Mean Mean Max Max Min Prod L1 L2 SumSquare LogSum LogSumExp'));
  const [name, isExtreme] = [`Reduce${kind}`, kind === 'Max' || kind === 'Min'];
  const isNumeric = kind.startsWith('Log')
    ? reals(graph, 'f64')
    : numbers(graph, kind === 'Prod' ? '' : 'f64 i32 i64', 12);
  const source = graph.choose((x) =>
    isBool(x) ? isExtreme && opset >= 20 : isNumeric(x) && (elementWidth(x.type) >= 32 || isFloat(x) || isExtreme),
  );
  // The mean of nothing is left open.
  if (!source || (graph.isPortable && mayBeEmpty(source.shape) && (kind === 'Mean' || isBool(source))))
    return undefined;
  const x =
    kind === 'LogSum'
      ? positive(graph, source)
      : (isExtreme && source.type !== 'i64') || kind === 'LogSumExp'
        ? tamed(graph, source)
        : small(graph, source);
  const [all, keepdims] = [range(x.shape.length), flag(graph)];
  const axes = random.shuffle(random.subset(all));
  if (kind === 'Prod' && isFloat(x) && !areFewFactors(x.shape, axes.length > 0 ? axes : all)) return undefined;
  const takesInput = opset >= inputSince(name);
  if (axes.length > 0 && takesInput && random.chance(0.1)) {
    const shape = blurred(reducedShape(x, axes, keepdims));
    return op(graph, name, [x, list(graph, axes, 'i64', true)], { ...x, shape }, { keepdims });
  }
  if (axes.length > 0) return reduce(graph, name, x, axes, keepdims);
  const isNoop = takesInput ? flag(graph) : undefined;
  const shape = reducedShape(x, isNoop ? [] : all, keepdims);
  const none = maybe(graph, () => list(graph, []), inputSince(name));
  return op(graph, name, [x, none], { ...x, shape }, { keepdims, noop_with_empty_axes: isNoop });
};

function rankable(graph: Graph, kernels: string): Value | undefined {
  const hasType = numbers(graph, kernels, 11);
  return graph.choose((x) => hasType(x) && hasAxes(x) && !(graph.isPortable && mayBeEmpty(x.shape)));
}

const extremePosition: Step = (graph) => {
  const x = rankable(graph, 'f64 i32');
  if (!x) return undefined;
  const [axis, keepdims] = [maybe(graph, () => anyAxis(graph, x)), flag(graph)];
  if (leastOf(x.shape[axis ?? 0]) === 0) return undefined;
  const attributes = {
    axis: axis && spelled(graph, axis, x.shape.length),
    keepdims,
    select_last_index: flag(graph, 12),
  };
  const result: Shaped = { type: 'i64', shape: reducedShape(x, [axis ?? 0], keepdims) };
  return op(graph, graph.random.pick(['ArgMax', 'ArgMin']), [tamed(graph, x)], result, attributes);
};

const topK: Step = (graph) => {
  const { random, opset } = graph;
  const x = rankable(graph, 'f64 i32 i64');
  if (!x) return undefined;
  const at = anyAxis(graph, x);
  const [k, isLate] = [
    Math.min(leastOf(x.shape[at]), random.pick([0, 1, 1, 2, 3, 5, 40])),
    opset >= 10 && random.chance(0.15),
  ];
  const shape = blurred(x.shape.with(at, k), isLate);
  const attributes = {
    axis: spelled(graph, at, shape.length),
    largest: flag(graph, 11),
    k: opset < 10 ? k : undefined,
  };
  const inputs = [tamed(graph, x), opset < 10 ? undefined : list(graph, [k], 'i64', isLate)];
  return ops(
    graph,
    'TopK',
    inputs,
    [
      { ...x, shape },
      { type: 'i64', shape },
    ],
    attributes,
  );
};

const running: Step = (graph) => {
  const hasType = numbers(graph, 'f64 i32 i64');
  const isWide = (x: Shaped): boolean => elementWidth(x.type) >= 32 || (isFloat(x) && graph.opset >= 14);
  const x = graph.opset >= 11 ? graph.choose((each) => hasType(each) && hasAxes(each) && isWide(each)) : undefined;
  if (!x) return undefined;
  const [axis, type] = [spelled(graph, anyAxis(graph, x), x.shape.length), graph.random.pick(['i32', 'i64'] as const)];
  const named = graph.random.chance(0.1) ? graph.parameter({ type, shape: [] }, () => axis) : scalar(graph, type, axis);
  const mayMultiply = !isFloat(x) || areFewFactors(x.shape, [(axis + x.shape.length) % x.shape.length]);
  const name = (mayMultiply ? option(graph, ['CumProd'], 26) : undefined) ?? 'CumSum';
  return op(graph, name, [x, graph.structural(named)], x, { exclusive: flag(graph), reverse: flag(graph) });
};

const softmax: Step = (graph) => {
  const x = graph.choose((each) => reals(graph)(each) && hasAxes(each));
  if (!x) return undefined;
  const rank = x.shape.length;
  const axis = rank > 1 && graph.random.chance(0.3) ? undefined : spelled(graph, anyAxis(graph, x), rank);
  return op(graph, graph.random.pick(words('Softmax Softmax LogSoftmax Hardmax')), [tamed(graph, x)], x, { axis });
};

const loss: Step = (graph) => {
  const { random } = graph;
  const suits = (x: Shaped): boolean => reals(graph)(x) && x.shape.length >= 2 && !mayBeEmpty(x.shape);
  const x = graph.opset >= 13 && random.chance(0.5) ? graph.choose(suits) : undefined;
  if (!x) return undefined;
  const shape = x.shape.toSpliced(1, 1);
  const labels = graph.fresh({ type: 'i64', shape }, between(0, leastOf(x.shape[1]) - 1));
  const weights = maybe(graph, () => graph.fresh({ ...x, shape: [x.shape[1]] }, uniform(0.5, 2)));
  const attributes = { reduction: option(graph, ['none', 'sum', 'mean']), ignore_index: option(graph, [0, 1, -100]) };
  const name = random.pick(['NegativeLogLikelihoodLoss', 'SoftmaxCrossEntropyLoss']);
  const result = { ...x, shape: attributes.reduction === 'none' ? shape : [] };
  return op(graph, name, [tamed(graph, x), labels, weights], result, attributes);
};

// prettier-ignore
export const reductionSteps: readonly Step[] = [
  reduction, reduction, reduction, reduction, extremePosition, topK, running, softmax, loss,
];
