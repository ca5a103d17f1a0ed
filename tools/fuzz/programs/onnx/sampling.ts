// Steps that sample an image between its elements.
import { range } from '../../random.ts';
import { between, uniform } from '../distributions.ts';
import type { Shaped, Value } from '../program.ts';
import { CALLS, derived, divisorsOf, isStatic, leastOf, mayBeEmpty, sizesIn, volume } from '../sizes.ts';
import {
  affordable,
  blurred,
  flag,
  floatOption,
  levelled,
  list,
  maybe,
  ofRank,
  op,
  option,
  reals,
  sizeList,
} from './builder.ts';
import { scalar, spelled, tamed, unknownSize, type Graph, type Step } from './builder.ts';
import { convolutionOf } from './convolutions.ts';

const resize: Step = (graph) => {
  const { random, opset, isPortable } = graph;
  const mode = random.pick([undefined, 'nearest', 'linear', 'linear', opset >= 11 ? 'cubic' : 'linear']);
  const isNearest = !mode || mode === 'nearest';
  // onnxruntime interpolates only along the last two axes of an image or a matrix.
  const rank = random.pick(isPortable && !isNearest ? [2, 4, 4] : [1, 2, 3, 4, 4, 4, 5]);
  const source = ofRank(graph, rank, reals(graph), ({ shape }) => volume(shape) <= graph.capacity / 2);
  if (!source) return undefined;
  // Whether an element that has no weight counts is left open.
  const x = isNearest ? source : tamed(graph, source, 4);
  const resized = range(rank).slice(-2);
  const scales = range(rank).map((axis) =>
    resized.includes(axis) ? random.pick(opset < 10 ? [1, 1.5, 2, 3] : [0.5, 0.75, 1, 1.25, 1.5, 2, 2, 3]) : 1,
  );
  const scaled = x.shape.map((size, axis) => derived([size], (n) => Math.floor(n * scales[axis])));
  if (mayBeEmpty(scaled)) return undefined;
  // onnxruntime rounds the scale and each point, which moves it by a share of the axis.
  const level = 8 * Math.max(...resized.map((axis) => volume([x.shape[axis]])));
  const compared = (result: Value): Value => (isNearest ? result : levelled(graph, result, level));
  if (opset < 11)
    return compared(
      op(graph, opset < 10 ? 'Upsample' : 'Resize', [x, list(graph, scales, 'f32')], { ...x, shape: scaled }, { mode }),
    );

  const axes = maybe(graph, () => random.shuffle(resized), 18);
  const listed = <Item>(items: readonly Item[]): Item[] => (axes ?? range(rank)).map((axis) => items[axis]);
  const transformation = option(graph, [
    'half_pixel',
    'pytorch_half_pixel',
    'align_corners',
    'asymmetric',
    opset >= 19 ? 'half_pixel_symmetric' : 'asymmetric',
    'tf_crop_and_resize',
  ]);
  const isCropped = transformation === 'tf_crop_and_resize';
  const attributes = {
    mode,
    coordinate_transformation_mode: transformation,
    axes: axes?.map((axis) => spelled(graph, axis, rank)),
    nearest_mode: isNearest ? option(graph, ['round_prefer_floor', 'round_prefer_ceil', 'floor', 'ceil']) : undefined,
    antialias: !isNearest && random.chance(0.4) ? flag(graph, 18) : undefined,
    extrapolation_value: isCropped ? floatOption(graph, [7]) : undefined,
    ...(mode === 'cubic' && { cubic_coeff_a: floatOption(graph, [-0.5]), exclude_outside: flag(graph) }),
  };
  const bounds = (choices: number[], whole: number): number[] =>
    listed(range(rank).map((axis) => (resized.includes(axis) ? random.pick(choices) : whole)));
  const absent = (): Value | undefined => (opset < 13 ? list(graph, [], 'f32') : undefined);
  const region = isCropped
    ? list(graph, [...bounds([0, 0.25, -0.25], 0), ...bounds([0.75, 1, 1.5], 1)], 'f32')
    : absent();
  // To align corners, ONNX's reference takes a scaled size before it is rounded down, and onnxruntime after.
  const isRounded = resized.some((axis) =>
    range(CALLS).some((call) => (sizesIn(x.shape, call)[axis] * scales[axis]) % 1 > 0),
  );
  if (!isCropped && !(isPortable && isRounded && transformation === 'align_corners') && random.chance(0.5)) {
    const isLate = random.chance(0.1);
    const inputs = [x, region, list(graph, listed(scales), 'f32', isLate)];
    return compared(op(graph, 'Resize', inputs, { ...x, shape: blurred(scaled, isLate) }, attributes));
  }
  const shape = x.shape.map((size, axis) => (resized.includes(axis) ? random.between(1, 2 * leastOf(size) + 1) : size));
  // onnxruntime copies an axis that keeps its size, whatever the region.
  const isKept = (axis: number): boolean => range(CALLS).some((call) => sizesIn(x.shape, call)[axis] === shape[axis]);
  if (isPortable && isCropped && resized.some(isKept)) return undefined;
  const result = op(
    graph,
    'Resize',
    [x, region, absent(), sizeList(graph, listed(shape))],
    { ...x, shape },
    attributes,
  );
  return compared(result);
};

