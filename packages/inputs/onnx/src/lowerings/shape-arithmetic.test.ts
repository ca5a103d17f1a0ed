import { standardDialects } from '@weft/dialect-standard';
import { torchDialects } from '@weft/dialect-torch';
import { Interpreter } from '@weft/interpreter';
import { parse, print, runPasses } from '@weft/ir-core';
import { formatTensor, parseTensor } from '@weft/tensor-io';
import { expect, it } from 'vitest';
import { onnxToTorch } from '../index.ts';

const ANY = '!torch.vtensor';

/** Each step is as `y = Add(x, x) {attributes}`. The last is the result, and `x` is a matrix of dynamic shape. */
async function convert(...steps: string[]) {
  const matrix = '!torch.vtensor<[?,?],f32>';
  const ops = steps.map((step) => {
    const [, name, type, list, attributes] = /(\w+) = (\w+)\((.*)\)(.*)/.exec(step)!;
    const inputs = list.split(', ').filter(Boolean);
    const types = inputs.map((input) => (input === 'x' ? matrix : ANY));
    const fields = attributes.replace(/\w+ =/g, 'torch.onnx.$&');
    return `%${name} = torch.operator "onnx.${type}"(${inputs.map((each) => `%${each}`).join()})${fields} : (${types.join()}) -> ${ANY}`;
  });
  const source = `func.func @main(%x: ${matrix}) -> ${ANY} attributes {torch.onnx_meta.opset_version = 21 : si64} {
    ${ops.join('\n')}
    return %${steps.at(-1)!.split(' ')[0]} : ${ANY}
  }`;
  const module = parse(source, [...standardDialects, ...torchDialects]);
  await runPasses(module, [onnxToTorch], { verifyEach: true });
  const [result] = new Interpreter(module).run('main', [parseTensor('2x3xf32=1 2 3 4 5 6')]);
  return { text: print(module), result };
}

const SIZES = ['s = Shape(x)', 'two = Constant() {value_int = 2 : si64}', 'less = Constant() {value_int = -1 : si64}'];

it.each([
  [['t = Add(s, two)'], [4, 5]],
  [
    ['u = Mul(s, s)', 't = Div(u, two)'],
    [2, 4],
  ],
  [['t = Mod(s, two)'], [0, 1]],
  [
    ['n = Size(x)', 'q = Div(n, s)', 'u = Equal(q, less)', 't = Where(u, two, q)'],
    [3, 2],
  ],
  [
    ['u = Max(s, two)', 't = Min(u, s)'],
    [2, 3],
  ],
  [
    ['u = Equal(s, less)', 't = Where(u, two, s)'],
    [2, 3],
  ],
  [['t = ReduceProd(s)'], [6]],
  [['u = ReduceSum(s) {keepdims = 0 : si64}', 'r = Range(u, less, less)', 't = Shape(r)'], [6]],
])('%j on sizes needs no read-back', async (steps, shape) => {
  const { text, result } = await convert(...SIZES, ...steps, 'y = ConstantOfShape(t)');
  expect(result.shape).toEqual(shape);
  expect(text).not.toContain('tensor.extract');
});

it('broadcasts an axis that was reduced at run time, though shapes are strict', async () => {
  const axes = ['m = ReduceMin(x) {keepdims = 0 : si64}', 'axis = Cast(m) {to = 7 : si64}'];
  const { result } = await convert(...axes, 'peak = ReduceMax(x, axis)', 'y = Sub(x, peak)');
  expect(formatTensor(result)).toBe('2x3xf32=[-2 -1 0][-2 -1 0]');
});
