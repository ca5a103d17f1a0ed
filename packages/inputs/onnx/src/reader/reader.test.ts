import { torchDialects } from '@weft/dialect-torch';
import { func } from '@weft/dialect-standard';
import {
  CompileError,
  parse,
  print,
  SourceFile,
  verify,
  walk,
  type DenseElements,
  type Operation,
} from '@weft/ir-core';
import { describe, expect, it } from 'vitest';
import { attribute, message, node, tensor, tensorType, writeModel, type Fields, type ModelParts } from '../testing.ts';
import { onnxFormat } from './index.ts';

const T = tensorType([2]);
const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

async function read(model: Partial<ModelParts> | Uint8Array): Promise<Operation> {
  const bytes = model instanceof Uint8Array ? model : writeModel({ inputs: { x: T }, outputs: { y: T }, ...model });
  const module = await onnxFormat.read(new SourceFile('m.onnx', bytes), undefined);
  verify(module);
  return module;
}

async function constantOf(model: Partial<ModelParts> | Uint8Array): Promise<DenseElements> {
  const found: DenseElements[] = [];
  walk(await read(model), ({ attributes }) => {
    for (const each of Object.values(attributes)) if (each.kind === 'dense') found.push(each);
  });
  expect(found).toHaveLength(1);
  return found[0];
}

const varints = (...values: (number | bigint)[]): Uint8Array =>
  Uint8Array.from(values.flatMap((value) => [...message({ 1: value }).subarray(1)]));
const raw = (...bytes: number[]): Fields => ({ 9: Uint8Array.from(bytes) });

describe('tensors', () => {
  it.each<[string, number, Fields, number[] | bigint[]]>([
    ['f32', 1, { 4: [{ float: 1.5 }, { float: -2 }] }, [1.5, -2]],
    ['f32', 1, { 4: new Uint8Array(Float32Array.of(1.5, -2).buffer) }, [1.5, -2]],
    ['f64', 11, { 10: new Uint8Array(Float64Array.of(0.1, -2).buffer) }, [0.1, -2]],
    ['si8', 3, { 5: varints(-128, 127) }, [-128n, 127n]],
    ['si32', 6, { 5: [-(2 ** 31), 2 ** 31 - 1] }, [-(2n ** 31n), 2n ** 31n - 1n]],
    ['si64', 7, { 7: varints(-(2n ** 63n), 2n ** 63n - 1n, 0, 300) }, [-(2n ** 63n), 2n ** 63n - 1n, 0n, 300n]],
    ['ui32', 12, { 11: varints(2 ** 32 - 1, 1) }, [2n ** 32n - 1n, 1n]],
    ['ui64', 13, { 11: varints(-1, 1) }, [2n ** 64n - 1n, 1n]],
    ['f16', 10, { 5: varints(0x3c00, 0xc000) }, [1, -2]],
    ['i1', 9, raw(0, 255, 1), [0n, 1n, 1n]],
    ['si4', 22, raw(0x8f, 0x07), [-1n, -8n, 7n]],
    ['ui4', 21, { 5: varints(0x8f, 0x07) }, [15n, 8n, 7n]],
    ['ui2', 25, raw(0b11100100, 0b10), [0n, 1n, 2n, 3n, 2n]],
    ['f6E2M3FN', 27, raw(0b00001000, 0b10000001, 0b01111110, 0b010000), [1, 0.5, -1, 7.5, 2]],
    ['f6E2M3FN', 27, { 5: varints(8, 4) }, [1, 0.5]],
    ['f32', 1, {}, []],
  ])('decodes %s, case %#', async (element, dataType, data, values) => {
    const constant = await constantOf({ initializers: [tensor('y', [values.length], data, dataType)] });
    expect([constant.type.element.text, constant.toArray()]).toEqual([element, values]);
  });

  it("leaves weights in the file's bytes", async () => {
    const file = writeModel({ outputs: { y: T }, initializers: [tensor('y', [2], Float32Array.of(1, 2))] });
    expect((await constantOf(file)).bytes.buffer).toBe(file.buffer);
  });

  it.each([
    [[2], [1, 5]],
    [
      [2, 2],
      [0, 1, 1, 2],
    ],
  ])('makes a sparse tensor dense, with indices of shape %j', async (shape, indices) => {
    const sparse = message({
      1: tensor('y', [2], Float32Array.of(7, 8)),
      2: tensor('', shape, { 7: indices }, 7),
      3: [2, 3],
    });
    expect((await constantOf({ sparseInitializers: [sparse] })).toArray()).toEqual([0, 7, 0, 0, 0, 8]);
  });
});

