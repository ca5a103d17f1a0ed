import { load } from '@weft/api';
import { tensorFromValues, tensorToNumbers } from '@weft/module-format';
import { readNpy, writeNpy, writeNpz, writeParameters } from '@weft/tensor-io';
import { describe, expect, test } from 'vitest';
import { cardsOf } from '../explore/cards.ts';
import { EXAMPLES } from '../program/examples.ts';
import { defaultSizes } from '../run/dynamic-dims.ts';
import { build } from './build.ts';
import { describe as declarations } from './compilation.ts';
import { compareTexts } from './diff.ts';
import { explore } from './explore.ts';
import { makeInputs } from './inputs.ts';
import { layOut } from './layout.ts';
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
      expect([notFinite, range.least < range.greatest]).toEqual([0, true]);
      const wanted = tensorToNumbers(expected);
      const error = tensorToNumbers(actual).reduce((most, x, at) => Math.max(most, Math.abs(x - wanted[at])), 0);
      expect(error).toBeLessThan(1e-4 * Math.max(range.greatest, -range.least));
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

test('a tensor that is read all down a long graph is named, and not joined by edges', () => {
  const node = (name: string, ...sources: number[]) => ({ kind: 'host', name, types: '', sources }) as const;
  const nodes = [node('mask'), node('x'), ...Array.from({ length: 40 }, (_, at) => node('layer', at + 1, 0))];
  const cards = cardsOf(nodes, []);
  expect(cards[3]).toMatchObject({ lines: ['layer'], sources: [2, 0] });
  expect(cards[41]).toMatchObject({ lines: ['layer', '← mask'], sources: [40] });
  const { centres, edges } = layOut(cards);
  for (const { from, to, path } of edges)
    expect([centres[from].y < centres[to].y, path.includes('NaN')]).toEqual([true, false]);
});

test('a diff folds what is unchanged, and may overlook renumbering', async () => {
  const lines = (first: number) => Array.from({ length: 9 }, (_, at) => `%${first + at} = op${at}`);
  const [before, after] = [lines(0), ['%0 = new', ...lines(1)]].map((each) => new Blob([each.join('\n')]));
  expect(await compareTexts({ before, after, ignoresNumbers: true })).toEqual({
    text: '%0 = new\n%1 = op0\n%2 = op1\n%3 = op2\n// 6 unchanged lines',
    kinds: ['added', 'kept', 'kept', 'kept', 'gap'],
    added: 1,
    removed: 0,
  });
  expect(await compareTexts({ before, after, ignoresNumbers: false })).toMatchObject({ added: 10, removed: 9 });
});

describe('inputs', () => {
  const tokens = (name: string, length = 'sequence') =>
    ({ name, type: 'i64', shape: [null, null], dimNames: ['batch', length] }) as const;
  const specs = ['input_ids', 'attention_mask', 'token_type_ids', 'position_ids'].map((name) => tokens(name));
  const valuesOf = async (...given: [number, File | string][]) =>
    (await makeInputs(specs, { seed: 0, sizes: defaultSizes(specs), given: new Map(given) })).map(tensorToNumbers);
  const ids = tensorFromValues('i64', [1, 3], [7, 8, 9]);

  test('a decoder starts with an empty cache, and a mask as long as its tokens', () => {
    const lengths = ['sequence_length', 'past_sequence_length + 1', 'past_sequence_length'];
    expect([...defaultSizes(lengths.map((length) => tokens('x', length))).values()]).toEqual([1, 16, 16, 0]);
  });

  test("a file sets the dims that others share, and a transformer's other inputs make sense", async () => {
    const expected = [
      [7, 8, 9],
      [1, 1, 1],
      [0, 0, 0],
      [0, 1, 2],
    ];
    expect(await valuesOf([0, new File([writeNpy(ids)], 'ids.npy')])).toEqual(expected);
    const archive = await writeNpz([
      ['other', tensorFromValues('i64', [1], [0])],
      ['input_ids', ids],
    ]);
    expect(await valuesOf([0, new File([archive], 'all.npz')])).toEqual(expected);
  });

  test('what is wrong is said of its input', async () => {
    await expect(valuesOf([1, '1 2'])).rejects.toThrow('attention_mask: 1x16xi64 takes 16 values, but got 2');
    await expect(valuesOf([1, new File(['text'], 'mask.npy')])).rejects.toThrow(/^attention_mask: mask.npy: [^-]/);
    const sizes = new Map([
      ['batch', 1e5],
      ['sequence', 1e5],
    ]);
    await expect(makeInputs(specs, { seed: 0, sizes, given: new Map() })).rejects.toThrow(
      'input_ids: 100000x100000xi64 is too large',
    );
  });
});

test('a summary takes scalars, empty tensors and values that are not finite', async () => {
  const odd = tensorFromValues('f16', [2, 2], [1, NaN, -3, Infinity]);
  const summary = summarise('y', odd);
  expect(summary).toMatchObject({ type: '2x2xf16', range: { least: -3, mean: -1, greatest: 1 }, notFinite: 2 });
  expect(summary.corner.flat().map(({ text }) => text)).toEqual(['1', 'NAN', '-3', 'INF']);
  expect(readNpy(new Uint8Array(await summary.npy.arrayBuffer()))).toEqual(odd);
  expect(summarise('y', tensorFromValues('i64', [], [2n ** 60n + 1n])).corner).toMatchObject([
    [{ text: '1152921504606846977' }],
  ]);
  expect(summarise('y', tensorFromValues('f32', [3, 0], []))).toMatchObject({ corner: [], range: undefined });
});