function affineGrid(graph: Graph, x: Value, sizes: readonly number[]): Value {
  const theta = graph.fresh({ ...x, shape: [x.shape[0], sizes.length, sizes.length + 1] }, uniform(-1, 1));
  const result = { ...x, shape: [x.shape[0], ...sizes, sizes.length] };
  return op(graph, 'AffineGrid', [theta, sizeList(graph, [x.shape[0], 1, ...sizes])], result, {
    align_corners: flag(graph),
  });
}

const gridSample: Step = (graph) => {
  const { random, opset } = graph;
  const x = opset >= 16 ? ofRank(graph, opset >= 20 ? random.pick([4, 4, 5]) : 4, reals(graph)) : undefined;
  if (!x || volume(x.shape.slice(0, 2)) > 40) return undefined;
  const sizes = x.shape.slice(2).map(() => random.between(2, x.shape.length > 4 ? 3 : 5));
  const points = { ...x, shape: [x.shape[0], ...sizes, sizes.length] };
  const any = (): Value =>
    graph.isPortable || random.chance(0.7) ? graph.fresh(points, uniform(-1.6, 1.6)) : graph.operand(points);
  const grid = maybe(graph, () => affineGrid(graph, x, sizes), 20) ?? any();
  const modes = [
    'nearest',
    ...['linear', 'cubic'].slice(0, 6 - x.shape.length).map((mode) => (opset < 20 ? `bi${mode}` : mode)),
  ];
  const attributes = {
    mode: option(graph, modes),
    padding_mode: option(graph, ['zeros', 'border', 'reflection']),
    align_corners: flag(graph),
  };
  const result = op(
    graph,
    'GridSample',
    [tamed(graph, x, 4), grid],
    { ...x, shape: [...x.shape.slice(0, 2), ...sizes] },
    attributes,
  );
  // onnxruntime has other formulas for a weight, whose error is a share of 1.
  return attributes.mode === 'nearest' ? result : levelled(graph, result, 16);
};

const regions: Step = (graph) => {
  const { random } = graph;
  const x =
    graph.opset >= 16 && random.chance(0.5)
      ? ofRank(graph, 4, reals(graph), ({ shape }) => isStatic(shape.slice(2)))
      : undefined;
  // onnxruntime lacks the version of opset 22.
  if (!x || mayBeEmpty(x.shape) || volume([x.shape[1]]) > 17 || (graph.isPortable && graph.opset >= 22))
    return undefined;
  const [count, height, width] = [affordable(graph, x.shape, 3), random.between(1, 3), random.between(1, 3)];
  let corner = 0;
  const boxes = graph.fresh({ ...x, shape: [count, 4] }, (source) =>
    (corner++ % 4 < 2 ? uniform(-1.5, 2) : uniform(2.5, 7))(source),
  );
  const images = graph.fresh({ type: 'i64', shape: [count] }, between(0, leastOf(x.shape[0]) - 1));
  const attributes = {
    output_height: height,
    output_width: width,
    sampling_ratio: option(graph, [0, 1, 2]),
    spatial_scale: floatOption(graph, [0.5]),
    coordinate_transformation_mode: option(graph, ['half_pixel', 'output_half_pixel']),
  };
  return op(
    graph,
    'RoiAlign',
    [tamed(graph, x), boxes, images],
    { ...x, shape: [count, x.shape[1], height, width] },
    attributes,
  );
};