describe('graphs', () => {
  const linesOf = async (model: Partial<ModelParts>): Promise<string[]> =>
    print(await read(model)).match(/"onnx\.\w+"\([^)]*\)|call @\w+\([^)]*\)|alpha = \S+/g) ?? [];

  it('puts nodes in order, also by what their subgraphs capture', async () => {
    const branch = (type: string) => ({ graph: { nodes: [node(`r = ${type}(a)`)], outputs: { r: T } } });
    const nodes = [
      node('y = If(x)', { then_branch: branch('Exp'), else_branch: branch('Log') }),
      node('a = ai.onnx.Neg(x)'),
    ];
    expect(await linesOf({ nodes, opsets: { 'ai.onnx': 20 } })).toEqual([
      '"onnx.Neg"(%arg0)',
      '"onnx.If"(%arg0)',
      '"onnx.Log"(%1)',
      '"onnx.Exp"(%1)',
    ]);
  });

  it('orders a long chain that is written backwards', async () => {
    const nodes = Array.from({ length: 15_000 }, (_, at) => node(`${at ? `v${at}` : 'y'} = Neg(v${at + 1})`));
    const [main] = (await read({ nodes, inputs: { v15000: T } })).body.operations;
    expect(main.body.operations[1].operands).toEqual(main.body.arguments);
  });

  it('takes an input with an initializer for a constant, and prints text that reads back', async () => {
    const initializers = [tensor('w', [2], Float32Array.of(1, 2))];
    const module = await read({ inputs: { x: T, w: T }, initializers, nodes: [node('y = Clip(x, , w)')] });
    expect(module.body.operations[0].body.arguments).toHaveLength(1);
    const text = print(module);
    expect(text).toContain('"onnx.Clip"(%arg0, %0, %1)');
    expect(
      print(parse(new SourceFile('m.mlir', text), [...torchDialects, { name: 'func', ops: Object.values(func) }])),
    ).toBe(text);
  });

  it('specialises a local function for each value of its attributes', async () => {
    const body = node('b = Elu(a)', { alpha: { reference: 'slope' } });
    const functions = [message({ 1: 'F', 4: 'a', 5: 'b', 7: body, 10: 'my', 11: attribute('slope', { float: 3 }) })];
    const two = { slope: { float: 2 } };
    const nodes = [node('p = my.F(x)', two), node('q = my.F(x)'), node('y = my.F(x)', two)];
    expect(await linesOf({ nodes, functions })).toEqual([
      ...['call @F(%arg0)', 'call @F_1(%arg0)', 'call @F(%arg0)'],
      ...['"onnx.Elu"(%arg0)', 'alpha = 2.0', '"onnx.Elu"(%arg0)', 'alpha = 3.0'],
    ]);
  });

  it('reads an opset before 7 where its operators have not changed since', async () => {
    expect(await linesOf({ opsets: { '': 1 }, nodes: [node('y = Not(x)')] })).toEqual(['"onnx.Not"(%arg0)']);
  });
});

describe('damaged files', () => {
  const whole = writeModel({
    inputs: { x: tensorType(['n', 2]) },
    outputs: { y: T },
    initializers: [tensor('w', [2], Float32Array.of(1, 2))],
    nodes: [node('a = Add(x, w)'), node('y = Elu(a)', { alpha: { float: 2 } })],
  });
  const recursive = message({ 1: 'F', 4: 'a', 5: 'b', 7: node('b = my.F(a)'), 10: 'my' });

  it.each<[string, Partial<ModelParts> | Uint8Array]>([
    ['it is empty', new Uint8Array()],
    ['the file is cut off: it has 40 bytes', whole.subarray(0, 40)],
    ['the model names no opset', whole.subarray(0, -6)],
    ['Git LFS pointer', bytesOf('version https://git-lfs.github.com/spec/v1\noid sha256:0\n')],
    ['is text', bytesOf('Entry not found')],
    ['gzip', Uint8Array.of(0x1f, 0x8b, 8)],
    ['web page', bytesOf('\n<!DOCTYPE html><html>')],
    ["the input 'z' is not defined by any node, input or initializer\nnote: from 'y'", { nodes: [node('y = Neg(z)')] }],
    ["the output 'y' is not defined", {}],
    ["'y' is defined twice", { nodes: [node('y = Neg(x)'), node('y = Abs(x)')] }],
    ["reads the next: 'y', 'a', 'y'", { nodes: [node('y = Neg(a)'), node('a = Neg(y)')] }],
    [
      "'y' is a tensor<3xf32>, which takes 12 bytes, but its data has 8",
      { initializers: [tensor('y', [3], new Float32Array(2))] },
    ],
    ['the impossible shape [-1]', { initializers: [tensor('y', [-1], {})] }],
    ['opset 6, and Add is supported from opset 7', { opsets: { '': 6 }, nodes: [node('y = Add(x, x)')] }],
    ['opset 99, and the newest', { opsets: { '': 99 } }],
    ['the function F calls itself', { functions: [recursive], nodes: [node('y = my.F(x)')] }],
  ])('says: %s', async (fault, model) => {
    const error = await read(model).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(CompileError);
    expect(String(error)).toContain('m.onnx: error: ');
    expect(String(error)).toContain(fault);
  });

  it('has a diagnostic for any byte that is changed, and for any length', async () => {
    const changed = [...whole].flatMap((byte, at) => [0, 0xff, byte ^ 1, byte + 2].map((each) => whole.with(at, each)));
    const cut = [...whole].map((_, length) => whole.subarray(0, length));
    const outcomes = await Promise.allSettled([...changed, ...cut].map(read));
    const errors = outcomes.flatMap((each): unknown[] => (each.status === 'rejected' ? [each.reason] : []));
    expect(errors.length).toBeGreaterThan(cut.length);
    expect(errors.filter((error) => !(error instanceof CompileError))).toEqual([]);
  });
});

it('is recognised by content, whatever the order of its fields', () => {
  const recognizes = (contents: Uint8Array | string): boolean => onnxFormat.recognizes(new SourceFile('-', contents));
  const model = writeModel({ inputs: { x: T }, outputs: { x: T } });
  expect([model, Uint8Array.of(...model.subarray(2), ...model.subarray(0, 2))].map(recognizes)).toEqual([true, true]);
  expect(['', 'module {}', '"builtin.module"() ({}) : () -> ()', '// :'].filter(recognizes)).toEqual([]);
});
