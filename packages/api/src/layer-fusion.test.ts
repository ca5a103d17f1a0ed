// What the layers of ONNX and torch models cost in dispatches.
import { readModule } from '@weft/module-format';
import { describe, expect, it } from 'vitest';
import { createSession } from './index.ts';

async function dispatchesOf(source: string, flags: string[] = []): Promise<number> {
  const [{ functions }] = (await readModule(await createSession(flags).compile(source))).targets;
  return functions[0].program.body.filter(({ op }) => op === 'dispatch').length;
}

const CONSTANTS = {
  none: 'none',
  false: 'bool false',
  last: 'int -1',
  four: 'int 4',
  width: 'int 32',
  epsilon: 'float 1.0e-05',
  exact: 'str "none"',
  tanh: 'str "tanh"',
};

/** Each step is an op's name and operands, and perhaps its attributes. Its result is like `x`, and is called `y` in the next. */
function program(rows: string, dialect: 'onnx' | 'torch.aten', steps: readonly string[]): string {
  const tensor = (shape: string): string => `!torch.vtensor<[${shape}],f32>`;
  const parameters = { x: tensor(`${rows},32`), r: tensor(`${rows},32`), v: tensor('32'), w: tensor('32,32') };
  const types: Record<string, string> = { ...parameters, row: '!torch.list<int>' };
  const isOnnx = dialect === 'onnx';
  const constants = Object.entries(CONSTANTS).map(([name, text]) => {
    types[name] = `!torch.${text.split(' ')[0]}`;
    return `%${name} = torch.constant.${text}`;
  });
  const list = '%row = torch.prim.ListConstruct %width : (!torch.int) -> !torch.list<int>';
  const ops = steps.map((step, at) => {
    const [, name, operands, attributes] = /(.*)\((.*)\)(.*)/.exec(step)!;
    const names = operands.split(', ');
    const values = names.map((each) => (each === 'y' ? `%${at}` : `%${each}`));
    const signature = `(${names.map((each) => types[each] ?? types.x).join(', ')}) -> ${types.x}`;
    return `%${at + 1} = torch.operator "${dialect}.${name}"(${values.join(', ')})${attributes} : ${signature}`;
  });
  const opsets = `attributes {torch.onnx_meta.opset_version = 23 : si64, torch.onnx_meta.opset_versions = {com.microsoft = 1 : si64}}`;
  const formals = Object.entries(parameters).map(([name, type]) => `%${name}: ${type}`);
  return `func.func @main(${formals.join(', ')}) -> ${types.x} ${isOnnx ? opsets : ''} {
    ${[...(isOnnx ? [] : [...constants, list]), ...ops].join('\n')}
    return %${steps.length} : ${types.x}
  }`;
}

describe.each([
  ['static', '2,7'],
  ['dynamic', '?,?'],
])('with %s shapes, one dispatch computes', (_, rows) => {
  it.each([
    ['Softmax(x)'],
    ['LogSoftmax(x)'],
    ['LayerNormalization(x, v, v)'],
    ['RMSNormalization(x, v)'],
    ['SkipLayerNormalization(x, r, v, v, v)'],
    ['SkipSimplifiedLayerNormalization(x, r, v)'],
    ['MatMul(x, w)', 'Add(y, v)', 'Gelu(y)'],
    ['MatMul(x, w)', 'FastGelu(y, v)'],
  ])('ONNX: %s', async (...steps) => {
    expect(await dispatchesOf(program(rows, 'onnx', steps))).toBe(1);
  });

  it.each([
    ['_softmax(x, last, false)'],
    ['_safe_softmax(x, last, none)'],
    ['log_softmax.int(x, last, none)'],
    ['layer_norm(x, row, v, v, epsilon, false)'],
    ['rms_norm(x, row, v, epsilon)'],
    ['linear(x, w, v)', 'gelu(y, exact)'],
    ['linear(x, w, v)', 'gelu(y, tanh)'],
  ])('torch: %s', async (...steps) => {
    const source = program(rows, 'torch.aten', steps);
    expect(await dispatchesOf(source)).toBe(1);
    expect(await dispatchesOf(source, ['--iree-torch-decompose-complex-ops=false'])).toBe(1);
  });
});

it.each(['2,4,7', '?,4,?'])('a group norm of [%s,32] is one dispatch', async (rows) => {
  expect(await dispatchesOf(program(rows, 'torch.aten', ['group_norm(x, four, none, none, epsilon, false)']))).toBe(1);
});

it.each(['2,4,7', '?,4,?'])('causal attention on [%s,32] is one dispatch', async (rows) => {
  const steps = ['Attention(x, r, r) {torch.onnx.is_causal = 1 : si64}'];
  expect(await dispatchesOf(program(rows, 'onnx', steps))).toBe(1);
});
