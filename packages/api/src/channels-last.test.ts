// Networks of convolutions, which the wasm target runs with their channels last.
import { expect, test } from 'vitest';
import { convolution, LAYERS, stem, type Image } from '../test/networks/convolutional.ts';
import { Network } from '../test/networks/network.ts';
import { range } from '../test/random.ts';
import { createSession } from './index.ts';

const FLAGS = [
  [],
  [],
  ['--iree-opt-level=O0'],
  [],
  ['--iree-flow-enable-conv-img2col-transform'],
  [],
  ['--iree-flow-enable-padding-linalg-ops'],
];

async function dispatchesOf({ source }: Network): Promise<string> {
  return new TextDecoder().decode(await createSession(['--compile-to=dispatch-creation']).compile(source));
}

test.each(range(54))('network %i', async (seed) => {
  const network = new Network(seed);
  const layers = Object.values(LAYERS);
  // Every layer gets to follow the stem.
  const chosen = [layers[seed % layers.length], ...range(3).map(() => network.random.pick(layers))];
  network.outputs.push(chosen.reduce((x, layer) => layer(network, x), stem(network, network.random.chance(0.3))).name);
  await network.expectAgreement({ threads: 1, inline: true, flags: FLAGS[seed % FLAGS.length] });
});

test.each([
  [4, 'tensor<6x4x13x17xf32>'],
  [8, 'tensor<13x17x6x8xf32>'],
])('groups of %i features give a %s', async (features, type) => {
  const network = new Network(1);
  const first = convolution(network, { name: network.input([1, 3, 13, 17]), channels: 3 }, 24, 3);
  network.outputs.push(network.op('GlobalAveragePool', [convolution(network, first, 6 * features, 3, 6).name]));
  expect(await dispatchesOf(network)).toContain(`flow.dispatch.region -> (${type}`);
  await network.expectAgreement();
});

const KEEPING = [
  'activation',
  'residual',
  'depthwise',
  'pooling',
  'excitation',
  'concatenation',
  'slice',
  'pad',
  'edge pad',
  'shuffle',
  'resizing',
  'depthwise after a norm of each pixel',
  'a dense block',
  'group norm',
  'group norm as an instance norm',
];

test.each(KEEPING)('no image has its channels first across %s', async (layer) => {
  const network = new Network(1);
  const first = convolution(network, { name: network.input([1, 3, 13, 17]), channels: 3 }, 24, 3);
  const last = convolution(network, LAYERS[layer](network, first), 8, 3);
  network.outputs.push(network.op('GlobalAveragePool', [last.name]));
  const text = await dispatchesOf(network);
  const widths = [...text.matchAll(/flow.dispatch.region -> \(tensor<(?:\d+x){2,}(\d+)xf32>/g)].map(([, size]) =>
    Number(size),
  );
  expect(widths.length).toBeGreaterThan(0);
  // Every width of an image here is odd, and every count of channels even.
  expect(widths.filter((size) => size % 2 === 1)).toEqual([]);
});

const BLOCKS: Record<string, [number, (n: Network, x: Image) => string]> = {
  'two convolutions side by side': [
    2,
    (n, x) =>
      n.op(
        'Concat',
        [1, 3].map((taps) => n.op('Relu', [convolution(n, x, 12, taps).name])),
        { axis: 1 },
      ),
  ],
  'a depthwise convolution after a norm': [2, (n, x) => LAYERS['depthwise after a norm of each pixel'](n, x).name],
  'a grouped convolution and its activation': [1, (n, x) => n.op('Relu', [convolution(n, x, 24, 3, 3).name])],
};

test.each(Object.entries(BLOCKS))('dispatches for %s', async (_, [count, block]) => {
  const network = new Network(1);
  const first = convolution(network, { name: network.input([1, 3, 13, 17]), channels: 3 }, 24, 3);
  network.outputs.push(network.op('GlobalAveragePool', [block(network, first)]));
  expect(await network.dispatchCount()).toBe(count + 2);
  await network.expectAgreement();
});

test.each([0, 1])('an image with many channels is transposed for windows that are padded by %i', async (padding) => {
  const n = new Network(1);
  const operands = [n.input([1, 12, 13, 17]), n.weights([12, 1, 3, 3])];
  n.outputs.push(n.op('GlobalAveragePool', [n.op('Conv', operands, { group: 12, pads: Array(4).fill(padding) })]));
  expect(await dispatchesOf(n)).toContain('flow.dispatch.region -> (tensor<13x17x12xf32>');
  expect(await n.dispatchCount()).toBe(3);
  await n.expectAgreement();
});

test('a scale that is computed from arguments after a convolution still joins its epilogue', async () => {
  const n = new Network(1);
  const { name } = convolution(n, { name: n.input([1, 3, 13, 17]), channels: 3 }, 24, 3);
  const scale = n.op('Reshape', [n.op('Exp', [n.input([24])]), n.integers(24, 1, 1)]);
  const pooled = n.op('MaxPool', [n.op('Mul', [name, scale])], { kernel_shape: [2, 2] });
  n.outputs.push(n.op('GlobalAveragePool', [pooled]));
  expect(await n.dispatchCount()).toBe(4);
  await n.expectAgreement();
});
