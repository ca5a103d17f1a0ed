import { load } from '@weft/api';
import { readModule, tensorFromValues, tensorToNumbers } from '@weft/module-format';
import { writeParameters } from '@weft/tensor-io';
import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '../program/examples.ts';
import { defaultSizes } from '../run/dynamic-dims.ts';
import { build } from './build.ts';
import { describe as declarations } from './compilation.ts';
import { explore } from './explore.ts';
import { makeInputs } from './inputs.ts';
import { StageRecorder } from './stages.ts';
import { summarise } from './summary.ts';

const quiet = () => undefined;
const programOf = (source: string, ...flags: string[]) => ({ name: 'a.mlir', source, companions: [], flags });
const example = (name: string) => EXAMPLES.find((each) => each.name === name).text as string;
const TARGETS = declarations().find(({ name }) => name === 'iree-hal-target-backends').choices;

describe.for(EXAMPLES)('the example $name', ({ text }) => {
  const source = async () => (typeof text === 'string' ? text : text());

  test.for(TARGETS)('has a kernel for each dispatch on %s', async (target) => {
    const flag = `--iree-hal-target-backends=${target}`;
    const { problems, graphs, kernels } = await explore(programOf(await source(), flag), quiet);
    expect(problems).toEqual([]);
    const dispatched = graphs.flatMap(({ nodes }) => nodes).filter(({ kind }) => kind === 'dispatch');
    expect(dispatched).not.toEqual([]);
    expect(kernels.map(({ executable }) => executable)).toEqual(
      expect.arrayContaining(dispatched.map(({ name }) => name)),
    );
  });

  test('gives what the interpreter gives, on the inputs that the page offers', async () => {
    const program = programOf(await source(), '--iree-hal-target-backends=wasm,vmvx');
    const { module } = await build({ program, target: 'wasm' }, quiet);
    const [wasm, vmvx] = await Promise.all(['wasm', 'vmvx'].map((device) => load(module.file, { device, threads: 1 })));
    for (const { name, signature } of module.functions) {
      const choices = { seed: 0, sizes: defaultSizes(signature.inputs), given: new Map() };
      const inputs = await makeInputs(signature.inputs, choices);
      const [[actual], [expected]] = await Promise.all([wasm, vmvx].map((model) => model.call(name, ...inputs)));
      const { range, notFinite } = summarise('', expected);
      expect([notFinite, range.least.value < range.greatest.value]).toEqual([0, true]);
      const wanted = tensorToNumbers(expected);
      const error = tensorToNumbers(actual).reduce((most, x, at) => Math.max(most, Math.abs(x - wanted[at])), 0);
      expect(error).toBeLessThan(1e-4 * Math.max(range.greatest.value, -range.least.value));
    }
    await Promise.all([wasm.dispose(), vmvx.dispose()]);
  });
});

