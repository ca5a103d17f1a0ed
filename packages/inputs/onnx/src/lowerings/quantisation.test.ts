import { expect, test } from 'vitest';
import { float, nodeNumbers, runNode, type NodeOptions } from '../../test/run-node.ts';

type Case = [type: string, inputs: (string | undefined)[], options: NodeOptions, ...outputs: string[]];

const to = (type: number, others = {}): NodeOptions => ({ opset: 25, attributes: { to: type, ...others } });
const microsoft = (attributes = {}): NodeOptions => ({ domain: 'com.microsoft', attributes });
const POWERS = '7xf32=0 1 1.1 1.5 3.9 inf nan';

// prettier-ignore
test.each<Case>([
  ['Cast', ['5xf32=465 -inf nan 0.3 -0'], to(17), '5xf8E4M3FN=448 -448 NAN 0.3125 -0'],
  ['Cast', ['3xf32=465 -inf 464'], to(17, { saturate: 0 }), '3xf8E4M3FN=NAN NAN 448'],
  ['Cast', ['2xf16=inf -0'], to(20), '2xf8E5M2FNUZ=57344 0'],
  ['Cast', ['2xi32=1000000 3'], to(19), '2xf8E5M2=57344 3'],
  ['Cast', ['3xf32=-8.5 7.9 15'], to(22), '3xi4=-8 7 0'],
  ['Cast', ['2xf32=-1 300'], to(2), '2xui8=255 44'],
  ['Cast', [POWERS], to(24), '7xf8E8M0FNU=5.87747E-39 1 2 2 4 1.70141E+38 NAN'],
  ['Cast', [POWERS], to(24, { round_mode: 'down' }), '7xf8E8M0FNU=5.87747E-39 1 1 1 2 1.70141E+38 NAN'],
  ['Cast', [POWERS], to(24, { round_mode: 'nearest', saturate: 0 }), '7xf8E8M0FNU=NAN 1 1 2 4 NAN NAN'],
  ['CastLike', ['2xf32=2.5 100', 'f4E2M1FN=0'], {}, '2xf4E2M1FN=2 6'],
  ['BitCast', ['2xf32=1 -2'], { ...to(6), opset: 26 }, '2xi32=1065353216 -1073741824'],
  ['BitCast', ['1xi64=4611686019492741120'], { ...to(14), opset: 26 }, '1xcomplex<f32>=(1,2)'],

  ['QuantizeLinear', ['6xf32=1 3 5 -3 1000 -1000', 'f32=2', 'ui8=127'], {}, '6xui8=127 129 129 125 255 0'],
  ['QuantizeLinear', ['2x2xf32=4 40 4 -40', '2xf32=1 2', '2xi4=0 1'], { attributes: { axis: 0 }, dynamic: true }, '2x2xi4=[4 7][3 -8]'],
  ['QuantizeLinear', ['1x3xf32=8 8 8', '1x2xf32=2 4'], { attributes: { block_size: 2, output_dtype: 3 }, dynamic: true }, '1x3xi8=[4 4 2]'],
  ['QuantizeLinear', ['1xf32=2049', 'f32=1'], { opset: 23, attributes: { precision: 10, output_dtype: 5 } }, '1xi16=2048'],
  ['QuantizeLinear', ['2xf32=1000 0.6', 'f32=2', 'f8E4M3FN=0'], {}, '2xf8E4M3FN=448 0.3125'],
  ['DequantizeLinear', ['2xui8=0 255', 'f16=0.5', 'ui8=128'], {}, '2xf16=-64 63.5'],
  ['DequantizeLinear', ['3xf4E2M1FN=1.5 -6 3', '2xf8E8M0FNU=4 0.5'], { attributes: { axis: 0, block_size: 2 } }, '3xf32=6 -24 1.5'],
  ['DynamicQuantizeLinear', ['2x2xf32=-51 0 1.5 204'], { outputs: 3 }, '2x2xui8=[0 51][53 255]', 'f32=1', 'ui8=51'],
  ['DynamicQuantizeLinear', ['2xf32=0'], { outputs: 3 }, '2xui8=0 0', 'f32=1', 'ui8=0'],

  ['MatMulInteger', ['2x2xui8=255 0 1 2', '2x2xi8=-128 127 1 2', '2xui8=0 2', '2xi8=127 0'], {}, '2x2xi32=[-65025 32385][255 -127]'],
  ['QLinearMatMul', ['1x2xi8=100 100', 'f32=1', 'i8=0', '2x2xi8=1 -1 2 0', '2xf32=1 0.5', '2xi8=0', 'f32=2', 'i8=5'], {}, '1x2xi8=[127 -20]'],
  ['ConvInteger', ['1x1x2xui8=11 12', '1x1x2xui8=2 4', 'ui8=10', 'ui8=1'], { attributes: { pads: [1, 1] } }, '1x1x3xi32=[[3 7 2]]'],
  ['QLinearConv', ['1x1x1xui8=12', 'f32=1', 'ui8=10', '2x1x1xi8=3 3', '2xf32=1 2', '2xi8=0 1', 'f32=2', 'ui8=1', '2xi32=4 6'], {}, '1x2x1xui8=[[6][11]]'],
  ['QGemm', ['1x2xui8=3 4', 'f32=1', 'ui8=1', '1x2xi8=5 6', 'f32=2', 'i8=0', '1xi32=2'], microsoft({ transB: 1, alpha: float(0.5) }), '1x1xf32=[30]'],
  ['QLinearAdd', ['2xui8=0 200', 'f32=1', 'ui8=100', '1xui8=3', 'f32=2', undefined, 'f32=0.5', 'ui8=50'], microsoft(), '2xui8=0 255'],

  ['MatMulNBits', ['1x3xf32=1 10 100', '1x1x8xui8=33 15 0 0 0 0 0 0', '1xf32=2'], microsoft({ K: 3, N: 1, block_size: 16 }), '1x1xf32=[1266]'],
  ['MatMulNBits', ['1x3xf32=1 10 100', '1x1x4xui8=57 0 0 0', '1xf32=2', '1xui8=253', undefined, '1xf32=1'], microsoft({ K: 3, N: 1, block_size: 16, bits: 2 }), '1x1xf32=[421]'],
  ['GatherBlockQuantized', ['2x1xui8=33 240', '3xi64=-1 0 2', '2x1xf32=1 2'], microsoft({ block_size: 16 }), '3x2xf32=[-16 14][-7 -6][0 0]'],
])('%s of %j with %j', async (type, inputs, options, ...outputs) => {
  expect(await runNode(type, inputs, options)).toEqual(outputs);
});

