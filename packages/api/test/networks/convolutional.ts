// Random networks of the layers that image models have, with their channels first.
import { DATA_TYPES, type Network } from './network.ts';

export interface Image {
  readonly name: string;
  readonly channels: number;
}

export function convolution(n: Network, x: Image, channels: number, taps: number, group = 1, stride = 1): Image {
  const depth = x.channels / group;
  const filter = n.weights([channels, depth, taps, taps], 1 / Math.sqrt(depth) / taps);
  const attributes = { group, strides: [stride, stride], pads: Array(4).fill(taps >> 1) };
  return { name: n.op('Conv', [x.name, filter, n.weights([channels])], attributes), channels };
}

const like = (x: Image, name: string): Image => ({ ...x, name });

export const LAYERS: Record<string, (n: Network, x: Image) => Image> = {
  dense: (n, x) => convolution(n, x, n.random.pick([2, 8, 12, 20]), n.random.pick([1, 3]), 1, n.random.pick([1, 1, 2])),
  depthwise: (n, x) => convolution(n, x, x.channels, n.random.pick([3, 5]), x.channels, n.random.pick([1, 2])),
  grouped: (n, x) => convolution(n, x, n.random.pick([2, 4, 10, 16]), n.random.pick([1, 3]), 2),
  transposed(n, x) {
    const filter = n.weights([x.channels, 8, 3, 3], 0.2);
    return { name: n.op('ConvTranspose', [x.name, filter], { strides: [2, 2], pads: [1, 1, 1, 1] }), channels: 8 };
  },
  'a filter that is an argument'(n, x) {
    return { name: n.op('Conv', [x.name, n.input([6, x.channels, 3, 3])], { pads: [1, 1, 1, 1] }), channels: 6 };
  },
  'f64 weights'(n, x) {
    const [wide, filter] = [x.name, n.weights([8, x.channels, 3, 3], 0.2)].map((each) =>
      n.op('Cast', [each], { to: DATA_TYPES.f64 }),
    );
    const y = n.op('Conv', [wide, filter], { pads: [1, 1, 1, 1] });
    return { name: n.op('Cast', [y], { to: DATA_TYPES.f32 }), channels: 8 };
  },
  activation: (n, x) => like(x, n.op(n.random.pick(['Relu', 'Tanh']), [x.name])),
  residual: (n, x) => like(x, n.op('Add', [x.name, convolution(n, x, x.channels, 3).name])),
  pooling(n, x) {
    const attributes = {
      kernel_shape: [3, 3],
      pads: [1, 1, 1, 1],
      strides: n.random.pick([
        [1, 1],
        [2, 1],
      ]),
    };
    return like(x, n.op(n.random.pick(['MaxPool', 'AveragePool']), [x.name], attributes));
  },
  excitation(n, x) {
    const gate = convolution(n, like(x, n.op('GlobalAveragePool', [x.name])), x.channels, 1);
    return like(x, n.op('Mul', [x.name, n.op('Sigmoid', [gate.name])]));
  },
  concatenation: (n, x) => ({
    name: n.op('Concat', [x.name, convolution(n, x, 8, 1).name], { axis: 1 }),
    channels: x.channels + 8,
  }),
  stacking: (n, x) => like(x, n.op('Concat', [x.name, n.op('Neg', [x.name])], { axis: n.random.pick([0, 2]) })),
  slice(n, x) {
    const channels = x.channels > 2 ? x.channels - 2 : 2;
    const window = [
      [x.channels - channels, 0],
      [99, 99],
      [1, 3],
      [1, 2],
    ].map((list) => n.integers(...list));
    return { name: n.op('Slice', [x.name, ...window]), channels };
  },
  pad: (n, x) => ({ name: n.op('Pad', [x.name, n.integers(0, 2, 1, 0, 0, 0, 0, 2)]), channels: x.channels + 2 }),
  'edge pad': (n, x) => like(x, n.op('Pad', [x.name, n.integers(0, 0, 1, 0, 0, 0, 0, 2)], { mode: 'edge' })),
  shuffle(n, x) {
    const split = n.op('Reshape', [x.name, n.sizes([x.name, 0], 2, x.channels / 2, [x.name, 2], [x.name, 3])]);
    return like(x, n.op('Reshape', [n.op('Transpose', [split], { perm: [0, 2, 1, 3, 4] }), n.op('Shape', [x.name])]));
  },
  'swapped places': (n, x) => like(x, n.op('Transpose', [x.name], { perm: [0, 1, 3, 2] })),
  resizing(n, x) {
    const mode = n.random.pick(['nearest', 'linear']);
    return like(x, n.op('Resize', [x.name, '', n.weights([4], 1, [1, 1, 2, 1])], { mode }));
  },
  'group norm'(n, x) {
    const [scale, bias] = [n.weights([x.channels]), n.weights([x.channels])];
    return like(x, n.op('GroupNormalization', [x.name, scale, bias], { num_groups: 2, epsilon: { float: 0.1 } }));
  },
  softmax: (n, x) => like(x, n.op('Softmax', [x.name], { axis: n.random.pick([1, 3]) })),
  'a mixer of channels'(n, x) {
    const mixed = n.op('MatMul', [
      n.op('Transpose', [x.name], { perm: [0, 2, 3, 1] }),
      n.weights([x.channels, 10], 0.3),
    ]);
    return { name: n.op('Transpose', [mixed], { perm: [0, 3, 1, 2] }), channels: 10 };
  },
  'depthwise after a norm of each pixel'(n, x) {
    const pixels = n.op('Transpose', [x.name], { perm: [0, 2, 3, 1] });
    const norm = n.op('LayerNormalization', [pixels, n.weights([x.channels])], { epsilon: { float: 0.1 } });
    return convolution(n, like(x, n.op('Transpose', [norm], { perm: [0, 3, 1, 2] })), x.channels, 5, x.channels);
  },
  'a dense block'(n, x) {
    const parts = [x];
    let whole = x;
    for (const taps of [3, 1, 3]) {
      parts.push(convolution(n, n.random.chance(0.5) ? whole : like(whole, n.op('Relu', [whole.name])), 8, taps));
      whole = {
        name: n.op(
          'Concat',
          parts.map(({ name }) => name),
          { axis: 1 },
        ),
        channels: whole.channels + 8,
      };
    }
    return whole;
  },
  'a shuffle of a slice and a branch'(n, x) {
    const half = x.channels / 2;
    const [kept, taken] = [0, half].map((start) =>
      n.op('Slice', [x.name, ...[start, start + half, 1].map((each) => n.integers(each))]),
    );
    const branch = convolution(n, { name: taken, channels: half }, half, 1);
    return LAYERS.shuffle(n, like(x, n.op('Concat', [kept, branch.name], { axis: 1 })));
  },
  'group norm as an instance norm'(n, x) {
    const groups = n.random.pick([1, 2]);
    const operands = [n.op('Reshape', [x.name, n.integers(0, groups, -1)]), n.weights([groups]), n.weights([groups])];
    const norm = n.op('InstanceNormalization', operands, { epsilon: { float: 0.1 } });
    return like(x, n.op('Reshape', [norm, n.op('Shape', [x.name])]));
  },
  'pixel shuffle'(n, x) {
    const wide = convolution(n, x, 32, 1);
    return {
      name: n.op('DepthToSpace', [wide.name], { blocksize: 2, mode: n.random.pick(['DCR', 'CRD']) }),
      channels: 8,
    };
  },
  'an output'(n, x) {
    n.outputs.push(n.op(n.random.pick(['Identity', 'Flatten']), [x.name]));
    return x;
  },
};

/** The image after a first convolution. */
export function stem(n: Network, isDynamic: boolean): Image {
  const shape = [n.random.pick([1, 2]), 3, n.random.pick([1, 4, 7]), n.random.pick([2, 5, 9])];
  const name = n.input(shape, isDynamic ? ['batch', undefined, 'height', 'width'] : []);
  return convolution(n, { name, channels: 3 }, n.random.pick([8, 12]), 3);
}
