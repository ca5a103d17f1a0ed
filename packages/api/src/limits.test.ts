// Programs at the edge of what 32-bit indices and addresses can reach.
import { expect, test } from 'vitest';
import { compile, createSession, tensorToNumbers, type Input } from './index.ts';

/** Broadcasts `%x` to `%all`, a matrix of the given shape, and then runs `body`. */
async function onMatrix(element: string, result: string, body: string, ...inputs: Input[]): Promise<number[]> {
  const model = await compile(
    `func.func @main(%x: tensor<${element}>, %shape: tensor<2xi32>) -> ${result} {
      %all = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = []
        : (tensor<${element}>, tensor<2xi32>) -> tensor<?x?x${element}>
      ${body} : ${result}
    }`,
  );
  try {
    return tensorToNumbers((await model.run(...inputs))[0]);
  } finally {
    await model.dispose();
  }
}

test('a reduction may have more than 2^31 terms that are never in memory', async () => {
  const body = `
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %sum = stablehlo.reduce(%all init: %zero) applies stablehlo.add across dimensions = [0, 1]
      : (tensor<?x?xi32>, tensor<i32>) -> tensor<i32>
    return %sum`;
  expect(await onMatrix('i32', 'tensor<i32>', body, 1, [46_341, 46_341])).toEqual([(46_341 ** 2) | 0]);
});

test.each([
  ['i8', 'a tensor has 2400000000 elements, but a kernel can index only 2147483647'],
  ['f32', /out of memory: 91\d\d MiB are needed/],
])('a matrix of 2.4 billion %s elements is refused', async (element, message) => {
  await expect(onMatrix(element, `tensor<?x?x${element}>`, 'return %all', 1, [40_000, 60_000])).rejects.toThrow(
    message,
  );
});

test('weights that no 32-bit memory can hold are refused while compiling', async () => {
  const type = 'tensor<1200000000xf32>';
  const source = `util.global private mutable @state : ${type}
    func.func @main(%x: ${type}) -> ${type} {
      %old = util.global.load @state : ${type}
      util.global.store %x, @state : ${type}
      return %old : ${type}
    }`;
  await expect(createSession().compile(source)).rejects.toThrow('the weights take 4.5 GiB');
});
