// Functions that update an argument in place.
import { readModule } from '@weft/module-format';
import { describe, expect, test } from 'vitest';
import { compile, createSession, load } from './index.ts';

/** Writes `%row` into `%cache` at `%at`, counts the call in `%calls`, and gives the cache's first row. */
const SOURCE = `
  func.func @main(%calls: tensor<i32>, %row: tensor<1x2xf32>, %at: tensor<i32>, %cache: tensor<?x2xf32>)
      -> (tensor<1x2xf32>, tensor<?x2xf32> {weft.mutates = 3 : i64}, tensor<i32> {weft.mutates = 0 : i64}) {
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %one = stablehlo.constant dense<1> : tensor<i32>
    %count = stablehlo.add %calls, %one : tensor<i32>
    %new = stablehlo.dynamic_update_slice %cache, %row, %at, %zero
      : (tensor<?x2xf32>, tensor<1x2xf32>, tensor<i32>, tensor<i32>) -> tensor<?x2xf32>
    %first = stablehlo.slice %new [0:1, 0:2] : (tensor<?x2xf32>) -> tensor<1x2xf32>
    return %first, %new, %count : tensor<1x2xf32>, tensor<?x2xf32>, tensor<i32>
  }`;

/** Claims that `%b` is the new value of `%a`. */
const replacing = (a: string, b: string, index = 0): string => `
  func.func @main(%a: tensor<${a}>, %b: tensor<${b}>) -> (tensor<${b}> {weft.mutates = ${index} : i64}) {
    return %b : tensor<${b}>
  }`;

const module = await createSession(['--iree-hal-target-backends=wasm,vmvx']).compile(SOURCE);

describe.each([{ inline: true }, { inline: false }, { device: 'vmvx' }])('with %j', (options) => {
  test("the caller's tensors take the updates, in the order of the calls", async () => {
    const model = await load(module, { ...options, poison: true });
    const [calls, memory] = [new Int32Array(1), new Float32Array(8).fill(9)];
    const cache = { shape: [3, 2], data: memory.subarray(1, 7) };
    const results = await Promise.all([model.run(calls, [1, 2], 2, cache), model.run(calls, [3, 4], 0, cache)]);
    await model.dispose();
    expect(results.map((outputs) => outputs.map(({ data }) => [...data]))).toEqual([[[9, 9]], [[3, 4]]]);
    expect([...calls, ...memory]).toEqual([2, 9, 3, 4, 9, 9, 1, 2, 9]);
  });
});

test('the signature marks the arguments, and omits their results', async () => {
  const { signature } = (await readModule(module)).targets[0].functions[0];
  expect(signature.inputs.map(({ mutable }) => mutable)).toEqual([true, undefined, undefined, true]);
  expect(signature.outputs).toHaveLength(1);
});

test('what cannot be written back is refused', async () => {
  const model = await load(module);
  const calls = new Int32Array(2);
  await expect(model.run(0, [1, 2], 0, new Float32Array(2))).rejects.toThrow('so pass Int32Array data');
  await expect(model.run(calls.subarray(1), [1, 2], 0, [[0, 0]])).rejects.toThrow('argument 3: the call updates it');
  await expect(model.run(calls.subarray(1), [1, 2], 0, new Float32Array(calls.buffer))).rejects.toThrow(
    'shares memory',
  );
  await model.dispose();
});

test('an argument that is detached, in its turn or before it, fails only its own call', async () => {
  const model = await compile(replacing('2xf32', '2xf32'), { threads: 1, inline: false });
  const arrays = [0, 1, 2].map(() => new Float32Array(2));
  const calls = arrays.map((array) => model.run(array, [3, 4]).then(() => [...array], String));
  structuredClone(null, { transfer: [arrays[0].buffer, arrays[1].buffer] });
  const refusal = expect.stringContaining('a mutable argument was detached');
  expect(await Promise.all(calls)).toEqual([refusal, refusal, [3, 4]]);
  await model.dispose();
});

test('an update of another shape fails the call, and changes nothing', async () => {
  const model = await compile(replacing('?xf32', '?xf32'));
  const a = Float32Array.of(1, 2);
  await expect(model.run(a, [3, 4, 5])).rejects.toThrow('mutable argument 0 has size 2, and cannot become 3');
  expect([...a]).toEqual([1, 2]);
  expect([await model.run(a, [3, 4]), [...a]]).toEqual([[], [3, 4]]);
  await model.dispose();
});

test.each([
  [replacing('2xf32', '2xi32'), 'tensor<2xi32> does not fit tensor<2xf32>'],
  [replacing('2xf32', '2xf32', 2), 'argument 2, which does not exist'],
])('a wrong claim is refused %#', (source, message) => expect(compile(source)).rejects.toThrow(message));