// The first and last elements of one block whose bytes are 37 * position + 11, from ONNX's reference.
// prettier-ignore
test.each([
  ['q4_0', 32, 18, [-0.37902832, 0.0]],
  ['q4_1', 32, 20, [51873.895, 51873.516]],
  ['q5_0', 32, 22, [1.137085, 0.12634277]],
  ['q5_1', 32, 24, [51874.402, 51872.633]],
  ['q8_0', 32, 34, [10.739136, -6.064453]],
  ['q8_1', 32, 36, [-12.255249, 3.284912]],
  ['q2_k', 256, 84, [-75.990234, -13.817038]],
  ['q3_k', 256, 110, [-1507.3594, -781.59375]],
  ['q4_k', 256, 144, [-2.645429e+06, -1.8155116e+06]],
  ['q5_k', 256, 176, [-2.6453662e+06, -1.8155041e+06]],
  ['q6_k', 256, 210, [-2937.463, -123.16406]],
  ['q8_k', 256, 292, [-2.684314e+37, 3.3761475e+37]],
  ['iq4_nl', 32, 18, [-4.421997, 0.12634277]],
  ['iq4_xs', 256, 136, [8.21228, -2.0214844]],
  ['tq2_0', 256, 66, [17584.0, -8792.0]],
  ['mxfp4', 32, 17, [0.0, 3.6111186e-35]],
])('DequantizePacked reads %s', async (format, elements, length, expected) => {
  const bytes = Array.from({ length }, (_, at) => (37 * at + 11) % 256);
  const options = { opset: 29, attributes: { format: `gguf:${format}`, shape: [elements] } };
  const [values] = await nodeNumbers('DequantizePacked', [`${length}xui8=${bytes.join(' ')}`], options);
  expect([values[0], values[elements - 1]]).toEqual(expected.map(Math.fround));
});

// prettier-ignore
test.each<Case>([
  ['QuantizeLinear', ['1x4xf32=0', '3xf32=1'], {}, "don't match"],
  ['QuantizeLinear', ['1x4xf32=0', '1x3xf32=1'], { attributes: { block_size: 2 } }, 'need parameters of [1, 2], not [1, 3]'],
  ['BitCast', ['1xf32=0'], { ...to(7), opset: 26 }, "the bits of f32 can't be read as i64"],
  ['MatMulNBits', ['1x4xf32=0', '1x1x8xui8=0', '1xf32=1'], microsoft({ K: 3, N: 1, block_size: 16 }), 'its last size must be 3'],
])('%s of %j is refused', async (type, inputs, options, message) => {
  await expect(runNode(type, inputs, options)).rejects.toThrow(message);
});
