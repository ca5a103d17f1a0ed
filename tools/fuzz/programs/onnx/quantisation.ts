// Steps that quantise, and those that compute with codes.
import { dataTypeOf } from '@weft/input-onnx/testing';
import { integerRange, type ElementType } from '@weft/module-format';
import { between, uniform } from '../distributions.ts';
import { hasAxes, isFloat, type Shaped, type Value } from '../program.ts';
import { derived, leastOf, type Size } from '../sizes.ts';
import {
  affordable,
  anyAxis,
  flag,
  floatOption,
  hasElements,
  isSingle,
  maybe,
  ofRank,
  op,
  ops,
  option,
  spelled,
  tamed,
} from './builder.ts';
import type { Graph, Step } from './builder.ts';
import { convolutionOf, image } from './convolutions.ts';
import { matMul } from './products.ts';

function source(graph: Graph): Value | undefined {
  return graph.choose((x) => isSingle(x) && hasAxes(x) && hasElements(graph, x));
}

/** Each is a power of two, which makes ties, or has all its digits. */
function scales(graph: Graph, shape: readonly Size[] = [], unit = 1 / 32): Value {
  const values = graph.random.chance(0.3) ? () => unit : uniform(unit / 2, 2 * unit);
  return graph.fresh({ type: 'f32', shape }, values);
}

/** On some processors onnxruntime's sums of two products saturate at 16 bits, so its weights keep to 7. */
function codes(graph: Graph, type: ElementType, shape: readonly Size[], isWeight = false): Value {
  const [least, greatest] = (integerRange(type) ?? [0, 0]).map((end) =>
    Math.trunc(Number(end) / (isWeight && graph.isPortable ? 2 : 1)),
  );
  return graph.fresh({ type, shape }, between(least, greatest));
}

function zeroPoints(graph: Graph, type: ElementType, shape: readonly Size[] = []): Value {
  const [least, greatest] = (integerRange(type) ?? [0, 0]).map(Number);
  const [middle, reach] = [Math.ceil((least + greatest) / 2), Math.min((greatest - least) >> 2, 20)];
  return graph.fresh({ type, shape }, between(middle - reach, middle + reach));
}

const byteType = (graph: Graph) => graph.random.pick(['ui8', 'i8'] as const);

/** Codes, their scale and their zero point. NaN has no code. */
function quantised(graph: Graph, x: Value, type: ElementType): [Value, Value, Value] {
  const [scale, zero] = [scales(graph), zeroPoints(graph, type)];
  return [op(graph, 'QuantizeLinear', [tamed(graph, x, 1e4), scale, zero], { ...x, type }), scale, zero];
}

/** The same for weights, which have one scale or one for each of `features`. */
function weights(graph: Graph, type: ElementType, shape: readonly Size[], features: Size): [Value, Value, Value] {
  const own = graph.random.chance(0.5) ? [] : [features];
  return [codes(graph, type, shape, true), scales(graph, own, 1 / 128), zeroPoints(graph, type, own)];
}

/** The same for an operand that is not computed. */
function freshCodes(graph: Graph, type: ElementType, shape: readonly Size[]): Value[] {
  return [codes(graph, type, shape), scales(graph), zeroPoints(graph, type)];
}

function codedBias(graph: Graph, features: Size): Value | undefined {
  return maybe(graph, () => graph.fresh({ type: 'i32', shape: [features] }, between(-999, 999)));
}

/** The scale and the zero point of a product's result. */
function productOutput(graph: Graph, type: ElementType): Value[] {
  return [scales(graph, [], 1 / 8), zeroPoints(graph, type)];
}

/** Those of another layer's. With a power of two for each scale, ties would be common, and onnxruntime's arithmetic moves them. */
function layerOutput(graph: Graph, type: ElementType): Value[] {
  return [graph.fresh({ type: 'f32', shape: [] }, uniform(0.02, 0.06)), zeroPoints(graph, type)];
}

function dequantised(graph: Graph, inputs: readonly Value[], axis?: number): Value {
  return op(graph, 'DequantizeLinear', inputs, { ...inputs[0], type: 'f32' }, { axis });
}

/** For a product. Weft sums the codes exactly, and onnxruntime's floats do so only if each scale is a power of two. */
function factor(graph: Graph, [coded, scale, zero]: readonly Value[], axis?: number): Value {
  const powers = (): Value => graph.fresh(scale, (random) => 2 ** -random.between(5, 7));
  return dequantised(graph, [coded, graph.isPortable ? powers() : scale, zero], axis);
}

