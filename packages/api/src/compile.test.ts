import { readModule } from '@weft/module-format';
import { describe, expect, it } from 'vitest';
import { compile, createSession, load, tensorToNumbers, UsageError } from './index.ts';

const SIDE = 96;
const SQUARE = `tensor<${SIDE}x${SIDE}xf32>`;
const ROW = `tensor<1x${SIDE}xf32>`;

/** Small whole numbers, so that every order of summation gives the same result. */
const weights = Float32Array.from({ length: SIDE * SIDE }, (_, at) => ((at * 7) % 5) - 2);
const input = Float32Array.from({ length: SIDE }, (_, at) => (at % 3) - 1 + (at === 5 ? 4 : 0));
const timesWeights = (row) =>
  Array.from(row, (_, column) => row.reduce((sum, x, k) => sum + x * weights[k * SIDE + column], 0));

/** The product of the weights with themselves is large enough to be evaluated by compiled kernels. */
const SOURCE = `func.func @main(%x: ${ROW} loc("x")) -> ${ROW} {
  %w = stablehlo.constant dense<"0x${Buffer.from(weights.buffer).toString('hex')}"> : ${SQUARE}
  %ww = stablehlo.dot_general %w, %w, contracting_dims = [1] x [0] : (${SQUARE}, ${SQUARE}) -> ${SQUARE}
  %y = stablehlo.dot_general %x, %ww, contracting_dims = [1] x [0] : (${ROW}, ${SQUARE}) -> ${ROW}
  return %y : ${ROW}
}`;

async function expectRightResult(model) {
  const [result] = await model.run({ x: input });
  await model.dispose();
  expect(tensorToNumbers(result)).toEqual(timesWeights(timesWeights(input)));
}

describe('constant expressions', () => {
  it.each([
    [[], 1, false],
    [['--iree-opt-const-eval=false'], 1, true],
    [['--iree-opt-const-expr-hoisting=false'], 2, false],
    [['--iree-opt-level=O0'], 2, true],
    [['--iree-opt-level=O0', '--iree-opt-const-expr-hoisting'], 1, true],
  ])('with %j leave %i dispatches in each call', async (flags, dispatches, hasInitializer) => {
    const bytes = await createSession(flags).compile(SOURCE);
    const [{ functions, initializer }] = (await readModule(bytes)).targets;
    expect(functions[0].program.body.filter(({ op }) => op === 'dispatch')).toHaveLength(dispatches);
    expect(initializer !== undefined).toBe(hasInitializer);
    await expectRightResult(await load(bytes));
  });
});

it('runs each target of a module, which stores the weights once', async () => {
  const bytes = await createSession(['--iree-hal-target-backends=wasm,vmvx']).compile(SOURCE);
  expect(bytes.length).toBeLessThan(1.5 * weights.byteLength);
  for (const device of ['wasm', 'vmvx']) {
    const model = await load(bytes, { device });
    expect(model.device).toBe(device);
    await expectRightResult(model);
  }
});

it("takes IREE's newer spelling of a target", async () => {
  const flags = ['--iree-hal-target-device=local', '--iree-hal-local-target-device-backends=vmvx'];
  const model = await compile(SOURCE, { flags });
  expect(model.device).toBe('vmvx');
  await expectRightResult(model);
});

it.for([
  ['--iree-hal-target-backends=webgpu-spirv,wasm,webgpu', 'webgpu,wasm'],
  ['--iree-hal-target-device=webgpu', 'webgpu'],
  ['--iree-hal-target-device=cuda,hip,vulkan,metal', 'cuda,rocm,vulkan-spirv,metal-spirv'],
  ['--iree-hal-target-device=local --iree-hal-target-device=webgpu', 'wasm,webgpu'],
  ['--iree-hal-target-device=webgpu,local --iree-hal-local-target-device-backends=vmvx', 'webgpu,vmvx'],
  ['--iree-hal-target-device=webgpu --iree-hal-target-backends=wasm', 'webgpu,wasm'],
])('takes %s to mean %s', ([flags, targets]) => {
  expect(createSession(flags.split(' ')).chosenTargets.map(({ name }) => name)).toEqual(targets.split(','));
});

it('drops run-time checks on request', async () => {
  const source = `func.func @main(%x: tensor<i1>) -> tensor<i1> {
    %holds = tensor.extract %x[] : tensor<i1>
    cf.assert %holds, "must be true"
    return %x : tensor<i1>
  }`;
  const [checked, stripped] = [
    await compile(source),
    await compile(source, { flags: ['--iree-opt-strip-assertions'] }),
  ];
  await expect(checked.run([false])).rejects.toThrow('must be true');
  expect((await stripped.run([false])).map(tensorToNumbers)).toEqual([[0]]);
});

it('compiles a string, bytes or a buffer', async () => {
  const bytes = new TextEncoder().encode(SOURCE);
  for (const source of [SOURCE, bytes, bytes.buffer]) await expectRightResult(await compile(source));
});

it('refuses to load the IR of a phase', async () => {
  await expect(compile(SOURCE, { flags: ['--compile-to=flow'] })).rejects.toThrow(UsageError);
});
