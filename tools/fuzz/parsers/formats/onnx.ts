// .onnx files, through input conversion.
import { externalData, message, node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { compiler, COMPILER_RULES } from '../compiling.ts';
import type { Format } from '../format.ts';
import { ONNX_MUTATORS } from '../onnx-mutators.ts';

const [INT64, BOOL] = [7, 9];

export const SURROUNDINGS = { name: 'model.onnx', files: { 'weights.bin': new Uint8Array(64) } };

const floats = (name: string, ...shape: number[]) =>
  tensor(
    name,
    shape,
    Float32Array.from({ length: shape.reduce((count, size) => count * size, 1) }, (_, at) => at),
  );
const integers = (name: string, values: number[], shape = [values.length]) => tensor(name, shape, { 7: values }, INT64);
const outputs = { y: undefined };
const inputs = { x: tensorType(['batch', 4]) };

const convolutional = writeModel({
  inputs: { x: tensorType([1, 2, 6, 6]) },
  outputs,
  initializers: [floats('w', 2, 2, 3, 3), integers('pads', [0, 0, 1, 1, 0, 0, 1, 1])],
  nodes: [
    node('a = Pad(x, pads)', { mode: 'reflect' }),
    node('b = Conv(a, w)', { strides: [1, 2], dilations: [1, 1], pads: [1, 1, 1, 1], group: 1 }),
    node('y = MaxPool(b)', { kernel_shape: [2, 2], ceil_mode: 1 }),
  ],
});

const shaping = writeModel({
  inputs,
  outputs,
  initializers: [
    integers('repeats', [1, 2]),
    integers('start', [0], []),
    integers('end', [4], []),
    integers('step', [1], []),
  ],
  nodes: [
    node('tiled = Tile(x, repeats)'),
    node('a, b = Split(tiled)', { axis: 1, num_outputs: 2 }),
    node('shape = Shape(a)'),
    node('zeros = ConstantOfShape(shape)'),
    node('range = Range(start, end, step)'),
    node('picked = Gather(b, range)', { axis: 1 }),
    node('y = Concat(picked, zeros)', { axis: 0 }),
  ],
});

const stored = writeModel({
  inputs,
  outputs,
  initializers: [tensor('w', [4, 3], externalData({ location: 'weights.bin', offset: 8, length: 48 }))],
  sparseInitializers: [message({ 1: floats('bias', 2), 2: integers('', [0, 2]), 3: [3] })],
  nodes: [node('a = Gemm(x, w, bias)', { alpha: { float: 0.5 } }), node('y = Softmax(a)', { axis: -1 })],
});

const branch = (text: string) => ({ graph: { outputs: { chosen: undefined }, nodes: [node(text)] } });

const looping = writeModel({
  inputs: { ...inputs, go: tensorType([], BOOL) },
  outputs,
  initializers: [integers('trips', [3], [])],
  nodes: [
    node('y = Loop(trips, go, x)', {
      body: {
        graph: {
          inputs: { trip: tensorType([], INT64), more: tensorType([], BOOL), state: undefined },
          outputs: { more: undefined, next: undefined },
          nodes: [
            node('next = If(more)', {
              then_branch: branch('chosen = Neg(state)'),
              else_branch: branch('chosen = Abs(x)'),
            }),
          ],
        },
      },
    }),
  ],
});

const leaky = node('out = LeakyRelu(in)', { alpha: { reference: 'slope' } });

const calling = writeModel({
  opsets: { '': 20, local: 1 },
  inputs,
  outputs,
  nodes: [node('a = local.Leak(x)', { slope: { float: 0.1 } }), node('y = local.Leak(a)')],
  functions: [message({ 1: 'Leak', 4: 'in', 5: 'out', 6: 'slope', 7: leaky, 9: message({ 2: 20 }), 10: 'local' })],
});

export const format: Format = {
  extension: '.onnx',
  seeds: () => [convolutional, shaping, stored, looping, calling],
  mutators: ONNX_MUTATORS,
  read: compiler(['--compile-to=input'], SURROUNDINGS),
  ...COMPILER_RULES,
};