const roundTrip: Step = (graph) => {
  const { random, opset } = graph;
  const x = opset >= 10 ? source(graph) : undefined;
  if (!x) return undefined;
  const later: ElementType[] = ['i16', 'ui16', 'i4', 'ui4', 'f8E4M3FN', 'f8E5M2'];
  const type = option(graph, later, 21) ?? byteType(graph);
  const axis = maybe(graph, () => anyAxis(graph, x), 13);
  const block = axis === undefined ? undefined : option(graph, [2, 3, 16], 21);
  const shape =
    axis === undefined
      ? []
      : block
        ? x.shape.with(
            axis,
            derived([x.shape[axis]], (n) => Math.ceil(n / block)),
          )
        : [x.shape[axis]];
  const isNarrow = later.indexOf(type) >= 2;
  const stored = (): Value | undefined =>
    shape.every((size) => typeof size === 'number')
      ? graph.filled(type, shape.map(leastOf), isFloat({ type }) ? 0 : 3)
      : undefined;
  const zero =
    (type === 'ui8' || opset >= 21) && random.chance(0.3)
      ? undefined
      : isNarrow
        ? stored()
        : zeroPoints(graph, type, shape);
  const [scale, layout] = [
    scales(graph, shape, isNarrow ? 1 / 4 : 1 / 64),
    { axis: axis && spelled(graph, axis, x.shape.length), block_size: block },
  ];
  const attributes = { ...layout, output_dtype: zero || type === 'ui8' ? undefined : dataTypeOf(type) };
  const coded = op(graph, 'QuantizeLinear', [tamed(graph, x, 1e4), scale, zero], { ...x, type }, attributes);
  if (!isNarrow && random.chance(0.3)) return coded;
  return op(graph, 'DequantizeLinear', [isNarrow ? graph.structural(coded) : coded, scale, zero], x, layout);
};

const product: Step = (graph) => {
  const { random } = graph;
  const x = graph.opset >= 13 ? source(graph) : undefined;
  if (!x) return undefined;
  const [width, type] = [affordable(graph, x.shape), byteType(graph)];
  const result = (own: ElementType): Shaped => ({ type: own, shape: x.shape.with(-1, width) });
  const right = weights(graph, type === 'i8' ? type : byteType(graph), [...x.shape.slice(-1), width], width);
  const bias = (): Value | undefined => maybe(graph, () => graph.fresh({ ...x, shape: [width] }));
  if (random.chance(0.15))
    return op(graph, 'com.microsoft.DynamicQuantizeMatMul', [tamed(graph, x, 1e4), ...right, bias()], result('f32'));
  const isDynamic = type === 'ui8' && random.chance(0.4);
  const parts: Shaped[] = [
    { ...x, type },
    { type: 'f32', shape: [] },
    { type, shape: [] },
  ];
  const left = isDynamic
    ? ops(graph, 'DynamicQuantizeLinear', [tamed(graph, x, 1e4)], parts)
    : quantised(graph, x, type);
  return random.pick([
    () =>
      op(
        graph,
        'MatMulInteger',
        [left[0], right[0], maybe(graph, () => left[2]), maybe(graph, () => right[2])],
        result('i32'),
      ),
    () => op(graph, 'QLinearMatMul', [...left, ...right, ...productOutput(graph, type)], result(type)),
    () =>
      op(
        graph,
        'com.microsoft.MatMulIntegerToFloat',
        [left[0], right[0], left[1], right[1], left[2], right[2], bias()],
        result('f32'),
      ),
    () => matMul(graph, factor(graph, left), factor(graph, right, 1)),
  ])();
};

const generalProduct: Step = (graph) => {
  const x = graph.opset >= 13 ? ofRank(graph, 2, isSingle) : undefined;
  if (!x) return undefined;
  const [transA, transB, width, type] = [
    flag(graph),
    flag(graph),
    affordable(graph, x.shape),
    byteType(graph),
  ] as const;
  const [rows, depth] = transA ? x.shape.toReversed() : x.shape;
  const [left, right] = [
    quantised(graph, x, type),
    weights(graph, 'i8', transB ? [width, depth] : [depth, width], width),
  ];
  const [result, attributes] = [
    { ...x, shape: [rows, width] },
    { transA, transB, alpha: floatOption(graph, [0.5]) },
  ];
  if (graph.random.chance(0.5))
    return op(graph, 'Gemm', [factor(graph, left), factor(graph, right, transB ? 0 : 1)], result, attributes);
  const bias = codedBias(graph, width);
  const output = maybe(graph, () => productOutput(graph, type));
  return op(
    graph,
    'com.microsoft.QGemm',
    [...left, ...right, bias, ...(output ?? [])],
    output ? { ...result, type } : result,
    attributes,
  );
};

