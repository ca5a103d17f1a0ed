import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { externalData, message, node, tensor, tensorType, writeModel, type ModelParts } from '@weft/input-onnx/testing';
import { afterAll, expect, it } from 'vitest';
import { main } from '../main.ts';

const folder = fs.mkdtempSync(join(tmpdir(), 'weft-import-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));
const [onnx, mlir] = ['m.onnx', 'm.mlir'].map((name) => join(folder, name));

async function weft(model: ModelParts, ...args: string[]): Promise<{ status: number; output: string }> {
  fs.writeFileSync(onnx, writeModel(model));
  let output = '';
  const stream = { write: (data: string | Uint8Array) => (output += Buffer.from(data).toString()) };
  return { status: await main(args, { stdin: [], stdout: stream, stderr: stream }), output };
}

it('writes inferred types and weights, which give the same results', async () => {
  const weights = Float32Array.from({ length: 20 }, (_, at) => at);
  fs.writeFileSync(join(folder, 'm.data'), weights);
  const model = {
    inputs: { x: tensorType(['rows', 1]) },
    outputs: { y: tensorType([9]) },
    initializers: [tensor('w', [20], externalData({ location: 'm.data' }))],
    functions: [message({ 1: 'Twice', 4: 'a', 5: 'b', 7: node('b = Add(a, a)'), 10: 'my' })],
    nodes: [node('n = Neg(x)'), node('p = my.Twice(n)'), node('s = Add(p, w)'), node('y = my.Twice(s)')],
  };
  expect(await weft(model, 'import-onnx', onnx, '-o', mlir, '--dim=rows=1')).toEqual({ status: 0, output: '' });
  const text = fs.readFileSync(mlir, 'utf8');
  expect(text).toContain('dense_resource<weights_0> : tensor<20xf32>');
  expect(text.match(/(?<=private @\w+\(%arg0: ).*?>/g)).toEqual([
    '!torch.vtensor<[1,1],f32>',
    '!torch.vtensor<[1,20],f32>',
  ]);
  const expected = `--expected_output=1x20xf32=${weights.map((weight) => 2 * (weight - 6)).join(' ')}`;
  for (const file of [onnx, mlir])
    expect(await weft(model, 'run', file, '--input=1x1xf32=3', '--threads=1', expected)).toMatchObject({ status: 0 });
});

it('keeps the declared types of what it cannot convert', async () => {
  const model = { inputs: { x: tensorType([2]) }, outputs: { y: tensorType([5]) }, nodes: [node('y = my.Own(x)')] };
  const { status, output } = await weft(model, 'import-onnx', onnx);
  expect(status).toBe(0);
  expect(output).toContain('warning: 1 operation is not supported');
  expect(output).toContain(
    '"onnx.Own"(%arg0) {weft.domain = "my"} : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[5],f32>',
  );
});

it.each(['import-onnx', 'compile', 'run'])("%s never writes over the model's external data", async (command) => {
  const [data, weights] = [join(folder, 'kept.data'), Buffer.from(Float32Array.of(1, 2).buffer)];
  fs.writeFileSync(data, weights);
  const model = {
    inputs: { x: tensorType([2]) },
    outputs: { y: undefined },
    initializers: [tensor('w', [2], externalData({ location: 'kept.data' }))],
    nodes: [node('y = Add(x, w)')],
  };
  const { status, output } = await weft(model, command, onnx, `--output=${command === 'run' ? '@' : ''}${data}`);
  expect([status, output]).toEqual([1, expect.stringContaining("'kept.data': the output would overwrite that file")]);
  expect(fs.readFileSync(data)).toEqual(weights);
});
