// Steps that give elements another shape or order, and those that make a tensor from sizes.
import { dataTypeOf } from '@weft/input-onnx/testing';
import { tensorFromValues } from '@weft/module-format';
import { range } from '../../random.ts';
import { between } from '../distributions.ts';
import { hasAxes, type Value } from '../program.ts';
import { divisorsOf, isStatic, mayBeEmpty, productOf, regrouped, volume, type Size } from '../sizes.ts';
import { apply, blurred, flag, isPlain, limited, list, maybe, numbers, ofRank, op, option } from './builder.ts';
import { scalar, sizeList, spelled, transpose, withAxes, type Graph, type Step } from './builder.ts';
import { cast } from './elementwise.ts';
import { tensorProto } from './model.ts';

const reshaping: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose();
  if (!x) return undefined;
  const shape = regrouped(random, x.shape);
  if (mayBeEmpty(shape))
    return graph.opset >= 14
      ? op(graph, 'Reshape', [x, sizeList(graph, shape)], { ...x, shape }, { allowzero: true })
      : undefined;
  // A size of 0 is copied from the input, and one of -1 is inferred.
  const inferred = random.between(-1, shape.length);
  const asked = shape.map((size, at) => (at === inferred ? -1 : size === x.shape[at] && random.chance(0.4) ? 0 : size));
  if (isStatic(asked) && random.chance(0.12))
    return op(graph, 'Reshape', [x, list(graph, asked, 'i64', true)], { ...x, shape: blurred(shape) });
  const known = shape.map((size, at) => (at === inferred && !isStatic(x.shape) ? blurred([size])[0] : size));
  return op(graph, 'Reshape', [x, sizeList(graph, asked)], { ...x, shape: known });
};

const flatten: Step = (graph) => {
  const x = graph.choose(isPlain);
  if (!x) return undefined;
  const rank = x.shape.length;
  const axis = graph.random.between(0, rank);
  const shape = [x.shape.slice(0, axis), x.shape.slice(axis)].map(productOf);
  return op(graph, 'Flatten', [x], { ...x, shape }, { axis: axis < rank ? spelled(graph, axis, rank) : axis });
};

const unitAxes: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose();
  if (!x) return undefined;
  const named = (axes: number[], rank: number): number[] =>
    random.shuffle(axes).map((axis) => spelled(graph, axis, rank));
  const ones = range(x.shape.length).filter((axis) => x.shape[axis] === 1);
  const dropped = random.subset(ones, 0.7);
  if (dropped.length > 0) {
    const isImplied = dropped.length === ones.length && isStatic(x.shape) && random.chance(0.3);
    const shape = x.shape.filter((_, axis) => !dropped.includes(axis));
    return withAxes(graph, 'Squeeze', x, shape, isImplied ? undefined : named(dropped, x.shape.length));
  }
  const rank = x.shape.length + random.between(1, 2);
  const [added, rest] = [random.shuffle(range(rank)).slice(x.shape.length), [...x.shape]];
  const shape = range(rank).flatMap((axis) => (added.includes(axis) ? 1 : rest.splice(0, 1)));
  return withAxes(graph, 'Unsqueeze', x, shape, named(added, rank));
};

const transposing: Step = (graph) => {
  const x = graph.choose(hasAxes);
  if (x && graph.random.chance(0.15)) return op(graph, 'Transpose', [x], { ...x, shape: x.shape.toReversed() });
  return x && transpose(graph, x, graph.random.shuffle(range(x.shape.length)));
};

const expand: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(isPlain);
  if (!x) return undefined;
  const shape = [...(random.chance(0.5) ? [1] : []), ...x.shape];
  shape.forEach((size, at) => (shape[at] = size === 1 ? graph.sizes(1, graph.capacity / volume(shape))[0] : size));
  // It broadcasts both ways.
  const asked = shape.map((size, at) => (size === x.shape.at(at - shape.length) && random.chance(0.5) ? 1 : size));
  if (isStatic(asked) && random.chance(0.1))
    return op(graph, 'Expand', [x, list(graph, asked, 'i64', true)], { ...x, shape: blurred(shape) });
  return op(graph, 'Expand', [x, sizeList(graph, asked)], { ...x, shape });
};

