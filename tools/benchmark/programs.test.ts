import { compile } from '@weft/api';
import { tensorToNumbers } from '@weft/module-format';
import { compareTensors } from '@weft/tensor-io';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { expect, test } from 'vitest';
import { LONG_PROGRAM_INPUT, longProgram } from './long-program.ts';
import { Random } from './random.ts';
import { instantiate, workloads } from './workloads.ts';

test.each(workloads)('$name gives the result that onnxruntime-web does', async (workload) => {
  const { input, stablehlo, onnx } = instantiate(workload);
  env.wasm.numThreads = 1;
  const peer = await InferenceSession.create(onnx);
  const { y } = await peer.run({ x: new Tensor('float32', input, workload.inputShape) });
  await peer.release();

  const model = await compile(stablehlo);
  const [result] = await model.run(input);
  await model.dispose();
  expect(compareTensors(result, { type: 'f32', shape: y.dims, data: y.data as Float32Array })).toBeUndefined();
});

test('the long program computes the same finite values on both targets', async () => {
  const input = new Random(2).floats(LONG_PROGRAM_INPUT[0] * LONG_PROGRAM_INPUT[1], 1);
  const runOn = async (target: string) => {
    const model = await compile(longProgram(400), { flags: [`--iree-hal-target-backends=${target}`] });
    const [result] = await model.run(input);
    await model.dispose();
    return result;
  };
  const reference = await runOn('vmvx');
  expect(tensorToNumbers(reference).every(Number.isFinite)).toBe(true);
  expect(compareTensors(await runOn('wasm'), reference)).toBeUndefined();
});
