// Steps that slide a window: convolutions and pools.
import { range } from '../../random.ts';
import type { Shaped, Value } from '../program.ts';
import { derived, divisorsOf, isStatic, leastOf, volume, type Size } from '../sizes.ts';
import { affordable, apply, flag, floatOption, list, maybe, ofRank, op, ops, option, reals, tamed } from './builder.ts';
import type { Attributes, Graph, Step, TypeTest } from './builder.ts';
import { batchNorm } from './norms.ts';

/** It has a batch, a known number of channels, and one to three more axes. */
export function image(graph: Graph, hasType: TypeTest = reals(graph)): Value | undefined {
  return ofRank(graph, graph.random.pick([3, 4, 4, 4, 4, 5]), hasType, ({ shape }) => typeof shape[1] === 'number');
}

interface Sliding {
  readonly kernel: number[];
  /** Of the result's spatial axes. */
  readonly sizes: Size[];
  readonly attributes: Attributes;
}

/** A window that fits in the padded image, and always covers some of the image itself. */
function sliding(graph: Graph, x: Shaped, { mayDilate = true, isCeil = false } = {}): Sliding {
  const { random } = graph;
  const mode = random.pick([undefined, undefined, undefined, 'NOTSET', 'VALID', 'SAME_UPPER', 'SAME_LOWER']);
  const [isSame, isExplicit] = [mode?.startsWith('SAME'), !mode || mode === 'NOTSET'];
  const axes = x.shape.slice(2).map((length) => {
    const least = leastOf(length);
    const size = Math.min(random.pick([1, 2, 3, 3, 3, x.shape.length < 5 ? 5 : 2]), least + (mode === 'VALID' ? 0 : 1));
    // onnxruntime doesn't count dilation in the padding that it works out, and lets that be negative.
    const isOpen = isSame && graph.isPortable;
    const dilation = mayDilate && !isOpen && 2 * size <= least && random.chance(0.25) ? 2 : 1;
    const [stride, span] = [Math.min(random.pick([1, 1, 1, 2, 2, 3]), isOpen ? size : 3), (size - 1) * dilation + 1];
    const [low, high] = range(2).map((side) =>
      !isExplicit ? 0 : side === 0 && span > least ? 1 : random.pick([0, size >> 1, size >> 1, size - 1]),
    );
    const count = derived([length], (n) => {
      if (isSame) return Math.ceil(n / stride);
      const last = (isCeil ? Math.ceil : Math.floor)((n + low + high - span) / stride);
      // No window starts in the padding at the end.
      return last * stride >= n + low ? last : last + 1;
    });
    return { size, dilation, stride, low, high, count };
  });
  const listed = (items: number[], usual: number): number[] | undefined =>
    items.some((item) => item !== usual) || random.chance(0.5) ? items : undefined;
  const attributes = {
    auto_pad: mode,
    strides: listed(
      axes.map(({ stride }) => stride),
      1,
    ),
    dilations: mayDilate
      ? listed(
          axes.map(({ dilation }) => dilation),
          1,
        )
      : undefined,
    pads: isExplicit ? listed([...axes.map(({ low }) => low), ...axes.map(({ high }) => high)], 0) : undefined,
  };
  return { kernel: axes.map(({ size }) => size), sizes: axes.map(({ count }) => count), attributes };
}

function groupsOf(graph: Graph, channels: number): number {
  return graph.random.pick([1, 1, 1, channels, graph.random.pick(divisorsOf(channels))]);
}

/** The shapes and the attributes of a convolution of `x`. */
export function convolutionOf(graph: Graph, x: Shaped) {
  const { kernel, sizes, attributes } = sliding(graph, x);
  const channels = leastOf(x.shape[1]);
  const group = groupsOf(graph, channels);
  const features = group * affordable(graph, [x.shape[0], channels, ...sizes, ...kernel], group > 1 ? 3 : 33);
  return {
    features,
    filter: [features, channels / group, ...kernel],
    result: { type: x.type, shape: [x.shape[0], features, ...sizes] },
    attributes: { ...attributes, group, kernel_shape: maybe(graph, () => kernel) } as Attributes,
  };
}