const tile: Step = (graph) => {
  const x = graph.choose((each) => isPlain(each) && hasAxes(each) && volume(each.shape) <= graph.capacity / 2);
  if (!x) return undefined;
  const [repeats, isLate] = [x.shape.map(() => graph.random.pick([1, 1, 1, 1, 2, 2, 3])), graph.random.chance(0.15)];
  if (graph.random.chance(0.03)) repeats[0] = 0;
  const shape = x.shape.map((size, axis) => productOf([size, repeats[axis]]));
  return op(graph, 'Tile', [x, list(graph, repeats, 'i64', isLate)], { ...x, shape: blurred(shape, isLate) });
};

const blocks: Step = (graph) => {
  const x = ofRank(graph, 4, limited(graph, isPlain, 'f64'), ({ shape }) => isStatic(shape.slice(1)));
  const image = x?.shape.slice(1) ?? [];
  if (!x || !isStatic(image)) return undefined;
  const [[channels, height, width], batch] = [image, x.shape[0]];
  const spread = divisorsOf(channels).findLast((size) => channels % size ** 2 === 0) ?? 1;
  if (spread > 1) {
    const shape = [batch, channels / spread ** 2, height * spread, width * spread];
    return op(
      graph,
      'DepthToSpace',
      [x],
      { ...x, shape },
      { blocksize: spread, mode: option(graph, ['DCR', 'CRD'], 11) },
    );
  }
  const blocksize = divisorsOf(height).findLast((size) => width % size === 0) ?? 1;
  const shape = [batch, channels * blocksize ** 2, height / blocksize, width / blocksize];
  return op(graph, 'SpaceToDepth', [x], { ...x, shape }, { blocksize });
};

const triangle: Step = (graph) => {
  const hasType = limited(graph, isPlain, 'f64 i64 i1');
  const x = graph.opset >= 14 ? graph.choose((each) => hasType(each) && each.shape.length >= 2) : undefined;
  const diagonal = x && maybe(graph, () => graph.fresh({ type: 'i64', shape: [] }, between(-4, 4)));
  return x && op(graph, 'Trilu', [x, diagonal], x, { upper: flag(graph) });
};

function sizeScalar(graph: Graph, size: Size): Value {
  return graph.structural(withAxes(graph, 'Squeeze', sizeList(graph, [size]), [], [0]));
}

/** Positions along an axis, added to `x`. */
const positions: Step = (graph) => {
  const { random } = graph;
  const x = graph.opset >= 11 ? graph.choose((each) => numbers(graph)(each) && hasAxes(each)) : undefined;
  if (!x) return undefined;
  const [size, type] = [x.shape[x.shape.length - 1], random.pick(['i64', 'i64', 'i32', 'f32'] as const)];
  const fixed = (value: Value): Value => graph.structural(value);
  const [start, delta] = [random.pick([0, 0, 3, -2]), random.pick([1, 1, 2, -1, -3])];
  const count = fixed(op(graph, 'Cast', [sizeScalar(graph, size)], { type, shape: [] }, { to: dataTypeOf(type) }));
  const limit = fixed(apply(graph, 'Add', fixed(apply(graph, 'Mul', count, delta)), start - Math.trunc(delta / 2)));
  const inputs = [scalar(graph, type, start), limit, scalar(graph, type, delta)];
  const steps = op(graph, 'Range', inputs, { type, shape: [size] });
  return apply(graph, 'Add', x, cast(graph, steps, x.type));
};

const filled: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(limited(graph, isPlain, 'f64 i32 i64'));
  if (!x) return undefined;
  if (x.shape.length === 2 && random.chance(0.5)) {
    const type = option(graph, ['f32', 'i32', 'i64']);
    const attributes = { k: option(graph, [-2, -1, 1, 3]), dtype: type && dataTypeOf(type) };
    return op(graph, 'EyeLike', [x], { ...x, type: type ?? x.type }, attributes);
  }
  const value = maybe(graph, () => ({
    tensor: tensorProto('', tensorFromValues(x.type, [1], [random.between(0, 1)])),
  }));
  const sizes = graph.structural(op(graph, 'Shape', [x], { type: 'i64', shape: [x.shape.length] }));
  return op(graph, 'ConstantOfShape', [sizes], { ...x, type: value ? x.type : 'f32' }, { value });
};

// prettier-ignore
export const shapeSteps: readonly Step[] = [
  reshaping, reshaping, flatten, unitAxes, transposing, transposing, expand, tile, blocks, triangle, positions, filled,
];