/** Scales both axes alike, as far as the sizes allow or as they need. */
const fitting: Step = (graph) => {
  const { random } = graph;
  const suits = ({ shape }: Shaped): boolean => isStatic(shape.slice(2)) && volume(shape) <= graph.capacity / 2;
  const x = graph.opset >= 18 ? ofRank(graph, 4, reals(graph), suits) : undefined;
  if (!x) return undefined;
  const from = x.shape.slice(2).map(leastOf);
  const [wanted, policy] = [
    from.map((size) => random.between(size, 2 * size)),
    random.pick(['not_larger', 'not_smaller']),
  ];
  const scale = (policy === 'not_larger' ? Math.min : Math.max)(...wanted.map((size, at) => size / from[at]));
  if (from.some((size) => Math.abs(((size * scale) % 1) - 0.5) < 0.01)) return undefined;
  const shape = [...x.shape.slice(0, 2), ...from.map((size) => Math.round(size * scale))];
  const attributes = { mode: 'linear', axes: [2, 3], keep_aspect_ratio_policy: policy };
  return op(graph, 'Resize', [tamed(graph, x), undefined, undefined, list(graph, wanted)], { ...x, shape }, attributes);
};

const deformation: Step = (graph) => {
  const x =
    graph.opset >= 19
      ? ofRank(graph, 4, reals(graph), ({ shape }) => isStatic(shape) && volume(shape) <= 200)
      : undefined;
  if (!x) return undefined;
  const {
    features,
    filter,
    result,
    attributes: { auto_pad: mode, ...attributes },
  } = convolutionOf(graph, x);
  if (mode) return undefined;
  const groups = graph.random.pick(divisorsOf(leastOf(x.shape[1])).slice(0, 2));
  const perTap = (count: number): Value =>
    graph.fresh({ ...x, shape: result.shape.with(1, count * groups * volume(filter.slice(2))) }, uniform(-2, 2));
  const [weights, bias] = [filter, [features]].map((shape) => graph.fresh({ ...x, shape }, uniform(-1, 1)));
  const inputs = [tamed(graph, x), weights, perTap(2), maybe(graph, () => bias), maybe(graph, () => perTap(1))];
  return op(graph, 'DeformConv', inputs, result, { ...attributes, offset_group: groups });
};

const suppression: Step = (graph) => {
  const { random } = graph;
  if (graph.opset < 11 || random.chance(0.7)) return undefined;
  const [[batch, classes], [count]] = [range(2).map(() => random.between(1, 2)), graph.sizes(1, 17)];
  const boxes = graph.fresh({ type: 'f32', shape: [batch, count, 4] }, uniform(0, 4));
  const scores = graph.fresh({ type: 'f32', shape: [batch, classes, count] }, uniform(0, 1));
  const limits = [
    scalar(graph, 'i64', random.pick([1, 3, 100])),
    ...range(2).map(() => maybe(graph, () => scalar(graph, 'f32', 0.3))),
  ];
  return op(
    graph,
    'NonMaxSuppression',
    [boxes, scores, ...limits],
    { type: 'i64', shape: [unknownSize(), 3] },
    { center_point_box: flag(graph) },
  );
};

// prettier-ignore
export const samplingSteps: readonly Step[] = [resize, resize, resize, fitting, gridSample, regions, deformation, suppression];