describe('exploring', () => {
  const outline = async (source: string) =>
    (await explore(programOf(source), quiet)).graphs[0].nodes.map(({ kind, name, sources }) =>
      [kind === 'dispatch' ? kind : name, ...sources].join(' '),
    );

  test('the examples fuse as their comments say', async () => {
    const dispatches = async (name: string) => (await outline(example(name))).filter((node) => /^dispatch/.test(node));
    expect(await dispatches('mlp.mlir')).toHaveLength(3);
    expect(await dispatches('softmax.mlir')).toHaveLength(1);
    expect(await dispatches('convolution.mlir')).toHaveLength(2);
    const { kernels } = await explore(programOf(example('attention.mlir')), quiet);
    expect(kernels.map(({ template }) => template)).toContain('attention');
  });

  test('a loop is a node at each end of its body', async () => {
    expect(await outline(example('loop.mlir'))).toEqual([
      ...['state', 'weights', 'scf.for 0', 'dispatch 2 1', 'end of scf.for 3', 'result 0 4'],
    ]);
  });

  test('each stage starts from the one before, and a phase ends where its last pass does', async () => {
    const { stages } = await explore(programOf(example('mlp.mlir')), quiet);
    const steps = stages.filter(({ kind }) => kind !== 'phase');
    for (const [at, { before }] of steps.entries()) if (at > 0) expect(before).toBe(steps[at - 1].after);
    expect(await stages[0].after.text()).toContain('stablehlo.dot');
    expect(stages.findLast(({ kind }) => kind === 'phase')).toMatchObject({ name: 'flow', isChanged: true });
    expect(stages.findLast(({ kind }) => kind === 'phase').after).toBe(stages.at(-1).after);
  });

  test('IR is neither kept nor printed once there is no room', () => {
    const [recorder, printed] = [new StageRecorder(10), []];
    const printing = (text: string) => () => (printed.push(text), text);
    recorder.beforePass(printing('aaaa'));
    for (const text of ['bbbb', 'cccc', 'dddd']) recorder.afterPass(text, printing(text));
    expect(recorder.stages.map(({ after }) => after?.size)).toEqual([4, 4, undefined, undefined]);
    expect(printed).not.toContain('dddd');
  });

  test('every form of a kernel is listed under it, whatever dots its name has', async () => {
    const source = `func.func @a.b(%x: tensor<64x999xf16>, %zero: tensor<f16>) -> tensor<64xf16> {
      %y = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1]
        : (tensor<64x999xf16>, tensor<f16>) -> tensor<64xf16>
      return %y : tensor<64xf16>
    }`;
    const { kernels } = await explore(programOf(source, '--iree-hal-target-backends=webgpu'), quiet);
    expect(kernels.filter(({ executable }) => !executable?.startsWith('a.b_dispatch_'))).toEqual([]);
    const forms = kernels.map(({ sources }) => sources.map(({ extension }) => extension).join(' '));
    expect(forms).toContain('kernel wgsl subgroups.wgsl f16.wgsl subgroups.f16.wgsl');
  });

  test("a column counts the editor's characters, not bytes", async () => {
    const line = 'func.func @"é😀"() { nonsense }';
    const { problems } = await explore(programOf(`// one\n${line}`), quiet);
    expect(problems[0].place).toEqual({ line: 2, column: line.indexOf('nonsense') + 1 });
  });

  test('a text that looks like a path is not fetched', async () => {
    const { problems } = await explore(programOf('model.mlir'), quiet);
    expect(problems).toMatchObject([{ place: { line: 1 } }]);
  });
});

test('a module holds only the targets that a browser can build', async () => {
  expect(TARGETS).not.toContain('metal-spirv');
  const program = programOf(example('softmax.mlir'), `--iree-hal-target-backends=${TARGETS}`);
  const { module } = await build({ program, target: 'wasm' }, quiet);
  const { targets } = await readModule(module.file);
  expect(targets.map(({ name }) => name)).toEqual(['wasm', 'webgpu', 'vulkan-spirv', 'vmvx']);
});

test('a parameter file that was opened with the source can be imported', async () => {
  const source = `util.global private @w = #flow.parameter.named<"net"::"w"> : tensor<2xf32>
    func.func @main() -> tensor<2xf32> {
      %w = util.global.load @w : tensor<2xf32>
      return %w : tensor<2xf32>
    }`;
  const program = programOf(source, '--iree-parameter-import=net=w.safetensors');
  const { problems } = await build({ program, target: 'wasm' }, quiet);
  expect(problems[0].text).toContain('w.safetensors was not opened with a.mlir');

  const file = new File(writeParameters('safetensors', [['w', tensorFromValues('f32', [2], [3, 4])]]), 'w.safetensors');
  const { module } = await build({ program: { ...program, companions: [file] }, target: 'wasm' }, quiet);
  const model = await load(module.file);
  expect((await model.run()).map(tensorToNumbers)).toEqual([[3, 4]]);
  await model.dispose();
});