/** Whether padding is multiplied by weights that are not finite is left open. */
function weightsOf(graph: Graph, { type }: Shaped, shape: readonly Size[]): Value {
  return tamed(graph, graph.fresh({ type, shape }));
}

const convolution: Step = (graph) => {
  const { random } = graph;
  const x = image(graph);
  if (!x) return undefined;
  const { features, filter, result, attributes } = convolutionOf(graph, x);
  const inputs = [x, weightsOf(graph, x, filter), maybe(graph, () => graph.fresh({ ...x, shape: [features] }))];
  if (x.type === 'f32' && random.chance(0.15)) {
    const [activation, floats] = random.pick([
      ['Relu', []],
      ['LeakyRelu', [0.25]],
      ['Clip', [0, 6]],
      ['HardSigmoid', [0.25, 0.5]],
    ] as const);
    const fused = { ...attributes, activation, activation_params: floats.length > 0 ? { floats } : undefined };
    return op(
      graph,
      'com.microsoft.FusedConv',
      [tamed(graph, x), ...inputs.slice(1), maybe(graph, () => tamed(graph, graph.operand(result)))],
      result,
      fused,
    );
  }
  const sums = op(graph, 'Conv', inputs, result, attributes);
  return random.chance(0.6) ? sums : apply(graph, 'Relu', batchNorm(graph, sums));
};

const transposedConvolution: Step = (graph) => {
  const { random } = graph;
  const x = image(graph);
  if (!x || volume(x.shape) > graph.capacity / 2) return undefined;
  const [channels, lengths] = [leastOf(x.shape[1]), x.shape.slice(2)];
  const mode = random.pick([undefined, undefined, undefined, 'VALID', 'SAME_UPPER', 'SAME_LOWER']);
  const axes = lengths.map((length) => {
    const [size, dilation] = [random.between(1, lengths.length > 2 ? 2 : 4), random.pick([1, 1, 1, 2])];
    const span = (size - 1) * dilation + 1;
    // The padding that `auto_pad` implies would be negative, which is left open.
    const stride = Math.min(random.pick([1, 2, 2, 3, lengths.length > 2 ? 3 : 5]), mode?.startsWith('SAME') ? span : 5);
    const extra = random.chance(0.3) ? random.between(0, stride - 1) : 0;
    const [low, high] = range(2).map(() => (mode ? 0 : random.between(0, (span - 1) >> 1)));
    const count = derived([length], (n) =>
      mode?.startsWith('SAME') ? n * stride : stride * (n - 1) + extra + span - low - high,
    );
    return { size, dilation, stride, extra, low, high, count };
  });
  const each = (key: 'size' | 'dilation' | 'stride' | 'extra' | 'low' | 'high'): number[] =>
    axes.map((axis) => axis[key]);
  const [group, sizes] = [groupsOf(graph, channels), axes.map(({ count }) => count)];
  const perGroup = affordable(graph, [x.shape[0], channels, ...sizes, ...each('size')], group > 1 ? 2 : 9);
  const stated = !mode && isStatic(sizes) && graph.opset >= 11 && random.chance(0.25) ? [...sizes] : undefined;
  const pads = mode || stated ? undefined : [...each('low'), ...each('high')];
  const attributes = {
    auto_pad: mode,
    group,
    strides: each('stride'),
    dilations: each('dilation'),
    output_padding: each('extra'),
    pads,
    output_shape: stated,
  };
  const bias = maybe(graph, () => graph.fresh({ ...x, shape: [group * perGroup] }));
  const inputs = [x, weightsOf(graph, x, [channels, perGroup, ...each('size')]), bias];
  return op(graph, 'ConvTranspose', inputs, { ...x, shape: [x.shape[0], group * perGroup, ...sizes] }, attributes);
};