const convolution: Step = (graph) => {
  const x = graph.opset >= 13 ? image(graph, isSingle) : undefined;
  if (!x) return undefined;
  const { features, filter, result, attributes } = convolutionOf(graph, x);
  const type = byteType(graph);
  const [left, right] = [quantised(graph, x, type), weights(graph, type, filter, features)];
  if (graph.random.chance(0.4))
    return op(graph, 'Conv', [factor(graph, left), factor(graph, right, 0)], result, attributes);
  // onnxruntime takes one zero point for all of a filter.
  const zero = graph.isPortable ? zeroPoints(graph, type) : right[2];
  if (graph.random.chance(0.4))
    return op(
      graph,
      'ConvInteger',
      [left[0], right[0], maybe(graph, () => left[2]), maybe(graph, () => zero)],
      { ...result, type: 'i32' },
      attributes,
    );
  const bias = codedBias(graph, features);
  const inputs = [...left, right[0], right[1], zero, ...productOutput(graph, type), bias];
  return op(graph, 'QLinearConv', inputs, { ...result, type }, attributes);
};

const layer: Step = (graph) => {
  const x = graph.opset >= 10 ? source(graph) : undefined;
  if (!x) return undefined;
  const type = byteType(graph);
  const name = graph.random.pick(
    ['Add', 'Mul', 'Sigmoid', 'LeakyRelu', 'GlobalAveragePool'].slice(0, x.shape.length > 2 ? 5 : 4),
  );
  const others = name === 'Add' || name === 'Mul' ? freshCodes(graph, type, graph.broadcastable(x.shape)) : [];
  const output = layerOutput(graph, type);
  const shape = x.shape.map((size, axis) => (name === 'GlobalAveragePool' && axis > 1 ? 1 : size));
  const result = op(graph, `com.microsoft.QLinear${name}`, [...quantised(graph, x, type), ...others, ...output], {
    type,
    shape,
  });
  return dequantised(graph, [result, ...output]);
};

const join: Step = (graph) => {
  const x = graph.opset >= 10 && graph.random.chance(0.5) ? source(graph) : undefined;
  if (!x) return undefined;
  const [type, axis] = [byteType(graph), anyAxis(graph, x)];
  const parts = [...quantised(graph, x, type), ...freshCodes(graph, type, x.shape)];
  const output = layerOutput(graph, type);
  // onnxruntime's QLinearWhere crashes if only some of its scales are constants.
  if (!graph.isPortable && graph.random.chance(0.5))
    return op(graph, 'com.microsoft.QLinearWhere', [graph.operand({ ...x, type: 'i1' }), ...parts, ...output], {
      ...x,
      type,
    });
  const shape = x.shape.with(
    axis,
    derived([x.shape[axis]], (n) => 2 * n),
  );
  return op(graph, 'com.microsoft.QLinearConcat', [...output, ...parts], { type, shape }, { axis });
};

const packedRows: Step = (graph) => {
  const { random } = graph;
  if (random.chance(0.6)) return undefined;
  const [rows, blocks, bits, own] = [
    random.between(1, 9),
    random.between(1, 3),
    random.pick([4, 8]),
    graph.sizes(random.between(1, 2), 12),
  ];
  const inputs = [
    codes(graph, 'ui8', [rows, blocks * 2 * bits]),
    graph.fresh({ type: 'i64', shape: own }, between(-rows, rows - 1)),
    scales(graph, [rows, blocks]),
    maybe(graph, () => codes(graph, 'ui8', [rows, Math.ceil((blocks * bits) / 8)])),
  ];
  return op(
    graph,
    'com.microsoft.GatherBlockQuantized',
    inputs,
    { type: 'f32', shape: [...own, 16 * blocks] },
    { bits, block_size: 16 },
  );
};

const packedProduct: Step = (graph) => {
  const { random } = graph;
  const x = source(graph);
  const depth = x?.shape.at(-1);
  if (!x || typeof depth !== 'number') return undefined;
  const [width, bits, size] = [affordable(graph, x.shape), random.pick([4, 4, 4, 8, 2]), random.pick([16, 32, 64])];
  const blocks = Math.ceil(depth / size);
  const inputs = [
    tamed(graph, x, 1e4),
    codes(graph, 'ui8', [width, blocks, (size * bits) / 8]),
    scales(graph, [width, blocks]),
    maybe(graph, () => codes(graph, 'ui8', [width, Math.ceil((blocks * bits) / 8)])),
    undefined,
    maybe(graph, () => graph.fresh({ ...x, shape: [width] })),
  ];
  // At accuracy level 4 each rounds the rows in its own way.
  const attributes = {
    K: depth,
    N: width,
    bits,
    block_size: size,
    accuracy_level: option(graph, graph.isPortable ? [0, 1] : [1, 4]),
  };
  return op(graph, 'com.microsoft.MatMulNBits', inputs, { ...x, shape: x.shape.with(-1, width) }, attributes);
};

// prettier-ignore
export const quantisationSteps: readonly Step[] = [
  roundTrip, roundTrip, product, product, generalProduct, convolution, layer, join, packedRows, packedProduct,
];
