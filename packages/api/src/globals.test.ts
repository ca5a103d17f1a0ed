// Globals and initializers in StableHLO programs.
import { tensorFromValues } from '@weft/module-format';
import { expect, test } from 'vitest';
import { compile, tensorToNumbers, type ModelOptions } from './index.ts';

/** What `@main` gives on its first and second calls. It doubles the global `@state`, and returns the old value. */
async function twoCalls(type: string, declarations: string, options: ModelOptions = {}): Promise<number[][]> {
  const source = `${declarations}
    func.func @main() -> ${type} {
      %old = util.global.load @state : ${type}
      %new = stablehlo.add %old, %old : ${type}
      util.global.store %new, @state : ${type}
      return %old : ${type}
    }`;
  const model = await compile(source, { threads: 1, inline: true, poison: true, ...options });
  const results = await Promise.all([model.run(), model.run()]).finally(() => model.dispose());
  return results.map(([result]) => tensorToNumbers(result));
}

test.each([
  ['ui8', '[100, 1]', [100, 1]],
  ['complex<f32>', '(1.0, 2.0)', [1, 2, 1, 2]],
] as const)('a global of %s starts from a constant or a parameter', async (element, text, values) => {
  const type = `tensor<2x${element}>`;
  const parameters = { start: tensorFromValues(element, [2], values) };
  for (const start of [`dense<${text}>`, '#flow.parameter.named<"start">']) {
    const results = await twoCalls(type, `util.global private mutable @state = ${start} : ${type}`, { parameters });
    expect(results).toEqual([values, values.map((value) => 2 * value)]);
  }
});

test.each([true, false])('initializers may be in StableHLO, with constant evaluation %s', async (evaluates) => {
  const type = 'tensor<2xui32>';
  const declarations = `
    util.global private @base : ${type}
    util.global private mutable @state : ${type}
    func.func private @count() -> ${type} {
      %0 = stablehlo.iota dim = 0 : ${type}
      return %0 : ${type}
    }
    util.initializer {
      %0 = func.call @count() : () -> ${type}
      util.global.store %0, @base : ${type}
      util.return
    }
    util.initializer {
      %0 = util.global.load @base : ${type}
      %1 = stablehlo.reverse %0, dims = [0] : ${type}
      util.global.store %1, @state : ${type}
      util.return
    }`;
  const results = await twoCalls(type, declarations, { flags: [`--iree-opt-const-eval=${evaluates}`] });
  expect(results.flat()).toEqual([1, 0, 2, 0]);
});

test.each([true, false])(
  'a global is zero until an initializer sets it, with constant evaluation %s',
  async (evaluates) => {
    const type = 'tensor<2xi32>';
    const declarations = `
    util.global private @late : ${type}
    util.global private mutable @state : ${type}
    util.initializer {
      %0 = stablehlo.constant dense<[3, 4]> : ${type}
      %hidden = util.optimization_barrier %0 : ${type}
      %1 = stablehlo.multiply %hidden, %0 : ${type}
      %2 = util.global.load @late : ${type}
      util.global.store %2, @state : ${type}
      util.global.store %1, @late : ${type}
      util.return
    }
    func.func @other() -> ${type} {
      %0 = util.global.load @late : ${type}
      return %0 : ${type}
    }`;
    const [first] = await twoCalls(type, declarations, { flags: [`--iree-opt-const-eval=${evaluates}`] });
    expect(first).toEqual([0, 0]);
  },
);

test('a global may hold a size, of which something is assumed', async () => {
  const source = `util.global private mutable @last = 7 : index
    func.func @main(%x: tensor<?xf32>) -> index {
      %old = util.global.load @last : index
      %y = stablehlo.add %x, %x : tensor<?xf32>
      %axis = arith.constant 0 : index
      %size = tensor.dim %y, %axis : tensor<?xf32>
      %assumed = util.assume.int %size<umin = 1> : index
      util.global.store %assumed, @last : index
      return %old : index
    }`;
  const model = await compile(source, { threads: 1, inline: true });
  const results = await Promise.all([model.run([1, 2, 3]), model.run([1])]).finally(() => model.dispose());
  expect(results.flatMap(([result]) => tensorToNumbers(result))).toEqual([7, 3]);
});

test('a global may hold a shape', async () => {
  const source = `util.global private mutable @last = dense<[7, 8]> : tensor<2xindex>
    func.func @main(%x: tensor<?x?xf32>) -> tensor<2xindex> {
      %old = util.global.load @last : tensor<2xindex>
      %shape = shape.shape_of %x : tensor<?x?xf32> -> tensor<2xindex>
      util.global.store %shape, @last : tensor<2xindex>
      return %old : tensor<2xindex>
    }`;
  const model = await compile(source, { threads: 1, inline: true });
  const results = await Promise.all([model.run([[1, 2, 3]]), model.run([[1]])]).finally(() => model.dispose());
  expect(results.flatMap(([result]) => tensorToNumbers(result))).toEqual([7, 8, 1, 3]);
});

test('a region on elements cannot load a global', async () => {
  const source = `util.global private mutable @state : tensor<f32>
    func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
      %y = "stablehlo.map"(%x) ({ ^bb0(%element: tensor<f32>):
        %state = util.global.load @state : tensor<f32>
        stablehlo.return %state : tensor<f32>
      }) {dimensions = array<i64: 0>} : (tensor<2xf32>) -> tensor<2xf32>
      return %y : tensor<2xf32>
    }`;
  await expect(compile(source)).rejects.toThrow('a region that computes one element cannot load @state');
});