const pool: Step = (graph) => {
  const { random, opset } = graph;
  const isByte: TypeTest = ({ type }) => opset >= 12 && (type === 'i8' || type === 'ui8');
  const x = image(graph, (each) => reals(graph)(each) || isByte(each));
  if (!x) return undefined;
  const [name, ceilSince, dilationSince] = random.pick([
    ['MaxPool', 10, 10],
    ['MaxPool', 10, 10],
    ['AveragePool', 10, 19],
    ['AveragePool', 10, 19],
    ['LpPool', 18, 18],
  ] as const);
  if (isByte(x) && name !== 'MaxPool') return undefined;
  const isCeil = flag(graph, ceilSince);
  const { kernel, sizes, attributes } = sliding(graph, x, { mayDilate: opset >= dilationSince, isCeil });
  const result = { ...x, shape: [...x.shape.slice(0, 2), ...sizes] };
  const common = { ...attributes, kernel_shape: kernel, ceil_mode: isCeil };
  if (name === 'AveragePool') return op(graph, name, [x], result, { ...common, count_include_pad: flag(graph) });
  if (name === 'LpPool') return op(graph, name, [x], result, { ...common, p: option(graph, [1, 2, 3]) });
  // onnxruntime gives no position for a window that has only the least integer.
  const results =
    random.chance(0.7) || (graph.isPortable && isByte(x)) ? [result] : [result, { ...result, type: 'i64' as const }];
  return ops(graph, name, [tamed(graph, x)], results, { ...common, storage_order: flag(graph) });
};

const globalPool: Step = (graph) => {
  const x = image(graph);
  if (!x) return undefined;
  // onnxruntime lacks the version of opset 22.
  const hasNorm = !graph.isPortable || graph.opset < 22;
  const name = graph.random.pick([
    'GlobalAveragePool',
    'GlobalMaxPool',
    hasNorm ? 'GlobalLpPool' : 'GlobalAveragePool',
  ]);
  const shape = x.shape.map((size, axis) => (axis < 2 ? size : 1));
  const attributes = { p: name === 'GlobalLpPool' ? option(graph, [1, 2, 3]) : undefined };
  return op(graph, name, [name === 'GlobalMaxPool' ? tamed(graph, x) : x], { ...x, shape }, attributes);
};

const localResponse: Step = (graph) => {
  const x = ofRank(graph, 4, reals(graph));
  const [alpha, beta, bias] = [[0.5, 0.01], [0.5, 1, 0.6], [2]].map((choices) => floatOption(graph, choices));
  const size = graph.random.pick(graph.isPortable ? [1, 3, 5] : [2, 3, 4, 5]);
  // onnxruntime keeps a running sum, which a large element spoils.
  return x && op(graph, 'LRN', [tamed(graph, x, 4)], x, { size, alpha, beta, bias });
};

const columnsToImage: Step = (graph) => {
  const { random } = graph;
  if (graph.opset < 18 || random.chance(0.5)) return undefined;
  const [type, [batch], channels] = [graph.anyType(reals(graph)), graph.sizes(1, 3), random.between(1, 3)];
  const shape = [batch, channels, random.between(2, 7), random.between(2, 7)];
  const {
    kernel,
    sizes,
    attributes: { auto_pad: mode, ...attributes },
  } = sliding(graph, { type, shape });
  if (mode) return undefined;
  const columns = graph.operand({ type, shape: [batch, channels * volume(kernel), volume(sizes)] });
  return op(
    graph,
    'Col2Im',
    [columns, list(graph, shape.slice(2).map(leastOf)), list(graph, kernel)],
    { type, shape },
    attributes,
  );
};

// prettier-ignore
export const convolutionSteps: readonly Step[] = [
  convolution, convolution, convolution, transposedConvolution, transposedConvolution, pool, pool, pool, globalPool,
  localResponse, columnsToImage,
];
