// Layers in the QDQ form, against the same layers in floats.
import type { Tensor } from '@weft/module-format';
import { compareResults } from '@weft/tensor-io';
import { describe, expect, test } from 'vitest';
import { sampleOtherTargets } from '../test/other-targets.ts';
import { Network } from '../test/networks/network.ts';
import { createSession } from './compile.ts';

interface Layer {
  readonly type: string;
  readonly input: number[];
  readonly weights: number[];
  /** The axis along which the weights have a scale for each index, if any. */
  readonly axis?: number;
  readonly bias?: number;
  readonly attributes?: Record<string, number | number[]>;
}

/** With `inFloats`, a multiplication by one hides the codes from the layer. */
function networkOf({ type, input, weights, axis, bias, attributes }: Layer, isSigned: boolean, inFloats: boolean) {
  const n = new Network(0);
  const parameters = [n.weights([], 1, [1 / 64]), n.bytes([], isSigned, [-23])];
  const x = n.op('DequantizeLinear', [n.op('QuantizeLinear', [n.input(input), ...parameters]), ...parameters]);
  const shape = axis === undefined ? [] : [weights[axis]];
  const zeroPoints = n.bytes(shape, isSigned, isSigned ? Array(shape[0] ?? 1).fill(0) : undefined);
  const w = n.op('DequantizeLinear', [n.bytes(weights, isSigned), n.weights(shape, 1 / 64), zeroPoints], {
    axis: axis ?? 0,
  });
  const operand = inFloats ? n.op('Mul', [x, n.weights([1], 1, [1])]) : x;
  n.outputs.push(n.op(type, [operand, w, ...(bias ? [n.weights([bias])] : [])], attributes));
  return n;
}

async function sumsIntegers({ source }: Network): Promise<boolean> {
  let kernels = '';
  await createSession().compile(source, { onExecutable: (_, text) => void (kernels += text) });
  return /i16_pairs|dotHalves/.test(kernels);
}

describe.each([false, true])('with signed codes: %s', (isSigned) => {
  test.each<[Layer, boolean]>([
    [{ type: 'MatMul', input: [2, 5, 36], weights: [36, 13], axis: 1 }, true],
    [{ type: 'MatMul', input: [7, 37], weights: [37, 13] }, true],
    [{ type: 'Gemm', input: [1, 36], weights: [13, 36], axis: 0, bias: 13, attributes: { transB: 1 } }, true],
    [{ type: 'Conv', input: [1, 12, 5, 7], weights: [16, 12, 1, 1], axis: 0, bias: 16 }, true],
    [{ type: 'Conv', input: [2, 8, 7, 6], weights: [15, 8, 3, 3], attributes: { strides: [2, 1] } }, true],
    [{ type: 'Conv', input: [1, 8, 5, 6], weights: [16, 8, 3, 3], axis: 0, attributes: { pads: [1, 0, 1, 2] } }, true],
    [{ type: 'MatMul', input: [7, 16], weights: [16, 16], axis: 0 }, false],
    [{ type: 'Conv', input: [1, 8, 5, 6], weights: [8, 8, 1, 1], axis: 1 }, false],
    [{ type: 'Conv', input: [1, 8, 5, 6], weights: [8, 1, 3, 3], axis: 0, attributes: { group: 8 } }, false],
  ])('%j is summed in integers: %s', async (layer, isInteger) => {
    const [network, reference] = [false, true].map((inFloats) => networkOf(layer, isSigned, inFloats));
    expect([await sumsIntegers(network), await sumsIntegers(reference)]).toEqual([isInteger, false]);
    const limit = { absolute: 1e-4, relative: 1e-4 };
    const limits = { f16: limit, bf16: limit, f32: limit, f64: limit };
    const expected = await reference.run();
    const check = (actual: Tensor[]) => expect(compareResults(actual, expected, limits)).toEqual([]);
    check(await network.run());
    await sampleOtherTargets(network.source, [network.tensors], ([actual]) => check(actual));
  });
});
